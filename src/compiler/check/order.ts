import { placeOf, type Port } from "./flow.ts";
import type { Reporter } from "./reporter.ts";

/** Depth first from each root in turn, with no recursion. Reversed, so that each port comes before what it leads to. */
function reversePostorder(roots: readonly Port[], portCount: number, include: (port: Port) => boolean): Port[] {
  const finished: Port[] = [];
  const seen = new Uint8Array(portCount);
  const path: Port[] = [];
  const remaining: number[] = [];
  const enter = (port: Port): void => {
    if (seen[port.order] || !include(port)) return;
    seen[port.order] = 1;
    path.push(port);
    remaining.push(port.after.length);
  };
  for (const root of roots) {
    enter(root);
    while (path.length > 0) {
      const top = path.length - 1;
      if (remaining[top]! > 0) enter(path[top]!.after[--remaining[top]!]!);
      else {
        finished.push(path.pop()!);
        remaining.pop();
      }
    }
  }
  return finished.reverse();
}

/** The sets of ports that can all reach each other (Kosaraju's second pass). */
function cyclesIn(ordered: readonly Port[]): Port[][] {
  const unplaced = new Set(ordered);
  const cycles: Port[][] = [];
  for (const start of ordered) {
    if (!unplaced.delete(start)) continue;
    const members = [start];
    for (const port of members) for (const before of port.before) if (unplaced.delete(before)) members.push(before);
    if (members.length > 1) cycles.push(members);
  }
  return cycles;
}

function number(ports: readonly Port[]): void {
  ports.forEach((port, order) => (port.order = order));
}

export interface Ordering {
  readonly ordered: Port[];
  /** The nodes of each cycle with no wait in it. */
  readonly loops: number[][];
}

/** Sets each port's `order` and `loops`, and warns of cycles that never wait. */
export function orderPorts(ports: readonly Port[], reporter: Reporter): Ordering {
  const roots = [
    ...ports.filter((port) => port.spontaneous),
    ...ports.filter((port) => port.before.length === 0),
    ...ports,
  ];
  number(ports);
  const ordered = reversePostorder(roots, ports.length, () => true);
  number(ordered);
  if (!ordered.some((port) => port.after.some((after) => after.order <= port.order))) return { ordered, loops: [] };

  const looping = cyclesIn(ordered).flat();
  for (const port of looping) port.loops = true;
  const loops = cyclesIn(reversePostorder(looping, ports.length, (port) => port.loops && !port.spec.waits)).map(
    (cycle) => {
      const nodes = [...new Set(cycle.sort((a, b) => a.order - b.order).map((port) => port.node))];
      const names =
        nodes
          .slice(0, 8)
          .map((node) => node.document.id)
          .join(" → ") + (nodes.length > 8 ? " → …" : "");
      reporter.warn(
        placeOf(nodes[0]!),
        "signal-cycle",
        `A signal can go round ${names} without waiting.`,
        "Make sure that a condition ends it, or put a Delay in it.",
      );
      return nodes.map((node) => node.index);
    },
  );
  return { ordered, loops };
}
