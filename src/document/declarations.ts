import { foldName } from "../runtime/effects/event-table.ts";
import { NONE, type Side, type VariableRow } from "../runtime/engine/program.ts";
import { type HostValue, own, type ValueType } from "../runtime/values/types.ts";
import { DUCKING, PLAYER } from "../runtime/world/body.ts";
import type { Space } from "../runtime/world/space.ts";
import { type Callable, callable, waitsOf } from "./callables.ts";
import { DataTypes } from "./data-types.ts";
import { identityIn, uidUnless } from "./identity.ts";
import {
  BUILT_IN,
  type Declaration,
  DECLARATION_KINDS,
  type DeclarationKind,
  type Listed,
  type NameId,
  nameIds,
} from "./name-ids.ts";
import { isPerEntity, levelPrefix, type NamedKind, NameIndex, sideOf } from "./name-index.ts";
import type {
  ActionDocument,
  CallableDocument,
  CuewireDocument,
  GraphDocument,
  LevelDocument,
  SceneDocument,
  VariableDocument,
  ZoneDocument,
} from "./schema.ts";
import { spaceIn } from "./space.ts";
import { subgraphsWithSelf } from "./subgraph-uses.ts";

export const BUILT_IN_VARIABLES: readonly VariableDocument[] = [
  { name: "position", type: "vec3", per: "entity" },
  { name: "angles", type: "vec3", per: "entity" },
  { name: "parent", type: "entity", per: "entity" },
];

export const BUILT_IN_EVENTS: readonly CallableDocument[] = [{ name: "entityAdded" }, { name: "entityRemoved" }];

export interface Variable extends VariableRow {
  /** Its row in the tables, whose name says which level or use it is in. */
  readonly row: VariableRow;
  readonly index: number;
  readonly declaration: VariableDocument;
}

/** The kinds of name that must be declared before a field can hold one. */
export type Declared = "variable" | "event" | "action" | "zone" | "subgraph" | "level";

/** The tags that Cuewire itself gives a meaning. */
export const BUILT_IN_TAGS: readonly string[] = [PLAYER, DUCKING];

/** A zone, and its index in the tables. */
interface Zone {
  readonly index: number;
  readonly declaration: ZoneDocument;
}

/**
 * What one side's graphs can refer to. Where a name is declared twice, the first counts. The constructor gives what the
 * game's plain graphs see, and `inLevel`, `inGraph` and `inUse` narrow that.
 */
export class Declarations {
  readonly data: DataTypes;
  readonly variables: ReadonlyMap<string, Variable>;
  /** Of the whole side. It grows as the uses of subgraphs are given their variables. */
  readonly variableRows: VariableRow[] = [];
  readonly events: ReadonlyMap<string, Callable>;
  readonly actions: ReadonlyMap<string, Callable>;
  readonly queries: ReadonlyMap<string, Callable>;
  readonly zones: ReadonlyMap<string, Zone>;
  readonly subgraphs: ReadonlyMap<string, GraphDocument>;
  readonly space: Space;
  readonly levels: ReadonlyMap<string, { declaration: LevelDocument }>;
  /** The per-entity variables that the file declares. */
  readonly entitySettings = new Map<string, ValueType>();
  readonly level: LevelDocument | undefined;
  /** It is in a behaviour. */
  readonly hasSelf: boolean = false;
  private readonly shared = {
    game: this as Declarations,
    other: undefined as Declarations | undefined,
    slots: 0,
    levels: new Map<LevelDocument, Declarations>(),
  };

  constructor(
    readonly document: CuewireDocument,
    readonly side: Side,
    readonly index = new NameIndex(document),
  ) {
    const mine = <Item extends { side?: Side }>(items: readonly Item[] = []): Item[] =>
      items.filter((item) => sideOf(item) === side);
    this.data = new DataTypes(document);
    const variables = new Map<string, Variable>();
    const listed = (index.listed("variable") as Listed[]).filter(({ item, graph }) => sideOf(graph ?? item) === side);
    for (const each of [...BUILT_IN_VARIABLES.map((item): Listed => ({ item, path: [] })), ...listed]) {
      const declaration = each.item as VariableDocument;
      const { name, type } = declaration;
      const isEach = isPerEntity(each);
      if (variables.has(name) || (!isEach && (each.level ?? each.graph))) continue;
      variables.set(name, this.addVariable(declaration, name, index.identityOf("variable", declaration), isEach));
      if (isEach && each.path.length > 0) this.entitySettings.set(name, type);
    }
    this.variables = variables;
    this.events = byName([...BUILT_IN_EVENTS, ...mine(document.events)], callable);
    this.actions = byName(mine(document.actions), (action, i) => ({ ...callable(action, i), waits: waitsOf(action) }));
    this.queries = byName(mine(document.queries), (query, i) => ({ ...callable(query, i), returns: query.returns }));
    this.space = spaceIn(document);
    this.zones = this.zonesIn(document.scene);
    this.subgraphs = subgraphsAmong(mine(document.graphs));
    this.levels = byName(side === "server" ? (document.levels ?? []) : [], (declaration) => ({ declaration }));
  }

