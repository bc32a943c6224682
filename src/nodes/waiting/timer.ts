import { defineNode } from "../../definition/node.ts";
import type { Run } from "../../runtime/engine/run.ts";
import { durationMicros } from "../../runtime/engine/scheduler.ts";
import { MICROS } from "../../runtime/values/time.ts";
import { DURATION } from "../shared/fields.ts";
import {
  CANCELLED,
  droppingInputs,
  explainWait,
  finishRun,
  startRun,
  TIMED_INPUTS,
  TIMED_LOGIC,
  type Waiter,
  waitFields,
  waitReadouts,
  waitSteps,
  waitSuffix,
} from "../shared/runs.ts";

interface Beats {
  /** Microseconds to the first beat. */
  first: number;
  count: number;
  fired: number;
}

function begin(_node: Waiter, run: Run<Beats>): void {
  if (run.data.first === 0) run.goOn("beat");
  else run.wakeAfter(run.data.first, "beat");
}

export const timer = defineNode({
  type: "timer",
  title: "Timer",
  icon: "timer",
  kind: "waiting",
  help: "Once started, fires again and again until it has counted out or is cancelled.",
  keywords: ["repeat", "interval", "countdown", "loop", "wait"],
  fields: {
    every: {
      ...DURATION,
      mode: "live",
      default: 1,
      help: "The time to the next `out`, read just before each one, so a change made after `out` waits a beat. 0 is the next tick.",
    },
    first: {
      ...DURATION,
      optional: true,
      advanced: true,
      help: "The time to the first `out`, if not `every`. 0 fires at once.",
    },
    count: { type: "int", default: 0, min: 0, help: "How many times it fires. 0 is endless." },
    ...waitFields("restart"),
  },
  inputs: TIMED_INPUTS,
  outputs: {
    out: { waits: true, adds: { n: "int" }, help: "One beat, with `n` from 1." },
    done: { waits: true, help: "Follows the last `out`." },
    cancelled: CANCELLED,
  },
  ...waitReadouts<Beats>(({ due }) => due),
  summary: (node) =>
    `every ${node.show("every")}${node.literal("count") === 0 ? "" : `, ${node.show("count")} times`}${waitSuffix(node)}`,
  explain: explainWait({
    holding({ view }, { due, data: { fired, count } }: Run<Beats>, output) {
      const text = `is waiting for beat ${fired + 1}${count > 0 ? ` of ${count}` : ""}`;
      if (output === "done" && fired + 1 !== count) return count > 0 ? { text } : undefined;
      // The period is read before each beat but the last, and one that faults ends the run.
      return { text, due, droppedBy: view.literal("every") === undefined ? undefined : droppingInputs(view) };
    },
  }),
  status({ slot, micros }) {
    const run = slot?.first as Run<Beats> | null | undefined;
    if (!run) return undefined;
    const { fired, count } = run.data;
    return `${fired}${count > 0 ? ` of ${count}` : ""}, next in ${(Math.max(0, run.due - (run.pause?.at ?? micros)) / MICROS).toFixed(1)} s`;
  },
  on: {
    in(node, { first, count }) {
      if (count < 0) node.fail(`It cannot fire ${count} times.`);
      startRun(node, { first: durationMicros(first ?? node.read("every")), count, fired: 0 }, begin);
    },
    ...TIMED_LOGIC,
  },
  steps: {
    ...waitSteps(begin),
    beat(node, beats: Beats) {
      const run = node.run!;
      const isLast = ++beats.fired === beats.count;
      try {
        if (!isLast) run.wakeAfterPeriod(durationMicros(node.read("every")), "beat");
      } catch (fault) {
        finishRun(node, run);
        throw fault;
      }
      node.fire("out", { n: beats.fired });
      if (isLast) run.goOn("end");
    },
    end: (node) => finishRun(node, node.run!, "done"),
  },
});
