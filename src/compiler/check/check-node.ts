import type { FieldSpec } from "../../definition/ports.ts";
import { plainShape } from "../../definition/shape.ts";
import { FieldError } from "../../document/diagnostics.ts";
import { rowIdentity, uidUnless } from "../../document/identity.ts";
import { identifierProblem, valueNameProblem } from "../../document/names.ts";
import { type FieldValue, isExpression, type RowDocument } from "../../document/schema.ts";
import { nameError, notAmong } from "../../document/spelling.ts";
import { type HostValue, own } from "../../runtime/values/types.ts";
import { type FlowNode, pathOf, placeOf } from "./flow.ts";
import { refuseRepeatedUids } from "./identities.ts";
import { givenOrDefault, literalOnlyFix, readLiteral } from "./literals.ts";
import type { Reporter } from "./reporter.ts";

/** Checks what can be checked of one node alone, and fills in its literals. False if its ports cannot be trusted. */
export function checkNode(node: FlowNode, reporter: Reporter): boolean {
  const { document, shape, type, view } = node;
  let sound = true;
  shape.fields.forEach((spec, field) => {
    if (spec.mode !== "literal") return;
    const value = checkLiteral(node, undefined, field, spec, own(document.fields, field), reporter);
    if (value !== undefined) node.literals[field] = value;
    else if (spec.refers !== undefined && !spec.optional) sound = false;
  });
  for (const field in document.fields) {
    if (shape.fields.get(field)?.derived ?? !shape.fields.has(field))
      refuseField(node, undefined, field, shape.fields.keys(), reporter);
  }
  if (type.side && type.side !== view.declarations.side) {
    reporter.error(
      placeOf(node),
      "wrong-side",
      `${type.title} works only in a ${type.side} graph.`,
      `Move it to a ${type.side} graph.`,
    );
  }
  if (!sound) return false;

  if (view.rows.length > 0) {
    const ids = new Set<string>();
    const uids = view.rows.flatMap(({ uid }) => uid ?? []);
    refuseRepeatedUids(uids, "rows", () => placeOf(node), reporter);
    const rows = type.rows && view.rows.map((row) => checkRow(node, row, ids, uids.length > 0, reporter));
    if (rows && type.role !== "formula") node.literalRows = rows;
    if (!rows) reporter.error(placeOf(node), "unknown-row", `${type.title} has no rows.`, "Remove them.");
  }
  const problem = type.check?.(view);
  if (problem) reporter.add({ severity: "error", ...placeOf(node), ...problem });
  return true;
}

/** Returns the row's id and literal fields. */
function checkRow(
  node: FlowNode,
  row: RowDocument,
  earlierIds: Set<string>,
  hasUids: boolean,
  reporter: Reporter,
): Record<string, HostValue> {
  const { id } = row;
  const { shape } = node;
  const specs = node.type.rows!.fields;
  const problem = earlierIds.has(id) ? "is used twice" : rowIdProblem(node, id);
  earlierIds.add(id);
  if (problem) reporter.badName({ ...placeOf(node), row: id }, id, `The row id "${id}" ${problem}.`);
  else if (shape.fixedRows && !shape.rowFields.has(id)) {
    const spelling = notAmong(
      { kind: "argument", name: id },
      [...shape.rowFields.keys(), ...(shape.settings?.keys() ?? [])],
      "Declare it, or remove the row.",
    );
    const error = nameError("unknown-row", `There is no ${node.type.rows!.label} "${id}".`, spelling);
    reporter.caught({ ...placeOf(node), row: id }, error, { path: pathOf(node, { row: id, field: "id" }) });
  }
  for (const field in row)
    if (field !== "id" && field !== "uid" && !own(specs, field))
      refuseField(node, id, field, Object.keys(specs), reporter);
  const literals: Record<string, HostValue> = { id, ...(hasUids && uidUnless(id, rowIdentity(node.view.rows, id))) };
  for (const field in specs) {
    const spec = specs[field]!;
    const value = spec.mode === "literal" ? checkLiteral(node, id, field, spec, own(row, field), reporter) : undefined;
    if (value !== undefined) literals[field] = value;
  }
  return literals;
}

function checkLiteral(
  node: FlowNode,
  row: string | undefined,
  field: string,
  spec: FieldSpec,
  given: FieldValue | undefined,
  reporter: Reporter,
): HostValue | undefined {
  try {
    const value = givenOrDefault(given, spec);
    if (isExpression(value))
      throw new FieldError("literal-only", "This takes only a literal, not an expression.", literalOnlyFix(spec));
    return value === undefined ? undefined : readLiteral(value, spec, node.view.declarations).value;
  } catch (thrown) {
    reporter.caught({ ...placeOf(node), row, field }, thrown, { path: pathOf(node, { row, field }) });
    return undefined;
  }
}

function refuseField(
  node: FlowNode,
  row: string | undefined,
  field: string,
  known: Iterable<string>,
  reporter: Reporter,
): void {
  const message = `${node.type.title} has no field "${field}".`;
  const error = nameError("unknown-field", message, notAmong({ kind: "field", name: field }, known, "Remove it."));
  reporter.caught({ ...placeOf(node), row, field }, error, { path: pathOf(node, { row, field }), isKey: true });
}

function rowIdProblem({ type, shape }: FlowNode, id: string): string | undefined {
  if (shape.fixedRows) return undefined;
  const { inputs, outputs, fields } = plainShape(type);
  if (inputs.has(id) || outputs.has(id) || fields.has(id) || own(type.readouts, id))
    return "is already the name of a port";
  // A port's name is never written in an expression, so it may start with a digit or be a keyword.
  if (type.rows?.input ?? type.rows?.output) return id === "" ? "is empty" : identifierProblem(`_${id}`);
  return valueNameProblem(id);
}
