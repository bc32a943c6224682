/** The `cuewire/source` entry: Source's UserMessages, with no graph or compiler. */
import { type Codec, standardCodec } from "./runtime/messages/codec/codec.ts";
import { declaredCodec, type MessageDeclaration } from "./runtime/messages/codec/declared.ts";
import type { FieldsOf, MessageFields, MessageName } from "./runtime/messages/format/fields.ts";
import type { Game } from "./runtime/messages/format/profiles.ts";

export type { EntityHandle } from "./runtime/messages/bits/format.ts";
export { BitReader } from "./runtime/messages/bits/reader.ts";
export { BitWriter } from "./runtime/messages/bits/writer.ts";
export { MESSAGE_NAMES } from "./runtime/messages/codec/layouts.ts";
export { MessageError } from "./runtime/messages/format/error.ts";
export {
  FADE,
  FADE_UNITS_PER_SECOND,
  HUD_EFFECT,
  packColor,
  type Rgba,
  RUMBLE,
  SHAKE,
  TEXT_DESTINATION,
  unpackColor,
} from "./runtime/messages/format/fields.ts";
export { messageId } from "./runtime/messages/format/ids.ts";
export { GAMES } from "./runtime/messages/format/profiles.ts";
export { placeHud } from "./runtime/messages/screen/hud.ts";
export { sampleScreen, type ScreenSample } from "./runtime/messages/screen/sample.ts";
export { applyMessage, createScreen, type Screen } from "./runtime/messages/screen/screen.ts";
export type { FieldsOf, Game, MessageDeclaration, MessageFields, MessageName };

function codecOf(game: Game, message: string | MessageDeclaration): Codec {
  return typeof message === "object" ? declaredCodec(game, message) : standardCodec(game, message);
}

/** A message's payload, without its id or length. Throws a MessageError for what the game cannot carry. */
export function encodeMessage<Name extends MessageName>(game: Game, name: Name, fields: FieldsOf<Name>): Uint8Array;
export function encodeMessage(game: Game, declaration: MessageDeclaration, fields: MessageFields): Uint8Array;
export function encodeMessage(game: Game, message: string | MessageDeclaration, fields: object): Uint8Array {
  return codecOf(game, message).encode(fields);
}

/** The fields of a payload. Throws a MessageError, with the reason, for one that is truncated or malformed. */
export function decodeMessage<Name extends MessageName>(game: Game, name: Name, bytes: Uint8Array): FieldsOf<Name>;
export function decodeMessage(game: Game, declaration: MessageDeclaration, bytes: Uint8Array): MessageFields;
export function decodeMessage(game: Game, message: string | MessageDeclaration, bytes: Uint8Array): object {
  return codecOf(game, message).decode(bytes);
}
