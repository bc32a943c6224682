/** Comparing and changing plain JSON. The order of an object's keys means nothing here. */
import { isExpression } from "../../document/schema.ts";
import { isList, isRecord, own } from "../../runtime/values/types.ts";

export type Data = Readonly<Record<string, unknown>>;

export function isSameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isList(a)) return isList(b) && a.length === b.length && a.every((member, i) => isSameData(member, b[i]));
  if (!isRecord(a) || !isRecord(b)) return false;
  for (const key in a) if (!isSameData(a[key], own(b, key))) return false;
  for (const key in b) if (b[key] !== undefined && own(a, key) === undefined) return false;
  return true;
}

/** The same text for values that are the same. */
export function canonicalText(value: unknown): string {
  const sorted = (_key: string, inner: unknown): unknown =>
    isRecord(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => compareText(a, b))) : inner;
  return JSON.stringify(value, sorted) ?? "";
}

/** The same on every system. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Whether two values are compared and merged key by key. One that is absent counts as having no keys. */
export function haveKeys(a: unknown, b: unknown): boolean {
  return [a, b].every((value) => value === undefined || (isRecord(value) && !isExpression(value)));
}

export function readKeys(data: unknown, keys: readonly string[]): unknown {
  return keys.reduce((inner, key) => (isRecord(inner) ? own(inner, key) : undefined), data);
}

/** A copy with another value under the key, or for undefined, without the key. */
export function withKey(data: Data, key: string, value: unknown): Data {
  if (value !== undefined) return { ...data, [key]: value };
  return Object.hasOwn(data, key) ? Object.fromEntries(Object.entries(data).filter(([other]) => other !== key)) : data;
}

/** The same further in. An object that this empties is left out. */
export function withKeys(data: Data, [key, ...rest]: readonly string[], value: unknown): Data {
  if (rest.length === 0) return withKey(data, key!, value);
  const old = own(data, key!);
  const inner = withKeys(isRecord(old) ? old : {}, rest, value);
  return withKey(data, key!, Object.keys(inner).length > 0 ? inner : undefined);
}
