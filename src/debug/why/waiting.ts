/** What nodes are holding and waiting for now, in their own words where they have any. */
import { keyField } from "../../compiler/check/field-environment.ts";
import type { FlowNode } from "../../compiler/check/flow.ts";
import { type ExplainContext, type Hold, listText, secondsText } from "../../definition/explain.ts";
import { NONE } from "../../runtime/engine/program.ts";
import type { Key, Run } from "../../runtime/engine/run.ts";
import { EMPTY_SIGNAL, type Signal } from "../../runtime/engine/signal.ts";
import { Entity } from "../../runtime/values/entity.ts";
import { concerns } from "../trace/history.ts";
import { type ObservedValue, readCondition, readOperands } from "../trace/observed-values.ts";
import { askHook, viewOf } from "../trace/own-words.ts";
import { playerOf } from "../trace/trace-entry.ts";
import type { TraceRecorder } from "../trace/trace-recorder.ts";
import { keyText, timeLeft } from "./pending.ts";
import type { Waypoint } from "./upstream.ts";
import { dueText, inactiveText, type Sentence, soFar } from "./words.ts";

const MOST_NAMED = 4;
/** Of one node's runs, only the first so many are asked about. */
const MOST_RUNS = 2000;

/** A signal that a node holds on the way to the node that was asked about. */
export interface HeldSignal extends Pick<Hold, "droppedBy"> {
  readonly place: Waypoint;
  readonly run: Run;
  /** In microseconds. Infinity if its time is not known. */
  readonly left: number;
  readonly sentence: Sentence;
}

/** A condition and its result for each of these signals. The values in it go into `observed`. */
function conditionText(
  { recorder, node }: Waypoint,
  field: string,
  signals: Signal[],
  observed: ObservedValue[],
): string {
  const idOf = ({ who }: Signal): string => who?.id ?? "none";
  const literal = node.view.literal(field);
  const results = signals.map((signal) =>
    literal === undefined ? readCondition(field, recorder.place(node, signal)) : Number(literal) >= 0.5,
  );
  for (const signal of signals.slice(0, MOST_NAMED))
    for (const [label, value] of readOperands(field, recorder.place(node, signal)))
      observed.push([signal.who ? label.replace(/\bwho\b/g, () => idOf(signal)) : label, value]);
  const groups = [true, false, undefined].flatMap((result) => {
    const ids = signals.filter((_, i) => results[i] === result).map(idOf);
    const word = result === undefined ? "unreadable" : String(result);
    return ids.length === 0 ? [] : [signals.length > 1 ? `${word} for ${listText(ids, MOST_NAMED)}` : word];
  });
  return `“${viewOf(node).show(field)}” ${groups.join(", but ") || "unchecked"}`;
}

function contextOf(place: Waypoint, key: Key, signals: () => Signal[], observed: ObservedValue[]): ExplainContext {
  const { recorder, node } = place;
  const activeNode = recorder.activeNodeOf(node);
  const { literals: fields, literalRows: rows } = node;
  const stateless = {
    fields,
    rows,
    memory: undefined,
    slot: undefined,
    open: false,
    micros: recorder.engine.scheduler.now,
  };
  return {
    ...(activeNode?.stateAt(key) ?? stateless),
    view: viewOf(node),
    runCount: recorder.runCountOf(node),
    condition: (field) => conditionText(place, field, signals(), observed),
  };
}

function runsAt({ recorder, node, player }: Waypoint): Run[] {
  const runs: Run[] = [];
  for (const slot of recorder.activeNodeOf(node)?.slots.values() ?? [])
    for (const run of slot.runs())
      if (concerns(player, playerOf(run.signal.who)) && runs.push(run) === MOST_RUNS) return runs;
  return runs;
}

/** With no hook, a run's alarm is taken to be its time, unless the node has several ways out. */
function defaultHold({ node, port }: Waypoint, { due }: Run): Hold {
  return port && node.outputs.size === 1 ? { due } : {};
}

function pauseText({ pause, slot: { node, instance } }: Run): string {
  if (node.engine.levels?.isAway(node, instance)) return ", but has been put away with its level";
  return pause ? ", but is paused" : "";
}

