import { type HostValue, type Json, own, type Value, type ValueType, type Vec3 } from "../values/types.ts";
import type { Engine } from "./engine.ts";
import type { NodeLogic } from "./node-logic.ts";
import type { ServiceType } from "./options.ts";
import type { Signal } from "./signal.ts";

export type Side = "server" | "client";

/** Marks an absent index in the tables, which must survive JSON. */
export const NONE = -1;

/** The per-entity variables that every entity has. They come first in `variables` and in an entity's values. */
export const POSITION = 0;
export const ANGLES = 1;
export const PARENT = 2;

/** The events that the engine raises itself. They come first in `events`. */
export const ENTITY_ADDED = 0;
export const ENTITY_REMOVED = 1;

export interface VariableRow {
  name: string;
  /** What saves know it by, if not its name. The same goes for every other `uid` and `uids` here. */
  uid?: string;
  type: ValueType;
  value: HostValue;
  /** Its place in each entity's values, or NONE for a variable with one value. */
  slot: number;
  const?: boolean;
}

/** The name and arguments of an event, an action or a query. */
export interface Signature {
  name: string;
  uid?: string;
  names: string[];
  uids?: string[];
  types: ValueType[];
  returns?: ValueType;
  /** For an action that takes time: its exits, and the values that it ends with. */
  waits?: { exits: string[]; names: string[]; types: ValueType[] };
  /** For a query in the preview: the reader that answers it, and the layer that has its arguments. */
  standIn?: [reader: number, layerShape: number];
}

/** A graph, or one use of a subgraph. `path` is the graph's name and the ids of the uses that lead here. */
export interface ScopeRow {
  graph: string;
  path: string;
  uid?: string;
}

/** The values that one output puts on a signal. */
export interface LayerShape {
  node: number;
  port: string;
  portUid?: string;
  names: string[];
  uids?: string[];
  types: ValueType[];
  /** A signal can come round to this output again. */
  loops: boolean;
}

interface SourceRow {
  node: number;
  priority: number;
  /** The active node of the state that it is in. */
  state: number;
  /** A reader. */
  condition: number;
  /** The condition as the designer wrote it. */
  text: string;
  entry: number;
}

export interface ConditionalRow extends SourceRow {
  periodMicros: number;
  repeat: boolean;
  /** For a Start in a state: its turn among those that fire together. */
  turn?: number;
}

export interface CallbackRow extends SourceRow {
  event: number;
  tag: string;
  layerShape: number;
}

/** A node whose logic is TypeScript rather than generated code. */
export interface ActiveNodeRow {
  node: number;
  type: string;
  state: number;
  fields: Record<string, HostValue>;
  rows: Record<string, HostValue>[];
  /** Readers for the fields that it may read at any time. */
  readers: Record<string, number>;
  outputs: Record<string, [entry: number, layerShape: number]>;
  /** Its memory is kept for each entity. */
  keyedByEntity: boolean;
  /** A hash of what its key reads, or 0 if it has none. */
  key: number;
  /** For a state in a group: a name that only the states of that group share. */
  group?: string;
  /** Some condition reads its readouts. */
  watched: boolean;
  /** A hash of how it is set up, by which a snapshot tells that it has been edited. */
  settings: number;
  /** What the definition's `link` returned. */
  linked?: Json;
}

export interface ReaderRow {
  code: number;
  constants: number;
  node: number;
  /** What can change its result. A channel is a variable's index, the roster, or an active node's readouts. */
  channels: number[];
  /** The same, where only changes to the signal's `who` or the copy's `self` matter. */
  channelsOfWho: number[];
  /** If it is given, a change to an entity in one of `channels` matters only if that has one of these as a tag or an id. */
  among?: string[];
  readsSignalValues: boolean;
}

/** A box, which `angles` may turn about its centre; a sphere; or an outline with a floor and a ceiling. */
export type ZoneShape =
  | { min: Vec3; max: Vec3; angles?: Vec3; yUp?: boolean }
  | { center: Vec3; radius: number }
  | { points: readonly (readonly [x: number, y: number])[]; bottom?: number; top?: number; yUp?: boolean };

export type ZoneRow = ZoneShape & { name: string; level?: string };

export interface PropRow {
  id: string;
  uid?: string;
  level?: string;
  size?: Vec3;
  shape?: ZoneShape;
  tags: string[];
  values: Record<string, HostValue>;
}

