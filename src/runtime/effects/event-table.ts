/** The event table: what each playback index stands for. */
import type { HostArgs } from "../engine/options.ts";
import { type Program, sharedList } from "../engine/program.ts";
import { type HostValue, type ValueType, type Vec3, zeroOf } from "../values/types.ts";

export type Layout = [name: string, type: ValueType][];

/** What a client needs in order to play one index. Plain JSON. */
export interface EventScript {
  /** The name of the event, or the type of the effect. */
  name: string;
  /** An effect needs no hook: the client outputs its fields as a record. */
  effect: boolean;
  /** The values that stay on the client. A call that sends one overrides it. */
  fields: HostArgs;
  /** The values that a call may send. */
  sent: Layout;
  /** Differs between versions of the script. 0 for an event with only the standard arguments. */
  hash: number;
}

/** What the compiler links to a node that has `precache`. */
export interface Precached<Settings = unknown> {
  /** On the server its index in the event table, and on a client the script itself. */
  script: number | EventScript;
  settings: Settings;
}

/** What every event carries, and a hook receives. Values that the event declares follow these. */
export interface EventArguments {
  invoker: string | null;
  origin: Vec3;
  angles: Vec3;
  ducking: boolean;
  fparam1: number;
  fparam2: number;
  iparam1: number;
  iparam2: number;
  bparam1: boolean;
  bparam2: boolean;
  delay: number;
  [declared: string]: HostValue;
}

export const EVENT_ARGUMENTS: Layout = [
  ["invoker", "entity"],
  ["origin", "vec3"],
  ["angles", "vec3"],
  ["ducking", "bool"],
  ["fparam1", "float"],
  ["fparam2", "float"],
  ["iparam1", "int"],
  ["iparam2", "int"],
  ["bparam1", "bool"],
  ["bparam2", "bool"],
  ["delay", "float"],
];

export function eventScript(name: string, declared: Layout = []): EventScript {
  const sent = [...EVENT_ARGUMENTS, ...declared];
  const fields = Object.fromEntries(sent.map(([field, type]) => [field, zeroOf(type)]));
  return { name, effect: false, fields, sent, hash: 0 };
}

/** Event names ignore case. */
export function foldName(name: string): string {
  return name.toLowerCase();
}

/** The index of the event with this name, or 0. */
export function indexOfEvent(table: readonly (EventScript | null)[], name: string): number {
  const folded = foldName(name);
  return table.findIndex((script) => script?.effect === false && foldName(script.name) === folded) + 1;
}

/** The precached events. The first has index 1. */
export function eventTable({ client }: Pick<Program, "client">): readonly EventScript[] {
  return sharedList(client.tables, "playback");
}

/** The version of the client graphs, or 0 if there are none. */
export function graphsHash({ client }: Pick<Program, "client">): number {
  return sharedList<number>(client.tables, "graphsHash")[0] ?? 0;
}

/** The key of a lasting effect, or null. An effect that belongs to an entity has that entity's own key. */
export function effectKey({ effect, fields }: EventScript, values: HostArgs): string | null {
  if (!effect || typeof fields.key !== "string") return null;
  const key = (values.key as string | undefined) || fields.key;
  return typeof values.entity === "string" ? `${key}:${values.entity}` : key;
}

/** Past one of these a call faults, or a client warns and passes over it. */
export const PLAYBACK_LIMITS = {
  events: 1023,
  /** Effects that are on at once. */
  lasting: 65_536,
  /** Events waiting out their delay on one client. */
  queued: 65_536,
} as const;
