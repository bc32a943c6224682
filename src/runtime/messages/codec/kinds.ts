/** What a field may hold, and how it travels. The same checks guard what is encoded and what is decoded. */
import { fromHost, mustBe, shown } from "../../values/host.ts";
import { isList, type ValueType } from "../../values/types.ts";
import { MessageError } from "../format/error.ts";
import type { FieldData } from "../format/fields.ts";

/** Returns a copy of the value as a field holds it, or throws a MessageError. */
export type Shape<Data extends FieldData = FieldData> = (value: unknown) => Data;

function refuse(expected: string, value: unknown): never {
  throw new MessageError(`it must be ${expected}, not ${shown(value).slice(0, 60)}`);
}

export function whole(min: number, max: number): Shape<number> {
  return (value) =>
    typeof value === "number" && Number.isInteger(value) && value >= min && value <= max
      ? value
      : refuse(`a whole number from ${min} to ${max}`, value);
}

export const unsigned = (bits: number): Shape<number> => whole(0, 2 ** bits - 1);
export const signed = (bits: number): Shape<number> => whole(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1);

/** A number that Source treats as a truth. `true` and `false` stand for 1 and 0. */
export function truth(max: number): Shape<number> {
  return (value) => whole(0, max)(typeof value === "boolean" ? Number(value) : value);
}

/** A number that is finite as a 32-bit float, and whose size is below `bound`. */
export function real(bound = Infinity): Shape<number> {
  return (value) =>
    typeof value === "number" && Math.abs(Math.fround(value)) < bound
      ? value
      : refuse(
          bound === Infinity ? "a number that fits a 32-bit float" : `a number within ±${Math.floor(bound)}`,
          value,
        );
}

export const text: Shape<string> = (value) => (typeof value === "string" ? value : refuse("text", value));

export function listOf<Item extends FieldData>(item: Shape<Item>, most = Infinity): Shape<Item[]> {
  return (value) => {
    if (!isList(value)) return refuse("a list", value);
    if (value.length > most) throw new MessageError(`it can hold at most ${most} items, not ${value.length}`);
    return Array.from(value, item);
  };
}

export function tupleOf<Item extends FieldData>(item: Shape<Item>, length: number): Shape<Item[]> {
  return (value) =>
    isList(value) && value.length === length ? Array.from(value, item) : refuse(`a list of ${length}`, value);
}

/** A value as files write it. An entity is any id, for the codec knows no world. */
export function hostShape<Data extends FieldData>(type: ValueType): Shape<Data> {
  return (value) => {
    const checked = fromHost(type, value, (id) => (typeof id === "string" && id !== "" ? (id as never) : undefined));
    if (checked === undefined) throw new MessageError(`it ${mustBe(type, value)}`);
    return checked as Data;
  };
}

export const MOST_PARAMS = 4;

export function padParams(params: readonly string[]): string[] {
  return Array.from({ length: MOST_PARAMS }, (_, i) => params[i] ?? "");
}

/** One way for a value to travel. */
export interface Kind<Writer, Reader, Data extends FieldData = FieldData> {
  readonly shape: Shape<Data>;
  /** What travels when the field is not given. */
  readonly absent?: Data;
  /** `value` has passed `shape`. */
  write(writer: Writer, value: Data): void;
  read(reader: Reader): Data;
}

/** A kind whose values are changed into another's for the journey. */
export function converted<Writer, Reader, Inner extends FieldData, Data extends FieldData>(
  inner: Kind<Writer, Reader, Inner>,
  shape: Shape<Data>,
  toInner: (value: Data) => Inner,
  fromInner: (value: Inner) => Data,
): Kind<Writer, Reader, Data> {
  return {
    shape,
    write: (writer, value) => inner.write(writer, toInner(value)),
    read: (reader) => fromInner(inner.read(reader)),
  };
}
