/**
 * A payload with what a client needs to decode it. The first byte holds the game, and the message's place among the
 * standard ten or one of two further codes: a declared message, whose fingerprint follows, or a lasting Fade, whose
 * key's hash does.
 */
import type { SideProgram } from "../engine/program.ts";
import { seedStream } from "../engine/random.ts";
import { BitReader } from "./bits/reader.ts";
import { BitWriter } from "./bits/writer.ts";
import { type Catalog, programCatalog } from "./catalog.ts";
import { type Codec, standardCodec } from "./codec/codec.ts";
import { declaredCodec, type MessageDeclaration } from "./codec/declared.ts";
import { MESSAGE_NAMES } from "./codec/layouts.ts";
import { MessageError } from "./format/error.ts";
import type { Message, MessageName } from "./format/fields.ts";
import { type Game, GAMES } from "./format/profiles.ts";
import type { SideWithCodecs } from "./formats.ts";
import { fadeKeyHash } from "./receiver.ts";

const DECLARED = 14;
const LASTING_FADE = 15;

const declaredCodecs = /* @__PURE__ */ new WeakMap<MessageDeclaration, Map<Game, Codec>>();

/** Throws a MessageError for a message that the game does not have. */
export function codecOf(catalog: Catalog, name: string, game = catalog.game): Codec {
  const declaration = catalog.declared.get(name);
  if (!declaration) return standardCodec(game, name);
  const byGame = declaredCodecs.get(declaration) ?? new Map<Game, Codec>();
  if (!byGame.has(game)) declaredCodecs.set(declaration, byGame.set(game, declaredCodec(game, declaration)));
  return byGame.get(game)!;
}

export function sideWithCodecs(side: SideProgram): SideWithCodecs {
  return { ...side, codecOf: (message) => codecOf(programCatalog(side.tables), message) };
}

const fingerprints = /* @__PURE__ */ new WeakMap<MessageDeclaration, number>();

/** The same for two declarations only if they travel alike, so that a client with an older file is never misled. */
function fingerprintOf(declaration: MessageDeclaration): number {
  const { name, args = {}, bits } = declaration;
  if (!fingerprints.has(declaration)) fingerprints.set(declaration, seedStream(0, JSON.stringify([name, args, bits])));
  return fingerprints.get(declaration)!;
}

/** Throws a MessageError for fields that the file's profile cannot carry. */
export function seal(catalog: Catalog, { name, fields, key }: Message): Uint8Array {
  const payload = codecOf(catalog, name).encode(fields);
  const declaration = catalog.declared.get(name);
  const keyHash = fadeKeyHash({ name, key });
  const writer = new BitWriter().writeUBits(GAMES.indexOf(catalog.game), 4);
  if (declaration) writer.writeUBits(DECLARED, 4).writeUBits(fingerprintOf(declaration), 32);
  else if (keyHash !== undefined) writer.writeUBits(LASTING_FADE, 4).writeUBits(keyHash, 32);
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
  else if (code === DECLARED) {
    const fingerprint = reader.readUBits(32);
    name = [...catalog.declared.values()].find((each) => fingerprintOf(each) === fingerprint)?.name;
    if (!name) return null;
  }
  if (!game || !name) throw new MessageError(`No message starts with the byte ${bytes[0]}.`);
  return { name, fields: codecOf(catalog, name, game).decode(bytes.subarray(reader.position / 8)), key };
}
