import type { FlowNode } from "../../compiler/check/flow.ts";
import type { ScenarioInput } from "../../document/schema.ts";
import type { Seen } from "./observed-values.ts";

/**
 * What `name` holds for each kind:
 * - `event`: the event's name. `fault`: its message;
 * - `arrive`, `fire`: the port. `input`, `resume`: nothing;
 * - `stop`: `filter`, `state` or `removed`;
 * - `gap`: nothing. It stands for the forgotten middle of a very long chain.
 */
export type StepKind = "input" | "event" | "arrive" | "fire" | "resume" | "stop" | "fault" | "gap";

const LONGEST_CHAIN = 160;
const KEPT_OF_CHAIN = 60;

/** One thing that happened, and what led to it. It holds nothing of the engine, and changes only during its item. */
export class Step {
  seen: readonly Seen[] | undefined = undefined;
  /** A gate's status as it refused, `held` for an arrival that began a wait, or the node that consumed an event. */
  note = "";
  input: ScenarioInput | undefined = undefined;
  /** For a firing: how many of its wires have had the signal. */
  delivered = 0;
  readonly cause: Step | null;
  readonly depth: number;

  constructor(
    readonly kind: StepKind,
    readonly node: FlowNode | null,
    readonly name: string,
    readonly who: string | null,
    readonly micros: number,
    /** Counts up through the run. */
    readonly order: number,
    cause: Step | null,
  ) {
    this.cause = cause && cause.depth >= LONGEST_CHAIN ? shortened(cause) : cause;
    this.depth = (this.cause?.depth ?? 0) + 1;
  }
}

/** A step and its causes, earliest first. */
export function chainOf(last: Step): Step[] {
  const chain: Step[] = [];
  for (let step: Step | null = last; step; step = step.cause) chain.push(step);
  return chain.reverse();
}

/** Keeps the beginning and the end of a chain, so that a loop through a wait does not hold its whole past. */
function shortened(last: Step): Step {
  const chain = chainOf(last);
  const first = chain[0]!;
  let copy = new Step("gap", null, "", null, first.micros, first.order, first);
  for (const { kind, node, name, who, micros, order, seen, note } of chain.slice(-KEPT_OF_CHAIN))
    copy = Object.assign(new Step(kind, node, name, who, micros, order, copy), { seen, note });
  return copy;
}

export function latestOf(steps: Iterable<Step | undefined>): Step | undefined {
  let latest: Step | undefined;
  for (const step of steps) if (step && (!latest || step.order > latest.order)) latest = step;
  return latest;
}
