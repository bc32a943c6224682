import { keyField } from "../../compiler/check/field-environment.ts";
import type { FlowNode } from "../../compiler/check/flow.ts";
import { NONE } from "../../runtime/engine/program.ts";
import type { Run } from "../../runtime/engine/run.ts";
import { NEXT_TICK } from "../../runtime/engine/scheduler.ts";
import { MICROS } from "../../runtime/values/time.ts";
import type { Journal } from "../trace/journal.ts";
import { brief, briefText } from "../trace/observed-values.ts";
import type { TraceRecorder } from "../trace/trace-recorder.ts";

/** Something that is yet to happen. */
export interface Pending {
  /** The same from one moment to the next. */
  readonly id: string;
  readonly node: FlowNode;
  /** Its key, or else its signal's `who`, or else the player whose client it is on. */
  readonly owner: string | null;
  /** Microseconds. A wait with no end in sight has Infinity left. */
  readonly left: number;
  readonly length: number;
  readonly queued: boolean;
}

/** More than this many are counted but not sorted. */
const MOST_GATHERED = 2000;

export function keyText(key: unknown): string {
  return typeof key === "string" ? key : briefText(brief(key));
}

export function timeLeft(due: number, now: number): number {
  return due === NONE ? Infinity : due === NEXT_TICK ? 0 : due - now;
}

/** In tenths of a second, rounded up so that it shows 0 only when the time is up. */
export function countdownText(micros: number): string {
  return `${(Math.ceil((micros * 10) / MICROS) / 10).toFixed(1)} s`;
}

function pendingRun({ wiring, engine, player }: TraceRecorder, { slot, signal, due, began, place }: Run): Pending {
  const { now } = engine.scheduler;
  const left = timeLeft(due, now);
  return {
    id: `${player} ${place}`,
    node: wiring.nodes[slot.node.index]!,
    owner: slot.key === null ? (signal.who?.id ?? player) : keyText(slot.key),
    left,
    length: now + left - began,
    queued: began === NONE,
  };
}

/** Every wait, timed move and scheduled check, soonest first. Conditions that are only being watched are left out. */
export function listPending(journal: Journal): { items: Pending[]; count: number } {
  const items: Pending[] = [];
  let count = 0;
  for (const recorder of journal.recorders.values()) {
    const { engine, wiring, player } = recorder;
    for (const row of engine.tables.conditionals) {
      const node = wiring.nodes[row.node]!;
      const { nextCheck, periodMicros, place } = recorder.conditionalOf(node)!;
      if (nextCheck === NONE || ++count > MOST_GATHERED) continue;
      const left = timeLeft(nextCheck, engine.scheduler.now);
      items.push({ id: `${player} ${place}`, node, owner: player, left, length: periodMicros, queued: false });
    }
    for (const { slots, type, runCount } of engine.nodes) {
      if (runCount === 0 || type.kind === "source") continue;
      if (count + runCount > MOST_GATHERED * 10) {
        count += runCount;
        continue;
      }
      for (const run of [...slots.values()].flatMap((slot) => slot.runs()))
        if ((run.due !== NONE || type.kind === "waiting") && ++count <= MOST_GATHERED)
          items.push(pendingRun(recorder, run));
    }
  }
  return { items: items.sort((a, b) => a.left - b.left || 0), count };
}

const MOST_KEYS = 6;
/** A countdown from less than this would only flicker. */
const SLOW_PERIOD = MICROS / 2;
/** A status may look at each of a node's runs, which is too slow to do at every refresh when there are this many. */
export const CROWDED = 5000;

/** Whether a node keeps its memory and runs under keys. */
export function hasKeys(node: FlowNode): boolean {
  const field = keyField(node);
  return field !== undefined && (node.view.has(field) || node.shape.fields.get(field)!.default !== undefined);
}

/** A line for each key of a node that has something to say, such as "A: 1.5 s". */
export function statusOf(recorder: TraceRecorder, node: FlowNode): string[] {
  const clock = recorder.conditionalOf(node);
  if (clock && clock.nextCheck !== NONE && clock.periodMicros >= SLOW_PERIOD)
    return [`in ${countdownText(timeLeft(clock.nextCheck, recorder.engine.scheduler.now))}`];
  const activeNode = recorder.activeNodeOf(node);
  if (!activeNode || !node.type.status) return [];
  if (activeNode.runCount > CROWDED) return [`${activeNode.runCount} waiting`];
  const { slots } = activeNode;
  const isKeyed = hasKeys(node);
  const lines: string[] = [];
  for (const key of isKeyed ? slots.keys() : [null]) {
    if (lines.length === MOST_KEYS) return [...lines, `${slots.size} keys in all`];
    const status = node.type.status(activeNode.stateAt(key));
    if (status !== undefined) lines.push(isKeyed ? `${keyText(key)}: ${status}` : status);
  }
  return lines;
}
