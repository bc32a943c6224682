import { splitPort } from "../../document/names.ts";
import type { WireDocument } from "../../document/schema.ts";
import { deleteNodes } from "./nodes.ts";
import { declarationsOf, type GraphScope, portsOf } from "./scope.ts";

/**
 * Deletes nodes and joins the wires through them, from a node's first input to its first wired output. The new wires
 * take the turn of the one that led in.
 */
export function dissolveNodes(scope: GraphScope, ids: ReadonlySet<string>): void {
  const { graph, library } = scope;
  const declarations = declarationsOf(scope);
  const wires = graph.wires ?? [];
  const targets = new Map<string, string[]>();
  for (const [from, to] of wires) (targets.get(from) ?? targets.set(from, []).get(from)!).push(to);

  const onward = new Map<string, string[]>();
  for (const node of graph.nodes ?? []) {
    const type = ids.has(node.id) ? library.get(node.type) : undefined;
    if (!type) continue;
    const { inputs, outputs } = portsOf(node, type, declarations);
    const input = inputs.has("in") ? "in" : [...inputs.keys()][0];
    const output = [...outputs.keys()].find((name) => targets.has(`${node.id}.${name}`));
    if (input !== undefined && output !== undefined)
      onward.set(`${node.id}.${input}`, targets.get(`${node.id}.${output}`)!);
  }

  const isGoing = (end: string): boolean => ids.has(splitPort(end)[0]);
  const joined = wires.flatMap((wire): WireDocument[] => {
    const [from, to] = wire;
    if (isGoing(from) || !onward.has(to)) return [wire];
    const reached = new Set<string>();
    const pending = [to];
    for (let end = pending.pop(); end !== undefined; end = pending.pop()) {
      if (reached.has(end)) continue;
      reached.add(end);
      for (const next of [...(onward.get(end) ?? [])].reverse()) pending.push(next);
    }
    const existing = targets.get(from)!;
    const ends = [...reached].filter((end) => !isGoing(end) && !existing.includes(end));
    targets.set(from, existing.concat(ends));
    return ends.map((end) => [from, end]);
  });
  if (onward.size > 0) graph.wires = joined;
  deleteNodes(graph, ids);
}
