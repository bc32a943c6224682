import type { DataValue } from "./data.ts";
import type { Entity } from "./entity.ts";

export const SCALAR_TYPES = ["bool", "int", "float", "text", "vec3", "color", "entity"] as const;

export type ScalarType = (typeof SCALAR_TYPES)[number];
/** The name of one of a file's enums or tables, or of a list of them. */
export type DataTypeName = string & { readonly "~data": true };
export type ValueType = ScalarType | `${ScalarType}[]` | DataTypeName;

export const VALUE_TYPES: readonly ValueType[] = /* @__PURE__ */ ["", "[]"].flatMap((list) =>
  SCALAR_TYPES.map((type) => (type + list) as ValueType),
);

/** Whether it is one of the built-in types. */
export function isValueType(type: unknown): type is ValueType {
  return VALUE_TYPES.includes(type as ValueType);
}

export type Vec3 = readonly [x: number, y: number, z: number];
/** Always `#rrggbbaa`, in lower case. */
export type Color = string;

interface Scalars {
  bool: boolean;
  int: number;
  float: number;
  text: string;
  vec3: Vec3;
  color: Color;
  entity: Entity | null;
}

/** A value inside a running graph. Values are never changed in place. */
export type Value = Scalars[ScalarType] | DataValue | readonly Value[];

export type ValueOf<Type> = Type extends ScalarType
  ? Scalars[Type]
  : Type extends `${infer Item extends ScalarType}[]`
    ? readonly Scalars[Item][]
    : Value;

/** A value as files and games write it: an entity or a row is its id, and an enum's value is text. */
export type HostValue = boolean | number | string | null | readonly HostValue[];

export type Json = HostValue | readonly Json[] | { readonly [key: string]: Json | undefined };

/** A copy of plain data that shares nothing with it. Keys whose value is undefined are left out. */
export function copyJson<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data)) as Data;
}

/** The type of a list's members, or undefined for a type that is not a list. */
export function itemType(type: ValueType): ScalarType | DataTypeName | undefined {
  return type.endsWith("[]") ? (type.slice(0, -2) as ScalarType) : undefined;
}

export function holdsEntities(type: string): boolean {
  return type === "entity" || type === "entity[]";
}

export function isNumeric(type: string): type is "int" | "float" {
  return type === "int" || type === "float";
}

const ZEROES = { bool: false, int: 0, float: 0, text: "", vec3: [0, 0, 0], color: "#00000000", entity: null };

/** What a variable without a value, or an argument left out, holds. For enums and rows, see `Engine.zeroOf` and `DataTypes.zeroOf`. */
export function zeroOf(type: ValueType): Value & HostValue {
  return itemType(type) ? [] : (own<HostValue>(ZEROES, type) ?? null);
}

export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !isList(value);
}

/** Vectors and lists compare by value, entities by identity. */
export function same(a: unknown, b: unknown): boolean {
  return a === b || (isList(a) && isList(b) && a.length === b.length && a.every((item, i) => same(item, b[i])));
}

/** The same number. To the QuickJS in Warzone 2100, a double 1 and an integer 1 would be different keys of a Map. */
export function mapKey(value: number): number {
  return Number.isInteger(value) ? Math.floor(value) : value;
}

/** Reads a key that the record itself has, so that a name such as "constructor" finds nothing inherited. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.prototype.hasOwnProperty.call(record, key) ? record[key] : undefined;
}

/** The order of keys counts, for it is the order of arguments. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || isList(a) !== isList(b)) return false;
  const [ours, theirs] = [Object.entries(a), Object.entries(b)];
  return (
    ours.length === theirs.length &&
    ours.every(([key, value], i) => key === theirs[i]![0] && isSameJson(value, theirs[i]![1]))
  );
}
