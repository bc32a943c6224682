import type { NodeType } from "../definition/node.ts";
import { type FieldSpec, type FieldValue, isExpression } from "../definition/ports.ts";
import { plainShape } from "../definition/shape.ts";
import { type Place, suggestFrom } from "../diagnostics.ts";
import { identifierProblem, valueNameProblem } from "../document/names.ts";
import { FieldError } from "../expression/error.ts";
import { fromHost, mustBe } from "../values/host.ts";
import { toText } from "../values/text.ts";
import { type HostValue, isList, isNumeric, own, type ValueType } from "../values/types.ts";
import type { Declarations, Declared } from "./declarations.ts";
import { type FlowNode, placeOf } from "./flow.ts";
import type { Reporter } from "./reporter.ts";

/** The type that a literal has when nothing says what it should be. Three numbers are a list, not a vector. */
function naturalType(value: unknown): ValueType | undefined {
  if (value === null) return "entity";
  if (typeof value === "number") return Number.isInteger(value) ? "int" : "float";
  if (typeof value === "string") return "text";
  if (typeof value === "boolean") return "bool";
  if (!isList(value)) return undefined;
  return (["int[]", "float[]", "text[]", "bool[]", "vec3[]"] as const).find(
    (type) => fromHost(type, value) !== undefined,
  );
}

/** A literal as the field's type, by the conversion table. Throws a FieldError if it cannot be one. */
export function readLiteral(
  given: unknown,
  spec: FieldSpec,
  declarations: Declarations,
): { type: ValueType; value: HostValue } {
  const natural = naturalType(given);
  if (!natural && typeof given === "object" && !isList(given)) {
    throw new FieldError("bad-value", "An object in a field must be an expression.", 'Write { "expr": "…" }.');
  }
  if (typeof given === "string" && (spec.mode === "key" || spec.type === "entity")) {
    const fix = `Write { "expr": ${JSON.stringify(/^[\w.]+$/.test(given) && !given.startsWith("who") ? `entity("${given}")` : given)} }, or wire it.`;
    throw new FieldError("text-for-entity", `This takes an expression or a wire, and "${given}" is plain text.`, fix);
  }
  const type = spec.type === "any" || spec.type === "list" ? (natural ?? "int[]") : spec.type;
  const value = fromHost(type, convertLiteral(given, natural, type)) as HostValue | undefined;
  if (value === undefined) {
    throw new FieldError(
      "bad-value",
      `This ${mustBe(type, given)}.`,
      typeof given === "string" && type !== "color"
        ? `To compute it, write { "expr": ${JSON.stringify(given.slice(0, 60))} }.`
        : undefined,
    );
  }
  if (typeof value === "number" && (value < (spec.min ?? -Infinity) || value > (spec.max ?? Infinity))) {
    throw new FieldError(
      "bad-value",
      `This must be ${value < (spec.min ?? -Infinity) ? `at least ${spec.min}` : `at most ${spec.max}`}, not ${value}.`,
    );
  }
  if (typeof value === "string") {
    if (spec.choices && !spec.choices.includes(value))
      throw new FieldError("bad-value", `"${value}" is not one of the choices.`, suggestFrom(value, spec.choices, ""));
    if (spec.refers && declarations.named(spec.refers)?.has(value) === false)
      throw declarations.unknown(spec.refers as Declared, value);
  }
  return { type, value };
}

function convertLiteral(given: unknown, from: ValueType | undefined, to: ValueType): unknown {
  if (!from || from === to) return given;
  if (to === "text") return toText(given as HostValue, from);
  if (typeof given === "boolean") return isNumeric(to) ? Number(given) : given;
  if (typeof given !== "number") return given;
  return to === "bool" ? given >= 0.5 : to === "int" ? Math.trunc(given) : given;
}

/** What the file gives a field, or else its default. Throws if it must be given and is not. */
export function givenOrDefault(given: FieldValue | undefined, spec: FieldSpec): FieldValue | undefined {
  const value = given === undefined ? spec.default : given;
  if (value !== undefined || spec.optional) return value;
  throw new FieldError(
    "missing-field",
    "This needs a value.",
    spec.mode === "literal" ? spec.help : "Give it a value, an expression or a wire.",
  );
}

