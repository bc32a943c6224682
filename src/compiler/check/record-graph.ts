/** Records the names that a graph spells outside the expressions that the check has read. */
import type { Place } from "../../document/diagnostics.ts";
import { BUILT_IN, type NameId, nameIds } from "../../document/name-ids.ts";
import { isExpression } from "../../document/schema.ts";
import type { IndexedWire } from "../../document/wires.ts";
import { isList } from "../../runtime/values/types.ts";
import type { Meaning } from "../expression/environment.ts";
import { type FlowNode, pathOf, placeOfScope, type Scope, specAt } from "./flow.ts";
import { listenTo } from "./listen.ts";
import { recordType } from "./record-data.ts";
import { meaningOf, ReferenceList } from "./references.ts";
import { SideCheck } from "./side-check.ts";
import {
  declarationNamedBy,
  fieldNamingValue,
  nodeNamed,
  nodeTarget,
  rowTargets,
  signalPortTarget,
  takesArguments,
  valueTargets,
} from "./targets.ts";
import { dataInput, wireLocation } from "./wires.ts";

export function recordGraph(check: SideCheck, scope: Scope): void {
  const { references } = check;
  const tag = scope.graph.subgraph ? undefined : scope.graph.for;
  if (tag)
    check.freeNames.push({
      kind: "tag",
      name: tag,
      place: placeOfScope(scope),
      at: { path: ["graphs", scope.graphIndex, "for"] },
      gives: false,
    });
  for (const node of scope.listed) {
    for (const field in node.document.fields) recordText(check, node, { field }, node.document.fields[field]);
    if (references) recordNode(check, references, node);
  }
  if (references) for (const wire of scope.wires) recordWire(references, scope, wire);
}

/** A literal in a field that `refers` to something. */
function recordText(check: SideCheck, node: FlowNode, within: Place, value: unknown): void {
  const kind = specAt(node, within)?.refers;
  if (kind === undefined || (!check.references && kind !== "tag" && kind !== "entity")) return;
  const path = pathOf(node, within);
  if (kind === "type" && typeof value === "string")
    return recordType(check.references!, check.declarations, path, value);
  if (kind === "argument" && typeof value === "string")
    return check.references?.add(
      { path },
      value,
      meaningOf(kind, check.declarations.argumentOf(declarationNamedBy(node), value)),
    );
  if (typeof value === "string") check.refer(kind, value, node, within, { path });
  for (const [i, name] of isList(value) ? value.entries() : [])
    if (typeof name === "string") check.refer(kind, name, node, within, { path: [...path, i] });
}

function recordNode(check: SideCheck, references: ReferenceList, node: FlowNode): void {
  const { id, state, fields = {}, rows = [] } = node.document;
  const path = pathOf(node);
  const target = nodeTarget(node);
  references.add({ path: [...path, "id"] }, id, meaningOf("node", target), true);
  if (state !== undefined) references.add({ path: [...path, "state"] }, state, nodeMeaning(node.scope, state));
  const field = fieldNamingValue(node);
  if (field !== undefined)
    references.add(
      { path: pathOf(node, { field }) },
      node.view.name(field),
      meaningOf("value", nameIds.value(target)),
      true,
    );
  for (const [name, value] of Object.entries(fields)) recordUnread(check, node, { field: name }, value);
  for (const [r, row] of rows.entries()) {
    const isOwn = !takesArguments(node);
    const targets = isOwn ? [nameIds.row(target, r)] : rowTargets(node, row.id);
    references.add({ path: [...path, "rows", r, "id"] }, row.id, meaningOf("row", ...targets), isOwn);
    if (rows.findIndex((other) => other.id === row.id) !== r) continue;
    for (const [name, value] of Object.entries(row)) {
      recordText(check, node, { row: row.id, field: name }, value);
      recordUnread(check, node, { row: row.id, field: name }, value);
    }
  }
}

/** An expression that never runs, as under a wire or in a broken node, must still follow a rename. */
function recordUnread(check: SideCheck, node: FlowNode, within: Place, value: unknown): void {
  if (isExpression(value) && !check.references!.hasRead(pathOf(node, within)))
    listenTo(check, node, within, value.expr);
}

function nodeMeaning(scope: Scope, id: string): Meaning {
  const node = nodeNamed(scope, id);
  return meaningOf("node", node && nodeTarget(node));
}

function recordWire(references: ReferenceList, scope: Scope, wire: IndexedWire): void {
  const { fromId, output, toId, input } = wire;
  const [from, to] = [scope.nodes.get(fromId), scope.nodes.get(toId)];
  const isSignal = from?.outputs.has(output) !== false && to?.inputs.has(input) !== false;
  let outputTargets: (NameId | undefined)[] = [];
  let inputTargets: (NameId | undefined)[] = [];
  if (isSignal) {
    outputTargets = [from && signalPortTarget(from, output, "output")];
    inputTargets = [to && signalPortTarget(to, input, "input")];
  } else {
    const field = to && dataInput(to.shape, input);
    if (from?.shape.values.has(output)) outputTargets = valueTargets(from, output);
    if (field) inputTargets = field === to.shape.rowFields.get(input)?.spec ? rowTargets(to, input) : [BUILT_IN];
  }
  references.add(wireLocation(scope, wire, 0, "node"), fromId, nodeMeaning(scope, fromId));
  references.add(wireLocation(scope, wire, 0, "port"), output, meaningOf("output", ...outputTargets));
  references.add(wireLocation(scope, wire, 1, "node"), toId, nodeMeaning(scope, toId));
  references.add(wireLocation(scope, wire, 1, "port"), input, meaningOf("input", ...inputTargets));
}
