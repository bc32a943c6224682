/** Lays a row of checked values out as bytes, and back, in each of the two encodings. */
import { WireType } from "@bufbuild/protobuf/wire";
import { BitReader } from "../bits/reader.ts";
import { BitWriter } from "../bits/writer.ts";
import { MessageError } from "../format/error.ts";
import type { BitKind } from "./bit-kinds.ts";
import type { Numbered } from "./layouts.ts";
import { atField, type Field, type Values } from "./message-format.ts";
import { createWriter, nestedAt, split } from "./protobuf-kinds.ts";

export interface Encoding {
  readonly fields: readonly Field[];
  write(values: Values): Uint8Array;
  read(bytes: Uint8Array): Values;
}

export function bitStream(columns: readonly (readonly [name: string, kind: BitKind])[]): Encoding {
  return {
    fields: columns.map(([name, { shape, absent }]) => ({ name, shape, absent })),
    write(values) {
      const writer = new BitWriter();
      for (const [i, [name, kind]] of columns.entries()) {
        const value = values[i];
        if (value === undefined) throw new MessageError(`"${name}" is missing`, name);
        atField(name, () => kind.write(writer, value));
      }
      return writer.finish();
    },
    read(bytes) {
      const reader = new BitReader(bytes);
      const values = columns.map(([name, kind]) => atField(name, () => kind.read(reader)));
      if (reader.bitsLeft >= 8) throw new MessageError("there are bytes left over after its last field");
      return values;
    },
  };
}

/** Field numbers that it does not know are passed over, as protobuf asks. */
export function protobuf(columns: readonly (readonly [name: string, Numbered])[]): Encoding {
  return {
    fields: columns.map(([name, [, { shape, absent }]]) => ({ name, shape, absent })),
    write(values) {
      const writer = createWriter();
      let open: number | undefined;
      const enter = (nested: number | undefined): void => {
        if (nested === open) return;
        if (open) writer.join();
        if ((open = nested)) writer.tag(nested, WireType.LengthDelimited).fork();
      };
      for (const [i, [name, [number, kind, within]]] of columns.entries()) {
        const value = values[i];
        if (value === undefined) continue;
        enter(within);
        atField(name, () => kind.write(writer, number, value));
      }
      enter(undefined);
      return writer.finish();
    },
    read(bytes) {
      const entries = split(bytes);
      return columns.map(([name, [number, kind, within]]) =>
        atField(name, () => kind.read(within ? nestedAt(entries, within) : entries, number)),
      );
    },
  };
}
