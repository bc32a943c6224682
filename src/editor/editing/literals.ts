import type { FieldSpec } from "../../definition/ports.ts";
import { type FieldValue, isExpression } from "../../document/schema.ts";
import { type Find, fromHost } from "../../runtime/values/host.ts";
import { type HostValue, isList, zeroOf } from "../../runtime/values/types.ts";

const SECONDS_IN = new Map(
  Object.entries({ ms: 0.001, "s sec secs second seconds": 1, "m min mins minute minutes": 60 }).flatMap(
    ([names, seconds]) => names.split(" ").map((name) => [name, seconds] as const),
  ),
);
/** A comma is a decimal point, except before exactly three digits, where it may be grouping thousands. */
const NUMBER = /^([-+]?(?:\d+(?:\.\d*|,(?!\d{3}(?!\d))\d*)?|\.\d+)(?:e[-+]?\d+)?)\s*(\D*)$/;
const START_OF_NUMBER = /^[-+]?\.?$|^[-+]?[\d.]+e[-+]?$/;

/** What a number may end in, and what each ending multiplies it by. */
function endingsFor(unit: string | undefined): ReadonlyMap<string, number> {
  return new Map([["", 1], [unit ?? "", 1], ...(unit === "s" ? SECONDS_IN : [])]);
}

/** Full-width digits and letters, as an input method types them, become plain ones. */
function plain(text: string): string {
  return text.normalize("NFKC").trim();
}

/** The number that `text` spells. It may end in its unit, and a duration in any unit of time. */
export function readNumber(text: string, unit?: string): number | undefined {
  const [, digits = "", ending = ""] = NUMBER.exec(plain(text)) ?? [];
  const scale = endingsFor(unit).get(ending);
  const value = parseFloat(digits.replace(",", ".")) * (scale ?? NaN);
  return Number.isFinite(value) ? (scale === 1 ? value : tidy(value)) : undefined;
}

/** Whether more typing could make `text` a number. */
export function isUnfinishedNumber(text: string, unit?: string): boolean {
  const ending = NUMBER.exec(plain(text))?.[2];
  return (
    START_OF_NUMBER.test(plain(text)) ||
    (!!ending && [...endingsFor(unit).keys()].some((known) => known.startsWith(ending)))
  );
}

/** Rounds away floating-point error, so that 0.1 + 0.2 gives 0.3. */
export function tidy(value: number): number {
  return Number(value.toPrecision(12));
}

/** A value of any type as the text of an input. */
export function plainText(value: unknown): string {
  return value === undefined ? "" : typeof value === "string" ? value : JSON.stringify(value);
}

/** An expression that gives the value. Text becomes a template, ready for `${…}`. */
export function expressionFor(value: FieldValue | undefined, type: FieldSpec["type"]): string {
  if (value === undefined) return "";
  if (isExpression(value)) return value.expr;
  if (value === null) return "none";
  if (isList(value)) {
    const members = value.map((member) => expressionFor(member, type === "vec3[]" ? "vec3" : "any")).join(", ");
    return type === "vec3" ? `vec3(${members})` : `[${members}]`;
  }
  return typeof value === "string" && type === "text"
    ? `\`${value.replace(/[\\`]|\$\{/g, "\\$&")}\``
    : JSON.stringify(value);
}

export function entityNamed(id: string): string {
  return `entity(${JSON.stringify(id)})`;
}

/** The template that text has become, if a `${` has just been typed or pasted into it. An open one is closed. */
export function templateBegunIn(text: string, before: string): string | undefined {
  if (!text.includes("${") || before.includes("${")) return undefined;
  return `\`${text.replace(/[\\`]/g, "\\$&").replace(/\$\{(?![^{]*\})/, "${}")}\``;
}

/** The value of an expression that is only a literal. For any other, the field's default or zero. */
export function literalFor(expression: string, spec: FieldSpec): HostValue {
  const fallback = spec.default === undefined || isExpression(spec.default) ? undefined : spec.default;
  const template = /^`((?:[^`\\$]|\\[^]|\$(?!\{))*)`$/.exec(expression);
  const value = template
    ? template[1]!.replace(/\\([\\`$])/g, "$1")
    : jsonIn(expression.replace(/vec3\(([^()]*)\)/g, "[$1]"));
  if (spec.type === "any") return value ?? fallback ?? 0;
  if (spec.type === "list") return isList(value) ? value : (fallback ?? []);
  const find: Find = (name, type) => (type && spec.choices?.includes(name as string) ? (name as string) : undefined);
  if (value !== undefined && fromHost(spec.type, value, find) !== undefined) return value;
  return fallback ?? zeroOf(spec.type) ?? spec.choices?.[0] ?? null;
}

function jsonIn(text: string): HostValue | undefined {
  try {
    return text.startsWith("{") ? undefined : (JSON.parse(text) as HostValue);
  } catch {
    return undefined;
  }
}
