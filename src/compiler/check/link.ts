import type { NodeLibrary, NodeType } from "../../definition/node.ts";
import type { Declarations, Variable } from "../../document/declarations.ts";
import type { Listed } from "../../document/name-ids.ts";
import { levelPrefix, sideOf } from "../../document/name-index.ts";
import { type GraphDocument, isExpression, type LevelDocument, type QueryDocument } from "../../document/schema.ts";
import { type FlowNode, isWhole, type Port, type Scope } from "./flow.ts";
import { assignIdentities } from "./identities.ts";
import { Linker } from "./linker.ts";
import type { Reporter } from "./reporter.ts";

/** The indices of the nodes of a behaviour or a level. The first is the state that stands for all of it. */
export interface Span {
  readonly scope: Scope;
  readonly first: number;
  readonly end: number;
}

/** One side's graphs as ports and connections, with every use of a subgraph expanded in its place. */
export interface Flow {
  readonly scopes: Scope[];
  readonly nodes: FlowNode[];
  readonly ports: Port[];
  /** With `action`, it is that action's stand-in. */
  readonly behaviours: (Span & { readonly action?: string })[];
  readonly levels: Span[];
}

/** Holds a query's stand-in, so that it is checked and printed as any field is. */
const ANSWER: NodeType = {
  type: "",
  title: "The stand-in",
  kind: "source",
  help: "",
  fields: { query: { type: "text", mode: "literal", refers: "query", help: "" } },
  shape(node) {
    const { args, returns } = node.declarations.queries.get(node.name("query"))!;
    return {
      fields: { value: { type: returns!, mode: "live", sees: "out", help: "" } },
      outputs: { out: { adds: Object.fromEntries(args) } },
    };
  },
  summary: () => "",
  source: () => undefined,
};

export function linkFlow(declarations: Declarations, library: NodeLibrary, reporter: Reporter): Flow {
  const { document, side, index } = declarations;
  const linker = new Linker(library, reporter);
  const { scopes, nodes, ports } = linker;
  const flow: Flow = { scopes, nodes, ports, behaviours: [], levels: [] };
  const roots: Scope[] = [];
  const addRoot = (graph: GraphDocument, path: string, uid: string, seen: Declarations, runs = true): Scope => {
    const scope = linker.addScope(graph, path, seen, runs);
    scope.uid = uid;
    roots.push(scope);
    return scope;
  };
  const addBehaviour = (scope: Scope, action?: string): void =>
    void flow.behaviours.push({ scope, action, ...linker.inWhole(scope, () => linker.expand(scope)) });
  const addGraph = (graph: GraphDocument, level: LevelDocument | undefined): void => {
    const path = level ? `${level.name}/${graph.name}` : graph.name;
    const uid = levelPrefix(index, level) + index.identityOf("graph", graph);
    const scope = addRoot(graph, path, uid, declarations.inGraph(graph), !graph.subgraph);
    if (graph.for === undefined || graph.subgraph) linker.expand(scope);
    else addBehaviour(scope);
  };

  for (const graph of document.graphs) if (sideOf(graph) === side && !graph.subgraph) addGraph(graph, undefined);
  for (const { name, declaration } of declarations.actions.values()) {
    const graph = declarations.subgraphs.get(declaration.standIn as string);
    if (!graph) continue;
    const uid = `${index.identityOf("action", declaration)}///`;
    addBehaviour(
      addRoot(graph, `${name}/${graph.name}`, uid, declarations.inUse(graph, `${name}/${graph.name}`, true)),
      name,
    );
  }
  for (const { declaration: level } of declarations.levels.values()) {
    linker.level = level;
    const scope = addRoot({ name: level.name }, level.name, levelPrefix(index, level), declarations.inLevel(level));
    const span = linker.inWhole(scope, () =>
      level.graphs?.forEach((graph) => graph.subgraph || addGraph(graph, level)),
    );
    flow.levels.push({ scope, ...span });
  }
  linker.level = undefined;
  for (const { item: graph, level } of index.listed("graph") as readonly Listed<GraphDocument>[])
    if (graph.subgraph && !linker.expanded.has(graph) && (level ? "server" : sideOf(graph)) === side)
      addGraph(graph, level);
  for (const { name, declaration } of declarations.queries.values()) {
    const { standIn } = declaration as QueryDocument;
    if (standIn === undefined) continue;
    const fields = { query: name, value: isExpression(standIn) ? standIn : { expr: standIn } };
    const node = linker.addUnwritten(
      addRoot({ name }, name, `${name}////`, declarations),
      { id: "standIn", type: "", fields },
      ANSWER,
    );
    node.writtenAt = [
      "queries",
      index.indexOf("query", declaration)!,
      "standIn",
      ...(isExpression(standIn) ? ["expr"] : []),
    ];
  }

  for (const node of nodes) if (node.type.role === "state") linkOuterStates(node);
  assignIdentities(
    roots,
    nodes.some(({ document: { uid, inPlace } }) => uid !== undefined || inPlace),
    reporter,
  );
  for (const scope of scopes) {
    for (const { row, declaration } of ownVariables(scope))
      row.uid = `${scope.uid}/${index.identityOf("variable", declaration)}`;
  }
  return flow;
}

/** The State nodes of behaviours, by id. */
export function behaviourStatesAmong(nodes: readonly FlowNode[]): Map<string, FlowNode[]> {
  const states = new Map<string, FlowNode[]>();
  for (const node of nodes) {
    const { id } = node.document;
    if (node.type.role === "state" && node.scope.declarations.hasSelf && node.scope.runs && !isWhole(node))
      states.set(id, [...(states.get(id) ?? []), node]);
  }
  return states;
}

/** The variables of one use of a subgraph. */
export function ownVariables({ graph, declarations }: Scope): Variable[] {
  return (graph.subgraph ? (graph.variables ?? []) : []).flatMap((declaration) => {
    const variable = declarations.variables.get(declaration.name);
    return variable?.declaration === declaration ? variable : [];
  });
}

function linkOuterStates(state: FlowNode): void {
  const ways = [...state.inputs.values()].filter(({ name, before }) => name !== "leave" && before.length > 0);
  for (let outer = state.state; outer && ways.length > 0; outer = outer.state) {
    const entered = outer.outputs.get("entered")!;
    if (entered.indirect.length === 0) entered.indirect = [];
    (entered.indirect as Port[]).push(...ways);
  }
}
