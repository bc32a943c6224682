/** Why a set of nodes might not behave the same from inside a subgraph. */
import type { FlowNode, Scope } from "../../compiler/check/flow.ts";
import { type Diagnostic, isError } from "../../document/diagnostics.ts";
import { EditRefused } from "../edits/scope.ts";

export function refuseCollapse(reason: string): never {
  throw new EditRefused(`These nodes cannot become a subgraph. ${reason}`);
}

/** Returns the state that the nodes are in, which the node that replaces them must be in too. */
export function checkCollapsible(scope: Scope, inside: ReadonlySet<string>): string | undefined {
  const states = new Set<string | undefined>();
  for (const id of inside) {
    const node = scope.nodes.get(id) ?? refuseCollapse(`Fix the problem on "${id}" first.`);
    const { role } = node.type;
    if (role === "subgraphInput" || role === "subgraphOutput")
      refuseCollapse(`"${id}" is a port of this subgraph, so leave it out.`);
    const { state } = node.document;
    if (role !== "formula" && !inside.has(state ?? "")) states.add(state);
  }
  if (states.size > 1) refuseCollapse("They are in different states.");
  for (const [id, { document }] of scope.nodes)
    if (!inside.has(id) && inside.has(document.state ?? ""))
      refuseCollapse(`"${id}" is in the state "${document.state}", so select it too.`);
  refuseSplitGroups(scope, inside);
  return [...states][0];
}

/** Entering a state leaves the others of its group, but only those in the same graph. */
function refuseSplitGroups(scope: Scope, inside: ReadonlySet<string>): void {
  const firstOfGroup = new Map<string, string>();
  for (const [id, { type, view, document }] of scope.nodes) {
    if (type.role !== "state" || view.name("group") === "") continue;
    const group = `${document.state} ${view.name("group")}`;
    const first = firstOfGroup.get(group) ?? id;
    firstOfGroup.set(group, first);
    if (inside.has(first) !== inside.has(id))
      refuseCollapse(`The states "${first}" and "${id}" take turns, so select both or neither.`);
  }
}

/** Nodes of one queue take their turns in file order. Undefined for a node that only ever follows a signal. */
function queueOf({ type, view, shape }: FlowNode): string | undefined {
  const source = type.source?.(view);
  if (source) return source.kind === "callback" ? `event ${source.event}` : "clock";
  if (type.role === "subgraph") return "any";
  if (type.steps?.heard) return "listeners";
  const watches = [...shape.fields.values()].some(({ mode }) => mode === "rechecked");
  return watches || type.kind === "source" || type.steps?.start || type.steps?.setup ? "checks" : undefined;
}

/**
 * A subgraph's nodes count as being where its node is in the file. Returns the id of the node whose place that must
 * take, so that no two nodes swap turns.
 */
export function placeInFile(scope: Scope, inside: ReadonlySet<string>): string {
  let first: string | undefined;
  const passed = new Map<string, string>();
  for (const [id, node] of scope.nodes) {
    const queue = queueOf(node);
    if (queue === undefined) continue;
    if (!inside.has(id)) {
      if (first !== undefined) passed.set(queue, id);
      continue;
    }
    first ??= id;
    const rival = queue === "any" ? [...passed.values()][0] : (passed.get(queue) ?? passed.get("any"));
    if (rival !== undefined)
      refuseCollapse(
        `"${id}" would then fire before "${rival}" when both are due. Select "${rival}" too, or leave "${id}" out.`,
      );
  }
  return first ?? [...scope.nodes.keys()].find((id) => inside.has(id))!;
}

/** The last guard: whatever else would differ shows as an error that was not there before. */
export function refuseNewErrors(before: readonly Diagnostic[], after: readonly Diagnostic[]): void {
  const key = ({ node, code }: Diagnostic): string => `${node} ${code}`;
  const known = new Set(before.filter(isError).map(key));
  const fresh = after.find((problem) => isError(problem) && !known.has(key(problem)));
  if (fresh) refuseCollapse(`"${fresh.node}" would have an error: ${fresh.message}`);
}
