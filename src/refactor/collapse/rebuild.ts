import type { Scope } from "../../compiler/check/flow.ts";
import type { Reference } from "../../compiler/check/references.ts";
import { dataInput } from "../../compiler/check/wires.ts";
import { splitPort } from "../../document/names.ts";
import type { NodeDocument, WireDocument } from "../../document/schema.ts";
import { copyJson } from "../../runtime/values/types.ts";
import { type Replacement, respell } from "../names/rewrite.ts";

/**
 * Copies the nodes on one side of the edge, and the data wires into them. `spellingOf` gives what a `node.port` on the other
 * side is called on this one: another `node.port`, or a bare name, which takes an expression in place of a wire.
 */
export function rebuildSide(
  scope: Scope,
  references: readonly Reference[],
  ids: ReadonlySet<string>,
  dataWires: readonly WireDocument[],
  spellingOf: (end: string) => string | undefined,
): { nodes: NodeDocument[]; wires: WireDocument[] } {
  const spelling = (node: string, port: string): string | undefined =>
    ids.has(node) ? undefined : spellingOf(`${node}.${port}`);
  const all = copyJson(scope.graph.nodes!);
  const replacements = references.flatMap(({ path, range, name, member }): Replacement[] => {
    const text = member && spelling(name, member.name);
    return text === undefined ? [] : [{ at: { path: path.slice(3), range: [range![0], member!.end] }, text }];
  });
  respell(all, replacements);
  const nodes = all.filter(({ id }) => ids.has(id));
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const wires: WireDocument[] = [];
  for (const wire of dataWires) {
    const [target, input] = splitPort(wire[1]);
    if (!ids.has(target)) continue;
    const text = spelling(...splitPort(wire[0]));
    if (text === undefined) wires.push(copyJson(wire));
    else if (text.includes(".")) wires.push([text, wire[1]]);
    else setExpression(byId.get(target)!, scope, input, text);
  }
  return { nodes, wires };
}

function setExpression(node: NodeDocument, scope: Scope, input: string, expr: string): void {
  const { shape } = scope.nodes.get(node.id)!;
  const rowField = shape.rowFields.get(input);
  if (!rowField || rowField.spec !== dataInput(shape, input)) node.fields = { ...node.fields, [input]: { expr } };
  else if (rowField.row) node.rows!.find(({ id }) => id === input)![rowField.field] = { expr };
  else (node.rows ??= []).push({ id: input, [rowField.field]: { expr } });
}