  inLevel(level: LevelDocument | undefined): Declarations {
    const { game, levels } = this.shared;
    if (!level || this.side !== "server") return game;
    if (!levels.has(level)) {
      const prefix = levelPrefix(this.index, level);
      const plain = (level.variables ?? []).filter(({ per, name }) => !per && !game.variables.has(name));
      const variables = byName(plain, (each) =>
        this.addVariable(each, `${level.name}/${each.name}`, prefix + this.index.identityOf("variable", each), false),
      );
      const narrowed = game.narrowed({
        level,
        variables: overlay(variables, game.variables),
        zones: overlay(this.zonesIn(level.scene), game.zones),
        subgraphs: overlay(subgraphsAmong(level.graphs ?? []), game.subgraphs),
      });
      levels.set(level, narrowed);
    }
    return levels.get(level)!;
  }

  /** What a graph sees by itself. A subgraph has `self` here if a behaviour or a stand-in uses it. */
  inGraph(graph: GraphDocument): Declarations {
    const { index } = this;
    const outer = this.inLevel(index.listed("graph")[index.indexOf("graph", graph)!]?.level);
    if (!graph.subgraph) return graph.for === undefined ? outer : outer.narrowed({ hasSelf: true });
    return outer.narrowed({ hasSelf: subgraphsWithSelf(this.document).has(graph.name) }).inUse(graph, graph.name);
  }

  /** What one use of a subgraph sees, whose variables are its own. The caller completes their rows' identities. */
  inUse(graph: GraphDocument, path: string, hasSelf = this.hasSelf): Declarations {
    const { index } = this;
    const outer = this.inLevel(index.listed("graph")[index.indexOf("graph", graph)!]?.level);
    const plain = (graph.variables ?? []).filter(({ name }) => !outer.variables.has(name));
    if (plain.length === 0 && !hasSelf) return outer;
    const variables = byName(plain, (each) =>
      this.addVariable(each, `${path}/${each.name}`, index.identityOf("variable", each), hasSelf),
    );
    return outer.narrowed({ hasSelf, variables: overlay(variables, outer.variables) });
  }

  /** The other side's. */
  get other(): Declarations {
    const { shared } = this;
    if (!shared.other) {
      shared.other = new Declarations(this.document, this.side === "server" ? "client" : "server", this.index);
      shared.other.shared.other = shared.game;
    }
    return shared.other;
  }

  /** Undefined for a kind of name that needs no declaration, such as a tag. */
  named(kind: string): ReadonlyMap<string, unknown> | undefined {
    const all: Record<Declared, ReadonlyMap<string, unknown>> = {
      variable: this.variables,
      event: this.events,
      action: this.actions,
      zone: this.zones,
      subgraph: this.subgraphs,
      level: this.levels,
    };
    return own(all, kind) ?? this.data.ownerOf(kind)?.indices;
  }

  /** What declares a name. `kind` is a kind of declaration, or what a field `refers` to. */
  find(kind: string, name: string): Declaration | undefined {
    const { document } = this;
    switch (kind) {
      case "subgraph":
        return this.subgraphs.get(name);
      case "query":
        return this.queries.get(name)?.declaration;
      case "openEvent":
        return (this.side === "server" ? this : this.other).find("event", name);
      case "graph":
        return [...(this.level?.graphs ?? []), ...document.graphs].find((graph) => graph.name === name);
      case "enum":
      case "table":
        return this.data.get(name)?.declaration;
      case "message":
        return document.messages?.find((message) => message.name === name);
      case "playback":
        return document.events?.find((event) => event.side === "client" && foldName(event.name) === foldName(name));
      default:
        return (this.named(kind)?.get(name) as { declaration?: Declaration } | undefined)?.declaration;
    }
  }

  /**
   * What a name of this kind means: nothing if it must be declared and is not, and several things where they are one, as
   * the variables of two behaviours are, or where the level that is loaded decides.
   */
  targetsOf(kind: string, name: string): NameId[] {
    const { index } = this;
    const declaration = this.find(kind, name);
    const sameName = (named: NamedKind, fits: (listed: Listed) => boolean): NameId[] =>
      index.withName(named, name).flatMap((i) => (fits(index.listed(named)[i] as Listed) ? index.idAt(named, i) : []));
    if (kind === "variable" && this.entitySettings.has(name))
      return sameName(kind, (listed) => isPerEntity(listed) && sideOf(listed.graph ?? listed.item) === this.side);
    if (declaration) return [this.idOf(declaration)];
    if (kind === "playback") return [nameIds.undeclared(kind, foldName(name))];
    if (kind === "tag" && BUILT_IN_TAGS.includes(name)) return [BUILT_IN];
    const props = kind === "entity" ? sameName("prop", ({ level }) => !level || level === (this.level ?? level)) : [];
    if (props.length > 0) return props;
    if (name !== "" && ["tag", "entity", "message"].includes(kind)) return [nameIds.undeclared(kind, name)];
    const part = this.data.partNamed(kind, name);
    return part ? [part.target] : [];
  }

