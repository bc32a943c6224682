/** What the ids, rows, ports and values of a linked node stand for. */
import { BUILT_IN, type Declaration, type NameId, nameIds } from "../../document/name-ids.ts";
import { RESERVED_NAMES } from "../../document/names.ts";
import type { ActionDocument } from "../../document/schema.ts";
import { own } from "../../runtime/values/types.ts";
import type { FlowNode, Scope } from "./flow.ts";

export function nodeTarget({ scope, indexInGraph }: FlowNode): NameId {
  return nameIds.node(scope.graphIndex, indexInGraph);
}

/** The node that an id means, even if that node is broken. */
export function nodeNamed({ nodes, broken }: Scope, id: string): FlowNode | undefined {
  return nodes.get(id) ?? broken.get(id);
}

/** The event, action, message or subgraph that a node names. */
export function declarationNamedBy({ type, view }: FlowNode): Declaration | undefined {
  for (const [field, { refers }] of Object.entries(type.fields ?? {})) {
    const found = refers && view.declarations.find(refers, view.name(field));
    if (found) return found;
  }
  return undefined;
}

/** The action that a node waits for. */
export function awaitedAction(node: FlowNode): ActionDocument | undefined {
  const named = declarationNamedBy(node) as ActionDocument | undefined;
  return named?.waits ? named : undefined;
}

export function ownRowTarget(node: FlowNode, name: string): NameId | undefined {
  const at = node.view.rows.findIndex(({ id }) => id === name);
  return at < 0 ? undefined : nameIds.row(nodeTarget(node), at);
}

/** Whether a node's rows are the arguments of something declared elsewhere. */
export function takesArguments({ shape, type }: FlowNode): boolean {
  // With its event or action misspelt, its shape cannot tell.
  return shape.fixedRows || type.rows?.label === "argument";
}

/** The node's own row, or the arguments that the row gives. */
export function rowTargets(node: FlowNode, name: string): (NameId | undefined)[] {
  if (node.shape.settings?.has(name)) return (node.inner ?? node.scope).declarations.targetsOf("variable", name);
  if (node.type.role === "subgraph") return boundaryNodes(node, "subgraphInput").map((end) => ownRowTarget(end, name));
  return [
    takesArguments(node) ? node.view.declarations.argumentOf(declarationNamedBy(node), name) : ownRowTarget(node, name),
  ];
}

export function signalPortTarget(node: FlowNode, name: string, end: "input" | "output"): NameId {
  const role = end === "input" ? "subgraphInput" : "subgraphOutput";
  const inner = boundaryNodes(node, role).find(({ document }) => document.id === name);
  const exit = end === "output" ? node.view.declarations.exitOf(awaitedAction(node), name) : undefined;
  return exit ?? (inner ? nodeTarget(inner) : node.type.rows?.[end] && ownRowTarget(node, name)) ?? BUILT_IN;
}

/** What gives its name to a value of a node. With `output`, as that output adds it. */
export function valueTargets(node: FlowNode, name: string, output?: string): NameId[] {
  const { type, view } = node;
  const field = fieldNamingValue(node);
  let targets: (NameId | undefined)[];
  if (type.role === "subgraph") {
    const ends = boundaryNodes(node, "subgraphOutput").filter(({ document: { id } }) => (output ?? id) === id);
    targets = ends.map((end) => ownRowTarget(end, name));
  } else if (type.role === "subgraphInput") targets = [ownRowTarget(node, name)];
  else if (own(type.readouts, name)) targets = [];
  else if (field !== undefined && view.name(field) === name) targets = [nameIds.value(nodeTarget(node))];
  else if (awaitedAction(node)) targets = [view.declarations.resultOf(awaitedAction(node), name)];
  else targets = [view.declarations.argumentOf(declarationNamedBy(node), name)];
  const found = targets.filter((target) => target !== undefined);
  return found.length > 0 ? found : [BUILT_IN];
}

/** The field whose text names a value that the node puts on the signal, as a Let's `name` does. */
export function fieldNamingValue({ type, shape, view }: FlowNode): string | undefined {
  if (!type.shape) return undefined;
  for (const [field, { mode, refers, choices }] of shape.fields) {
    const name = mode === "literal" && !refers && !choices ? view.name(field) : "";
    if (name !== "" && !RESERVED_NAMES.has(name) && shape.values.has(name)) return field;
  }
  return undefined;
}

/** The Input or Output nodes of the subgraph that a node uses. */
export function boundaryNodes({ inner }: FlowNode, role: "subgraphInput" | "subgraphOutput"): FlowNode[] {
  return inner?.listed.filter(({ type }) => type.role === role) ?? [];
}
