/** What has become of the signals that were on their way to a node. */
import type { Port } from "../../compiler/check/flow.ts";
import { deliveriesOf } from "../trace/calls.ts";
import { isBlank } from "../trace/copies.ts";
import type { NodeHistory } from "../trace/history.ts";
import type { Journal } from "../trace/journal.ts";
import { latestOf, type TraceEntry } from "../trace/trace-entry.ts";
import { isBoundary } from "../trace/traced-program.ts";
import { absenceText, unheardReason } from "./hearing.ts";
import { statusOf } from "./pending.ts";
import { changesWho, mainInputs, portsBefore, readAt, sendersTo, type Waypoint } from "./upstream.ts";
import { heldAt, idleSentence, waitingSentence } from "./waiting.ts";
import { chainSentences, inactiveText, type Sentence, sentenceOf, stateText } from "./words.ts";

/** Something between a source and the node that was asked about. */
export interface Obstacle extends Sentence {
  /** A signal ended here; or one is waiting here; or none has set out. */
  readonly kind: "stopped" | "waiting" | "idle";
  /** How the signal got here. */
  readonly chain: readonly Sentence[];
  readonly order: number;
}

const MOST_HELD_SHOWN = 3;

/** What the search knows on coming to a place. */
interface Search {
  readonly journal: Journal;
  /** Every port that leads to the node that was asked about. */
  readonly upstream: ReadonlySet<Port | null>;
  /** Entries up to this `order` have been accounted for. */
  readonly since: number;
  /** Something nearer has been found, so an idle source behind it is not worth mentioning. */
  readonly isBlocked: boolean;
}

function obstacleOf(entry: TraceEntry, kind: Obstacle["kind"], words?: Partial<Sentence>): Obstacle {
  return { ...sentenceOf(entry), ...words, kind, chain: chainSentences(entry).slice(0, -1), order: entry.order };
}

function heldSignals(place: Waypoint): Obstacle[] {
  const held = heldAt(place);
  const shown = held.slice(0, MOST_HELD_SHOWN).map(({ run, sentence }): Obstacle => {
    const entry = place.recorder.holds.get(run);
    return entry ? obstacleOf(entry, "waiting", sentence) : { ...sentence, kind: "waiting", chain: [], order: 0 };
  });
  if (held.length === shown.length) return shown;
  const runCount = place.recorder.runCountOf(place.node);
  return [
    ...shown,
    { node: place.node, text: `holds ${runCount} signals in all`, kind: "waiting", chain: [], order: 0 },
  ];
}

/** Why a signal that a node took in has come out nowhere. */
function silenceText({ recorder, node, port }: Waypoint, attempt: TraceEntry, history: NodeHistory): string {
  const runCount = recorder.runCountOf(node);
  const canWait = node.type.kind === "waiting" || node.type.explain?.holding !== undefined;
  if (node.document.muted) return "is muted, so the signal did not come this way";
  if (canWait && attempt.note === "inactive") return `ignored the signal, because ${inactiveText(node.state!, "was")}`;
  if (node.type.kind === "waiting" && attempt.note !== "held" && runCount > 0)
    return "ignored the signal, because it was already waiting";
  const hasGoneOn = history.entered?.kind === "resume" && history.entered.order > attempt.order;
  if (attempt.note === "held" && !hasGoneOn && runCount === 0) {
    const stateChange = node.state && recorder.historyOf(node.state)?.latestAt(node.state.outputs.values());
    const isGone = attempt.who !== null && !recorder.engine.world.entities.has(attempt.who);
    const reason =
      (stateChange?.order ?? 0) > attempt.order
        ? `${stateText(node.state!)} was left`
        : isGone && `${attempt.who} was removed`;
    return `dropped the signal that it was holding${reason ? `, because ${reason}` : ""}`;
  }
  const status = statusOf(recorder, node).join("; ");
  const missing = port
    ? `fire ${node.shape.outputs.get(port.name)?.label ?? port.name}`
    : `raise ${recorder.linksOf(node).raises}`;
  return `took the signal, but did not ${missing}${status && ` (${status})`}`;
}

/** Why the last signal into a node did not leave by this output or event, if it did not and is not being held. */
function stopAt(place: Waypoint, { journal, upstream, since }: Search, isHolding: boolean): Obstacle | undefined {
  const { recorder, node, port, player } = place;
  const isFanOut = player !== null && changesWho(place);
  const own = recorder.historyOf(node, player);
  const history = isFanOut ? recorder.historyOf(node) : own;
  if (!history) return undefined;
  const passed = port ? own!.entries.get(port) : recorder.history.lastEvent(recorder.linksOf(node).raises);
  const attempt = history.latestAt(port && !node.document.muted ? portsBefore(place) : mainInputs(node));
  const mishap = latestOf([history.fault, history.stop, attempt]);
  if (!mishap || mishap.order <= Math.max(since, passed?.order ?? 0)) return undefined;
  // An event that a waiting node turns down leaves its signal waiting.
  if (mishap !== attempt) return obstacleOf(mishap, isHolding && mishap.name === "filter" ? "waiting" : "stopped");
  if (isHolding && attempt.note === "held") return undefined;
  if (!port && journal.isMidway && recorder.isQueued(attempt))
    return obstacleOf(attempt, "waiting", { text: `is about to raise ${recorder.linksOf(node).raises}` });
  const isUnderWay = journal.isMidway && attempt.order >= journal.itemBegan;
  if (isFanOut && !isUnderWay) return obstacleOf(attempt, "stopped", { text: `left ${player} out` });
  const other = port && !isFanOut ? history.latestAt(node.outputs.values()) : undefined;
  if (other && other.order > attempt.order && (attempt.note === "held" || other.cause?.kind !== "resume"))
    return upstream.has(node.outputs.get(other.name)!) ? undefined : obstacleOf(other, "stopped");
  if (isUnderWay) return obstacleOf(attempt, "waiting", { text: "has not finished with the signal" });
  const waiting = node.document.muted ? undefined : waitingSentence(place);
  if (waiting) return obstacleOf(attempt, "waiting", waiting);
  return obstacleOf(attempt, "stopped", { text: silenceText(place, attempt, history) });
}

