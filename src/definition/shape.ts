import type { Declarations } from "../document/declarations.ts";
import { isExpression, type RowDocument } from "../document/schema.ts";
import { dataNameOf } from "../runtime/values/data.ts";
import { type ValueType, zeroOf } from "../runtime/values/types.ts";
import type { DynamicShape, NodeType, NodeView } from "./node.ts";
import type { AddedType, FieldSpec, InputSpec, OutputSpec } from "./ports.ts";

/** The computed field of one row. */
export interface RowField {
  readonly field: string;
  readonly spec: FieldSpec;
  /** Undefined for an argument that the file leaves out. */
  readonly row: RowDocument | undefined;
}

/** All the ports of one node, in the order that its face shows them. */
export interface Shape {
  readonly fields: ReadonlyMap<string, FieldSpec>;
  /** By row id. A data wire into a row feeds this. */
  readonly rowFields: ReadonlyMap<string, RowField>;
  /** The rows are the arguments of something declared elsewhere, not the designer's own. */
  readonly fixedRows: boolean;
  /** The variables that it can be given rows for. */
  readonly settings: ReadonlyMap<string, ValueType> | undefined;
  readonly inputs: ReadonlyMap<string, InputSpec>;
  readonly outputs: ReadonlyMap<string, OutputSpec>;
  /** Data outputs: the values that its outputs add, its readouts, or a formula's value. */
  readonly values: ReadonlyMap<string, AddedType>;
}

const NO_ROW_FIELDS: Shape["rowFields"] = new Map();
const NOTHING_DYNAMIC: DynamicShape = {};
/** A definition that gives the same dynamic shape twice gets the same ports twice. */
const knownShapes = new WeakMap<NodeType, WeakMap<DynamicShape, Shape>>();

export function shapeOf(type: NodeType, node: NodeView): Shape {
  const dynamic = type.shape?.(node) ?? NOTHING_DYNAMIC;
  const given =
    dynamic.settings &&
    node.rows.flatMap(({ id }) => (dynamic.settings!.has(id) ? [[id, dynamic.settings!.get(id)!] as const] : []));
  const hasRowPorts = node.rows.length > 0 && (type.rows?.input ?? type.rows?.output);
  const plain = hasRowPorts ? buildShape(type, dynamic, node.rows) : plainShape(type, dynamic);
  const base = node.declarations.hasSelf ? withSelf(plain) : plain;
  const rowFields = rowFieldsOf(
    type,
    node,
    given ? new Map([...(dynamic.arguments ?? []), ...given]) : dynamic.arguments,
  );
  return rowFields.size === 0 ? base : { ...base, rowFields };
}

/** Whether the editor shows a field. One that the file gives shows where it means nothing too, so that it can be cleared. */
export function isOffered(spec: FieldSpec, { hasSelf }: Declarations, given: unknown): boolean {
  return !spec.derived && (hasSelf || !spec.needsSelf || given !== undefined);
}

const SELF = { expr: "self" };
const shapesWithSelf = new WeakMap<Shape, Shape>();

/** In a behaviour, a field that says which entity means that of the copy. */
export function specInBehaviour(name: string, spec: FieldSpec): FieldSpec {
  const meansWho = (name === "of" || name === "entity") && isExpression(spec.default) && spec.default.expr === "who";
  return meansWho ? { ...spec, default: SELF } : spec;
}

function withSelf(shape: Shape): Shape {
  let changed = shapesWithSelf.get(shape);
  if (!changed) {
    const fields = new Map(Array.from(shape.fields, ([name, spec]) => [name, specInBehaviour(name, spec)]));
    shapesWithSelf.set(shape, (changed = { ...shape, fields }));
  }
  return changed;
}

/** The ports that a node of this type has with no rows. */
export function plainShape(type: NodeType, dynamic = NOTHING_DYNAMIC): Shape {
  let shapes = knownShapes.get(type);
  if (!shapes) knownShapes.set(type, (shapes = new WeakMap<DynamicShape, Shape>()));
  let shape = shapes.get(dynamic);
  if (!shape) shapes.set(dynamic, (shape = buildShape(type, dynamic, [])));
  return shape;
}

function buildShape(type: NodeType, dynamic: DynamicShape, rows: readonly RowDocument[]): Shape {
  const merge = <Spec>(
    forRows: Spec | undefined,
    fixed: Record<string, Spec> = {},
    added: Record<string, Spec> = {},
  ): Map<string, Spec> =>
    new Map([
      ...(forRows ? rows.map(({ id }) => [id, forRows] as const) : []),
      ...Object.entries(fixed),
      ...Object.entries(added),
    ]);
  const outputs = merge<OutputSpec>(type.rows?.output, type.outputs ?? { out: {} }, dynamic.outputs);
  for (const name of dynamic.without ?? []) outputs.delete(name);
  const values = new Map<string, AddedType>(type.role === "formula" ? [["value", { typeOf: "value" }]] : []);
  for (const { adds = {} } of outputs.values())
    for (const [name, added] of Object.entries(adds)) values.set(name, added);
  for (const [name, readout] of Object.entries(type.readouts ?? {}))
    if (!dynamic.without?.includes(name)) values.set(name, readout.type);
  return {
    fields: merge<FieldSpec>(undefined, type.fields, dynamic.fields),
    rowFields: NO_ROW_FIELDS,
    fixedRows: (dynamic.arguments ?? dynamic.settings) !== undefined,
    settings: dynamic.settings,
    inputs: merge<InputSpec>(
      type.rows?.input,
      type.inputs ?? (type.kind === "source" ? {} : { in: {} }),
      dynamic.inputs,
    ),
    outputs,
    values,
  };
}

function rowFieldsOf(
  type: NodeType,
  { rows, declarations }: NodeView,
  args: DynamicShape["arguments"],
): Shape["rowFields"] {
  if (rows.length === 0 && !args) return NO_ROW_FIELDS;
  const specs = type.rows?.fields;
  const field = specs && Object.keys(specs).find((name) => specs[name]!.mode !== "literal");
  if (!specs || field === undefined) return NO_ROW_FIELDS;
  const rowFields = new Map<string, RowField>();
  if (args) {
    const byId = new Map(rows.map((row) => [row.id, row]));
    for (const [id, argumentType] of args)
      rowFields.set(id, { field, spec: typedSpec(specs[field]!, argumentType, declarations), row: byId.get(id) });
  } else {
    for (const row of rows)
      rowFields.set(row.id, {
        field,
        spec: specs.type ? typedSpec(specs[field]!, rowType(row), declarations) : specs[field]!,
        row,
      });
  }
  return rowFields;
}

/** The type that a row states for itself. */
export function rowType(row: RowDocument): ValueType {
  return typeof row.type === "string" ? (row.type as ValueType) : "float";
}

const typedSpecs = new WeakMap<FieldSpec, Partial<Record<ValueType, FieldSpec>>>();

function typedSpec(spec: FieldSpec, type: ValueType, { data }: Declarations): FieldSpec {
  if (dataNameOf(type) !== undefined) return { ...spec, type, default: data.zeroOf(type), ...data.choicesFor(type) };
  let byType = typedSpecs.get(spec);
  if (!byType) typedSpecs.set(spec, (byType = {}));
  return (byType[type] ??= { ...spec, type, default: zeroOf(type) });
}
