import { keyField } from "../../compiler/check/field-environment.ts";
import type { FlowNode } from "../../compiler/check/flow.ts";
import type { Instance, Template } from "../../runtime/engine/instance.ts";
import { NONE } from "../../runtime/engine/program.ts";
import type { Run } from "../../runtime/engine/run.ts";
import { NEXT_TICK } from "../../runtime/engine/scheduler.ts";
import { actionOf, type ActionRun, argumentsOf } from "../../runtime/game/action-calls.ts";
import { MICROS } from "../../runtime/values/time.ts";
import { inCopy, isLeftOut, type Picked } from "../trace/copies.ts";
import type { Journal } from "../trace/journal.ts";
import { brief, briefText } from "../trace/observed-values.ts";
import type { TraceRecorder } from "../trace/trace-recorder.ts";

/** Something that is yet to happen. */
export interface Pending {
  /** The same from one moment to the next. */
  readonly id: string;
  readonly node: FlowNode;
  /** The entity whose copy it is in. */
  readonly self: string | undefined;
  /** Its key, or else its signal's `who`, or else the player whose client it is on. */
  readonly owner: string | null;
  /** Microseconds. A wait with no end in sight has Infinity left. */
  readonly left: number;
  readonly length: number;
  readonly queued: boolean;
  /** Its clock has stopped, with `left` to go. */
  readonly paused: boolean;
  /** For an action that the game has been asked to do, and has yet to end. */
  readonly call?: ActionRun;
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

/** Such as `walkTo(to: (0, 64, 0))`. */
export function callText(run: ActionRun): string {
  const { name, names } = actionOf(run.slot.node);
  const args = argumentsOf(run).map((value, i) => `${names[i]}: ${briefText(brief(value))}`);
  return `${name}(${args.join(", ")})`;
}

function pendingRun({ wiring, engine, player }: TraceRecorder, run: Run): Pending {
  const { slot, signal, due, began, place, pause } = run;
  const now = pause?.at ?? engine.scheduler.now;
  const left = timeLeft(due, now);
  return {
    id: `${player} ${place}`,
    node: wiring.nodes[slot.node.index]!,
    self: slot.instance.self?.id,
    owner: slot.key === null ? (signal.who?.id ?? player) : keyText(slot.key),
    left,
    length: now + left - began,
    queued: began === NONE,
    paused: pause !== null,
    call: began !== NONE && wiring.links[slot.node.index]!.calls ? (run as ActionRun) : undefined,
  };
}

/**
 * Every wait, timed move and scheduled check, soonest first and the paused last. Conditions that are only being watched
 * are left out, and so are the copies that a pick leaves out.
 */
export function listPending(journal: Journal, picked: Picked | null = null): { items: Pending[]; count: number } {
  const items: Pending[] = [];
  let count = 0;
  for (const recorder of journal.recorders.values()) {
    const { engine, wiring, player } = recorder;
    const shown = new Map<Template, Instance[]>();
    const copiesOf = (template: Template): Instance[] => {
      if (!shown.has(template))
        shown.set(
          template,
          [...template.instances()].filter((copy) => !isLeftOut(picked, copy)),
        );
      return shown.get(template)!;
    };
    for (const row of engine.tables.conditionals) {
      const node = wiring.nodes[row.node]!;
      for (const copy of copiesOf(engine.templateOf(row.node))) {
        const { nextCheck, periodMicros, place } = inCopy(engine, copy, () => recorder.conditionalOf(node)!);
        if (nextCheck === NONE || ++count > MOST_GATHERED) continue;
        const left = timeLeft(nextCheck, engine.scheduler.now);
        const timing = { left, length: periodMicros, queued: false, paused: false };
        items.push({ id: `${player} ${place}`, node, self: copy.self?.id, owner: player, ...timing });
      }
    }
    for (const node of engine.nodes) {
      const { type, runCount, template } = node;
      if (runCount === 0 || type.kind === "source") continue;
      if (template === engine.root.template && count + runCount > MOST_GATHERED * 10) {
        count += runCount;
        continue;
      }
      const isWait = type.kind === "waiting" || wiring.links[node.index]!.calls !== "";
      for (const copy of copiesOf(template))
        for (const run of engine.levels?.isAway(node, copy) ? [] : node.allRuns(copy))
          if ((run.due !== NONE || isWait) && ++count <= MOST_GATHERED) items.push(pendingRun(recorder, run));
    }
  }
  return { items: items.sort((a, b) => Number(a.paused) - Number(b.paused) || a.left - b.left || 0), count };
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
  const runCount = recorder.runCountOf(node);
  if (runCount > CROWDED) return [`${runCount} waiting`];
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

/** For a node in a behaviour with no copy picked: how many are in a state, or how many signals a node holds. */
export function crowdStatusOf(recorder: TraceRecorder, node: FlowNode): string[] {
  const activeNode = recorder.activeNodeOf(node);
  if (!activeNode) return [];
  const { engine, position, template, runCount } = activeNode;
  if (node.type.role !== "state") return runCount > 0 && node.type.kind !== "source" ? [`${runCount} waiting`] : [];
  let [inside, all] = [0, 0];
  for (const copy of template.instances()) {
    all++;
    if (engine.isOpen(position, copy)) inside++;
  }
  return inside > 0 ? [`${inside} of ${all} in it`] : [];
}
