import { Entity } from "../values/entity.ts";
import type { HostValue } from "../values/types.ts";
import { ActiveNode } from "./active-node.ts";
import type { Engine } from "./engine.ts";
import { RaisedEvent } from "./events.ts";
import { type Instance, Template } from "./instance.ts";
import type { Restorer } from "./restore.ts";
import type { Signal } from "./signal.ts";
import type { SavedInstance, Snapshot } from "./snapshot-format.ts";
import { Encoder } from "./snapshot.ts";

export type HostArgs = Record<string, HostValue>;

/** Something that a run shows to the outside. `at` is game time in seconds. */
export interface Output {
  at: number;
  /** `log` has `text`; `fault` has `graph`, `node` and `message`; `action` has `name` and `args`. */
  kind: string;
  [key: string]: unknown;
}

/**
 * What a traced program reports, with the meaning of `name` and `detail`:
 * - `item`: an item begins.
 * - `event`: handling of the event `name` begins; `detail` is the RaisedEvent.
 * - `arrive`, `fire`: a signal reaches the input, or leaves the output, `name`.
 * - `value`: the field or row `name` was read as `detail`.
 * - `hold`, `resume`: the Run `detail` began to hold the signal, or went on with the step `name`.
 * - `stop`: a signal went no further. Its key was `removed`, its `state` was not active, or a callback's `filter` was false.
 *   Or it could not change state, because an earlier handler had `moved` to the state `detail`, or had `left` its own.
 */
export type TraceKind = "item" | "event" | "arrive" | "fire" | "value" | "hold" | "resume" | "stop";

/** `node` indexes the program's `nodeIds`, or is NONE. */
export type TraceListener = (kind: TraceKind, node: number, name: string, signal: Signal, detail?: unknown) => void;

/** Whose an action's call is: the ids of the signal's entity and, in a behaviour, of its own. */
export interface ActionContext {
  readonly who: string | null;
  readonly self?: string | null;
}

/** One call of an action that takes time. An ending that comes late, or second, is ignored. */
export interface ActionCall<Exit extends string = string, Values = HostArgs> extends ActionContext {
  readonly self: string | null;
  /** It began before a save was loaded or a level was put away, and is being made again. */
  readonly resumed: boolean;
  /** Ends it by an exit, the first by default. Throws, and changes nothing, if the exit or the values are wrong. */
  finish(this: void, exit?: Exit, values?: Values): void;
  fail(this: void, reason: string): void;
  /** Calls back if the graph stops waiting for it. */
  onCancel(this: void, callback: () => void): void;
}

/** What the engine itself reads. It keeps the whole object, in which each service finds its own options. */
export interface EngineOptions {
  /** The same seed and inputs give the same outputs. A snapshot brings its own. */
  seed?: number | string;
  snapshot?: Snapshot;
  /** What `do` nodes call. One that `waits` gets an ActionCall, and may return a promise. */
  actions?: Readonly<Record<string, (args: never, call: ActionCall) => unknown>>;
  /** What expressions call by the names under `queries` in the file. */
  queries?: Readonly<Record<string, (args: never) => HostValue>>;
  onOutput?: (output: Output) => void;
  /** Called only by a program compiled with `trace`. */
  onTrace?: TraceListener;
  /** Has the actions' stand-ins play the game's part, as the preview and scenarios do. */
  standIns?: boolean;
  /** Checks every condition at every turn instead of letting false ones sleep. The outputs are the same. */
  poll?: boolean;
}

/** State that several nodes share within one runtime. It is part of a snapshot. */
export interface ServiceHooks {
  /** Plain data, which may hold entities and signals. */
  save?(): unknown;
  /** Names each part of its state that a player would miss, should the snapshot be loaded without this service. */
  holds?(): string[];
  /** Adds a `dropNotice` to `dropped` for each part that the program has no place for. The nodes are restored already. */
  load?(saved: unknown, dropped: Set<string>): void;
  /** The same for what it keeps in each instance. This is loaded before the nodes' memory is. */
  saveInstance?(instance: Instance, saved: SavedInstance, uidOf: (node: number) => string): void;
  loadInstance?(instance: Instance, saved: SavedInstance, restorer: Restorer): void;
  /** For what it keeps in instances of its own, and after them, for what it needs the restorer to read. */
  saveWith?(encoder: Encoder, snapshot: Snapshot): void;
  loadWith?(restorer: Restorer, snapshot: Snapshot): void;
  /** Called last, whether or not the snapshot has anything `saved` by this service. */
  afterRestore?(restorer: Restorer, saved: unknown): void;
  /** Called as a game opens, after its Starts have fired and before the nodes' `start` steps. */
  start?(): void;
  /** Ends what belongs to a level that is being left. What it returns, if the level is remembered, goes to `bringBack`. */
  putAway?(belongs: (node: number, entity: Entity | undefined) => boolean): unknown;
  bringBack?(saved: unknown): void;
  /** A level, or none, has been loaded. Its props exist, and nothing of it has run yet. */
  levelEntered?(): void;
  /** Another engine has taken over this game, as in a hot reload. Returns the game's callbacks that must hear of it. */
  retire?(): (() => void)[];
  /** Called after each tick, and after each input that was not made inside one. */
  flush?(): void;
}

export type Service = ServiceHooks & object;

export interface ServiceType<Instance extends Service = Service> {
  /** Its key in a snapshot. */
  readonly name: string;
  create(engine: Engine): Instance;
}

/** What the engine asks of the service that runs behaviours. */
export interface BehaviourHooks {
  /** Undefined for a node that is in no behaviour. */
  templateOf(node: number): Template | undefined;
  /** Whether it has taken the event, to raise it again once the copies that are to hear it have started. */
  holdsEvent(event: RaisedEvent): boolean;
  /** Called as the handling of `entityAdded` or `entityRemoved` begins. */
  hear(event: RaisedEvent): void;
}

/** And of the one that runs levels. */
export interface LevelHooks {
  /** The name of the level that is loaded. */
  readonly name: string | null;
  /** Makes a level, or none, the loaded one once the present item ends. Throws for a name that is not a level's. */
  request(name: string | null, arrival?: string): void;
  /** Whether it has been put away with a level. */
  isAway(node: ActiveNode, instance: Instance): boolean;
  /** Call with an entity that a node has spawned. */
  adopt(entity: Entity, node: ActiveNode): void;
}

/** An entry of `runtime.dropped`. */
export function dropNotice(what: string, why: string): string {
  return `Dropped ${what} from the snapshot: ${why}.`;
}
