/** Codecs for the messages that a file declares. Their fields hold values as files write them. */
import { sentType } from "../../values/data.ts";
import { colorFromBytes, colorToBytes } from "../../values/host.ts";
import { itemType, own, type ScalarType, type ValueType, type Vec3, zeroOf } from "../../values/types.ts";
import { MessageError } from "../format/error.ts";
import { type FieldData, packColor, unpackColor } from "../format/fields.ts";
import type { Game } from "../format/profiles.ts";
import * as bit from "./bit-kinds.ts";
import { Codec, profileOf } from "./codec.ts";
import { bitStream, protobuf } from "./forms.ts";
import { converted, hostShape, type Kind, real, tupleOf } from "./kinds.ts";
import * as proto from "./protobuf-kinds.ts";

export type MessageDeclaration = {
  readonly name: string;
  /** Its fields, in the order that they travel. Protobuf numbers them from 1. */
  readonly args?: Readonly<Record<string, ValueType>>;
  /** The bit primitive of an argument, or of each item of a list. With this, it is a BitStream in any profile. */
  readonly bits?: Readonly<Record<string, string>>;
};

function asBool<Writer, Reader>(inner: Kind<Writer, Reader, number>): Kind<Writer, Reader, boolean> {
  return converted(inner, hostShape<boolean>("bool"), Number, Boolean);
}

function asColor<Writer, Reader>(inner: Kind<Writer, Reader, number>): Kind<Writer, Reader, string> {
  const pack = (color: string): number => packColor(colorToBytes(color));
  return converted(inner, hostShape<string>("color"), pack, (packed) => colorFromBytes(unpackColor(packed)));
}

function asEntity<Writer, Reader>(inner: Kind<Writer, Reader, string>): Kind<Writer, Reader, string | null> {
  return converted(
    inner,
    hostShape<string | null>("entity"),
    (id) => id ?? "",
    (id) => id || null,
  );
}

const SCALARS: Record<ScalarType, proto.Scalar> = {
  bool: { ...proto.bool, ...asBool(proto.bool) },
  int: proto.sint32,
  float: proto.float,
  text: proto.string,
  vec3: proto.floats,
  color: { ...proto.fixed32, ...asColor(proto.fixed32) },
  entity: { ...proto.string, ...asEntity(proto.string) },
};

const coordShape = real(16_384.99);
const normalShape = real(1.001);

function quantised(method: "Coord" | "Normal", shape: bit.BitKind<number>["shape"]): bit.BitKind<number> {
  return {
    shape,
    write: (writer, value) => writer[`write${method}`](value),
    read: (reader) => reader[`read${method}`](),
  };
}

function vector(method: "VecCoord" | "VecNormal", part: bit.BitKind<number>["shape"]): bit.BitKind<readonly number[]> {
  return {
    shape: tupleOf(part, 3),
    write: (writer, value) => writer[`write${method}`](value as Vec3),
    read: (reader) => reader[`read${method}`](),
  };
}

function angle(width: number): bit.BitKind<number> {
  return {
    shape: real(),
    write: (writer, degrees) => writer.writeAngle(degrees, width),
    read: (reader) => reader.readAngle(width),
  };
}

/** The primitives that suit each type. The first is its default, and `(n)` stands for a width from 1 to 32. */
const PRIMITIVES: Record<ScalarType, Record<string, bit.BitKind | ((width: number) => bit.BitKind)>> = {
  bool: { bool: asBool(bit.ubits(1)), byte: asBool(bit.byte) },
  int: {
    long: bit.sbits(32),
    byte: bit.byte,
    char: bit.sbits(8),
    word: bit.word,
    short: bit.sbits(16),
    entity: bit.sbits(16),
    ehandle: bit.sbits(32),
    "ubits(n)": bit.ubits,
    "sbits(n)": bit.sbits,
  },
  float: {
    float: bit.float,
    coord: quantised("Coord", coordShape),
    normal: quantised("Normal", normalShape),
    angle: angle(8),
    "angle(n)": angle,
  },
  text: { string: bit.string },
  vec3: {
    floats: bit.floats,
    vecCoord: vector("VecCoord", coordShape),
    angles: vector("VecCoord", coordShape),
    vecNormal: vector("VecNormal", normalShape),
  },
  color: { rgba: asColor(bit.ubits(32)) },
  entity: { string: asEntity(bit.string) },
};

function primitive(arg: string, type: ScalarType, name = Object.keys(PRIMITIVES[type])[0]!): bit.BitKind {
  const width = Number(/\((\d+)\)$/.exec(name)?.[1]);
  const kind = own(PRIMITIVES[type], name.replace(/\(\d+\)$/, "(n)"));
  if (typeof kind === "object") return kind;
  if (kind && width >= 1 && width <= 32) return kind(width);
  const choices = Object.keys(PRIMITIVES[type]).join(", ");
  const widths = choices.includes("(n)") ? ", with n from 1 to 32" : "";
  throw new MessageError(`The ${type} "${arg}" cannot travel as "${name}". It can be: ${choices}${widths}.`, arg);
}

/** Throws a MessageError if `bits` does not suit the arguments. An argument that is not given travels as zero. */
export function declaredCodec(game: Game, { name, args = {}, bits }: MessageDeclaration): Codec {
  const profile = profileOf(game);
  const stray = Object.keys(bits ?? {}).find((arg) => !own(args, arg));
  if (stray !== undefined)
    throw new MessageError(`"${name}" has bits for "${stray}", which is not an argument.`, stray);
  const fields = Object.entries(args).map(([arg, declared]) => {
    const type = sentType(declared);
    const item = itemType(type);
    return { arg, scalar: (item ?? type) as ScalarType, isList: item !== undefined, absent: zeroOf(type) };
  });
  if (bits || profile.form === "bits") {
    const columns = fields.map(({ arg, scalar, isList, absent }) => {
      const one = primitive(arg, scalar, own(bits, arg));
      return [arg, { ...(isList ? bit.counted(one) : one), absent } as bit.BitKind] as const;
    });
    return new Codec(name, profile, bitStream(columns));
  }
  const columns = fields.map(({ arg, scalar, isList, absent }, i) => {
    const kind: proto.ProtobufKind = isList ? proto.repeated(SCALARS[scalar]) : proto.single(SCALARS[scalar]);
    const read = (entries: proto.Entries, number: number): FieldData => kind.read(entries, number) ?? absent;
    return [arg, [i + 1, { ...kind, absent, read }]] as const;
  });
  return new Codec(name, profile, protobuf(columns));
}
