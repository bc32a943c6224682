import { defineNode } from "../../definition/node.ts";
import { NONE } from "../../runtime/engine/program.ts";
import type { Run } from "../../runtime/engine/run.ts";
import { durationMicros } from "../../runtime/engine/scheduler.ts";
import { resumeRun } from "../../runtime/game/pausing.ts";
import { DURATION } from "../shared/fields.ts";
import {
  CANCELLED,
  droppingInputs,
  explainWait,
  finishRun,
  SKIP,
  startRun,
  TIMED_INPUTS,
  TIMED_LOGIC,
  type Waiter,
  waitFields,
  waitReadouts,
  waitSteps,
  waitSuffix,
} from "../shared/runs.ts";

/** Until a run begins, its data is its length in microseconds. */
function begin(_node: Waiter, run: Run<number>): void {
  run.wakeAfter(run.data, "end");
  run.data = 0;
}

export const delay = defineNode({
  type: "delay",
  title: "Delay",
  icon: "hourglass",
  kind: "waiting",
  help: "Holds a signal for a time. Each wait keeps its own `who` and values.",
  keywords: ["wait", "sleep", "pause", "later", "fuse", "debounce"],
  fields: { seconds: { ...DURATION, default: 1, help: "How long to wait." }, ...waitFields("stack") },
  inputs: { ...TIMED_INPUTS, skip: SKIP },
  outputs: { out: { waits: true, help: "The time is up." }, cancelled: CANCELLED },
  ...waitReadouts<number>(({ due }) => due),
  summary: (node) => `wait ${node.show("seconds")}${waitSuffix(node)}`,
  explain: explainWait({
    fired: (_node, { waited }) => `waited ${waited}`,
    holding: ({ view }, { due }) => ({ due, droppedBy: droppingInputs(view) }),
  }),
  on: {
    in: (node, { seconds }) => startRun(node, durationMicros(seconds), begin),
    ...TIMED_LOGIC,
    skip(node) {
      const runs = node.runs();
      runs.forEach(resumeRun);
      const dueOf = ({ began, due }: Run): number => (began === NONE ? Number.MAX_VALUE : due);
      for (const run of runs.sort((a, b) => dueOf(a) - dueOf(b))) run.goOn("end");
    },
  },
  steps: { ...waitSteps(begin), end: (node) => finishRun(node, node.run!, "out") },
});