  /** What saves know a name of this kind by, within its level or its subgraph. */
  identityOf(kind: string, name: string): string {
    const { index } = this;
    if (kind === "tag") return identityIn(this.document.tagUids, name);
    if (kind === "entity") {
      const props = index.withName("prop", name).map((i) => index.listed("prop")[i]!);
      const prop = props.find(({ level }) => level === this.level) ?? props[0];
      return prop ? index.identityOf("prop", prop.item) : name;
    }
    const declaration = this.find(kind, name);
    const place = declaration && this.placeOf(declaration);
    return place ? index.identityOf(place.kind, declaration) : (this.data.partNamed(kind, name)?.identity ?? name);
  }

  /** The same for a type, which may be an enum, a table or a list of either. */
  typeIdentity(type: string): string {
    const named = this.data.of(type);
    return named ? this.identityOf(named.kind, named.name) + type.slice(named.name.length) : type;
  }

  /** The expression for the variable that a Set here would write. */
  readingOf(variable: string): string {
    return this.hasSelf || (this.variables.get(variable)?.slot ?? NONE) === NONE ? variable : `who.${variable}`;
  }

  startingValueOf({ type, value }: VariableDocument): HostValue {
    return this.data.read(type, value) ?? this.data.zeroOf(type);
  }

  /** Where the file lists a declaration. Undefined for one that is built in. */
  placeOf(declaration: Declaration): { kind: DeclarationKind; index: number } | undefined {
    for (const kind of DECLARATION_KINDS) {
      const index = this.index.indexOf(kind, declaration);
      if (index !== undefined) return { kind, index };
    }
    return undefined;
  }

  idOf(declaration: Declaration): NameId {
    const place = this.placeOf(declaration);
    return place ? nameIds.declaration(place.kind, place.index) : BUILT_IN;
  }

  argumentOf(owner: Declaration | undefined, name: string): NameId | undefined {
    const index = Object.keys(owner?.args ?? {}).indexOf(name);
    return index < 0 ? undefined : nameIds.argument(this.idOf(owner!), index);
  }

  /** One of the exits that an action lists. */
  exitOf(action: ActionDocument | undefined, name: string): NameId | undefined {
    const index = action?.exits?.indexOf(name) ?? NONE;
    return index < 0 ? undefined : nameIds.exit(this.idOf(action!), index);
  }

  resultOf(action: ActionDocument | undefined, name: string): NameId | undefined {
    const index = Object.keys(action?.returns ?? {}).indexOf(name);
    return index < 0 ? undefined : nameIds.result(this.idOf(action!), index);
  }

  protected narrowed(changes: Partial<Declarations>): Declarations {
    return Object.assign(Object.create(this) as Declarations, changes);
  }

  private zonesIn(scene: SceneDocument | undefined): Map<string, Zone> {
    return byName(scene?.zones ?? [], (declaration) => ({
      index: this.index.indexOf("zone", declaration)!,
      declaration,
    }));
  }

  private addVariable(declaration: VariableDocument, fullName: string, uid: string, perEntity: boolean): Variable {
    const { name, type } = declaration;
    const value = this.startingValueOf(declaration);
    const row = {
      name: fullName,
      ...uidUnless(fullName, uid),
      type,
      value,
      slot: perEntity ? this.shared.slots++ : NONE,
      ...(declaration.const && { const: true as const }),
    };
    return { ...row, name, row, index: this.variableRows.push(row) - 1, declaration };
  }
}

function subgraphsAmong(graphs: readonly GraphDocument[]): Map<string, GraphDocument> {
  return byName(
    graphs.filter((graph) => graph.subgraph),
    (graph) => graph,
  );
}

function overlay<Item>(own: ReadonlyMap<string, Item>, outer: ReadonlyMap<string, Item>): ReadonlyMap<string, Item> {
  return own.size > 0 ? new Map([...outer, ...own]) : outer;
}

function byName<Item extends { name: string }, Result>(
  items: readonly Item[],
  make: (item: Item, index: number) => Result,
): Map<string, Result> {
  const results = new Map<string, Result>();
  for (const item of items) if (!results.has(item.name)) results.set(item.name, make(item, results.size));
  return results;
}
