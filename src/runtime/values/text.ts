import { isList, itemType, type Value, type ValueType } from "./types.ts";

/** At most six decimals, and no trailing zeros. */
export function numberText(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toFixed(6)));
}

/** The "any to text" row of the conversion table. */
export function toText(value: Value, type: ValueType): string {
  if (typeof value === "number") return numberText(value);
  if (typeof value !== "object") return String(value);
  if (!isList(value)) return value?.id ?? "none";
  const members = value.map((member) => toText(member, itemType(type) ?? "float")).join(", ");
  return type === "vec3" ? `(${members})` : `[${members}]`;
}
