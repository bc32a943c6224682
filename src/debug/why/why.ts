import type { FlowNode } from "../../compiler/check/flow.ts";
import { secondsText } from "../../definition/explain.ts";
import type { Instance } from "../../runtime/engine/instance.ts";
import { type Call, deliveriesOf } from "../trace/calls.ts";
import { behaviourOf, inCopy, isBlank, narrows, type Picked, pickedCopy, usesFor } from "../trace/copies.ts";
import { expressionOf } from "../trace/expression-text.ts";
import type { NodeHistory } from "../trace/history.ts";
import type { Journal } from "../trace/journal.ts";
import { briefText } from "../trace/observed-values.ts";
import type { TraceEntry } from "../trace/trace-entry.ts";
import type { TraceRecorder } from "../trace/trace-recorder.ts";
import { absenceText } from "./hearing.ts";
import { findObstacles, type Obstacle } from "./obstacles.ts";
import { type Outlook, outlookOf } from "./outlook.ts";
import { mainInputs, upstreamOf } from "./upstream.ts";
import { chainSentences, dueText, type Sentence, soFar } from "./words.ts";

/** A node's last firing, with the chain that led there and what came of it. */
export interface LastFiring {
  readonly micros: number;
  readonly who: string | null;
  readonly chain: readonly Sentence[];
  /** It faulted, or what it sent was lost. */
  readonly mishap: boolean;
}

export interface Explanation {
  /** The answer in a sentence or two, with the node as its subject. */
  readonly headline: Sentence;
  /** Whose client it is about, or null for the server. */
  readonly player: string | null;
  /** It is about a copy whose past has not been kept, so it knows only of this tick or input. */
  readonly isPartial?: boolean;
  readonly fired?: LastFiring;
  /** What has stopped signals on their way to it since then or is holding them, newest first, and then its sources. */
  readonly obstacles: readonly Obstacle[];
  readonly outlook: Outlook;
}

function callSentences(call: Call, node: FlowNode): Sentence[] {
  const deliveries = deliveriesOf(call);
  if (deliveries.length === 0) return [{ node, text: "had nobody to send to" }];
  return deliveries.map(({ client, words }) => ({ node: null, text: `To ${client}: ${words}` }));
}

function lastFiring(node: FlowNode, history: NodeHistory, latest: TraceEntry): LastFiring {
  const { fault, call, lost, entered = latest } = history;
  const faulted = fault !== undefined && fault.order > entered.order;
  const chain = chainSentences(faulted ? fault : latest);
  const isNew = call && !faulted && (call.entry?.order ?? 0) >= entered.order;
  if (isNew) chain.push(...callSentences(call, node));
  if (lost && lost.sent.id !== call?.sent.id) {
    const clients = deliveriesOf(lost).flatMap(({ client, state }) => (state === "lost" ? [client] : []));
    const text = `had an earlier call lost on its way to ${clients.join(", ")}`;
    chain.push({ node, micros: lost.entry?.micros, text });
  }
  const failed = isNew && deliveriesOf(call).some(({ state }) => state === "lost" || state === "resending");
  return { micros: latest.micros, who: latest.who, chain, mishap: faulted || failed === true };
}

function outlookText(outlook: Outlook): string {
  if (outlook.kind !== "due")
    return { held: "A signal is waiting on the way.", possible: "", none: "No signal is on its way." }[outlook.kind];
  const stoppers = [
    ...outlook.unless.map(({ document }) => `“${document.id}”`),
    ...(outlook.canFault ? ["a fault"] : []),
  ];
  const unless = stoppers.join(", ").replace(/, (?!.*, )/, " or ");
  return `A signal is due ${dueText(outlook.left)}${unless && `, unless ${unless} stops it`}.`;
}

function neverText({ recorder, node }: Subject): string {
  if (node.type.role !== "state") return `has not fired${soFar(recorder)}.`;
  return recorder.beginsMidGame && recorder.activeNodeOf(node)?.open
    ? "has been active since before the recording began."
    : `has not been entered${soFar(recorder)}.`;
}

function headlineText(
  subject: Subject,
  fired: LastFiring | undefined,
  [newest]: readonly Obstacle[],
  outlook: Outlook,
): string {
  const isState = subject.node.type.role === "state";
  const past = fired
    ? `${isState ? "was last entered" : "last ran"} at ${secondsText(fired.micros)}${fired.who ? ` for ${fired.who}` : ""}.`
    : neverText(subject);
  const stop =
    newest?.kind === "stopped" &&
    `${fired ? "Since then, a" : "A"} signal was stopped at ${secondsText(newest.micros!)}.`;
  const future = stop && outlook.kind === "none" ? "No other is on its way." : outlookText(outlook);
  return [past, stop, future].filter(Boolean).join(" ");
}

/** One use of a node, in one copy. */
interface Subject {
  readonly recorder: TraceRecorder;
  readonly node: FlowNode;
  readonly copy: Instance;
}

