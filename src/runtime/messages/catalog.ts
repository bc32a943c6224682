import { receivedData } from "../engine/data.ts";
import type { Engine } from "../engine/engine.ts";
import { sharedList, type Tables } from "../engine/program.ts";
import { type Find, fromHost } from "../values/host.ts";
import type { Json, Value } from "../values/types.ts";
import { type Arguments, fromWire, isStandard, MESSAGE_ARGUMENTS } from "./arguments.ts";
import type { MessageDeclaration } from "./codec/declared.ts";
import type { Message } from "./format/fields.ts";
import { DEFAULT_GAME, type Game } from "./format/profiles.ts";

/** The messages of one file: the standard ten in its profile, and those that it declares. */
export class Catalog {
  readonly declared: ReadonlyMap<string, MessageDeclaration>;
  readonly names: readonly string[];

  constructor(
    readonly game: Game = DEFAULT_GAME,
    declarations: readonly MessageDeclaration[] = [],
  ) {
    this.declared = new Map(declarations.filter(({ name }) => !isStandard(name)).map((one) => [one.name, one]));
    this.names = [...Object.keys(MESSAGE_ARGUMENTS), ...this.declared.keys()];
  }

  /** Empty for a name that is not a message's. */
  argumentsOf(name: string): Arguments {
    return isStandard(name) ? MESSAGE_ARGUMENTS[name] : (this.declared.get(name)?.args ?? {});
  }
}

/** The parts of a graph file that describe its messages. */
interface MessageSettings {
  readonly messageProfile?: Game;
  readonly messages?: readonly MessageDeclaration[];
}

/** What a program keeps in `tables.shared.messages`: the profile, then the declared messages. */
export function messageTables({ messageProfile = DEFAULT_GAME, messages = [] }: MessageSettings): Json[] {
  return [messageProfile, ...messages.map(({ name, args = {}, bits }) => ({ name, args, ...(bits && { bits }) }))];
}

const catalogs = /* @__PURE__ */ new WeakMap<object, Catalog>();

function cached(source: object, table: () => readonly Json[]): Catalog {
  if (!catalogs.has(source)) {
    const [game, ...declarations] = table();
    catalogs.set(source, new Catalog(game as Game | undefined, declarations as MessageDeclaration[]));
  }
  return catalogs.get(source)!;
}

export function programCatalog(tables: Tables): Catalog {
  return cached(tables, () => sharedList(tables, "messages"));
}

/** Cached by the declarations, which are made afresh for each compile, rather than by a document that may be edited. */
export function fileCatalog(declarations: { readonly document: MessageSettings }): Catalog {
  return cached(declarations, () => messageTables(declarations.document));
}

/** A message's arguments, for a signal. An entity that this side does not know is none. */
export function signalValues(engine: Engine, { name, fields }: Omit<Message, "key">): Record<string, Value> {
  const { tables, world } = engine;
  const find: Find = (id, type) => (type ? receivedData(engine, type, id) : (world.find(id) ?? null));
  return Object.fromEntries(
    Object.entries(programCatalog(tables).argumentsOf(name)).map(([arg, type]) => [
      arg,
      fromHost(type, isStandard(name) ? fromWire(name, arg, fields) : fields[arg], find) as Value,
    ]),
  );
}
