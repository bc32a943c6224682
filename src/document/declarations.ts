import { foldName } from "../runtime/effects/event-table.ts";
import { NONE, type Side, type Signature, type VariableRow } from "../runtime/engine/program.ts";
import { own, type ValueType } from "../runtime/values/types.ts";
import { DUCKING, PLAYER } from "../runtime/world/body.ts";
import type { Space } from "../runtime/world/space.ts";
import { DataTypes } from "./data-types.ts";
import { FieldError } from "./diagnostics.ts";
import { identitiesOf, identityIn, uidUnless } from "./identity.ts";
import {
  BUILT_IN,
  type Declaration,
  DECLARATION_KINDS,
  type DeclarationKind,
  declarationsIn,
  type NameId,
  nameIds,
} from "./name-ids.ts";
import type { ActionDocument, CuewireDocument, GraphDocument, VariableDocument, ZoneDocument } from "./schema.ts";
import { spaceIn } from "./space.ts";
import { misspelt, nameError, notAmong } from "./spelling.ts";

export const BUILT_IN_VARIABLES: readonly VariableDocument[] = [
  { name: "position", type: "vec3", per: "entity" },
  { name: "angles", type: "vec3", per: "entity" },
  { name: "parent", type: "entity", per: "entity" },
];

export const BUILT_IN_EVENTS: readonly ActionDocument[] = [{ name: "entityAdded" }, { name: "entityRemoved" }];

export interface Variable extends VariableRow {
  readonly index: number;
  readonly declaration: VariableDocument;
}

/** An event, an action or a query. */
export interface Callable {
  readonly index: number;
  readonly name: string;
  readonly args: ReadonlyMap<string, ValueType>;
  readonly returns?: ValueType;
  readonly declaration: ActionDocument;
}

/** The kinds of name that must be declared before a field can hold one. */
export type Declared = "variable" | "event" | "action" | "zone" | "subgraph";

/** The tags that Cuewire itself gives a meaning. */
export const BUILT_IN_TAGS: readonly string[] = [PLAYER, DUCKING];

export function sideOf(declaration: { side?: Side }): Side {
  return declaration.side ?? "server";
}

/** What one side's graphs can refer to. Where a name is declared twice, the first counts. */
export class Declarations {
  readonly data: DataTypes;
  readonly variables: ReadonlyMap<string, Variable>;
  readonly variableRows: VariableRow[];
  readonly events: ReadonlyMap<string, Callable>;
  readonly actions: ReadonlyMap<string, Callable>;
  readonly queries: ReadonlyMap<string, Callable>;
  readonly zones: ReadonlyMap<string, { index: number; declaration: ZoneDocument }>;
  readonly subgraphs: ReadonlyMap<string, GraphDocument>;
  readonly space: Space;
  private otherSide: Declarations | undefined;
  private places: ReadonlyMap<Declaration, { kind: DeclarationKind; index: number }> | undefined;
  private readonly identities = new Map<string, ReadonlyMap<string, string>>();
  private propIndices: ReadonlyMap<string, number> | undefined;

  constructor(
    readonly document: CuewireDocument,
    readonly side: Side,
  ) {
    const mine = <Item extends { side?: Side }>(items: readonly Item[] = []): Item[] =>
      items.filter((item) => sideOf(item) === side);
    this.data = new DataTypes(document);
    let slots = 0;
    this.variables = byName([...BUILT_IN_VARIABLES, ...mine(document.variables)], (declaration, index) => {
      const { name, type, value, per } = declaration;
      const start = this.data.read(type, value) ?? this.data.zeroOf(type);
      return { index, name, type, value: start, slot: per ? slots++ : NONE, declaration };
    });
    this.variableRows = Array.from(this.variables.values(), ({ name, type, value, slot, declaration }) => ({
      name,
      ...uidUnless(name, this.identityOf("variable", name)),
      type,
      value,
      slot,
      ...(declaration.const && { const: true }),
    }));
    this.events = byName([...BUILT_IN_EVENTS, ...mine(document.events)], callable);
    this.actions = byName(mine(document.actions), callable);
    this.queries = byName(mine(document.queries), (query, index) => ({
      ...callable(query, index),
      returns: query.returns,
    }));
    this.zones = byName(document.scene?.zones ?? [], (declaration, index) => ({ index, declaration }));
    this.space = spaceIn(document);
    this.subgraphs = byName(
      mine(document.graphs).filter((graph) => graph.subgraph),
      (graph) => graph,
    );
  }

  /** The other side's. */
  get other(): Declarations {
    if (!this.otherSide) {
      this.otherSide = new Declarations(this.document, this.side === "server" ? "client" : "server");
      this.otherSide.otherSide = this;
    }
    return this.otherSide;
  }

