import type { FlowNode, Port } from "../../compiler/check/flow.ts";
import { type Call, deliveriesOf } from "../trace/calls.ts";
import type { Journal } from "../trace/journal.ts";
import type { TraceRecorder } from "../trace/trace-recorder.ts";
import { type Obstacle, findObstacles } from "./obstacles.ts";
import { chainSentences, type Sentence } from "./words.ts";

export interface Explanation {
  readonly node: FlowNode;
  /** Whose client it is about, or null for the server. */
  readonly player: string | null;
  /** Its last firing, with the chain that led there and what came of it. */
  readonly fired?: {
    readonly micros: number;
    readonly who: string | null;
    readonly chain: Sentence[];
    readonly mishap: boolean;
  };
  /** What has stopped signals on their way to it since then, newest first, and then what it is waiting for. */
  readonly obstacles: readonly Obstacle[];
}

function callLines(call: Call, node: FlowNode): Sentence[] {
  const deliveries = deliveriesOf(call);
  if (deliveries.length === 0) return [{ node, text: "had nobody to send to" }];
  return deliveries.map(({ client, words }) => ({ node: null, text: `To ${client}: ${words}` }));
}

function explainIn(journal: Journal, recorder: TraceRecorder, node: FlowNode): Explanation {
  const history = recorder.history.nodes.get(node);
  const latest = history?.latest;
  const ports: Port[] = [...(node.inputs.size > 0 ? node.inputs : node.outputs).values()];
  const obstacles = findObstacles(journal, recorder, ports, latest?.order ?? 0);
  const about = { node, player: recorder.player, obstacles };
  if (!history || !latest) return about;
  const { fault, call, lost, entered = latest } = history;
  const faulted = fault !== undefined && fault.order > entered.order;
  const chain = chainSentences(faulted ? fault : latest);
  const isNew = call && !faulted && (call.entry?.order ?? 0) >= entered.order;
  if (isNew) chain.push(...callLines(call, node));
  if (lost && lost.sent.id !== call?.sent.id) {
    const clients = deliveriesOf(lost).flatMap(({ client, state }) => (state === "lost" ? [client] : []));
    chain.push({
      node,
      micros: lost.entry?.micros,
      text: `had an earlier call lost on its way to ${clients.join(", ")}`,
    });
  }
  const failed = isNew && deliveriesOf(call).some(({ state }) => state === "lost" || state === "resending");
  return { ...about, fired: { micros: latest.micros, who: latest.who, chain, mishap: faulted || failed === true } };
}

/**
 * Why a node, named `graph/id`, fired or did not. In a subgraph it is about the use that ran last. In a client graph it
 * is about this player's client; in a server graph, with `alone`, it leaves out the signals about other players.
 * Undefined if the running program has no such node.
 */
export function explain(journal: Journal, key: string, player: string | null, alone = false): Explanation | undefined {
  const recorder = journal.sides(player).find(({ wiring }) => wiring.uses.has(key));
  if (!recorder) return undefined;
  const others = [...journal.recorders.keys()].filter((id): id is string => id !== null && id !== player);
  const view = alone && recorder.player === null ? recorder.without(others) : recorder;
  return explainIn(journal, view, view.history.lastUsed(view.wiring.uses.get(key)!));
}