/** Checks what can be checked of one node alone, and fills in its literals. False if its ports cannot be trusted. */
export function checkNode(node: FlowNode, declarations: Declarations, reporter: Reporter): boolean {
  const { document, shape, type, view } = node;
  let sound = true;
  const readLiterals = (
    specs: Iterable<[string, FieldSpec]>,
    given: Record<string, FieldValue> | undefined,
    row?: string,
  ): Record<string, HostValue> => {
    const literals: Record<string, HostValue> = row === undefined ? {} : { id: row };
    for (const [field, spec] of specs) {
      if (spec.mode !== "literal") continue;
      try {
        const value = givenOrDefault(own(given, field), spec);
        if (isExpression(value))
          throw new FieldError("literal-only", "This takes only a literal, not an expression.", literalOnlyFix(spec));
        if (value !== undefined) literals[field] = readLiteral(value, spec, declarations).value;
      } catch (thrown) {
        reporter.caught({ ...placeOf(node), row, field }, thrown);
        sound &&= spec.refers === undefined;
      }
    }
    return literals;
  };
  const refuseField = (place: Place, field: string, known: Iterable<string>): void =>
    reporter.error(
      { ...placeOf(node), ...place, field },
      "unknown-field",
      `${type.title} has no field "${field}".`,
      suggestFrom(field, known, "Remove it."),
    );

  node.literals = readLiterals(shape.fields, document.fields);
  for (const field in document.fields)
    if (shape.fields.get(field)?.derived ?? !shape.fields.has(field)) refuseField({}, field, shape.fields.keys());
  if (type.side && type.side !== declarations.side) {
    reporter.error(
      placeOf(node),
      "wrong-side",
      `${type.title} works only in a ${type.side} graph.`,
      `Move it to a ${type.side} graph.`,
    );
  }
  if (!sound) return false;

  if (view.rows.length > 0 && !type.rows)
    reporter.error(placeOf(node), "unknown-row", `${type.title} has no rows.`, "Remove them.");
  else if (type.rows) {
    const specs = Object.entries(type.rows.fields);
    const ids = new Set<string>();
    node.literalRows = view.rows.map((row) => {
      const problem = ids.has(row.id) ? "is used twice" : rowIdProblem(type, row.id, shape.fixedRows);
      ids.add(row.id);
      if (problem)
        reporter.error(
          { ...placeOf(node), row: row.id },
          "bad-name",
          `The row id "${row.id}" ${problem}.`,
          "Rename it.",
        );
      else if (shape.fixedRows && !shape.rowFields.has(row.id)) {
        reporter.error(
          { ...placeOf(node), row: row.id },
          "unknown-row",
          `There is no argument "${row.id}".`,
          suggestFrom(row.id, shape.rowFields.keys(), "Declare it, or remove the row."),
        );
      }
      for (const field in row)
        if (field !== "id" && !own(type.rows!.fields, field))
          refuseField({ row: row.id }, field, Object.keys(type.rows!.fields));
      return readLiterals(specs, row, row.id);
    });
  }
  const problem = type.check?.(view);
  if (problem) reporter.add({ severity: "error", ...placeOf(node), ...problem });
  return true;
}

export function literalOnlyFix(spec: FieldSpec): string {
  return spec.unit === "s" ? "For a time that is computed, use a Delay or a Timer." : "Type the value in.";
}

function rowIdProblem(type: NodeType, id: string, isArgument: boolean): string | undefined {
  if (isArgument) return undefined;
  const { inputs, outputs, fields, values } = plainShape(type);
  if (
    inputs.has(id) ||
    outputs.has(id) ||
    (type.role !== "subgraphInput" && fields.has(id)) ||
    (type.rows?.output && values.has(id))
  )
    return "is already the name of a port";
  if (type.rows?.input ?? type.rows?.output) return identifierProblem(`_${id}`) ?? (id === "" ? "is empty" : undefined);
  return valueNameProblem(id);
}
