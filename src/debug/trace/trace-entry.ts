import type { FlowNode } from "../../compiler/check/flow.ts";
import type { Entity } from "../../runtime/values/entity.ts";
import { PLAYER } from "../../runtime/world/body.ts";
import type { ObservedValue } from "./observed-values.ts";

/**
 * What `name` and `note` hold for each kind:
 * - `event`: the event's name, and why it went no further, if it was cut short;
 * - `arrive`: the port, and `held` if a wait began or `inactive` if the node's state was not active;
 * - `fire`: the port, and the node's own words if they depend on its memory;
 * - `stop`: `filter`, `state` or `removed`. `fault`: its message;
 * - `input`: its words;
 * - `resume` and `gap`: nothing. A gap stands for the forgotten middle of a very long chain.
 */
export type TraceEntryKind = "input" | "event" | "arrive" | "fire" | "resume" | "stop" | "fault" | "gap";

const LONGEST_CHAIN = 160;
const KEPT_OF_CHAIN = 60;

/** An entity's id, if it is a player. */
export function playerOf(who: Entity | null): string | null {
  return who?.tags.includes(PLAYER) ? who.id : null;
}

/** What decided which copies heard an event. */
export interface EventAddress {
  /** The ids of its target and that target's parents. */
  readonly targets: readonly string[];
  /** The first node of each behaviour that its `who` was running. */
  readonly behavioursOfWho: readonly number[];
}

/** One thing that happened, and what led to it. It holds nothing of the engine, and changes only during its item. */
export class TraceEntry {
  observed: ObservedValue[] | undefined = undefined;
  note = "";
  /** For a firing: how many of its wires have had the signal. */
  delivered = 0;
  /** The id of the signal's entity, and the same again if that is a player. */
  who: string | null;
  player: string | null;
  /** In a behaviour: the id of the copy's entity. */
  self: string | null = null;
  /** For an event: the copies that it was meant for. */
  address: EventAddress | undefined = undefined;
  readonly cause: TraceEntry | null;
  readonly depth: number;

  constructor(
    readonly kind: TraceEntryKind,
    readonly node: FlowNode | null,
    readonly name: string,
    who: Entity | null,
    readonly micros: number,
    /** Counts up through the game. */
    readonly order: number,
    cause: TraceEntry | null,
  ) {
    this.who = who?.id ?? null;
    this.player = playerOf(who);
    this.cause = cause && cause.depth >= LONGEST_CHAIN ? shortened(cause) : cause;
    this.depth = (this.cause?.depth ?? 0) + 1;
  }
}

/** An entry and its causes, earliest first. */
export function chainOf(last: TraceEntry): TraceEntry[] {
  const chain: TraceEntry[] = [];
  for (let entry: TraceEntry | null = last; entry; entry = entry.cause) chain.push(entry);
  return chain.reverse();
}

/** Keeps the beginning and the end of a chain, so that a loop through a wait does not hold its whole past. */
function shortened(last: TraceEntry): TraceEntry {
  const chain = chainOf(last);
  const first = chain[0]!;
  let copy = new TraceEntry("gap", null, "", null, first.micros, first.order, first);
  // Starting at an arrival keeps each wait whole.
  const tail = chain.slice(-KEPT_OF_CHAIN);
  const kept = tail.slice(
    Math.max(
      0,
      tail.findIndex(({ kind }) => kind === "arrive"),
    ),
  );
  for (const entry of kept) copy = withCause(entry, copy);
  return copy;
}

export function withCause(entry: TraceEntry, cause: TraceEntry | null): TraceEntry {
  const { kind, node, name, who, player, self, micros, order, observed, note } = entry;
  return Object.assign(new TraceEntry(kind, node, name, null, micros, order, cause), {
    who,
    player,
    self,
    observed,
    note,
  });
}

export function latestOf(entries: Iterable<TraceEntry | undefined>): TraceEntry | undefined {
  let latest: TraceEntry | undefined;
  for (const entry of entries) if (entry && (!latest || entry.order > latest.order)) latest = entry;
  return latest;
}

/** For a firing that ends a wait: how long the wait was, in microseconds. */
export function waitBefore({ cause, micros }: TraceEntry): number | undefined {
  return cause?.kind === "resume" && cause.cause?.node === cause.node ? micros - cause.cause.micros : undefined;
}
