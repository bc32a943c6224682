/** The ways by which a signal could come to a node: along wires, and across events and the network. */
import { type FlowNode, type Port } from "../../compiler/check/flow.ts";
import type { Instance } from "../../runtime/engine/instance.ts";
import { EMPTY_SIGNAL } from "../../runtime/engine/signal.ts";
import { lineageOf } from "../../runtime/game/behaviour.ts";
import { behaviourOf, inCopy, isBlank } from "../trace/copies.ts";
import type { Journal } from "../trace/journal.ts";
import { readTarget } from "../trace/observed-values.ts";
import type { TraceRecorder } from "../trace/trace-recorder.ts";
import { stateOf } from "../trace/traced-program.ts";

/** Of the copies that could send an event, only so many are looked into. */
const MOST_SENDING_COPIES = 6;

/** A place on the way to the node that was asked about. */
export interface Waypoint {
  readonly recorder: TraceRecorder;
  readonly node: FlowNode;
  /** The engine's root, or a copy of the node's behaviour. A blank one stands for the copies that are not looked into. */
  readonly copy: Instance;
  /** Null for the event that the node raises, or the call that it makes. */
  readonly port: Port | null;
  /** The next place, by the shortest way. */
  readonly next: Waypoint | null;
  /** Signals about other players do not matter here. With null, all do. */
  readonly player: string | null;
}

/** Reads with the place's copy showing. */
export function readAt<Result>({ recorder, copy }: Waypoint, read: () => Result): Result {
  return inCopy(recorder.engine, copy, read);
}

/** The inputs that set a node going, as opposed to those such as `cancel` and `reset`, whose signals end there. */
export function mainInputs({ inputs }: FlowNode): Port[] {
  const all = [...inputs.values()];
  const main = all.filter(({ name, after }) => name === "in" || after.length > 0);
  return main.length > 0 ? main : all;
}

/** A state is also entered with those around it: when they resume, or if it is initial, whenever they are entered. */
function outerWaysInto({ node, name }: Port): Port[] {
  const ways: Port[] = [];
  const parent = stateOf(node);
  if (node.type.role !== "state" || name !== "entered" || !parent) return ways;
  if (node.view.literal("initial")) return [parent.outputs.get("entered")!];
  for (let outer: FlowNode | undefined = parent; outer; outer = stateOf(outer)) ways.push(outer.inputs.get("resume")!);
  return ways.filter(({ before }) => before.length > 0);
}

/** The ports whose signals lead straight to this place. */
export function portsBefore({ node, port }: Waypoint): readonly Port[] {
  if (!port) return mainInputs(node);
  if (port.isInput || !node.document.muted) return [...port.before, ...port.indirect, ...outerWaysInto(port)];
  // A muted node joins its first input to its first output.
  return port === [...node.outputs.values()][0] ? [...node.inputs.values()].slice(0, 1) : [];
}

/** Whether an output gives the signals that come in another `who`. */
export function changesWho({ recorder, node, port }: Waypoint): boolean {
  if (!port || port.before.length === 0 || node.document.muted) return false;
  return Object.entries(port.spec.adds ?? {}).some(([name, added]) => {
    if (name === "who" || typeof added !== "object" || !("itemOf" in added)) return name === "who";
    const shape = recorder.engine.layerShapes.find((other) => other.node === node.index && other.port === port.name);
    return shape?.types[shape.names.indexOf(name)] === "entity";
  });
}

/** The nodes that raise the event, or on the server make the call, that a source listens for. */
export function sendersTo(journal: Journal, { recorder, node, port }: Waypoint): [TraceRecorder, readonly FlowNode[]] {
  const { hears, hearsCall } = recorder.linksOf(node);
  if (!port || node.type.kind !== "source" || node.document.muted || !(hears || hearsCall)) return [recorder, []];
  if (hears) return [recorder, recorder.wiring.linked("raises", hears)];
  return [journal.server, journal.server.wiring.linked("makesCall", hearsCall)];
}

/** Whether the event that a node would now send from a copy can come to the handler at a place. */
function isAimedAt(handler: Waypoint, sending: TraceRecorder, node: FlowNode, copy: Instance): boolean {
  const { self } = handler.copy;
  if (!self || handler.node.view.literal("all")) return true;
  const target = inCopy(sending.engine, copy, () => readTarget(sending.place(node, EMPTY_SIGNAL)));
  return !target || lineageOf(target).includes(self);
}

/** The copies of a sender that are worth looking into: the handler's own, and then those that sent most lately. */
function sendingCopies(handler: Waypoint, sending: TraceRecorder, node: FlowNode): Instance[] {
  const { engine, copies } = sending;
  const behaviour = behaviourOf(engine, node);
  if (!behaviour) return [engine.root];
  const lastSent = (copy: Instance): number => copies.of(copy).nodes.get(node)?.entered?.order ?? 0;
  const others = copies.among(behaviour).sort((a, b) => lastSent(b) - lastSent(a));
  const own = handler.copy.template === behaviour ? [handler.copy] : [];
  const chosen = [...new Set([...own, ...others])].filter((copy) => isAimedAt(handler, sending, node, copy));
  return [...chosen.slice(0, MOST_SENDING_COPIES), behaviour.blank];
}

/** These ports of a place's node, and every place behind them, nearest first. */
export function upstreamOf(
  journal: Journal,
  { recorder, copy, player }: Pick<Waypoint, "recorder" | "copy" | "player">,
  ports: readonly Port[],
): Waypoint[] {
  const places: Waypoint[] = [];
  const visited = new Map<Instance, Set<Port | FlowNode>>();
  const add = (place: Waypoint): void => {
    const seen = visited.get(place.copy) ?? new Set();
    if (!seen.has(place.port ?? place.node)) places.push(place);
    visited.set(place.copy, seen.add(place.port ?? place.node));
  };
  for (const port of ports) add({ recorder, node: port.node, copy, port, next: null, player });
  for (const next of places) {
    if (isBlank(next.copy)) continue;
    const behind = { ...next, next, player: next.player !== null && changesWho(next) ? null : next.player };
    for (const port of portsBefore(next)) add({ ...behind, node: port.node, port });
    const [sending, senders] = sendersTo(journal, next);
    for (const node of senders)
      for (const each of sendingCopies(next, sending, node))
        add({ ...behind, recorder: sending, node, copy: each, port: null });
  }
  return places;
}
