/** The ways that a field can travel in a BitStream. */
import type { BitReader } from "../bits/reader.ts";
import type { BitWriter } from "../bits/writer.ts";
import type { FieldData } from "../format/fields.ts";
import { type Kind, listOf, MOST_PARAMS, padParams, real, signed, text, truth, tupleOf, unsigned } from "./kinds.ts";

export type BitKind<Data extends FieldData = FieldData> = Kind<BitWriter, BitReader, Data>;

export function ubits(width: number): BitKind<number> {
  return {
    shape: unsigned(width),
    write: (writer, value) => writer.writeUBits(value, width),
    read: (reader) => reader.readUBits(width),
  };
}

export function sbits(width: number): BitKind<number> {
  return {
    shape: signed(width),
    write: (writer, value) => writer.writeSBits(value, width),
    read: (reader) => reader.readSBits(width),
  };
}

function series<Item extends FieldData>(item: BitKind<Item>, length: number): BitKind<Item[]> {
  return {
    shape: tupleOf(item.shape, length),
    write: (writer, values) => values.forEach((value) => item.write(writer, value)),
    read: (reader) => Array.from({ length }, () => item.read(reader)),
  };
}

/** A byte that counts the items, then the items. */
export function counted<Item extends FieldData>(item: BitKind<Item>): BitKind<Item[]> {
  return {
    shape: listOf(item.shape, 255),
    absent: [],
    write: (writer, values) => series(item, values.length).write(writer.writeByte(values.length), values),
    read: (reader) => series(item, reader.readByte()).read(reader),
  };
}

export const byte = ubits(8);
export const word = ubits(16);
export const flag: BitKind<number> = { ...byte, shape: truth(255) };
export const rgba = series(byte, 4);

export const float: BitKind<number> = {
  shape: real(),
  write: (writer, value) => writer.writeFloat(value),
  read: (reader) => reader.readFloat(),
};

export const string: BitKind<string> = {
  shape: text,
  write: (writer, value) => writer.writeString(value),
  read: (reader) => reader.readString(),
};

export const floats = series(float, 3);
export const strings = counted(string);
export const pairs = counted(series(string, 2));

const fourStrings = series(string, MOST_PARAMS);

/** Four strings, or none at all, which some games and plug-ins send. */
export const params: BitKind<string[]> = {
  shape: listOf(text, MOST_PARAMS),
  absent: padParams([]),
  write: (writer, values) => fourStrings.write(writer, values.length > 0 ? padParams(values) : []),
  read: (reader) => (reader.bitsLeft > 0 ? fourStrings.read(reader) : []),
};
