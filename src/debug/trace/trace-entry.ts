import type { FlowNode } from "../../compiler/check/flow.ts";
import type { ScenarioInput } from "../../document/schema.ts";
import type { ObservedValue } from "./observed-values.ts";

/**
 * What `name` holds for each kind:
 * - `event`: the event's name. `fault`: its message;
 * - `arrive`, `fire`: the port. `input`, `resume`: nothing;
 * - `stop`: `filter`, `state` or `removed`;
 * - `gap`: nothing. It stands for the forgotten middle of a very long chain.
 */
export type TraceEntryKind = "input" | "event" | "arrive" | "fire" | "resume" | "stop" | "fault" | "gap";

const LONGEST_CHAIN = 160;
const KEPT_OF_CHAIN = 60;

/** One thing that happened, and what led to it. It holds nothing of the engine, and changes only during its item. */
export class TraceEntry {
  observed: readonly ObservedValue[] | undefined = undefined;
  /** A gate's status as it refused, `held` for an arrival that began a wait, or the node that consumed an event. */
  note = "";
  input: ScenarioInput | undefined = undefined;
  /** For a firing: how many of its wires have had the signal. */
  delivered = 0;
  readonly cause: TraceEntry | null;
  readonly depth: number;

  constructor(
    readonly kind: TraceEntryKind,
    readonly node: FlowNode | null,
    readonly name: string,
    readonly who: string | null,
    readonly micros: number,
    /** Counts up through the run. */
    readonly order: number,
    cause: TraceEntry | null,
  ) {
    this.cause = cause && cause.depth >= LONGEST_CHAIN ? shortened(cause) : cause;
    this.depth = (this.cause?.depth ?? 0) + 1;
  }
}

/** A step and its causes, earliest first. */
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
  for (const { kind, node, name, who, micros, order, observed, note } of chain.slice(-KEPT_OF_CHAIN))
    copy = Object.assign(new TraceEntry(kind, node, name, who, micros, order, copy), { observed, note });
  return copy;
}

export function latestOf(entries: Iterable<TraceEntry | undefined>): TraceEntry | undefined {
  let latest: TraceEntry | undefined;
  for (const entry of entries) if (entry && (!latest || entry.order > latest.order)) latest = entry;
  return latest;
}
