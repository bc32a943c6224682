import type { FlowNode, Port } from "../../compiler/check/flow.ts";
import { deliveriesOf } from "../trace/calls.ts";
import type { Journal } from "../trace/journal.ts";
import { latestOf, type TraceEntry } from "../trace/trace-entry.ts";
import type { TraceRecorder } from "../trace/trace-recorder.ts";
import { callHeardBy } from "../trace/traced-program.ts";
import { idleLine, inactiveState } from "./idle.ts";
import { statusOf } from "./pending.ts";
import { chainSentences, type Sentence, sentenceOf, listText } from "./words.ts";

/** Something between a source and the node that was asked about. */
export interface Obstacle extends Sentence {
  /** A signal ended here; or one is waiting here; or none has set out. */
  readonly kind: "stopped" | "waiting" | "idle";
  /** How the signal got here. */
  readonly chain: readonly Sentence[];
  readonly order: number;
}

const MOST_OBSTACLES = 8;

interface Lead {
  readonly recorder: TraceRecorder;
  readonly port: Port;
  /** Steps up to this one have been accounted for. */
  readonly since: number;
  /** Something nearer has been found, so it is no news that a source behind it is idle. */
  readonly blocked: boolean;
}

function stoppedBy(entry: TraceEntry): Obstacle {
  return { ...sentenceOf(entry), kind: "stopped", chain: chainSentences(entry).slice(0, -1), order: entry.order };
}

/** Why the last signal into a node did not leave by this output, if it did not. */
function obstacleAt({ recorder, port, since }: Lead): Obstacle | undefined {
  const { node } = port;
  const history = recorder.history.nodes.get(node);
  if (!history) return undefined;
  const passed = Math.max(since, history.entries.get(port)?.order ?? 0);
  const attempt = latestOf(port.before.map((input) => history.entries.get(input)));
  const mishap = latestOf([history.fault, history.stop, attempt]);
  if (!mishap || mishap.order <= passed) return undefined;
  if (mishap !== attempt) return stoppedBy(mishap);
  const says = (kind: Obstacle["kind"], text: string): Obstacle => ({ ...stoppedBy(attempt), kind, text });
  const activeNode = recorder.activeNodeOf(node);
  const status = statusOf(recorder, node).join("; ");
  const isWaiter = node.type.kind === "waiting" && !node.document.muted;
  if (isWaiter && attempt.note !== "held") {
    const state = inactiveState(recorder, node);
    return says(
      "stopped",
      `ignored the signal, because ${state ? `its state ${state} is not active` : "it was already waiting"}`,
    );
  }
  if (isWaiter && activeNode?.runCount) {
    const idle = node.type.type === "waitUntil" ? idleLine(recorder, node) : undefined;
    return {
      ...says(
        "waiting",
        `is still waiting${status === "waiting" ? "" : ` (${status})`}${idle ? `, and ${idle.text}` : ""}`,
      ),
      observed: idle?.observed,
    };
  }
  const other = latestOf([...node.outputs.values()].map((output) => history.entries.get(output)));
  if (other && other.order > attempt.order) return stoppedBy(other);
  if (node.type.type === "join" && activeNode?.slots.size) {
    const heard = (activeNode.slots.get(activeNode.key) ?? [...activeNode.slots.values()].at(-1)!)
      .memory as ReadonlySet<unknown>;
    return says(
      "waiting",
      `is still waiting for ${listText(node.view.rows.map(({ id }) => id).filter((id) => !heard.has(id)))}`,
    );
  }
  if (isWaiter) return says("stopped", "lost its wait, because the entity that it was kept for was removed");
  return says("stopped", `took the signal, but did not fire ${port.name}${status && ` (${status})`}`);
}