  /** Undefined for a kind of name that needs no declaration, such as a tag. */
  named(kind: string): ReadonlyMap<string, unknown> | undefined {
    const all: Record<Declared, ReadonlyMap<string, unknown>> = {
      variable: this.variables,
      event: this.events,
      action: this.actions,
      zone: this.zones,
      subgraph: this.subgraphs,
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
        return document.graphs.find((graph) => graph.name === name);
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

  /** What a name of this kind means. Undefined if it must be declared and is not. */
  targetOf(kind: string, name: string): NameId | undefined {
    const declaration = this.find(kind, name);
    if (declaration) return this.idOf(declaration);
    if (kind === "playback") return nameIds.undeclared(kind, foldName(name));
    if (kind === "tag" && BUILT_IN_TAGS.includes(name)) return BUILT_IN;
    if (kind === "entity") {
      this.propIndices ??= new Map(this.document.scene?.props?.map(({ id }, i) => [id, i] as const).reverse());
      if (this.propIndices.has(name)) return nameIds.prop(this.propIndices.get(name)!);
    }
    return name !== "" && ["tag", "entity", "message"].includes(kind)
      ? nameIds.undeclared(kind, name)
      : this.data.partNamed(kind, name)?.target;
  }

  /** What saves know a name of this kind by. */
  identityOf(kind: string, name: string): string {
    const { document } = this;
    if (kind === "tag") return identityIn(document.tagUids, name);
    if (kind === "openEvent") return (this.side === "server" ? this : this.other).identityOf("event", name);
    let byName = this.identities.get(kind);
    if (!byName) {
      const named = namedThings(document, kind === "subgraph" ? "graph" : kind, this.side);
      const uids = named.some(([, uid]) => uid !== undefined) ? identitiesOf(named) : [];
      this.identities.set(kind, (byName = new Map(uids.map((uid, i) => [named[i]![0], uid]))));
    }
    return byName.get(name) ?? this.data.partNamed(kind, name)?.identity ?? name;
  }

  /** The same for a type, which may be an enum, a table or a list of either. */
  typeIdentity(type: string): string {
    const named = this.data.of(type);
    return named ? this.identityOf(named.kind, named.name) + type.slice(named.name.length) : type;
  }

  /** Where the file lists a declaration. Undefined for one that is built in. */
  placeOf(declaration: Declaration): { kind: DeclarationKind; index: number } | undefined {
    this.places ??= new Map(
      DECLARATION_KINDS.flatMap((kind) =>
        declarationsIn(this.document, kind).map((each, index) => [each, { kind, index }] as const),
      ),
    );
    return this.places.get(declaration);
  }

  idOf(declaration: Declaration): NameId {
    const place = this.placeOf(declaration);
    return place ? nameIds.declaration(place.kind, place.index) : BUILT_IN;
  }

  argumentOf(owner: Declaration | undefined, name: string): NameId | undefined {
    const index = Object.keys(owner?.args ?? {}).indexOf(name);
    return index < 0 ? undefined : nameIds.argument(this.idOf(owner!), index);
  }

  /** The error for a name that this side does not have. */
  unknown(kind: Declared, name: string): FieldError {
    const type = this.data.ownerOf(kind);
    if (type) return type.unknown(name);
    if (this.other.named(kind)!.has(name)) {
      return new FieldError(
        "wrong-side",
        `The ${kind} "${name}" belongs to the ${this.other.side}, and this is a ${this.side} graph.`,
        "Nothing is shared between sides. Pass what the client needs with a playback event.",
      );
    }
    if (name === "")
      return new FieldError(
        "missing-field",
        `No ${kind} is chosen.`,
        `Choose ${kind === "event" || kind === "action" ? "an" : "a"} ${kind}.`,
      );
    const names = this.named(kind)!.keys();
    const subject = { kind, name, isUndeclared: true, side: this.side };
    return nameError(
      `unknown-${kind}`,
      `There is no ${kind} "${name}".`,
      kind === "variable"
        ? misspelt(subject, names, "Declare it as a variable.")
        : notAmong(subject, names, "Declare it first."),
    );
  }
}

/** The names and uids of the things of one kind that a side sees. */
export function namedThings(document: CuewireDocument, kind: string, side: Side): [string, string | undefined][] {
  if (kind === "entity") return (document.scene?.props ?? []).map(({ id, uid }) => [id, uid]);
  if (kind === "enum" || kind === "table")
    return [...(document.enums ?? []), ...(document.tables ?? [])].map(({ name, uid }) => [name, uid]);
  if (!DECLARATION_KINDS.includes(kind as DeclarationKind)) return [];
  const isShared = kind === "graph" || kind === "message" || kind === "zone";
  return declarationsIn(document, kind as DeclarationKind)
    .filter((each) => isShared || sideOf(each) === side)
    .map(({ name, uid }) => [name, uid]);
}

export function signaturesOf(callables: ReadonlyMap<string, Callable>): Signature[] {
  return Array.from(callables.values(), ({ name, args, returns, declaration: { uids } }) => ({
    name,
    names: [...args.keys()],
    ...(uids && { uids: Array.from(args.keys(), (arg) => identityIn(uids, arg)) }),
    types: [...args.values()],
    ...(returns && { returns }),
  }));
}

function callable(declaration: ActionDocument, index: number): Callable {
  return { index, name: declaration.name, args: new Map(Object.entries(declaration.args ?? {})), declaration };
}

function byName<Item extends { name: string }, Result>(
  items: readonly Item[],
  make: (item: Item, index: number) => Result,
): Map<string, Result> {
  const results = new Map<string, Result>();
  for (const item of items) if (!results.has(item.name)) results.set(item.name, make(item, results.size));
  return results;
}
