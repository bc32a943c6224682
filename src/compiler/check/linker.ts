import type { NodeLibrary, NodeType } from "../../definition/node.ts";
import type { InputSpec, OutputSpec } from "../../definition/ports.ts";
import { type Shape, shapeOf } from "../../definition/shape.ts";
import { DocumentNodeView } from "../../definition/view.ts";
import type { Declarations } from "../../document/declarations.ts";
import { CompileError, FieldError, type Place } from "../../document/diagnostics.ts";
import { FILE_LIMITS } from "../../document/limits.ts";
import { identifierProblem } from "../../document/names.ts";
import type { GraphDocument, LevelDocument, NodeDocument } from "../../document/schema.ts";
import { misspelt, nameError } from "../../document/spelling.ts";
import { type IndexedWire, indexWires } from "../../document/wires.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { checkNode } from "./check-node.ts";
import { connect, type FlowNode, isOff, isWhole, pathOf, placeOf, placeOfScope, Port, type Scope } from "./flow.ts";
import { givenOrDefault, readLiteral } from "./literals.ts";
import type { Reporter } from "./reporter.ts";
import { linkWires } from "./wires.ts";

const NO_ROWS: FlowNode["literalRows"] = [];
const NO_PORTS: ReadonlyMap<string, Port> = new Map();

const UNKNOWN_TYPE: NodeType = { type: "", title: "", kind: "structure", help: "", summary: () => "" };

/** Links one side's graphs, one at a time. */
export class Linker {
  readonly scopes: Scope[] = [];
  readonly nodes: FlowNode[] = [];
  readonly ports: Port[] = [];
  readonly expanded = new Set<GraphDocument>();
  /** The level whose graphs are being linked. */
  level: LevelDocument | undefined;
  /** The graphs being expanded, outermost first. */
  private readonly open: GraphDocument[] = [];
  private nodesRead = 0;

  constructor(
    private readonly library: NodeLibrary,
    private readonly reporter: Reporter,
  ) {}

  /** Adds a state that stands for a whole behaviour or level, and puts in it all that `link` adds. */
  inWhole(scope: Scope, link: () => void): { first: number; end: number } {
    const first = this.nodes.length;
    const whole = this.addUnwritten(
      scope,
      { id: "", type: "state", fields: { group: "" } },
      this.library.get("state")!,
    );
    link();
    for (const node of this.nodes.slice(first + 1)) if (!isWhole(node)) node.state ??= whole;
    return { first, end: this.nodes.length };
  }

  /** A node that the file does not list. */
  addUnwritten(scope: Scope, document: NodeDocument, type: NodeType): FlowNode {
    const node = Object.assign(this.createNode(document, scope, type, undefined), { indexInGraph: NONE });
    checkNode(node, this.reporter);
    this.register(node);
    scope.nodes.delete(document.id);
    return node;
  }

  addScope(graph: GraphDocument, path: string, declarations: Declarations, runs: boolean): Scope {
    const scope: Scope = {
      index: this.scopes.length,
      graph,
      graphIndex: declarations.index.indexOf("graph", graph) ?? NONE,
      path,
      declarations,
      level: this.level,
      uid: path,
      nodes: new Map(),
      broken: new Map(),
      listed: [],
      wires: [],
      suppliers: new Map(),
      runs,
    };
    this.scopes.push(scope);
    return scope;
  }

