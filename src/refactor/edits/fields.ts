import type { Shape } from "../../definition/shape.ts";
import type { Declarations } from "../../document/declarations.ts";
import { splitPort } from "../../document/names.ts";
import { type FieldValue, isExpression, type NodeDocument } from "../../document/schema.ts";
import { own } from "../../runtime/values/types.ts";
import { removeRow } from "./rows.ts";
import { declarationsOf, findNode, type GraphScope, portsOf } from "./scope.ts";

/**
 * Gives a field a value, or with undefined returns it to its default. Choosing another event, action or subgraph drops
 * the arguments that it does not take, and the wires from a value that the field names follow it to its new name.
 */
export function setField(scope: GraphScope, id: string, field: string, value: FieldValue | undefined): void {
  const node = findNode(scope.graph, id);
  if (!node) return;
  const type = scope.library.get(node.type);
  if (!type?.shape) return writeField(node, field, value);
  const declarations = declarationsOf(scope);
  const before = portsOf(node, type, declarations);
  const old = own(node.fields, field);
  writeField(node, field, value);
  const after = portsOf(node, type, declarations);
  forgetLostValues(node, after);
  const refers = after.fields.get(field)?.refers;
  if (refers === undefined) return followRenamedValue(scope, id, before, after);
  if (refers === "variable" && typeof old === "string" && typeof value === "string")
    followVariable(node, declarations, old, value);
  if (!after.fixedRows || typeof value !== "string" || declarations.named(refers)?.has(value) === false) return;
  for (const row of before.rowFields.keys()) if (!after.rowFields.has(row)) removeRow(scope, id, row);
}

function writeField(node: NodeDocument, field: string, value: FieldValue | undefined): void {
  if (JSON.stringify(node.fields?.[field]) === JSON.stringify(value)) return;
  // A new object, so that undoing it restores the order of the keys too.
  const entries = Object.entries({ ...node.fields, [field]: value }).filter(([, given]) => given !== undefined);
  if (entries.length > 0) node.fields = Object.fromEntries(entries) as NodeDocument["fields"];
  else delete node.fields;
}

function forgetLostValues(node: NodeDocument, { values }: Shape): void {
  if (!node.uids) return;
  for (const name of Object.keys(node.uids)) if (!values.has(name)) delete node.uids[name];
  if (Object.keys(node.uids).length === 0) delete node.uids;
}

/** A value that builds on the variable being written, as `score + 1` does, builds on the one chosen in its place. */
function followVariable(node: NodeDocument, declarations: Declarations, old: string, name: string): void {
  const given = own(node.fields, "value");
  const [start = "", read] =
    (isExpression(given) && /^(?:who\.)?([^\s.+-]+)(?=\s*[-+]|\.filter\()/.exec(given.expr)) || [];
  if (read !== old || !isExpression(given) || own(node.fields, "of") !== undefined) return;
  writeField(node, "value", { expr: declarations.readingOf(name) + given.expr.slice(start.length) });
}

function followRenamedValue(scope: GraphScope, id: string, before: Shape, after: Shape): void {
  const lost = [...before.values.keys()].filter((name) => !after.values.has(name));
  const gained = [...after.values.keys()].filter((name) => !before.values.has(name));
  if (lost.length !== 1 || gained.length !== 1) return;
  // While it is being typed, the name can be that of a signal output, whose wires must stay.
  const takesSignal = (end: string): boolean => {
    const [target, input] = splitPort(end);
    const node = findNode(scope.graph, target);
    const type = node && scope.library.get(node.type);
    return !type || portsOf(node, type, declarationsOf(scope)).inputs.has(input);
  };
  for (const wire of scope.graph.wires ?? [])
    if (wire[0] === `${id}.${lost[0]}` && !(before.outputs.has(lost[0]!) && takesSignal(wire[1])))
      wire[0] = `${id}.${gained[0]}`;
}