/** An event that was raised, but never came to this handler. */
function missedEvent({ recorder, port: { node }, since }: Lead): Obstacle | undefined {
  const event = node.type.type === "on" ? recorder.history.events.get(node.view.name("event")) : undefined;
  const history = recorder.history.nodes.get(node);
  if (!event || event.order <= Math.max(since, latestOf([history?.latest, history?.stop, history?.fault])?.order ?? 0))
    return undefined;
  const tag = node.view.name("for");
  const cause = event.note ? `${event.note} consumed it first` : tag && `it was not about anything tagged ${tag}`;
  if (!cause) return undefined;
  const text = `did not hear ${event.name}, because ${cause}`;
  return { node, text, micros: event.micros, kind: "stopped", chain: chainSentences(event), order: event.order };
}

/** A call from the server that has not reached this client. */
function missedCall(sender: FlowNode, journal: Journal, { recorder, since }: Lead): Obstacle | undefined {
  const call = journal.server.history.nodes.get(sender)?.call;
  const delivery = call && deliveriesOf(call).find(({ client }) => client === recorder.player);
  if (!call?.entry || !delivery || delivery.state === "delivered") return undefined;
  const isOnItsWay = delivery.state === "in flight" || delivery.state === "resending";
  if (!isOnItsWay && call.entry.order <= since) return undefined;
  const text = `played ${call.sent.name}, but for ${delivery.client} it ${isOnItsWay ? "is" : "was"} ${delivery.words}`;
  return { ...stoppedBy(call.entry), kind: isOnItsWay ? "waiting" : "stopped", text, observed: [] };
}

/** The nodes that raise, play or send what a source listens for. */
function sendersTo(
  source: FlowNode,
  journal: Journal,
  recorder: TraceRecorder,
): { recorder: TraceRecorder; nodes: FlowNode[] } {
  const call = callHeardBy(source);
  const from = call ? journal.server : recorder;
  const sends = ({ type: { type }, view }: FlowNode): boolean =>
    call
      ? (type === "playEvent" || type === "sendMessage") &&
        (view.name("event") || view.name("message")).toLowerCase() === call
      : type === "send" && view.name("event") === source.view.name("event");
  return { recorder: from, nodes: call || source.type.type === "on" ? from.wiring.nodes.filter(sends) : [] };
}

/** Walks back along the wires from some ports, and across events and the network, looking for what is in the way. */
export function findObstacles(
  journal: Journal,
  start: TraceRecorder,
  ports: readonly Port[],
  since: number,
): Obstacle[] {
  const found: Obstacle[] = [];
  const leads: Lead[] = ports.map((port) => ({ recorder: start, port, since, blocked: false }));
  const visited = new Set(ports);
  const idle = (line: Sentence | undefined): void => {
    if (line && !found.some(({ node }) => node === line.node))
      found.push({ ...line, kind: "idle", chain: [], order: 0 });
  };
  for (const lead of leads) {
    const { recorder, port } = lead;
    const { node } = port;
    const senders = port.spontaneous ? sendersTo(node, journal, recorder) : { recorder, nodes: [] };
    const isBoundary = node.type.role === "subgraph" || node.type.role === "subgraphInput";
    const obstacle =
      port.isInput || isBoundary
        ? undefined
        : (missedEvent(lead) ??
          obstacleAt(lead) ??
          senders.nodes
            .map((sender) => (senders.recorder === recorder ? undefined : missedCall(sender, journal, lead)))
            .find(Boolean));
    if (obstacle && !found.some(({ order }) => order === obstacle.order)) found.push(obstacle);
    const blocked = lead.blocked || obstacle !== undefined;
    if (!blocked && port.spontaneous && senders.nodes.length === 0) idle(idleLine(recorder, node));
    if (!blocked && port.isInput && [...node.inputs.values()].every(({ before }) => before.length === 0))
      idle({ node, text: "has no wire into it, so no signal can reach it" });
    const behind = [
      ...port.before.map((earlier) => ({ recorder, port: earlier })),
      ...senders.nodes.map((sender) => ({ recorder: senders.recorder, port: sender.inputs.get("in")! })),
    ];
    for (const next of behind) {
      if (visited.has(next.port)) continue;
      visited.add(next.port);
      leads.push({ ...next, since: Math.max(lead.since, obstacle?.order ?? 0), blocked });
    }
  }
  return found.sort((a, b) => b.order - a.order).slice(0, MOST_OBSTACLES);
}