  /** Adds the nodes of a scope's graph, with every use of a subgraph expanded in its place. */
  expand(scope: Scope): Scope {
    const { graph } = scope;
    const { wires, feeding } = indexWires(graph.wires);
    scope.wires = wires;
    this.expanded.add(graph);
    this.open.push(graph);
    if ((this.nodesRead += graph.nodes?.length ?? 0) > FILE_LIMITS.nodes) {
      throw new CompileError([
        {
          severity: "error",
          code: "too-large",
          graph: graph.name,
          message: `The file has more than ${FILE_LIMITS.nodes} nodes, counting each use of a subgraph.`,
        },
      ]);
    }
    const uses: [use: FlowNode, first: number, end: number][] = [];
    for (const document of graph.nodes ?? []) {
      const node = this.addNode(document, scope, feeding.get(document.id));
      if (node?.type.role !== "subgraph") continue;
      this.expandUse(node);
      uses.push([node, node.index + 1, this.nodes.length]);
    }
    this.open.pop();
    linkWires(scope, this.reporter);
    this.linkStates(scope);
    for (const [use, first, end] of uses)
      for (let i = first; use.state && i < end; i++) this.nodes[i]!.state ??= use.state;
    return scope;
  }

  private addNode(
    document: NodeDocument,
    scope: Scope,
    wired: Map<string, IndexedWire> | undefined,
  ): FlowNode | undefined {
    const { reporter } = this;
    const { id } = document;
    const place = (): Place => ({ ...placeOfScope(scope), node: id });
    const problem = scope.nodes.has(id) || scope.broken.has(id) ? "is used twice in this graph" : identifierProblem(id);
    const type = this.library.get(document.type);
    const node = this.createNode(document, scope, type ?? UNKNOWN_TYPE, wired);
    scope.listed.push(node);
    if (problem) reporter.badName(place(), id, `The node id "${id}" ${problem}.`);
    else if (!type) {
      const advice = "If it is your game's own node, pass its definition with --nodes, or the nodes option.";
      const spelling = misspelt({ kind: "nodeType", name: document.type }, this.library.keys(), advice);
      const error = nameError("unknown-node", `There is no node type "${document.type}".`, spelling);
      reporter.caught(place(), error, { path: [...pathOf(node), "type"] });
    } else if ((type.role === "subgraphInput" || type.role === "subgraphOutput") && !scope.graph.subgraph) {
      reporter.error(
        place(),
        "not-a-subgraph",
        `${type.title} works only in a subgraph.`,
        'Give the graph "subgraph": true, or remove the node.',
      );
    } else if (type.isSingle && scope.declarations.hasSelf) {
      const fix = "Put it in a plain graph, and send an event from there.";
      reporter.error(place(), "not-in-behaviour", `${type.title} cannot be in a behaviour.`, fix);
    } else if (checkNode(node, reporter)) {
      this.register(node);
      return node;
    }
    if (!scope.broken.has(id)) scope.broken.set(id, node);
    return undefined;
  }

  private createNode(
    document: NodeDocument,
    scope: Scope,
    type: NodeType,
    wired: Map<string, IndexedWire> | undefined,
  ): FlowNode {
    const view = new DocumentNodeView(document, type, scope.declarations, wired);
    const shape = shapeOf(type, view);
    const inputs = shape.inputs.size > 0 ? new Map<string, Port>() : NO_PORTS;
    const outputs = shape.outputs.size > 0 ? new Map<string, Port>() : NO_PORTS;
    return {
      index: this.nodes.length,
      indexInGraph: scope.listed.length,
      document,
      scope,
      type,
      view,
      shape,
      inputs,
      outputs,
      wired,
      literals: {},
      literalRows: NO_ROWS,
      uid: undefined,
      state: undefined,
      inner: undefined,
      position: NONE,
      inferred: undefined,
    };
  }

  private register(node: FlowNode): void {
    const { scope, shape, type } = node;
    this.nodes.push(node);
    scope.nodes.set(node.document.id, node);
    if (node.inputs === NO_PORTS && node.outputs === NO_PORTS) return;
    const addPort = (ports: ReadonlyMap<string, Port>, name: string, spec: InputSpec | OutputSpec): Port => {
      const port = new Port(node, name, ports === node.inputs, spec);
      (ports as Map<string, Port>).set(name, port);
      this.ports.push(port);
      return port;
    };
    for (const [name, spec] of shape.inputs) addPort(node.inputs, name, spec);
    for (const [name, spec] of shape.outputs) {
      const output = addPort(node.outputs, name, spec);
      if (type.role === "subgraphInput") output.spontaneous = this.open.length === 1;
      else if (type.role !== "subgraph") {
        output.spontaneous = spec.spontaneous ?? shape.inputs.size === 0;
        for (const input of carriedInputs(shape, spec)) connect(node.inputs.get(input)!, output);
      }
      for (const value in spec.adds) {
        const suppliers = scope.suppliers.get(value);
        if (suppliers) suppliers.push(output);
        else scope.suppliers.set(value, [output]);
      }
    }
  }

