/** What is going to reach a node if no more inputs come. */
import type { FlowNode, Port } from "../../compiler/check/flow.ts";
import { ENTITY_ADDED, ENTITY_REMOVED } from "../../runtime/engine/program.ts";
import { Entity } from "../../runtime/values/entity.ts";
import { behaviourOf, isBlank } from "../trace/copies.ts";
import { sourceOf } from "../trace/expression-text.ts";
import type { Journal } from "../trace/journal.ts";
import type { TraceRecorder } from "../trace/trace-recorder.ts";
import { isBoundary, stateOf } from "../trace/traced-program.ts";
import { readAt, upstreamOf, type Waypoint } from "./upstream.ts";
import { heldAt, type HeldSignal, timeToCheck } from "./waiting.ts";

export type Outlook =
  /** A signal arrives in `left` microseconds, unless one of these nodes stops it, or it can fault and does. */
  | { readonly kind: "due"; readonly left: number; readonly unless: readonly FlowNode[]; readonly canFault: boolean }
  /** A signal is waiting on the way; or none is, but one may set out; or none will arrive. */
  | { readonly kind: "held" | "possible" | "none" };

/** Nothing in the server will change until an input comes. */
function isAtRest({ server: { engine }, traced }: Journal): boolean {
  if (engine.scheduler.nextDue < Infinity || engine.worksEveryTick) return false;
  return traced.client.linked("tellsServer").length === 0;
}

/** The nodes that can start or stop the copy or the level that a place is in, other than those that raise an event. */
function switchersBut(event: number, { recorder, node }: Waypoint): FlowNode[] {
  const { name } = recorder.engine.tables.events[event]!;
  return recorder.wiring.switchersOf(node).filter((each) => recorder.linksOf(each).raises !== name);
}

function endersOf(place: Waypoint): FlowNode[] {
  return switchersBut(ENTITY_ADDED, place);
}

/** Whether a signal can start here, for as long as anything in the game goes on. */
function canStartAt({ traced }: Journal, place: Waypoint): boolean {
  const { recorder, node, port, copy } = place;
  const canOpenAgain = switchersBut(ENTITY_REMOVED, place).length > 0;
  if (isBlank(copy)) return canOpenAgain || behaviourOf(recorder.engine, node)!.count > 0;
  if (port?.isInput || node.document.muted || !node.scope.runs) return false;
  if (recorder.runCountOf(node) > 0) return true;
  const left = timeToCheck(recorder, node);
  if (left !== undefined) return left < Infinity || stateOf(node) !== undefined || canOpenAgain;
  const { hears } = recorder.linksOf(node);
  // The nodes that raise its event on this side are further upstream.
  if (hears && node.type.kind === "source") return traced.client.linked("tellsServer", hears).length > 0;
  return port?.spontaneous ?? false;
}

function canArrive(journal: Journal, places: readonly Waypoint[]): boolean {
  // The rest of a chain that is under way, and all that a client has yet to hear, are out of sight.
  if (journal.isMidway || places[0]?.recorder.player !== null) return true;
  return !isAtRest(journal) && places.some((place) => readAt(place, () => canStartAt(journal, place)));
}

/** Whether a signal here goes on to the next place with no wait. */
function isInstant({ recorder, node, port, next }: Waypoint): boolean {
  if (!port) return recorder === next!.recorder && recorder.linksOf(next!.node).hears !== "";
  if (!port.isInput || node.document.muted) return true;
  return next!.port ? !next!.port.spec.waits : recorder.linksOf(node).raisesAtOnce;
}

/** The places from this one to the last before the end of its way. */
function wayFrom(start: Waypoint): Waypoint[] {
  const way: Waypoint[] = [];
  for (let place = start; place.next; place = place.next) way.push(place);
  return way;
}

/** The nodes that can consume an event, which are those that its handlers lead to. */
function consumersOf({ wiring }: TraceRecorder, event: string): FlowNode[] {
  const handlers = wiring.linked("hears", event);
  const reached = new Set<Port>(handlers.flatMap(({ outputs }) => [...outputs.values()]));
  for (const { after } of reached) for (const port of after) reached.add(port);
  return [...reached].filter(({ node, isInput }) => isInput && node.type.explain?.consumes).map(({ node }) => node);
}

/** The nodes that can keep a signal here from getting to the next place. */
function stoppersAt({ recorder, node, port, next }: Waypoint): FlowNode[] {
  if (port) {
    const chooses = node.type.kind === "condition" || node.type.kind === "waiting" || node.outputs.size > 1;
    return port.isInput && chooses && !node.document.muted && !isBoundary(node) ? [node] : [];
  }
  const handler = next!.node;
  const source = handler.type.source?.(handler.view);
  const isAlwaysListening =
    !handler.state || (next!.copy.self !== null && !stateOf(handler) && handler.view.literal("all"));
  const hearsAll = source?.kind === "callback" && !source.tag && !handler.view.has("if") && isAlwaysListening;
  return [
    ...consumersOf(recorder, recorder.linksOf(handler).hears),
    ...(hearsAll ? [] : [handler]),
    ...endersOf(next!),
  ];
}

function computesOnArrival({ node, port }: Waypoint): boolean {
  const names = [...node.shape.fields.keys(), ...node.shape.rowFields.keys()];
  return port?.isInput === true && names.some((name) => sourceOf(node, name) !== undefined);
}

/** The nodes that can end a wait early. */
function droppersOf(journal: Journal, { place, run, droppedBy }: HeldSignal): readonly FlowNode[] {
  const { recorder, node } = place;
  const inputs = droppedBy?.flatMap((name) => node.inputs.get(name) ?? []);
  const isSure =
    inputs && (inputs.length === 0 || !canArrive(journal, upstreamOf(journal, { ...place, player: null }, inputs)));
  const removal = recorder.engine.tables.events[ENTITY_REMOVED]!.name;
  const removers = run.slot.key instanceof Entity ? recorder.wiring.linked("raises", removal) : [];
  return isSure ? removers : [node, ...removers];
}

/** `places` is everything upstream of the node. */
export function outlookOf(journal: Journal, places: readonly Waypoint[]): Outlook {
  const instant = new Set<Waypoint>();
  let soonest: { place: Waypoint; left: number; held?: HeldSignal } | undefined;
  let isHeld = false;
  for (const place of places) {
    const { recorder, node, port, next } = place;
    if (isBlank(place.copy)) continue;
    const [held] = readAt(place, () => heldAt(place));
    isHeld ||= held !== undefined;
    if (next && !(instant.has(next) && isInstant(place))) continue;
    instant.add(place);
    const isPlainClock = port?.spontaneous && !node.shape.fields.has("if");
    const left =
      held?.left ?? (isPlainClock ? readAt(place, () => timeToCheck(recorder, node)) : undefined) ?? Infinity;
    if (left < (soonest?.left ?? Infinity)) soonest = { place, left, held };
  }
  if (!soonest || journal.isMidway) return { kind: isHeld ? "held" : canArrive(journal, places) ? "possible" : "none" };
  const { place, left, held } = soonest;
  const way = wayFrom(place);
  const state = stateOf(place.node);
  const unless = [
    ...(held ? droppersOf(journal, held) : []),
    ...(state ? [state] : []),
    ...endersOf(place),
    ...way.flatMap(stoppersAt),
  ];
  return { kind: "due", left, unless: [...new Set(unless)], canFault: way.some(computesOnArrival) };
}
