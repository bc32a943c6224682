/**
 * A payload with what a client needs to decode it. The first byte holds the game, and the message's place among the
 * standard ten or one of two further codes: a declared message, whose fingerprint follows, or a lasting Fade, whose
 * key's hash does.
 */
import { seedStream } from "../engine/random.ts";
import { BitReader } from "./bits/reader.ts";
import { BitWriter } from "./bits/writer.ts";
import type { Catalog } from "./catalog.ts";
import { MESSAGE_NAMES } from "./codec/layouts.ts";
import { MessageError } from "./format/error.ts";
import type { MessageFields, MessageName } from "./format/fields.ts";
import { GAMES } from "./format/profiles.ts";

const DECLARED = 14;
const LASTING_FADE = 15;

export type Message = { name: string; fields: MessageFields; key: string | null };

/** Throws a MessageError for fields that the file's profile cannot carry. */
export function seal(catalog: Catalog, { name, fields, key }: Message): Uint8Array {
  const payload = catalog.codec(name).encode(fields);
  const fingerprint = catalog.fingerprints.get(name);
  const writer = new BitWriter().writeUBits(GAMES.indexOf(catalog.game), 4);
  if (fingerprint !== undefined) writer.writeUBits(DECLARED, 4).writeUBits(fingerprint, 32);
  else if (name === "Fade" && key !== null) writer.writeUBits(LASTING_FADE, 4).writeUBits(seedStream(0, key), 32);
  else writer.writeUBits(MESSAGE_NAMES.indexOf(name as MessageName), 4);
  return writer.writeBytes(payload).finish();
}

/** Throws a MessageError for malformed bytes. Null is a declared message that this catalog does not have. */
export function unseal(catalog: Catalog, bytes: Uint8Array): Message | null {
  const reader = new BitReader(bytes);
  const game = GAMES[reader.readUBits(4)];
  const code = reader.readUBits(4);
  let name: string | undefined = MESSAGE_NAMES[code];
  let key: string | null = null;
  if (code === LASTING_FADE) [name, key] = ["Fade", String(reader.readUBits(32))];
  else if (code === DECLARED && !(name = catalog.namesByFingerprint.get(reader.readUBits(32)))) return null;
  if (!game || !name) throw new MessageError(`No message starts with the byte ${bytes[0]}.`);
  return { name, fields: catalog.codec(name, game).decode(bytes.subarray(reader.position / 8)), key };
}
