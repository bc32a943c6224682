/**
 * The formats that a running program uses. For the default profile there is one with no bytes, which lets through and
 * rounds just what the protobuf codec would, so that a single-player game needs no codec. A test holds the two equal.
 */
import type { Engine } from "../engine/engine.ts";
import type { SideProgram } from "../engine/program.ts";
import type { ValueType } from "../values/types.ts";
import { MESSAGE_ARGUMENTS } from "./arguments.ts";
import {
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
} from "./codec/kinds.ts";
import { atField, type Field, MessageFormat } from "./codec/message-format.ts";
import type { FieldData, MessageFields, MessageName } from "./format/fields.ts";
import { DEFAULT_PROFILE } from "./format/profiles.ts";
import { encodeUtf8 } from "./format/utf8.ts";

interface Kind extends Omit<Field, "name"> {
  /** How many bytes it takes, tags and all. Every tag is one byte. */
  readonly size: (value: never) => number;
}

function wholeSize(value: number): number {
  return 1 + (value < 0 ? 10 : Math.ceil(value.toString(2).length / 7));
}

function blockSize(bytes: number): number {
  return wholeSize(bytes) + bytes;
}

function textSize(value: string): number {
  return blockSize(encodeUtf8(value).length);
}

function sumOf<Item>(size: (item: Item) => number): (items: readonly Item[]) => number {
  return (items) => items.reduce((total, item) => total + size(item), 0);
}

function kindOf(message: MessageName, field: string, type: ValueType): Kind {
  const texts = (shape: Shape): Kind => ({ shape, absent: [], size: sumOf(textSize) });
  if (type === "color") return { shape: tupleOf(unsigned(8), 4), size: (parts) => blockSize(sumOf(wholeSize)(parts)) };
  if (type === "text")
    return { shape: text, size: textSize, absent: message + field === "TextMsgformat" ? "" : undefined };
  if (type === "bool") return { shape: truth(1), size: wholeSize };
  // A Fade's times travel as whole units.
  if (type === "int" || message === "Fade") return { shape: signed(32), size: wholeSize };
  if (type === "float") return { shape: (value) => Math.fround(real()(value)), size: () => 5 };
  if (field === "hints") return texts(listOf(text));
  if (field === "keys")
    return { ...texts(listOf(tupleOf(text, 2))), size: sumOf((pair: string[]) => blockSize(sumOf(textSize)(pair))) };
  const params = listOf(text, MOST_PARAMS);
  return texts(message === "TextMsg" ? (value) => padParams(params(value)) : params);
}

class DefaultFormat extends MessageFormat {
  declare protected readonly fields: readonly (Field & Kind)[];

  constructor(name: MessageName) {
    const types = { ...MESSAGE_ARGUMENTS[name], ...(name.startsWith("SayText") && { textAllChat: "bool" as const }) };
    const fields = Object.entries(types).map(([field, type]) => ({ name: field, ...kindOf(name, field, type) }));
    super(name, DEFAULT_PROFILE, fields);
  }

  asReceived(fields: object): MessageFields {
    return this.sending(fields, (values) => {
      const received: MessageFields = {};
      let bytes = 0;
      for (const [i, { name, size }] of this.fields.entries()) {
        const value: FieldData | undefined = values[i];
        if (value !== undefined) bytes += atField(name, () => size((received[name] = value) as never));
      }
      // HudMsg's position is a nested message, with a tag and a length of its own.
      this.checkSize(bytes + ("x" in received || "y" in received ? 2 : 0));
      return received;
    });
  }
}

const formats = /* @__PURE__ */ new Map<MessageName, MessageFormat>();

export function defaultFormat(name: MessageName): MessageFormat {
  if (!formats.has(name)) formats.set(name, new DefaultFormat(name));
  return formats.get(name)!;
}

/** The side of a program that has a profile or messages of its own. */
export interface SideWithCodecs extends SideProgram {
  codecOf?(message: string): MessageFormat;
}

/** A running program links the codecs only if its file needs them. */
export function formatOf({ program }: Engine, message: string): MessageFormat {
  return (program as SideWithCodecs).codecOf?.(message) ?? defaultFormat(message as MessageName);
}
