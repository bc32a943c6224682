import { type FlowNode, isWhole, placeOf, type Port } from "../check/flow.ts";
import type { Flow } from "../check/link.ts";
import type { Reporter } from "../check/reporter.ts";

/** Adds the ports that signals can get to from `starts`. */
export function spread(starts: Iterable<Port>, reached: Set<Port>): Set<Port> {
  const pending = [...starts];
  for (let port = pending.pop(); port; port = pending.pop()) {
    if (reached.has(port)) continue;
    reached.add(port);
    for (const next of port.after) pending.push(next);
  }
  return reached;
}

/** The ports that some signal can get to. A subgraph's ways in all count, whichever of them a use wires. */
export function reachedPorts({ ports }: Flow): Set<Port> {
  return spread(
    ports.filter((port) => port.spontaneous || port.indirect.length > 0 || port.node.type.role === "subgraphInput"),
    new Set(),
  );
}

/** Reports only the first node of each chain that nothing leads to, since wiring that one mends the rest. */
export function findNeverStarted({ nodes }: Flow, reached: ReadonlySet<Port>, reporter: Reporter): void {
  // A state that nothing enters has a warning of its own, which stands for what follows it.
  const entered = nodes.flatMap(({ type, outputs }) => (type.role === "state" ? outputs.get("entered")! : []));
  const covered = spread(entered, new Set(reached));
  const portsOf = ({ inputs, outputs }: FlowNode): Port[] => [...inputs.values(), ...outputs.values()];
  const isIdle = (node: FlowNode): boolean =>
    node.inputs.size > 0 && !isWhole(node) && !portsOf(node).some((port) => covered.has(port));
  // A node that could not be read may be the one that starts it.
  const idle = nodes.filter((node) => node.scope.broken.size === 0 && isIdle(node));
  const heads = idle.filter(({ inputs }) => [...inputs.values()].every((input) => input.before.length === 0));
  for (const node of [...heads, ...idle]) {
    if (!isIdle(node)) continue;
    spread(portsOf(node), covered);
    if (!node.document.muted)
      reporter.warn(
        placeOf(node),
        "never-started",
        "Nothing can start this node.",
        "Wire a signal to it from a source.",
      );
  }
}
