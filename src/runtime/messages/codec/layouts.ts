import type { MessageName, StandardFields } from "../format/fields.ts";
import * as bit from "./bit-kinds.ts";
import * as proto from "./protobuf-kinds.ts";

/** A protobuf field's number and kind, and the number of the nested message that it is in. */
export type Numbered = readonly [number: number, kind: proto.ProtobufKind, within?: number];

/** One field in each form. Null where a form does not have it. */
export type Row<Name = string> = readonly [
  name: Name,
  bits: bit.BitKind | null,
  csgo: Numbered | null,
  dota2: Numbered | null,
];

const int32 = proto.single(proto.int32);
const uint32 = proto.single(proto.uint32);
const fixed32 = proto.single(proto.fixed32);
const float = proto.single(proto.float);
const bool = proto.single(proto.bool);
const string = proto.single(proto.string);
const rgba = proto.single(proto.rgba);

/** Rows are in the order that they travel, which is the same in every form. */
// prettier-ignore
export const LAYOUTS: { readonly [Name in MessageName]: readonly Row<keyof StandardFields[Name]>[] } = {
  // Field          BitStream     CS:GO                        Dota 2
  Fade: [
    ["duration",     bit.word,    [1, int32],                  [1, uint32]],
    ["holdTime",     bit.word,    [2, int32],                  [2, uint32]],
    ["flags",        bit.word,    [3, int32],                  [3, uint32]],
    ["color",        bit.rgba,    [4, rgba],                   null],
    ["colorPacked",  null,        null,                        [4, fixed32]],
  ],
  HudMsg: [
    ["channel",      bit.byte,    [1, int32],                  [1, uint32]],
    ["x",            bit.float,   [1, float, 2],               [2, float]],
    ["y",            bit.float,   [2, float, 2],               [3, float]],
    ["color1",       bit.rgba,    [3, rgba],                   null],
    ["color2",       bit.rgba,    [4, rgba],                   null],
    ["color1Packed", null,        null,                        [4, fixed32]],
    ["color2Packed", null,        null,                        [5, fixed32]],
    ["effect",       bit.byte,    [5, int32],                  [6, uint32]],
    ["fadeIn",       bit.float,   [6, float],                  null],
    ["fadeOut",      bit.float,   [7, float],                  null],
    ["holdTime",     bit.float,   [9, float],                  null],
    ["fxTime",       bit.float,   [10, float],                 null],
    ["text",         bit.string,  [11, string],                [11, string]],
  ],
  Shake: [
    ["command",      bit.byte,    [1, int32],                  [1, uint32]],
    ["amplitude",    bit.float,   [2, float],                  [2, float]],
    ["frequency",    bit.float,   [3, float],                  [3, float]],
    ["duration",     bit.float,   [4, float],                  [4, float]],
  ],
  SayText: [
    ["client",       bit.byte,    [1, int32],                  [1, int32]],
    ["text",         bit.string,  [2, string],                 [2, string]],
    ["chat",         bit.flag,    [3, bool],                   [3, bool]],
    ["textAllChat",  null,        [4, bool],                   null],
  ],
  SayText2: [
    ["client",       bit.byte,    [1, int32],                  [1, int32]],
    ["chat",         bit.flag,    [2, bool],                   [2, bool]],
    ["format",       bit.string,  [3, string],                 [3, string]],
    ["params",       bit.params,  [4, proto.params],           [4, proto.numberedParams]],
    ["textAllChat",  null,        [5, bool],                   null],
  ],
  TextMsg: [
    ["dest",         bit.byte,    [1, int32],                  [1, uint32]],
    ["format",       bit.string,  [3, proto.leadingFormat],    [2, proto.leadingFormat]],
    ["params",       bit.params,  [3, proto.trailingParams],   [2, proto.trailingParams]],
  ],
  HintText: [
    ["text",         bit.string,  [1, string],                 null],
  ],
  KeyHintText: [
    ["hints",        bit.strings, [1, proto.strings],          null],
  ],
  Rumble: [
    ["index",        bit.byte,    [1, int32],                  [1, int32]],
    ["data",         bit.byte,    [2, int32],                  [2, int32]],
    ["flags",        bit.byte,    [3, int32],                  [3, int32]],
  ],
  VGUIMenu: [
    ["name",         bit.string,  [1, string],                 null],
    ["show",         bit.flag,    [2, bool],                   null],
    ["keys",         bit.pairs,   [3, proto.pairs],            null],
  ],
};

export const MESSAGE_NAMES = Object.keys(LAYOUTS) as MessageName[];
