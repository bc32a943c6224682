import { rowType } from "../../definition/shape.ts";
import type { Declarations } from "../../document/declarations.ts";
import { identifierProblem, valueNameProblem } from "../../document/names.ts";
import type { ActionDocument, NodeDocument } from "../../document/schema.ts";
import { notAmong } from "../../document/spelling.ts";
import { unknownNameError } from "../../document/unknown-name.ts";
import { own } from "../../runtime/values/types.ts";
import { typeName } from "../expression/convert.ts";
import type { Reporter } from "./reporter.ts";

const OWN_OUTPUTS = ["failed", "timeout", "cancelled"];

export function checkAction(
  action: ActionDocument,
  path: string,
  declarations: Declarations,
  reporter: Reporter,
): void {
  const { name, waits, exits = [], returns = {}, args = {}, standIn } = action;
  if (!waits && exits.length + Object.keys(returns).length > 0)
    reporter.error(
      { path },
      "bad-action",
      `Only an action that waits has exits or returns, and "${name}" does not.`,
      'Give it "waits": true.',
    );
  for (const [i, exit] of exits.entries()) {
    const problem = OWN_OUTPUTS.includes(exit)
      ? "is one that every such action has"
      : exits.indexOf(exit) < i
        ? "is used twice"
        : (identifierProblem(`_${exit}`) ?? (exit === "" && "is empty"));
    if (problem) reporter.badName({ path: `${path}.exits` }, exit, `The exit "${exit}" ${problem}.`);
  }
  for (const value of Object.keys(returns)) {
    const problem = ["reason", "running", "elapsed", "remaining"].includes(value)
      ? "is a value that every such action has"
      : valueNameProblem(value);
    if (problem) reporter.badName({ path: `${path}.returns` }, value, `The result "${value}" ${problem}.`);
  }
  if (standIn === undefined) return;
  const place = { path: `${path}.standIn` };
  const graph = declarations.subgraphs.get(standIn);
  if (!graph)
    return reporter.caught(place, unknownNameError(declarations, "subgraph", standIn), {
      path: ["actions", declarations.index.indexOf("action", action)!, "standIn"],
    });
  const ends = (type: string): NodeDocument[] => graph.nodes?.filter((node) => node.type === type) ?? [];
  if (ends("input").length !== 1)
    reporter.error(
      place,
      "bad-stand-in",
      `The stand-in "${standIn}" needs just one Input, for the call to come in by.`,
    );
  const checkRows = ({ id, rows = [] }: NodeDocument, types: Readonly<Record<string, string>>, what: string): void => {
    for (const row of rows) {
      if (own(types, row.id) === rowType(row)) continue;
      const { fix } = notAmong(
        { kind: "argument", name: row.id },
        Object.entries(types).map(([each, type]) => `${each} (${type})`),
        "Remove the row.",
      );
      reporter.error(
        { graph: standIn, node: id, row: row.id },
        "bad-stand-in",
        `"${name}" has no ${what} "${row.id}" that is ${typeName(rowType(row))}.`,
        fix,
      );
    }
  };
  for (const input of ends("input")) checkRows(input, args, "argument");
  for (const output of waits ? ends("output") : []) {
    checkRows(output, output.id === "failed" ? { reason: "text" } : returns, "result");
    if (exits.length < 2 || output.id === "failed" || exits.includes(output.id)) continue;
    const { fix } = notAmong({ kind: "exit", name: output.id }, [...exits, "failed"]);
    reporter.error({ graph: standIn, node: output.id }, "bad-stand-in", `"${name}" has no exit "${output.id}".`, fix);
  }
}
