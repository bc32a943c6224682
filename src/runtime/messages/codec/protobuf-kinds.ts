/** The ways that a field can travel in a protobuf message. */
import { BinaryReader, BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { MessageError } from "../format/error.ts";
import type { FieldData } from "../format/fields.ts";
import { decodeUtf8, encodeUtf8 } from "../format/utf8.ts";
import {
  type Kind,
  listOf,
  MOST_PARAMS,
  padParams,
  real,
  type Shape,
  signed,
  text,
  truth,
  tupleOf,
  unsigned,
} from "./kinds.ts";

/** A value after its tag. */
export interface Scalar<Data extends FieldData = FieldData> extends Kind<BinaryWriter, BinaryReader, Data> {
  readonly wireType: WireType;
}

/** A message split at its tags: each field number's values in order, still encoded. */
export type Entries = Map<number, [WireType, Uint8Array][]>;

/** A whole field, tags and all. */
export interface ProtobufKind<Data extends FieldData = FieldData> {
  readonly shape: Shape<Data>;
  readonly absent?: Data;
  write(writer: BinaryWriter, number: number, value: Data): void;
  /** Undefined if it is not on the wire. */
  read(entries: Entries, number: number): Data | undefined;
}

// Left to itself, the library would look for TextEncoder and TextDecoder.
export const createWriter = (): BinaryWriter => new BinaryWriter(encodeUtf8);
const createReader = (bytes: Uint8Array): BinaryReader => new BinaryReader(bytes, decodeUtf8);

export function split(bytes: Uint8Array, entries: Entries = new Map()): Entries {
  for (const reader = createReader(bytes); reader.pos < reader.len;) {
    const [number, wireType] = reader.tag();
    if (!entries.has(number)) entries.set(number, []);
    entries.get(number)!.push([wireType, reader.skip(wireType, number)]);
  }
  return entries;
}

function readersAt(entries: Entries, number: number, expected: WireType): BinaryReader[] {
  return (entries.get(number) ?? []).map(([wireType, bytes]) => {
    if (wireType !== expected) throw new MessageError(`its wire type is ${wireType}, not ${expected}`);
    return createReader(bytes);
  });
}

/** The fields of a nested message. Where it occurs twice, the two merge. */
export function nestedAt(entries: Entries, number: number): Entries {
  const readers = readersAt(entries, number, WireType.LengthDelimited);
  return readers.reduce<Entries>((merged, reader) => split(reader.bytes(), merged), new Map());
}

export function repeated<Item extends FieldData>(item: Scalar<Item>, most?: number): ProtobufKind<Item[]> {
  return {
    shape: listOf(item.shape, most),
    write: (writer, number, values) => values.forEach((value) => item.write(writer.tag(number, item.wireType), value)),
    read: (entries, number) => readersAt(entries, number, item.wireType).map((reader) => item.read(reader)),
  };
}

/** Where it occurs twice, the last counts. */
export function single<Data extends FieldData>(scalar: Scalar<Data>): ProtobufKind<Data> {
  const all = repeated(scalar);
  return {
    shape: scalar.shape,
    write: (writer, number, value) => all.write(writer, number, [value]),
    read: (entries, number) => all.read(entries, number)!.pop(),
  };
}

/** A list whose items have a field number each, counting up. */
function spread<Item extends FieldData>(item: Scalar<Item>, length: number, zero: Item): ProtobufKind<Item[]> {
  const one = single(item);
  return {
    shape: listOf(item.shape, length),
    write: (writer, first, values) => values.forEach((value, i) => one.write(writer, first + i, value)),
    read(entries, first) {
      const values = Array.from({ length }, (_, i) => one.read(entries, first + i));
      while (values.length > 0 && values[values.length - 1] === undefined) values.pop();
      return values.map((value) => value ?? zero);
    },
  };
}

/** A nested message whose fields are alike and numbered from 1. */
function tuple<Item extends FieldData>(item: Scalar<Item>, length: number, zero: Item): Scalar<Item[]> {
  const members = spread(item, length, zero);
  return {
    wireType: WireType.LengthDelimited,
    shape: tupleOf(item.shape, length),
    write(writer, values) {
      members.write(writer.fork(), 1, values);
      writer.join();
    },
    read(reader) {
      const values = members.read(split(reader.bytes()), 1)!;
      return Array.from({ length }, (_, i) => values[i] ?? zero);
    },
  };
}

function numeric(
  method: "int32" | "uint32" | "sint32" | "fixed32" | "float",
  wireType: WireType,
  shape: Shape<number>,
): Scalar<number> {
  return { wireType, shape, write: (writer, value) => writer[method](value), read: (reader) => reader[method]() };
}

export const int32 = numeric("int32", WireType.Varint, signed(32));
export const sint32 = numeric("sint32", WireType.Varint, signed(32));
export const uint32 = numeric("uint32", WireType.Varint, unsigned(32));
export const fixed32 = numeric("fixed32", WireType.Bit32, unsigned(32));
export const float = numeric("float", WireType.Bit32, real());

export const bool: Scalar<number> = {
  wireType: WireType.Varint,
  shape: truth(1),
  write: (writer, value) => writer.bool(value === 1),
  read: (reader) => Number(reader.bool()),
};

export const string: Scalar<string> = {
  wireType: WireType.LengthDelimited,
  shape: text,
  write: (writer, value) => writer.bytes(encodeUtf8(value)),
  read: (reader) => reader.string(),
};

export const rgba = tuple({ ...int32, shape: unsigned(8) }, 4, 0);
export const floats = tuple(float, 3, 0);
export const pairs = repeated(tuple(string, 2, ""));
export const strings = repeated(string);
export const params = repeated(string, MOST_PARAMS);
export const numberedParams = spread(string, MOST_PARAMS, "");

// TextMsg's format and params share one repeated field. All five always travel, for fewer crash the game.
export const leadingFormat: ProtobufKind<string> = {
  ...single(string),
  absent: "",
  read: (entries, number) => strings.read(entries, number)![0],
};

export const trailingParams: ProtobufKind<string[]> = {
  ...params,
  absent: [],
  write: (writer, number, values) => params.write(writer, number, padParams(values)),
  read: (entries, number) => strings.read(entries, number)!.slice(1),
};
