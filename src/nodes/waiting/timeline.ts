import { defineNode } from "../../runtime/definition/node.ts";
import type { Run } from "../../runtime/engine/run.ts";
import { toMicros } from "../../runtime/engine/scheduler.ts";
import { DURATION } from "../fields.ts";
import {
  CANCELLED,
  cancelRuns,
  finishRun,
  startRun,
  WAIT_INPUTS,
  type Waiter,
  waitFields,
  waitReadouts,
  waitSteps,
  waitSuffix,
} from "./runs.ts";

/** The rows in the order that they fire. */
type Cues = [id: string, micros: number][];

/** Goes on to the cue whose index is the run's data, or to the end. */
function bookCue(node: Waiter, run: Run<number>): void {
  const cue = (node.linked as Cues)[run.data];
  if (cue && cue[1] > 0) run.wakeAt(Math.max(node.micros, run.began + cue[1]), "cue");
  else run.goOn(cue ? "cue" : "end");
}

export const timeline = defineNode({
  type: "timeline",
  title: "Timeline",
  kind: "waiting",
  help: "Fires each row at its own time after the start. Rows at the same time fire in order.",
  keywords: ["sequence", "cutscene", "script", "cues", "schedule", "relay", "wait"],
  starter: {
    rows: [
      { id: "first", at: 0 },
      { id: "second", at: 1 },
    ],
  },
  fields: waitFields("ignore"),
  rows: {
    label: "cue",
    help: "Each row is a time and an output.",
    fields: { at: { ...DURATION, mode: "literal", default: 0, help: "Its time after the start. 0 fires at once." } },
    output: { waits: true, help: "This row's time has come." },
  },
  inputs: WAIT_INPUTS,
  outputs: { done: { waits: true, help: "Follows the last row." }, cancelled: CANCELLED },
  ...waitReadouts<number>(
    ({ began }, { rows }) => began + toMicros(rows.reduce((last, { at }) => Math.max(last, Number(at)), 0)),
  ),
  summary: (node) =>
    `${node.rows.length} cues over ${node.rows.reduce((last, { at }) => Math.max(last, Number(at) || 0), 0)} s${waitSuffix(node)}`,
  link: (node) =>
    node.rows.map(({ id, at = 0 }): Cues[number] => [id, toMicros(Number(at))]).sort((a, b) => a[1] - b[1]),
  on: {
    in: (node) => startRun(node, 0, bookCue),
    cancel: (node) => cancelRuns(node),
  },
  steps: {
    ...waitSteps(bookCue),
    cue(node) {
      const run = node.run as Run<number>;
      const cue = (node.linked as Cues)[run.data++];
      if (cue) node.fire(cue[0]);
      bookCue(node, run);
    },
    end: (node) => finishRun(node, node.run!, "done"),
  },
});
