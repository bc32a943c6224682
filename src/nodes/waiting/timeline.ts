import { defineNode, type NodeView } from "../../definition/node.ts";
import { NONE, rowUid } from "../../runtime/engine/program.ts";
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

type Cue = [uid: string, micros: number, row: number];

/** How many cues have fired, and the last of them, by which it finds its place again after an edit. */
interface Progress {
  fired: number;
  last: Cue | null;
  isSkipping?: boolean;
}

/** The rows in the order that they fire. */
function cuesIn({ rows }: NodeView): Cue[] {
  return rows.map((row, i): Cue => [rowUid(row), durationMicros(Number(row.at ?? 0)), i]).sort((a, b) => a[1] - b[1]);
}

function cuesOf(node: Waiter): Cue[] {
  return node.linked as Cue[];
}

function bookCue(node: Waiter, run: Run<Progress>): void {
  const cue = cuesOf(node)[run.data.fired];
  if (cue && cue[1] > 0 && !run.data.isSkipping) run.wakeAt(Math.max(node.micros, run.began + cue[1]), "cue");
  else run.goOn(cue ? "cue" : "end");
}

const CUE = { help: "This row's time has come." };
const DONE = { help: "Follows the last row." };

export const timeline = defineNode({
  type: "timeline",
  title: "Timeline",
  icon: "chart-no-axes-gantt",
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
    output: CUE,
  },
  inputs: { ...TIMED_INPUTS, skip: SKIP },
  outputs: { done: DONE, cancelled: CANCELLED },
  shape(node) {
    const later = node.rows.filter(({ at }) => Number(at) > 0).map(({ id }) => [id, { ...CUE, waits: true }] as const);
    return { outputs: { ...Object.fromEntries(later), done: { ...DONE, waits: later.length > 0 } } };
  },
  ...waitReadouts<Progress>(
    ({ began }, { rows }) => began + durationMicros(rows.reduce((last, { at }) => Math.max(last, Number(at)), 0)),
  ),
  summary: (node) =>
    `${node.rows.length} cues over ${node.rows.reduce((last, { at }) => Math.max(last, Number(at) || 0), 0)} s${waitSuffix(node)}`,
  explain: explainWait({
    holding({ view }, { began, data }: Run<Progress>, output) {
      const cues = cuesIn(view);
      const index = output === "done" ? cues.length - 1 : cues.findIndex(([, , row]) => view.rows[row]!.id === output);
      if (output !== "done" && index < data.fired) return undefined;
      const text = `is on its way to ${output === "done" ? "its end" : `the cue ${output}`}`;
      return { text, due: began + (cues[index]?.[1] ?? 0), droppedBy: droppingInputs(view) };
    },
  }),
  link: cuesIn,
  on: {
    in: (node) => startRun<Progress>(node, { fired: 0, last: null }, bookCue),
    ...TIMED_LOGIC,
    skip(node) {
      for (const run of node.runs() as Run<Progress>[]) {
        if (run.data.isSkipping) continue;
        run.data.isSkipping = true;
        resumeRun(run);
        if (run.began !== NONE) bookCue(node, run);
      }
    },
  },
  steps: {
    ...waitSteps(bookCue),
    cue(node, progress: Progress) {
      const cue = cuesOf(node)[progress.fired++];
      if (cue) node.fire(node.rows[(progress.last = cue)[2]]!.id as string);
      bookCue(node, node.run as Run<Progress>);
    },
    start(node) {
      for (const run of node.allRuns()) if (run.began !== NONE) run.resume("findPlace", run.data);
    },
    findPlace(node, progress: Progress) {
      const { last } = progress;
      const cues = cuesOf(node);
      if (last)
        progress.fired =
          cues.findIndex(([uid, micros]) => uid === last[0] && micros === last[1]) + 1 ||
          cues.filter((cue) => cue[1] <= last[1]).length;
      bookCue(node, node.run as Run<Progress>);
    },
    end: (node) => finishRun(node, node.run!, "done"),
  },
});