function explainNode(journal: Journal, subject: Subject, player: string | null): Explanation {
  const { recorder, node } = subject;
  // A state can refuse a signal, and can be entered with none of its own, so what counts is that it was entered.
  const isState = node.type.role === "state";
  const inputs = isState ? [] : mainInputs(node);
  const outputs = isState ? [node.outputs.get("entered")!] : [...node.outputs.values()];
  const history = recorder.historyOf(node, player);
  const latest = history?.latestAt([...inputs, ...outputs]);
  const places = upstreamOf(journal, { ...subject, player }, inputs.length > 0 ? inputs : outputs);
  const fired = latest && lastFiring(node, history!, latest);
  const obstacles = findObstacles(journal, places, latest?.order ?? 0);
  const outlook = outlookOf(journal, places);
  const mentions = outlook.kind === "due" ? outlook.unless : [];
  const headline = { node, text: headlineText(subject, fired, obstacles, outlook), mentions };
  return { headline, player: recorder.player, fired, obstacles, outlook };
}

function explainFormula(recorder: TraceRecorder, node: FlowNode): Explanation {
  const values = new Map(recorder.historyOf(node)?.values);
  const value = values.get("value");
  values.delete("value");
  const expression = `“${expressionOf(node, "value") ?? node.view.show("value")}”`;
  const result = value === undefined ? "" : ` It last came to ${briefText(value)}.`;
  const headline = { node, text: `works out ${expression} whenever a node reads it.${result}`, observed: [...values] };
  return { headline, player: recorder.player, obstacles: [], outlook: { kind: "none" } };
}

/** Whether a node's last effect or message, made for another player, is what this player's question is about. */
function isAboutOthersCall({ fired, obstacles }: Explanation, call: Call | undefined, player: string): boolean {
  const route = call?.sent.recipients.find(({ client }) => client === player);
  if (!route || call!.entry?.player === null || call!.entry?.player === player) return false;
  return route.fate === "sent" || (!fired && obstacles.every(({ kind }) => kind === "idle"));
}

/** Of the uses of a node and their copies, the one that ran last. A pick leaves only its own copies, if it has any say. */
export function lastUsed(
  recorder: TraceRecorder,
  uses: readonly FlowNode[],
  picked: Picked | null,
  player: string | null = null,
): Subject {
  const { engine, copies } = recorder;
  const subjects = usesFor(engine, uses, picked).flatMap((node) => {
    const behaviour = behaviourOf(engine, node);
    if (!behaviour) return { recorder, node, copy: engine.root };
    const shown = narrows(picked, behaviour) ? [pickedCopy(engine, behaviour, picked)] : copies.among(behaviour);
    return (shown.length > 0 ? shown : [behaviour.first ?? behaviour.blank]).map((copy) => ({ recorder, node, copy }));
  });
  if (subjects.length === 1) return subjects[0]!;
  const orders = subjects.map(({ node, copy }) =>
    isBlank(copy) ? -1 : (inCopy(engine, copy, () => recorder.historyOf(node, player))?.latest?.order ?? 0),
  );
  return subjects[orders.indexOf(orders.reduce((a, b) => Math.max(a, b)))]!;
}

function explainSubject(journal: Journal, subject: Subject, only: string | null): Explanation {
  const { recorder, node } = subject;
  if (node.type.role === "formula") return explainFormula(recorder, node);
  const explanation = explainNode(journal, subject, only);
  const isWider = only !== null && isAboutOthersCall(explanation, recorder.historyOf(node)?.call, only);
  return isWider ? explainNode(journal, subject, null) : explanation;
}

export interface Question {
  /** Whose client a client graph is on. */
  readonly player?: string | null;
  /** In a server graph, it leaves out the signals about other players. */
  readonly alone?: boolean;
  readonly picked?: Picked | null;
}

/**
 * Why a node, named `graph/id`, fired or did not. It is about the use of a subgraph, and the copy of a behaviour, that
 * ran the node last, unless a copy is picked. Undefined if the running program has no such node.
 */
export function explain(
  journal: Journal,
  key: string,
  { player = null, alone = false, picked = null }: Question = {},
): Explanation | undefined {
  const recorder = journal.sides(player).find(({ wiring }) => wiring.uses.has(key));
  if (!recorder) return undefined;
  const { engine, copies, wiring } = recorder;
  const only = alone && recorder.player === null ? player : null;
  const subject = lastUsed(recorder, wiring.uses.get(key)!, picked, only);
  const { node, copy } = subject;
  if (isBlank(copy)) {
    const outlook = outlookOf(journal, [{ ...subject, port: null, next: null, player: only }]);
    const headline = { node, text: `${absenceText(recorder, node, picked)}.` };
    return { headline, player: recorder.player, obstacles: [], outlook };
  }
  const explanation = inCopy(engine, copy, () => explainSubject(journal, subject, only));
  const headline = { ...explanation.headline, self: copy.self?.id };
  return { ...explanation, headline, isPartial: copy !== engine.root && !copies.remembers(copy) };
}