/** An event that was raised, but never came to this handler. */
function missedEvent(place: Waypoint, { since }: Search, isHolding: boolean): Obstacle | undefined {
  const { recorder, node, player } = place;
  const { hears } = recorder.linksOf(node);
  if (!hears || node.document.muted || (node.type.kind === "waiting" && !isHolding)) return undefined;
  const event = recorder.history.lastEvent(hears, player);
  const history = recorder.historyOf(node, player);
  const heard = latestOf([history?.latest, history?.stop, history?.fault]);
  if (!event || event.order <= Math.max(since, heard?.order ?? 0)) return undefined;
  const reason = unheardReason(place, event);
  if (!reason) return undefined;
  const text = `did not hear ${event.name}, because ${reason}`;
  return {
    node,
    text,
    micros: event.micros,
    kind: isHolding ? "waiting" : "stopped",
    chain: chainSentences(event),
    order: event.order,
  };
}

/** A call from the server that has not reached the client that hooks it. */
function missedCall({ recorder, node, next }: Waypoint, { since }: Search): Obstacle | undefined {
  const call = recorder.historyOf(node)?.call;
  const delivery = call && deliveriesOf(call).find(({ client }) => client === next!.recorder.player);
  if (!call?.entry || !delivery || delivery.state === "delivered") return undefined;
  const isOnItsWay = delivery.state === "in flight" || delivery.state === "resending";
  if (!isOnItsWay && call.entry.order <= since) return undefined;
  const text = `played ${call.sent.name}, but for ${delivery.client} it ${isOnItsWay ? "is" : "was"} ${delivery.words}`;
  return obstacleOf(call.entry, isOnItsWay ? "waiting" : "stopped", { text, observed: [] });
}

function idleAt(place: Waypoint, { journal }: Search): Sentence | undefined {
  const { node, port } = place;
  if (isBlank(place.copy)) {
    const text = absenceText(place.recorder, node, null);
    return text === undefined ? undefined : { node, text };
  }
  if (port?.isInput) {
    if (mainInputs(node).some(({ before }) => before.length > 0)) return undefined;
    return { node, text: `has no wire into ${node.inputs.size > 1 ? port.name : "it"}, so no signal can reach it` };
  }
  return port?.spontaneous && sendersTo(journal, place)[1].length === 0 ? idleSentence(place) : undefined;
}

/** What is in the way at one place, and what the search then knows for the places behind it. */
function searchAt(place: Waypoint, search: Search): [Obstacle[], Search] {
  const { node, port, next } = place;
  if (port?.isInput || (port && isBoundary(node))) return [[], search];
  const isCall = !port && !next!.recorder.linksOf(next!.node).hears;
  const held = isCall ? [] : heldSignals(place);
  const stop = isCall
    ? missedCall(place, search)
    : (missedEvent(place, search, held.length > 0) ?? stopAt(place, search, held.length > 0));
  const found = stop ? [stop, ...held] : held;
  // A node that waits for further signals sends the search on to where those would come from.
  const blocking = isCall || search.journal.isMidway || stop?.kind === "stopped" ? found : held;
  const since = Math.max(search.since, ...blocking.map(({ order }) => order));
  return [found, { ...search, since, isBlocked: search.isBlocked || blocking.length > 0 }];
}

/** What is in the way at these places, leaving out stops up to the entry `since`. The newest is first. */
export function findObstacles(journal: Journal, places: readonly Waypoint[], since: number): Obstacle[] {
  const first: Search = { journal, upstream: new Set(places.map(({ port }) => port)), since, isBlocked: false };
  const searches = new Map<Waypoint | null, Search>();
  const found = new Map<unknown, Obstacle>();
  for (const place of places) {
    const before = searches.get(place.next) ?? first;
    const [obstacles, search] = isBlank(place.copy) ? [[], before] : readAt(place, () => searchAt(place, before));
    const self = place.copy.self?.id;
    searches.set(place, search);
    // A node is met once for each of its outputs that leads on.
    for (const obstacle of obstacles)
      found.set(`${obstacle.node?.index} ${obstacle.order} ${obstacle.text}`, { ...obstacle, self });
    const idle = search.isBlocked || obstacles.length > 0 ? undefined : readAt(place, () => idleAt(place, search));
    if (idle && !found.has(idle.node)) found.set(idle.node, { ...idle, self, kind: "idle", chain: [], order: 0 });
  }
  const isIdle = ({ kind }: Obstacle): number => Number(kind === "idle");
  return [...found.values()].sort((a, b) => isIdle(a) - isIdle(b) || b.order - a.order);
}
