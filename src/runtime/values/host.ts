import type { DataValue, HostRow } from "./data.ts";
import { Entity } from "./entity.ts";
import { type Color, type HostValue, isList, itemType, own, type Value, type ValueType } from "./types.ts";

/** Finds an entity by its id, or with a `type`, a value of that enum or a row of that table. */
export type Find = (id: unknown, type?: string) => Value | undefined;

export function colorFromBytes(bytes: readonly number[]): Color {
  const hex = (byte = 255): string =>
    Math.max(0, Math.min(255, Math.trunc(byte)))
      .toString(16)
      .padStart(2, "0");
  return `#${hex(bytes[0])}${hex(bytes[1])}${hex(bytes[2])}${hex(bytes[3])}`;
}

export function colorToBytes(color: Color): [r: number, g: number, b: number, a: number] {
  const byte = (at: number): number => parseInt(color.slice(at, at + 2), 16);
  return [byte(1), byte(3), byte(5), byte(7)];
}

function readColor(value: unknown): Color | undefined {
  if (isList(value)) {
    const isByte = (byte: unknown): byte is number => typeof byte === "number" && byte >= 0 && byte <= 255;
    return (value.length === 3 || value.length === 4) && value.every(isByte) ? colorFromBytes(value) : undefined;
  }
  if (typeof value !== "string" || !/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(value)) return undefined;
  return (value.length < 7 ? value.replace(/\w/g, "$&$&") : value).toLowerCase().padEnd(9, "f");
}

/** A copy of an outside value as `type`, or undefined if it is not one. */
export function fromHost(type: ValueType, value: unknown, find?: Find): Value | undefined {
  switch (type) {
    case "float":
      return Number.isFinite(value) ? (value as number) : undefined;
    case "int":
      return Number.isSafeInteger(value) ? (value as number) : undefined;
    case "bool":
      return typeof value === "boolean" ? value : undefined;
    case "text":
      return typeof value === "string" ? value : undefined;
    case "color":
      return readColor(value);
    case "entity":
      return value === null ? null : find?.(value);
    default: {
      const memberType = type === "vec3" ? "float" : itemType(type);
      if (!memberType) return find?.(value, type);
      if (!isList(value) || (type === "vec3" && value.length !== 3)) return undefined;
      return listFromHost(memberType, value, find);
    }
  }
}

/** Apart, because a function that makes a closure makes garbage on every call. */
function listFromHost(type: ValueType, list: readonly unknown[], find?: Find): Value[] | undefined {
  const members = list.map((member) => fromHost(type, member, find));
  return members.includes(undefined) ? undefined : (members as Value[]);
}

/** The same, for a value that was in a running graph, perhaps under another type. */
export function fromRunning(type: ValueType, value: unknown): Value | undefined {
  return fromHost(type, value, (held, of) =>
    (of ? (held as DataValue | null)?.type === of : held instanceof Entity) ? (held as Value) : undefined,
  );
}

export function toHost(value: Value): HostValue {
  if (isList(value)) return value.map(toHost);
  if (typeof value === "object") return value && value.id;
  // JSON has no -0, so a restored game would otherwise show a different zero.
  return value === 0 ? 0 : value;
}

export type Argument = HostValue | HostRow | readonly Argument[];

/** The same for an action or a query, which gets a row whole. */
export function toArgument(value: Value): Argument {
  return isList(value) ? value.map(toArgument) : ((value as DataValue | null)?.asArgument?.() ?? toHost(value));
}

const EXPECTED = {
  bool: "true or false",
  int: "a whole number",
  float: "a finite number",
  text: "text",
  vec3: "three numbers",
  color: 'a colour such as "#ff8800"',
  entity: "the id of an entity that exists, or null",
};

/** The end of a sentence about a value of the wrong type: "must be a whole number, not 2.5". */
export function mustBe(type: ValueType, value: unknown): string {
  const item = itemType(type);
  if (type === "int" && Number.isInteger(value)) return `must be below 2^53, not ${shown(value)}`;
  const expected = own(EXPECTED, item ?? type) ?? `one of ${item ?? type}`;
  return `must be ${item ? "a list, each " : ""}${expected}, not ${shown(value).slice(0, 60)}`;
}

/** A short picture of any value, for a message. */
export function shown(value: unknown, inList = false): string {
  if (isList(value))
    return inList
      ? "[…]"
      : `[${value
          .slice(0, 5)
          .map((item) => shown(item, true))
          .join(", ")}]`;
  if (typeof value === "string") return JSON.stringify(value);
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** A position may leave out its z. */
export function withZ(position: unknown): unknown {
  return isList(position) && position.length === 2 ? [...position, 0] : position;
}
