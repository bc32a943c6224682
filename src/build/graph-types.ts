/** What a built graph's declarations tell the type checker. Nothing here exists at run time. */
import type { RuntimeOptions } from "../runtime/engine/options.ts";
import type { Program } from "../runtime/engine/program.ts";
import type { EmitOptions, Runtime } from "../runtime/engine/runtime.ts";

/** The names that one side of a file declares. Events and actions map to their arguments. */
export interface SideTypes {
  variables: object;
  entityVariables: object;
  events: object;
  actions: object;
  queries: object;
}

export interface GraphTypes {
  server: SideTypes;
  client: SideTypes;
  /** The server's events that a player's client may raise. */
  open: object;
}

export interface BuiltProgram<Graph extends GraphTypes> extends Program {
  /** Only a type. */
  readonly "~graph": Graph;
}

type Name<Names> = keyof Names & string;

/** An argument that is left out is zero. */
export type Given<Args> = keyof Args extends never ? Record<string, never> : Partial<Args>;

/** `Options`, with the side's own actions and queries. A game that gives any actions must give them all. */
export type TypedOptions<Side extends SideTypes, Options = RuntimeOptions> = Omit<Options, "actions" | "queries"> & {
  actions?: {
    [Action in keyof Side["actions"]]: (args: Side["actions"][Action], context: { who: string | null }) => void;
  };
  queries?: Side["queries"];
};

/** No call fits the overloads that take `never`. They let this be passed wherever a plain Runtime is wanted. */
export interface TypedRuntime<Side extends SideTypes> extends Runtime {
  emit(event: never): void;
  emit<Event extends Name<Side["events"]>>(
    event: Event,
    args?: Given<Side["events"][Event]>,
    options?: EmitOptions,
  ): void;
  get(variable: never): never;
  get<Variable extends Name<Side["variables"]>>(variable: Variable): Side["variables"][Variable];
  get<Variable extends Name<Side["entityVariables"]>>(
    variable: Variable,
    of: string,
  ): Side["entityVariables"][Variable];
  set(variable: never): void;
  set<Variable extends Name<Side["variables"]>>(variable: Variable, value: Side["variables"][Variable]): void;
  set<Variable extends Name<Side["entityVariables"]>>(
    variable: Variable,
    value: Side["entityVariables"][Variable],
    of: string,
  ): void;
  set(values: Given<Side["variables"]>): void;
  set(values: Given<Side["entityVariables"]>, of: string): void;
  add(id: never): void;
  add(id: string, options?: { tags?: readonly string[]; values?: Given<Side["entityVariables"]> }): void;
}
