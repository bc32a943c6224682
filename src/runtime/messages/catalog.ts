import type { Tables } from "../engine/program.ts";
import { seedStream } from "../engine/random.ts";
import { numberText } from "../values/text.ts";
import { type Json, own } from "../values/types.ts";
import { type Arguments, type ArgumentValues, fromWire, STANDARD_ARGUMENTS, toWire } from "./arguments.ts";
import { type Codec, standardCodec } from "./codec/codec.ts";
import { declaredCodec, type MessageDeclaration } from "./codec/declared.ts";
import { MESSAGE_NAMES } from "./codec/layouts.ts";
import { MessageError } from "./format/error.ts";
import { FADE_UNITS_PER_SECOND, type MessageFields, type MessageName } from "./format/fields.ts";
import { DEFAULT_GAME, type Game } from "./format/profiles.ts";

export function isStandard(name: string): name is MessageName {
  return own(STANDARD_ARGUMENTS, name) !== undefined;
}

/** The same for two declarations only if they travel alike, so that a client with an older file is never misled. */
function fingerprint({ name, args = {}, bits }: MessageDeclaration): number {
  return seedStream(0, JSON.stringify([name, args, bits]));
}

/** The messages of one file: the standard ten in its profile, and those that it declares. */
export class Catalog {
  private readonly declared: ReadonlyMap<string, MessageDeclaration>;
  readonly names: readonly string[];
  /** Those of the declared messages, by name. */
  readonly fingerprints: ReadonlyMap<string, number>;
  readonly namesByFingerprint: ReadonlyMap<number, string>;
  private readonly codecs = new Map<string, Codec>();

  constructor(
    readonly game: Game = DEFAULT_GAME,
    declarations: readonly MessageDeclaration[] = [],
  ) {
    this.declared = new Map(declarations.filter(({ name }) => !isStandard(name)).map((one) => [one.name, one]));
    this.names = [...MESSAGE_NAMES, ...this.declared.keys()];
    this.fingerprints = new Map(Array.from(this.declared, ([name, one]) => [name, fingerprint(one)]));
    this.namesByFingerprint = new Map(Array.from(this.fingerprints, ([name, print]) => [print, name]));
  }

  /** Empty for a name that is not a message's. */
  argumentsOf(name: string): Arguments {
    return isStandard(name) ? STANDARD_ARGUMENTS[name] : (this.declared.get(name)?.args ?? {});
  }

  codec(name: string, game = this.game): Codec {
    const declaration = this.declared.get(name);
    if (!declaration) return standardCodec(game, name);
    const key = `${game} ${name}`;
    if (!this.codecs.has(key)) this.codecs.set(key, declaredCodec(game, declaration));
    return this.codecs.get(key)!;
  }

  /** The fields for some of a message's arguments, without those that the game's layout lacks. */
  toFields(name: string, values: ArgumentValues): MessageFields {
    if (!isStandard(name)) return { ...values };
    const codec = this.codec(name);
    const { maxFadeUnits, title } = codec.profile;
    const fields: MessageFields = {};
    for (const [arg, value] of Object.entries(values)) if (codec.takes(arg)) fields[arg] = toWire(name, arg, value);
    for (const time of name === "Fade" ? ["duration", "holdTime"] : []) {
      const units = (fields[time] ?? 0) as number;
      if (units >= 0 && units <= maxFadeUnits) continue;
      const most = numberText(Math.floor((maxFadeUnits / FADE_UNITS_PER_SECOND) * 100) / 100);
      const given = numberText(values[time] as number);
      throw new MessageError(`A Fade's times must be from 0 to ${most} s in ${title}, not ${given} s.`, time);
    }
    return fields;
  }

  toArguments(name: string, fields: MessageFields): ArgumentValues {
    if (!isStandard(name)) return fields;
    return Object.fromEntries(Object.keys(STANDARD_ARGUMENTS[name]).map((arg) => [arg, fromWire(name, arg, fields)]));
  }
}

/** The parts of a graph file that describe its messages. */
interface MessageSettings {
  readonly messageProfile?: Game;
  readonly messages?: readonly MessageDeclaration[];
}

/** What a program keeps in `tables.shared.messages`: the profile, then the declared messages. */
export function messageTables(document: MessageSettings): Json[] {
  const { messageProfile = DEFAULT_GAME, messages = [] } = document;
  return [messageProfile, ...messages.map(({ name, args = {}, bits }) => ({ name, args, ...(bits && { bits }) }))];
}

const catalogs = new WeakMap<object, Catalog>();

function cached(source: object, table: () => readonly Json[]): Catalog {
  if (!catalogs.has(source)) {
    const [game, ...declarations] = table();
    catalogs.set(source, new Catalog(game as Game | undefined, declarations as MessageDeclaration[]));
  }
  return catalogs.get(source)!;
}

export function programCatalog(tables: Tables): Catalog {
  return cached(tables, () => tables.shared.messages ?? []);
}

/** Kept by the declarations, which are made afresh for each compile, rather than by a document that may be edited. */
export function fileCatalog(declarations: { readonly document: MessageSettings }): Catalog {
  return cached(declarations, () => messageTables(declarations.document));
}