  private expandUse(use: FlowNode): void {
    const { open, reporter } = this;
    const graph = use.scope.declarations.subgraphs.get(use.view.name("graph"))!;
    const place = { ...placeOf(use), field: "graph" };
    if (open.includes(graph)) {
      const circle = [...open.slice(open.indexOf(graph)), graph].map(({ name }) => name).join(" → ");
      return reporter.error(
        place,
        "recursive-subgraph",
        `A subgraph cannot use itself: ${circle}.`,
        "Repeat with a Timer or For Each instead.",
      );
    }
    if (open.length > FILE_LIMITS.subgraphDepth)
      return reporter.error(place, "too-deep", `Subgraphs can nest at most ${FILE_LIMITS.subgraphDepth} deep.`);
    const path = `${use.scope.path}/${use.document.id}`;
    const inner = this.expand(this.addScope(graph, path, use.scope.declarations.inUse(graph, path), !isOff(use)));
    setStartingValues(use, inner, reporter);
    use.inner = inner;
    for (const [id, node] of inner.nodes) {
      if (node.type.role === "subgraphInput") connect(use.inputs.get(id)!, node.outputs.get("out")!);
      if (node.type.role === "subgraphOutput") connect(node.inputs.get("in")!, use.outputs.get(id)!);
    }
  }

  private reportUnknownState(node: FlowNode, name: string): void {
    const states = node.scope.listed.flatMap(({ type, document }) => (type.role === "state" ? document.id : []));
    const spelling = misspelt({ kind: "node", name }, states, "Move it out of the state.");
    const error = nameError(
      "unknown-state",
      `It is in the state "${name}", but this graph has no such state.`,
      spelling,
    );
    this.reporter.caught(placeOf(node), error, { path: [...pathOf(node), "state"] });
  }

  private linkStates(scope: Scope): void {
    for (const node of scope.nodes.values()) {
      const { state: id } = node.document;
      if (id === undefined || scope.broken.has(id)) continue;
      const state = scope.nodes.get(id);
      let outer = state;
      while (outer && outer !== node) outer = outer.state;
      if (state?.type.role !== "state") this.reportUnknownState(node, id);
      else if (outer)
        this.reporter.error(
          placeOf(node),
          "unknown-state",
          "A state cannot be inside itself.",
          "Move it out of the state.",
        );
      else node.state = state;
    }
  }
}

/** A use's rows that are plain values are what its variables start as. */
function setStartingValues(use: FlowNode, inner: Scope, reporter: Reporter): void {
  for (const [id, { spec, row, field }] of use.shape.rowFields) {
    const variable = use.shape.settings?.has(id) ? inner.declarations.variables.get(id) : undefined;
    if (variable?.row.name !== `${inner.path}/${id}`) continue;
    const within = { row: id, field };
    try {
      if (!use.view.isComputedRow(id))
        variable.row.value = readLiteral(givenOrDefault(row![field], spec), spec, inner.declarations).value;
      else if (use.inputs.size === 0)
        throw new FieldError(
          "literal-only",
          "No signal goes into this subgraph, so this is never computed.",
          "Type the value in.",
        );
    } catch (thrown) {
      reporter.caught({ ...placeOf(use), ...within }, thrown, { path: pathOf(use, within) });
    }
  }
}

function carriedInputs(shape: Shape, output: OutputSpec): Iterable<string> {
  return output.carries ?? (shape.inputs.has("in") ? ["in"] : shape.inputs.keys());
}
