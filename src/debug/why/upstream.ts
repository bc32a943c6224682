/** The ways by which a signal could come to a node: along wires, and across events and the network. */
import type { FlowNode, Port } from "../../compiler/check/flow.ts";
import type { Journal } from "../trace/journal.ts";
import type { TraceRecorder } from "../trace/trace-recorder.ts";

/** A place on the way to the node that was asked about. */
export interface Waypoint {
  readonly recorder: TraceRecorder;
  readonly node: FlowNode;
  /** Null for the event that the node raises, or the call that it makes. */
  readonly port: Port | null;
  /** The next place, by the shortest way. */
  readonly next: Waypoint | null;
  /** Signals about other players do not matter here. With null, all do. */
  readonly player: string | null;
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
  if (node.type.role !== "state" || name !== "entered" || !node.state) return ways;
  if (node.view.literal("initial")) return [node.state.outputs.get("entered")!];
  for (let outer: FlowNode | undefined = node.state; outer; outer = outer.state) ways.push(outer.inputs.get("resume")!);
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

/** These ports and every place behind them, nearest first. */
export function upstreamOf(
  journal: Journal,
  recorder: TraceRecorder,
  ports: readonly Port[],
  player: string | null,
): Waypoint[] {
  const places: Waypoint[] = ports.map((port) => ({ recorder, node: port.node, port, next: null, player }));
  const visited = new Set<Port | FlowNode>(ports);
  const add = (place: Waypoint): void => {
    if (!visited.has(place.port ?? place.node)) places.push(place);
    visited.add(place.port ?? place.node);
  };
  for (const next of places) {
    const behind = { next, player: next.player !== null && changesWho(next) ? null : next.player };
    for (const port of portsBefore(next)) add({ ...behind, recorder: next.recorder, node: port.node, port });
    const [sending, senders] = sendersTo(journal, next);
    for (const node of senders) add({ ...behind, recorder: sending, node, port: null });
  }
  return places;
}
