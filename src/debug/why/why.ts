import type { FlowNode } from "../../compiler/check/flow.ts";
import { secondsText } from "../../definition/explain.ts";
import { type Call, deliveriesOf } from "../trace/calls.ts";
import { expressionOf } from "../trace/expression-text.ts";
import type { NodeHistory } from "../trace/history.ts";
import type { Journal } from "../trace/journal.ts";
import { briefText } from "../trace/observed-values.ts";
import type { TraceEntry } from "../trace/trace-entry.ts";
import type { TraceRecorder } from "../trace/trace-recorder.ts";
import { findObstacles, type Obstacle } from "./obstacles.ts";
import { type Outlook, outlookOf } from "./outlook.ts";
import { mainInputs, upstreamOf } from "./upstream.ts";
import { chainSentences, dueText, type Sentence } from "./words.ts";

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

function headlineText(
  fired: LastFiring | undefined,
  [newest]: readonly Obstacle[],
  outlook: Outlook,
  isState: boolean,
): string {
  const past = fired
    ? `${isState ? "was last entered" : "last ran"} at ${secondsText(fired.micros)}${fired.who ? ` for ${fired.who}` : ""}.`
    : isState
      ? "has not been entered."
      : "has not fired.";
  const stop =
    newest?.kind === "stopped" &&
    `${fired ? "Since then, a" : "A"} signal was stopped at ${secondsText(newest.micros!)}.`;
  const future = stop && outlook.kind === "none" ? "No other is on its way." : outlookText(outlook);
  return [past, stop, future].filter(Boolean).join(" ");
}

function explainNode(journal: Journal, recorder: TraceRecorder, node: FlowNode, player: string | null): Explanation {
  // A state can refuse a signal, and can be entered with none of its own, so what counts is that it was entered.
  const isState = node.type.role === "state";
  const inputs = isState ? [] : mainInputs(node);
  const outputs = isState ? [node.outputs.get("entered")!] : [...node.outputs.values()];
  const history = recorder.history.of(node, player);
  const latest = history?.latestAt([...inputs, ...outputs]);
  const places = upstreamOf(journal, recorder, inputs.length > 0 ? inputs : outputs, player);
  const fired = latest && lastFiring(node, history!, latest);
  const obstacles = findObstacles(journal, places, latest?.order ?? 0);
  const outlook = outlookOf(journal, places);
  const mentions = outlook.kind === "due" ? outlook.unless : [];
  const headline = { node, text: headlineText(fired, obstacles, outlook, isState), mentions };
  return { headline, player: recorder.player, fired, obstacles, outlook };
}

function explainFormula(recorder: TraceRecorder, node: FlowNode): Explanation {
  const values = new Map(recorder.history.nodes.get(node)?.values);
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

/**
 * Why a node, named `graph/id`, fired or did not. In a subgraph it is about the use that ran last. In a client graph it
 * is about this player's client; in a server graph, with `alone`, it leaves out the signals about other players.
 * Undefined if the running program has no such node.
 */
export function explain(journal: Journal, key: string, player: string | null, alone = false): Explanation | undefined {
  const recorder = journal.sides(player).find(({ wiring }) => wiring.uses.has(key));
  if (!recorder) return undefined;
  const only = alone && recorder.player === null ? player : null;
  const node = recorder.history.lastUsed(recorder.wiring.uses.get(key)!, only);
  if (node.type.role === "formula") return explainFormula(recorder, node);
  const explanation = explainNode(journal, recorder, node, only);
  const isWider = only !== null && isAboutOthersCall(explanation, recorder.history.nodes.get(node)?.call, only);
  return isWider ? explainNode(journal, recorder, node, null) : explanation;
}
