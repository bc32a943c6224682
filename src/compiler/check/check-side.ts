import type { NodeLibrary, NodeType } from "../../definition/node.ts";
import { ALREADY_REPORTED } from "../../document/diagnostics.ts";
import type { Typed, ValueOrigin } from "../expression/environment.ts";
import { keyCode } from "./field-environment.ts";
import { FieldReader } from "./field-reader.ts";
import { type FlowNode, Port, type Scope, signalSeenBy } from "./flow.ts";
import { behaviourStatesAmong, type Flow, linkFlow } from "./link.ts";
import { type Ordering, orderPorts } from "./order.ts";
import { recordGraph } from "./record-graph.ts";
import { SideCheck } from "./side-check.ts";

/** What an input reads when a signal arrives. */
export interface Arrival extends Pick<FieldReader, "prelude" | "size"> {
  readonly key: Typed | undefined;
  readonly keyReads: readonly (string | ValueOrigin)[];
  readonly fields: ReadonlyMap<string, Typed>;
  readonly rows: ReadonlyMap<string, Typed>;
}

/** A field that the node, or the engine, reads when it chooses. */
export interface LiveField {
  readonly reading: FieldReader;
  readonly code: string;
}

/** One side, checked and typed. It can be emitted only if nothing was reported as an error. */
export interface CheckedSide extends Flow, Ordering {
  readonly check: SideCheck;
  readonly activeNodes: readonly FlowNode[];
  readonly arrivals: ReadonlyMap<Port, Arrival>;
  readonly liveFields: ReadonlyMap<FlowNode, ReadonlyMap<string, LiveField>>;
}

const NO_READS: Arrival["keyReads"] = [];
const NO_VALUES: ReadonlyMap<string, Typed> = new Map();

function hasLogic(type: NodeType): boolean {
  return !type.emit && !type.source && type.role !== "formula";
}

export function checkSide(check: SideCheck, library: NodeLibrary): CheckedSide {
  const { declarations, reporter } = check;
  const flow = linkFlow(declarations, library, reporter);
  const { scopes, nodes, ports } = flow;
  const { ordered, loops } = orderPorts(ports, reporter);
  const activeNodes = nodes.filter((node) => hasLogic(node.type));
  for (const [position, node] of activeNodes.entries()) node.position = position;
  check.behaviourStates = behaviourStatesAmong(activeNodes);

  const arrivals = new Map<Port, Arrival>();
  for (const input of inTypingOrder(ordered)) arrivals.set(input, readArrival(check, input));
  const liveFields = new Map<FlowNode, Map<string, LiveField>>();
  for (const { node } of ordered)
    if (!node.type.emit && !liveFields.has(node)) liveFields.set(node, readLiveFields(check, node));
  const unread = new FieldReader(check, undefined, false);
  for (const node of nodes) if (node.type.role === "formula" && !node.inferred) attempt(() => unread.formula(node));
  for (const deferred of check.deferred) deferred();
  for (const scope of firstUses(scopes)) recordGraph(check, scope);
  return { ...flow, ordered, loops, check, activeNodes, arrivals, liveFields };
}

/**
 * The inputs, each after those that decide the types of the values it may read. That is flow order, except that an
 * input which no signal can reach may borrow a type from anywhere, and so comes last.
 */
function inTypingOrder(ordered: readonly Port[]): Port[] {
  const reached = new Uint8Array(ordered.length);
  const turns: [Port[], Port[], Port[]] = [[], [], []];
  for (const port of ordered) {
    if (port.spontaneous || reached[port.order]) for (const { order } of port.after) reached[order] = 1;
    if (port.isInput) turns[reached[port.order] ? 0 : port.node.shape.values.size > 0 ? 1 : 2].push(port);
  }
  return turns.flat();
}

function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (thrown) {
    if (thrown !== ALREADY_REPORTED) throw thrown;
    return undefined;
  }
}

function readArrival(check: SideCheck, input: Port): Arrival {
  const { node, spec } = input;
  const reading = new FieldReader(check, input, false);
  const fields = new Map<string, Typed>();
  let key: Typed | undefined;
  let keyReads: Arrival["keyReads"] = NO_READS;
  node.shape.fields.forEach(({ mode = "arrival" }, name) => {
    if (mode !== "key" && (mode !== "arrival" || spec.reads?.includes(name) === false)) return;
    if (mode === "key") keyReads = reading.reads = [];
    const value = attempt(() => reading.field(node, name));
    reading.reads = undefined;
    if (mode === "key") key = value;
    else if (value) fields.set(name, value);
  });
  if (node.shape.rowFields.size === 0)
    return { prelude: reading.prelude, size: reading.size, key, keyReads, fields, rows: NO_VALUES };
  const rows = new Map<string, Typed>();
  for (const id of node.shape.rowFields.keys()) {
    const value = spec.reads?.includes(id) === false ? undefined : attempt(() => reading.row(node, id));
    if (value) rows.set(id, value);
  }
  return { prelude: reading.prelude, size: reading.size, key, keyReads, fields, rows };
}

function readLiveFields(check: SideCheck, node: FlowNode): Map<string, LiveField> {
  const liveFields = new Map<string, LiveField>();
  for (const [name, spec] of node.shape.fields) {
    // A node that hears events works out their key for itself.
    if (spec.mode !== "live" && spec.mode !== "rechecked" && !(spec.mode === "key" && node.type.steps?.heard)) continue;
    const reading = new FieldReader(check, signalSeenBy(node, name), spec.mode === "rechecked");
    const value = attempt(() => reading.field(node, name));
    if (value) liveFields.set(name, { reading, code: spec.mode === "key" ? keyCode(value) : value.code });
  }
  return liveFields;
}

/** One scope for each graph. */
function firstUses(scopes: readonly Scope[]): Iterable<Scope> {
  return new Map(scopes.map((scope) => [scope.graph, scope] as const).reverse()).values();
}
