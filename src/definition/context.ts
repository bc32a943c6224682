import type { Engine } from "../runtime/engine/engine.ts";
import type { NodeState } from "../runtime/engine/node-logic.ts";
import type { Reader } from "../runtime/engine/program.ts";
import type { Key, Run, Slot } from "../runtime/engine/run.ts";
import type { Signal } from "../runtime/engine/signal.ts";
import type { Entity } from "../runtime/values/entity.ts";
import type { HostValue, Json, Value, ValueOf } from "../runtime/values/types.ts";
import type { FieldSpecs } from "./node.ts";
import type { FieldSpec } from "./ports.ts";

type FieldType<Spec extends FieldSpec> =
  | (Spec extends { choices: readonly (infer Choice)[] }
      ? Choice
      : Spec["type"] extends "list"
        ? readonly Value[]
        : ValueOf<Spec["type"]>)
  | (Spec extends { optional: true } ? undefined : never);

type WithMode<Fields extends FieldSpecs, Mode> = {
  readonly [Name in keyof Fields as Fields[Name] extends { mode: Mode } ? Name : never]: FieldType<Fields[Name]>;
};

export type LiteralValues<Fields extends FieldSpecs> = WithMode<Fields, "literal">;

type LiveValues<Fields extends FieldSpecs> = WithMode<Fields, "live" | "rechecked" | "key">;

/** The fields that an input reads on arrival, and the computed field of each row. */
export type ArrivalValues<Fields extends FieldSpecs> = {
  readonly [
    Name in keyof Fields as Fields[Name] extends { mode: "literal" | "live" | "rechecked" | "key" } ? never : Name
  ]: FieldType<Fields[Name]>;
} & { readonly rows: readonly Value[] };

/** What a node's logic can see and do. What it asks for happens after it returns, in the order asked. */
export interface NodeContext<Fields extends FieldSpecs = FieldSpecs, Memory = unknown> {
  readonly fields: LiteralValues<Fields>;
  /** Each row's id and literal fields. Keep `rowUid(row)` in memory, which a rename does not change. */
  readonly rows: readonly Readonly<Record<string, HostValue>>[];
  readonly linked: Json | undefined;
  readonly signal: Signal;
  readonly who: Entity | null;
  /** In a behaviour, the entity that this copy runs on. */
  readonly self: Entity | null;
  /** The value of the key field for this signal, or null. */
  readonly key: Key;
  /** The memory under this key. Change it in place. */
  readonly memory: Memory;
  memoryAt(key: Key): Memory;
  /** Some condition reads its readouts. */
  readonly watched: boolean;
  /** Game time in seconds, and in whole microseconds. */
  readonly now: number;
  readonly micros: number;
  /** False while it is in a state that is not active. */
  readonly listening: boolean;

  /** Fires an output, with the values that it `adds`. */
  fire(output: string, values?: Readonly<Record<string, Value>>, signal?: Signal): void;
  /** Goes on with a step once everything fired so far has run to its end. */
  next(step: string, data?: unknown): void;
  /** Goes on with a step after a time, with this signal. `data` must be plain. */
  wait(seconds: number, step: string, data?: unknown): void;
  read<Name extends keyof LiveValues<Fields> & string>(field: Name, signal?: Signal): LiveValues<Fields>[Name];
  /** From 0 up to but not including 1, from this node's own seeded stream. */
  random(): number;
  /** Sends a record to the host's `onOutput`. */
  output(kind: string, record: Readonly<Record<string, unknown>>): void;
  /** Ends this branch of the signal with a fault. Throwing does the same. */
  fail(message: string): never;

  /** Starts a run, which holds a signal until it is ended. */
  hold<Data>(data: Data, key?: Key, signal?: Signal): Run<Data>;
  /** The run whose step this is. */
  readonly run: Run | null;
  /** The oldest run under this key, and all of them from oldest to newest. */
  readonly firstRun: Run | null;
  runs(): Run[];
  /** The runs under every key, oldest first. */
  allRuns(): Run[];
  readonly slots: ReadonlyMap<Key, Slot>;
  /** What it keeps under a key, if anything. */
  slotAt(key: Key): Slot | undefined;
  /** Silently drops the memory and runs under a key. */
  forget(key?: Key): void;
  /** The signal as an output would carry it. */
  leaving(output: string, values: Readonly<Record<string, Value>>, signal: Signal): Signal;
  /** False for an optional field that is not given. */
  canRead(field: string): boolean;
  reader(field: string): Reader;
  /** For a state: whether its members are listening. */
  readonly open: boolean;
  /** Its index among the program's active nodes. */
  readonly position: number;
  readonly engine: Engine;
}

/** One key's state, as a readout sees it. It must not be changed. */
export type ReadoutContext<Fields extends FieldSpecs = FieldSpecs, Memory = unknown> = NodeState<
  LiteralValues<Fields>,
  ArrivalValues<Fields>,
  Memory
>;