/** Everything about one side's program but its code. Plain JSON. */
export interface Tables {
  side: Side;
  traced: boolean;
  scopes: ScopeRow[];
  nodeIds: string[];
  nodeScopes: number[];
  /** By node, where it is not the scope's identity and the id. */
  nodeUids: Record<number, string>;
  tagUids: [name: string, uid: string][];
  /** The nodes of each signal cycle that has no wait in it. */
  loops: number[][];
  variables: VariableRow[];
  events: Signature[];
  actions: Signature[];
  queries: Signature[];
  zones: ZoneRow[];
  props: PropRow[];
  /** The body of an entity that has the tag and no size of its own. The first that fits counts. */
  kinds: { tag: string; size?: Vec3 }[];
  /** The engine's own services that it needs, by their names among the operations. */
  services: string[];
  conditionals: ConditionalRow[];
  callbacks: CallbackRow[];
  activeNodes: ActiveNodeRow[];
  layerShapes: LayerShape[];
  entries: [code: number, constants: number, label: number, node: number][];
  readers: ReaderRow[];
  /** What the shared functions read. An entry or a reader says where its own begin. */
  constants: HostValue[];
  /** Tables that node definitions keep between them, by name. */
  shared: Record<string, Json[]>;
}

/** A place where a signal can start or carry on. */
export interface Entry {
  readonly code: (engine: Engine, entry: Entry, signal: Signal, data: never) => void;
  /** The program's constants, and where its own begin. */
  readonly constants: readonly HostValue[];
  readonly base: number;
  readonly label: number;
  readonly node: number;
}

/** Computes one field for a signal. */
export interface Reader extends Omit<ReaderRow, "code" | "constants"> {
  readonly code: (engine: Engine, reader: Reader, signal: Signal) => Value;
  readonly constants: readonly HostValue[];
  readonly base: number;
}

export type GeneratedFunction = Entry["code"] | Reader["code"];

/** One side's tables, joined to its code and its nodes' logic. It holds no running state. */
export interface SideProgram {
  readonly tables: Tables;
  readonly entries: readonly Entry[];
  readonly readers: readonly Reader[];
  readonly nodeTypes: ReadonlyMap<string, NodeLogic>;
  /** Services that it needs although none of its own nodes asks for them. */
  readonly services?: readonly ServiceType[];
}

export interface Program {
  readonly server: SideProgram;
  readonly client: SideProgram;
}

/** Every entry is made here, so that all have one hidden class. */
export function createEntry(
  code: Entry["code"],
  constants: readonly HostValue[] = [],
  base = 0,
  label = 0,
  node = NONE,
): Entry {
  return { code, constants, base, label, node };
}

export function loadSide(
  tables: Tables,
  code: readonly GeneratedFunction[],
  nodeTypes: Iterable<NodeLogic>,
  services: readonly ServiceType[],
): SideProgram {
  return {
    tables,
    entries: tables.entries.map((row) =>
      createEntry(code[row[0]] as Entry["code"], tables.constants, row[1], row[2], row[3]),
    ),
    readers: tables.readers.map((row) => ({
      code: code[row.code] as Reader["code"],
      constants: tables.constants,
      base: row.constants,
      node: row.node,
      channels: row.channels,
      channelsOfWho: row.channelsOfWho,
      among: row.among,
      readsSignalValues: row.readsSignalValues,
    })),
    nodeTypes: new Map(Array.from(nodeTypes, (nodeType) => [nodeType.type, nodeType])),
    services,
  };
}

/** The channel for entities being added, removed or tagged. */
export function rosterChannel(variables: readonly unknown[]): number {
  return variables.length;
}

export function readoutChannel(variables: readonly unknown[], position: number): number {
  return rosterChannel(variables) + 1 + position;
}

/** A node as people name it: `graph/id`, or `graph/use/id` inside a subgraph. */
export function nodePath(tables: Tables, node: number): string {
  return `${tables.scopes[tables.nodeScopes[node]!]!.path}/${tables.nodeIds[node]}`;
}

/** One of the lists that the compiler leaves in `tables.shared`. */
export function sharedList<Row>({ shared }: Tables, name: string): readonly Row[] {
  return (own(shared, name) ?? []) as Row[];
}

/** What saves and dice know a node by. No rename or move changes it. */
export function nodeUid(tables: Tables, node: number): string {
  const { uid, path } = tables.scopes[tables.nodeScopes[node]!]!;
  return tables.nodeUids[node] ?? `${uid ?? path}/${tables.nodeIds[node]}`;
}

/** What memory should know a row by, so that renaming the row does not lose it. */
export function rowUid({ id, uid }: Readonly<Record<string, unknown>>): string {
  return (uid ?? id) as string;
}
