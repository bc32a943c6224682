import type { NodeType } from "../../definition/node.ts";
import type { FieldSpec } from "../../definition/ports.ts";
import { plainShape } from "../../definition/shape.ts";
import { newUid } from "../../document/identity.ts";
import type { FieldValue, NodeDocument, RowDocument } from "../../document/schema.ts";
import { isValueType, itemType, zeroOf } from "../../runtime/values/types.ts";
import { findNode, FreshNames, type GraphScope } from "./scope.ts";
import { removeWires } from "./wires.ts";

/** A value for a field that must be given and has no default. */
export function blankValue({ type, choices, min, max }: FieldSpec): FieldValue {
  if (type === "list" || (type !== "any" && itemType(type))) return [];
  if (choices) return choices[0] ?? "";
  if (type === "entity") return { expr: "who" };
  if (type === "color") return "#ffffffff";
  const zero = isValueType(type) ? zeroOf(type) : 0;
  return zero === 0 ? Math.min(max ?? Infinity, Math.max(min ?? 0, 0)) : zero;
}

function freshRowId(node: NodeDocument, type: NodeType): string {
  const { inputs, outputs, fields, values } = plainShape(type);
  const ports = [inputs, outputs, fields, values].flatMap((named) => [...named.keys()]);
  const taken = new Set([...ports, ...(node.rows ?? []).map((row) => row.id)]);
  return "abcdefghijklmnopqrstuvwxyz".split("").find((id) => !taken.has(id)) ?? new FreshNames(taken).take("row");
}

/** Adds a row that is free of errors, and returns its id. Undefined for a node that has no rows. */
export function addRow({ graph, library }: GraphScope, id: string): string | undefined {
  const node = findNode(graph, id);
  const type = node && library.get(node.type);
  if (!node || !type?.rows) return undefined;
  const row: RowDocument = { id: freshRowId(node, type), uid: newUid() };
  const last = node.rows?.[node.rows.length - 1];
  for (const [field, spec] of Object.entries(type.rows.fields)) {
    if (spec.default !== undefined || spec.optional || spec.type === "any") continue;
    // Marks along a time or a range go on from the last.
    const previous = last?.[field];
    row[field] = typeof previous === "number" ? Math.min(previous + 1, spec.max ?? Infinity) : blankValue(spec);
  }
  (node.rows ??= []).push(row);
  return row.id;
}

/** The row's wires go with it, and no others move. */
export function removeRow({ graph, library }: GraphScope, id: string, rowId: string): void {
  const node = findNode(graph, id);
  if (!node) return;
  const kept = node.rows?.filter((row) => row.id !== rowId) ?? [];
  if (kept.length === 0) delete node.rows;
  else if (kept.length < node.rows!.length) node.rows = kept;
  const type = library.get(node.type);
  const own = type && plainShape(type);
  const end = `${id}.${rowId}`;
  // An argument can share its name with one of the node's own ports.
  const ownInput = own?.inputs.has(rowId) || (own?.fields.has(rowId) && own.fields.get(rowId)!.mode !== "literal");
  const ownOutput = own?.outputs.has(rowId) || own?.values.has(rowId);
  removeWires(graph, ([from, to]) => (from === end && !ownOutput) || (to === end && !ownInput));
}

/** Sets one field of a row. An argument that the file leaves out gets its row here. */
export function setRowField(
  { graph }: GraphScope,
  id: string,
  rowId: string,
  field: string,
  value: FieldValue | undefined,
): void {
  const node = findNode(graph, id);
  if (!node) return;
  const index = node.rows?.findIndex((row) => row.id === rowId) ?? -1;
  const old = node.rows?.[index];
  if (JSON.stringify(old?.[field]) === JSON.stringify(value)) return;
  const entries = Object.entries({ id: rowId, ...old, [field]: value }).filter(([, given]) => given !== undefined);
  const rows = (node.rows ??= []);
  rows[old ? index : rows.length] = Object.fromEntries(entries) as RowDocument;
}

/** Moves a row up (-1) or down (1). */
export function shiftRow({ graph }: GraphScope, id: string, rowId: string, step: -1 | 1): void {
  const rows = findNode(graph, id)?.rows ?? [];
  const index = rows.findIndex((row) => row.id === rowId);
  const [row, other] = [rows[index], rows[index + step]];
  if (!row || !other) return;
  rows[index] = other;
  rows[index + step] = row;
}
