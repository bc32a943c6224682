/** What a built graph's declarations tell the type checker. Nothing here exists at run time. */
import type { Client } from "./client/client.ts";
import type { LocalOptions } from "./client/local-playback.ts";
import type { ActionCall, ActionContext } from "./engine/options.ts";
import type { Program } from "./engine/program.ts";
import type { EmitOptions, EntityOptions, Runtime } from "./engine/runtime.ts";
import type { RuntimeOptions } from "./net/network-playback.ts";
import type { Server } from "./net/server.ts";

/** The names that one side of a file declares. Events and actions map to their arguments. */
export interface SideTypes {
  variables: object;
  entityVariables: object;
  events: object;
  actions: object;
  /** For each action that waits: its `exit`s, and the `values` that it ends with. */
  endings: object;
  levels: string;
  queries: object;
}

export interface GraphTypes {
  server: SideTypes;
  client: SideTypes;
  /** The server's events that a player's client may raise. */
  open: object;
}

export interface BuiltClient<Graph extends GraphTypes> extends Pick<Program, "client"> {
  /** Only a type. */
  readonly "~graph": Graph;
}

export interface BuiltProgram<Graph extends GraphTypes> extends BuiltClient<Graph>, Program {}

type Name<Names> = keyof Names & string;

/** An argument that is left out is zero. */
type Given<Args> = keyof Args extends never ? Record<string, never> : Partial<Args>;

/** Whatever else an action returns is ignored. */
type NotAPromise = void | null | string | number | boolean | (object & { then?: undefined });

/**
 * What an action's promise may give. One with a single exit and no values may give anything. A bare exit is any text,
 * because TypeScript widens the literal that an async function returns.
 */
type Resolution<Exit, Values, Each = Exit> = [keyof Values, Each extends Exit ? Exclude<Exit, Each> : never] extends [
  never,
  never,
]
  ? unknown
  : void | string | Given<Values> | { exit?: Exit; values?: Given<Values> };

type ActionFunction<Args, Ending> = Ending extends { exit: infer Exit extends string; values: infer Values }
  ? (args: Args, call: ActionCall<Exit, Given<Values>>) => NotAPromise | PromiseLike<Resolution<Exit, Values>>
  : (args: Args, context: ActionContext) => void;

/** `Options`, with a side's own actions and queries. A game that gives any actions must give them all. */
type TypedOptions<Side extends SideTypes, Options> = Omit<Options, "actions" | "queries"> & {
  actions?: {
    [Action in keyof Side["actions"]]: ActionFunction<
      Side["actions"][Action],
      Action extends keyof Side["endings"] ? Side["endings"][Action] : undefined
    >;
  };
  queries?: Side["queries"];
};

// No call fits the overloads that take `never`. They let a typed runtime be passed wherever a plain one is wanted.

interface Raise<Events, Rest extends unknown[] = []> {
  call(event: never): void;
  call<Event extends Name<Events>>(event: Event, args?: Given<Events[Event]>, ...rest: Rest): void;
}

/** A position that is written may leave out its z. */
type Placed<PerEntity> = {
  [Key in keyof PerEntity]: PerEntity[Key] | (Key extends "position" ? readonly [x: number, y: number] : never);
};

interface Store<Plain, PerEntity> {
  get(variable: never): never;
  get<Variable extends Name<Plain>>(variable: Variable): Plain[Variable];
  get<Variable extends Name<PerEntity>>(variable: Variable, of: string): PerEntity[Variable];
  set(variable: never): void;
  set<Variable extends Name<Plain>>(variable: Variable, value: Plain[Variable]): void;
  set<Variable extends Name<PerEntity>>(variable: Variable, value: Placed<PerEntity>[Variable], of: string): void;
  set(values: Given<Plain>): void;
  set(values: Given<Placed<PerEntity>>, of: string): void;
  add(id: never): void;
  add(id: string, options?: Omit<EntityOptions, "values"> & { values?: Given<Placed<PerEntity>> }): void;
}

type Constants<Side> = Side extends { constants: infer Names extends string } ? Names : never;

type Settable<Side extends SideTypes> = Store<
  Omit<Side["variables"], Constants<Side>>,
  Omit<Side["entityVariables"], Constants<Side>>
>;

export interface TypedRuntime<Side extends SideTypes> extends Runtime {
  emit: Raise<Side["events"], [options?: EmitOptions]>["call"];
  get: Store<Side["variables"], Side["entityVariables"]>["get"];
  set: Settable<Side>["set"];
  add: Settable<Side>["add"];
  enterLevel(name: Side["levels"] | null): void;
}

export interface TypedServer<Side extends SideTypes> extends Server {
  emit: TypedRuntime<Side>["emit"];
  get: TypedRuntime<Side>["get"];
  set: TypedRuntime<Side>["set"];
  add: TypedRuntime<Side>["add"];
}

export interface TypedClient<Graph extends GraphTypes> extends Client {
  emit: Raise<Graph["client"]["events"]>["call"];
  raise: Raise<Graph["open"]>["call"];
}

// Each of these is typed by the graph for a built program, and plain for a compiled one.

export type RuntimeOf<Loaded> = Loaded extends BuiltProgram<infer Graph> ? TypedRuntime<Graph["server"]> : Runtime;
export type ServerOf<Loaded> = Loaded extends BuiltProgram<infer Graph> ? TypedServer<Graph["server"]> : Server;
export type ClientOf<Loaded> = Loaded extends BuiltClient<infer Graph> ? TypedClient<Graph> : Client;

export type OptionsOf<Loaded, Side extends "server" | "client" = "server", Options = RuntimeOptions> =
  Loaded extends BuiltClient<infer Graph> ? TypedOptions<Graph[Side], Options> : Options;

/** A single-player game runs both sides, so it supplies the actions and queries of both. */
export type LocalOptionsOf<Loaded> =
  Loaded extends BuiltProgram<infer Graph>
    ? TypedOptions<Graph["server"] & Graph["client"], LocalOptions>
    : LocalOptions;
