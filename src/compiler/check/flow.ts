import type { NodeType, NodeView } from "../../definition/node.ts";
import type { FieldSpec, InputSpec, OutputSpec } from "../../definition/ports.ts";
import type { Shape } from "../../definition/shape.ts";
import { Declarations } from "../../document/declarations.ts";
import type { Place } from "../../document/diagnostics.ts";
import { fullGraphName, type Path } from "../../document/name-ids.ts";
import type { GraphDocument, LevelDocument, NodeDocument } from "../../document/schema.ts";
import type { IndexedWire } from "../../document/wires.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { type HostValue, own, VALUE_TYPES, type ValueType } from "../../runtime/values/types.ts";

/** A graph, or one use of a subgraph. Node ids and signal values are visible only within their own scope. */
export interface Scope {
  readonly index: number;
  readonly graph: GraphDocument;
  /** The graph's place in the file. */
  readonly graphIndex: number;
  readonly path: string;
  readonly declarations: Declarations;
  /** The level that it runs in, which for a use of one of the game's subgraphs is not where that is written. */
  readonly level: LevelDocument | undefined;
  /** What the identities of its nodes begin with. */
  uid: string;
  readonly nodes: Map<string, FlowNode>;
  /** The nodes that could not be read, which have no ports. Wires to them are passed over in silence. */
  readonly broken: Map<string, FlowNode>;
  /** Every node of the graph, broken or not, in file order. */
  readonly listed: FlowNode[];
  wires: readonly IndexedWire[];
  /** For each name, the outputs that put it on a signal. */
  readonly suppliers: Map<string, Port[]>;
  /** False for a subgraph that nothing uses, which is checked but never runs. */
  readonly runs: boolean;
}

/** One node in one scope. */
export interface FlowNode {
  /** Its place among the nodes of its side, and in its graph's list. */
  readonly index: number;
  readonly indexInGraph: number;
  readonly document: NodeDocument;
  readonly scope: Scope;
  readonly type: NodeType;
  readonly view: NodeView;
  readonly shape: Shape;
  readonly inputs: ReadonlyMap<string, Port>;
  readonly outputs: ReadonlyMap<string, Port>;
  /** The data wire into each field or row that has one. */
  readonly wired: Map<string, IndexedWire> | undefined;
  /** The checked values of its literal fields, and of each row's. */
  literals: Record<string, HostValue>;
  literalRows: Record<string, HostValue>[];
  /** Its identity, in a file where that may not be its path. Read it with `uidOf`. */
  uid: string | undefined;
  state: FlowNode | undefined;
  /** For a Subgraph node: its use of the subgraph. */
  inner: Scope | undefined;
  /** For a query's stand-in, which is in no graph: where its expression is. */
  writtenAt?: Path;
  /** Its index among the active nodes, or NONE. */
  position: number;
  /** The types found for fields that take any type. */
  inferred: ReadonlyMap<string, ValueType> | undefined;
}

const NO_PORTS: readonly Port[] = [];

/** A signal input or output. Wires lead from outputs to inputs; a node leads from its inputs to its outputs. */
export class Port {
  before: Port[] = [];
  after: Port[] = [];
  /** For a state's `entered`: the inputs of states inside it, which enter it on their way. They give it no values. */
  indirect: readonly Port[] = NO_PORTS;
  /** Its place in an order that puts every port after those that lead to it, cycles aside. */
  order = NONE;
  /** A signal can come round to it again. */
  loops = false;
  /** A signal can start here. */
  spontaneous = false;

  constructor(
    readonly node: FlowNode,
    readonly name: string,
    readonly isInput: boolean,
    readonly spec: InputSpec & OutputSpec,
  ) {}
}

export function connect(from: Port, to: Port): void {
  from.after = appended(from.after, to);
  to.before = appended(to.before, from);
}

/** Most ports have one neighbour, and a first `push` would make room for seventeen. */
function appended(ports: Port[], port: Port): Port[] {
  if (ports.length === 0) return [port];
  ports.push(port);
  return ports;
}

/** Nearly every node infers only the type of `value`, so those maps are shared. */
const VALUE_IS = new Map(VALUE_TYPES.map((type) => [type, new Map([["value", type]])]));

export function noteType(node: FlowNode, field: string, type: ValueType): void {
  if (node.inferred?.get(field) === type) return;
  const shared = !node.inferred && field === "value" ? VALUE_IS.get(type) : undefined;
  node.inferred = shared ?? new Map(node.inferred).set(field, type);
}

export function placeOfScope({ graph, declarations: { level } }: Scope): Place {
  return level ? { level: level.name, graph: graph.name } : { graph: graph.name };
}

/** `graph/id` or `level/graph/id`: the node as the designer sees it, which all uses of a subgraph share. */
export function keyOf({ scope, document }: FlowNode): string {
  return `${fullGraphName(placeOfScope(scope))}/${document.id}`;
}

export function placeOf(node: FlowNode): Place {
  if (node.writtenAt) return { path: `queries[${node.writtenAt[1]}].standIn` };
  return isWhole(node) ? placeOfScope(node.scope) : { ...placeOfScope(node.scope), node: node.document.id };
}

/** It is the state that stands for a whole behaviour or level, which no file holds. */
export function isWhole({ indexInGraph, type }: FlowNode): boolean {
  return indexInGraph === NONE && type.role === "state";
}

/** The path in the file to a node, to one of its rows, or to a field of either. */
export function pathOf({ scope, indexInGraph, document }: FlowNode, { row, field }: Place = {}): Path {
  const path: Path = ["graphs", scope.graphIndex, "nodes", indexInGraph];
  const holder = row === undefined ? ["fields"] : ["rows", document.rows?.findIndex(({ id }) => id === row) ?? NONE];
  return field === undefined ? (row === undefined ? path : [...path, ...holder]) : [...path, ...holder, field];
}

export function specAt({ type, shape }: FlowNode, { row, field }: Place): FieldSpec | undefined {
  if (row === undefined) return shape.fields.get(field!);
  const computed = shape.rowFields.get(row);
  return computed?.field === field ? computed?.spec : own(type.rows?.fields, field!);
}

/** The port whose signal a field sees: an output, or a stand-in that joins the inputs that read the field. */
export function signalSeenBy(node: FlowNode, field: string): Port {
  const sees = node.shape.fields.get(field)?.sees;
  const output = sees === undefined ? undefined : node.outputs.get(sees);
  if (output) return output;
  const joined = new Port(node, field, true, {});
  joined.spontaneous = [...node.outputs.values()].some(({ spontaneous }) => spontaneous);
  for (const input of node.inputs.values()) if (input.spec.reads?.includes(field) !== false) joined.before.push(input);
  return joined;
}

/** It is muted, or in a subgraph that does not run. */
export function isOff({ document, scope }: FlowNode): boolean {
  return document.muted === true || !scope.runs;
}