/** The signals that a node holds and that lead to this output or event, soonest first. */
export function heldAt(place: Waypoint): HeldSignal[] {
  const { recorder, node, port } = place;
  if (port?.isInput || node.type.kind === "source") return [];
  const holding = node.type.explain?.holding;
  const held = runsAt(place).flatMap((run): HeldSignal[] => {
    const observed: ObservedValue[] = [];
    const ask = (): Hold | undefined =>
      holding!(
        contextOf(place, run.slot.key, () => [run.signal], observed),
        run as Run<never>,
        port?.name ?? null,
      );
    const hold = holding ? askHook(ask, (text) => ({ text })) : defaultHold(place, run);
    if (!hold) return [];
    const { pause, signal } = run;
    const left = timeLeft(hold.due ?? NONE, pause?.at ?? recorder.engine.scheduler.now);
    const time = left < Infinity && (pause ? `${secondsText(left)} left` : `due ${dueText(left)}`);
    const suffix = [signal.who && `for ${signal.who.id}`, time].filter(Boolean).join(", ");
    const text = (hold.text ?? "is holding a signal") + pauseText(run) + (suffix && ` (${suffix})`);
    return [
      { place, run, left: pause ? Infinity : left, droppedBy: hold.droppedBy, sentence: { node, text, observed } },
    ];
  });
  return held.sort((a, b) => a.left - b.left || 0);
}

/** What a node's `waiting` hook says, for each of its keys. */
export function waitingSentence(place: Waypoint): Sentence | undefined {
  const { recorder, node, player } = place;
  const waiting = node.type.explain?.waiting;
  if (!waiting) return undefined;
  const activeNode = recorder.activeNodeOf(node);
  const observed: ObservedValue[] = [];
  const signals = (): Signal[] => (activeNode ? runsAt(place).map(({ signal }) => signal) : [EMPTY_SIGNAL]);
  const allKeys = activeNode?.slots.size && keyField(node) ? [...activeNode.slots.keys()] : [null];
  const keys = allKeys.filter((key) => !(key instanceof Entity) || concerns(player, playerOf(key)));
  const texts = keys.slice(0, MOST_NAMED).flatMap((key) => {
    const text = askHook(() => waiting(contextOf(place, key, signals, observed)), String);
    return text === undefined ? [] : [key === null ? text : `${text} (for ${keyText(key)})`];
  });
  if (texts.length === 0) return undefined;
  const more = keys.length > MOST_NAMED ? [`has ${keys.length - MOST_NAMED} more keys`] : [];
  return { node, text: listText([...texts, ...more]), observed };
}

/** For a source that listens: what it is waiting for, and when that last came. */
function listeningText({ recorder, node, player }: Waypoint, event: string, name: string): string {
  const last = event ? recorder.history.lastEvent(event, player) : recorder.historyOf(node, player)?.latest;
  const forOthers = event ? recorder.history.lastEvent(event) : recorder.historyOf(node)?.latest;
  const come = forOthers === last ? "come" : `come for ${player}`;
  if (last) return `is waiting for ${name}, which has not ${come} since ${secondsText(last.micros)}`;
  return `is waiting for ${name}, which has ${forOthers ? `come for others, but not for ${player}` : `not come${soFar(recorder, " yet")}`}`;
}

/** Why an output that can fire by itself is not firing. */
export function idleSentence(place: Waypoint): Sentence | undefined {
  const { recorder, node } = place;
  const says = (text: string): Sentence => ({ node, text });
  const state = recorder.inactiveState(node);
  const last = recorder.historyOf(node)?.latest;
  if (node.document.muted) return says("is muted");
  if (!node.scope.runs) return says("is in a subgraph that nothing uses");
  if (state) return says(`is not listening, because ${inactiveText(state, "is")}`);
  const own = waitingSentence(place);
  const left = timeToCheck(recorder, node);
  if (left === Infinity) return says(`fires only once${last ? `, and did at ${secondsText(last.micros)}` : ""}`);
  if (left !== undefined)
    return own ? { ...own, text: `${own.text}, and looks again ${dueText(left)}` } : says(`is due ${dueText(left)}`);
  const { hears, hearsCall } = recorder.linksOf(node);
  if (own || !(hears || hearsCall)) return own ?? (last ? undefined : says(`has not fired${soFar(recorder, " yet")}`));
  return says(listeningText(place, hears, hears || hearsCall));
}

/** For a source that runs by the clock: the microseconds to its next check, or Infinity if it has none. */
export function timeToCheck(recorder: TraceRecorder, node: FlowNode): number | undefined {
  const conditional = recorder.conditionalOf(node);
  return conditional && timeLeft(conditional.nextCheck, recorder.engine.scheduler.now);
}
