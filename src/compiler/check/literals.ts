import type { FieldSpec } from "../../definition/ports.ts";
import type { Declarations, Declared } from "../../document/declarations.ts";
import { FieldError } from "../../document/diagnostics.ts";
import type { FieldValue } from "../../document/schema.ts";
import { nameError, notAmong } from "../../document/spelling.ts";
import { unknownNameError } from "../../document/unknown-name.ts";
import { dataNameOf } from "../../runtime/values/data.ts";
import { fromHost, mustBe } from "../../runtime/values/host.ts";
import { toText } from "../../runtime/values/text.ts";
import { type HostValue, isList, isNumeric, type ValueType } from "../../runtime/values/types.ts";

/** The type that a literal has when nothing says what it should be. Three numbers are a list, not a vector. */
export function naturalType(value: unknown): ValueType | undefined {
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
    throw new FieldError("bad-value", "This is neither a value nor an expression.", "Give the field one of those.");
  }
  if (typeof given === "string" && (spec.mode === "key" || spec.type === "entity")) {
    const fix = `Use the expression ${/^[\w.]+$/.test(given) && !given.startsWith("who") ? `entity("${given}")` : given}, or wire it.`;
    throw new FieldError("text-for-entity", `This takes an expression or a wire, and "${given}" is plain text.`, fix);
  }
  const type = spec.type === "any" || spec.type === "list" ? (natural ?? "int[]") : spec.type;
  const value = declarations.data.read(type, convertLiteral(given, natural, type));
  if (value === undefined && dataNameOf(type) !== undefined) throw declarations.data.valueError(type, given, "This");
  if (value === undefined) {
    throw new FieldError(
      "bad-value",
      `This ${mustBe(type, given)}.`,
      typeof given === "string" && type !== "color"
        ? `To compute ${given.slice(0, 60)}, make the field an expression.`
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
    const typeError = spec.refers === "type" && declarations.data.typeError(value);
    if (typeError) throw typeError;
    if (spec.choices && !spec.choices.includes(value))
      throw nameError(
        "bad-value",
        `"${value}" is not one of the choices.`,
        notAmong({ kind: "choice", name: value }, spec.choices),
      );
    if (spec.refers && declarations.named(spec.refers)?.has(value) === false)
      throw unknownNameError(declarations, spec.refers as Declared, value);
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

export function literalOnlyFix(spec: FieldSpec): string {
  return spec.unit === "s" ? "For a time that is computed, use a Delay or a Timer." : "Type the value in.";
}
