import type { Scope } from "../../compiler/check/flow.ts";
import { dataInput } from "../../compiler/check/wires.ts";
import { splitPort } from "../../document/names.ts";
import type { NodeDocument, WireDocument } from "../../document/schema.ts";
import { copyJson } from "../../runtime/values/types.ts";
import { expressionsOf, portReads, rewrite } from "../edits/expressions.ts";

/**
 * Copies the nodes on one side of the edge, and the data wires into them. `respell` gives what a `node.port` on the other
 * side is called on this one: another `node.port`, or a bare name, which takes an expression in place of a wire.
 */
export function rebuildSide(
  scope: Scope,
  ids: ReadonlySet<string>,
  dataWires: readonly WireDocument[],
  respell: (end: string) => string | undefined,
): { nodes: NodeDocument[]; wires: WireDocument[] } {
  const spelling = (node: string, port: string): string | undefined =>
    ids.has(node) ? undefined : respell(`${node}.${port}`);
  const nodes = copyJson(scope.graph.nodes!.filter(({ id }) => ids.has(id)));
  for (const expression of nodes.flatMap(expressionsOf)) {
    const replacements = portReads(expression).flatMap((read) => {
      const text = spelling(read.node, read.port);
      return text === undefined ? [] : { ...read, text };
    });
    rewrite(expression, replacements);
  }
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
