/** What the signals that wait in each node will be asked for, so that a restore can tell whether a saved one can go on. */
import { NONE } from "../../runtime/engine/program.ts";
import type { NeededValue, NeedsRow } from "../../runtime/engine/waiting-values.ts";
import type { CheckedSide } from "../check/check-side.ts";
import type { FlowNode, Port } from "../check/flow.ts";
import type { ValueOrigin } from "../expression/environment.ts";

/** Past this many values for one node, a signal that lacks one is a fault when it is read. */
const MOST_NEEDS = 32;

/** If the output is a way into or out of a collapsed subgraph and only passes the value on, where that came from. */
export function originAcross(side: CheckedSide, { node, before: [from] }: Port, name: string): ValueOrigin | undefined {
  const use = node.type.role === "subgraphInput" ? from?.node : node;
  return from && use?.document.inPlace ? side.arrivals.get(from)?.rows.get(name)?.origin : undefined;
}

function canWait({ position, outputs }: FlowNode): boolean {
  return position !== NONE && [...outputs.values()].some(({ spec }) => spec.waits);
}

export function needsRows(side: CheckedSide): NeedsRow[] {
  const { check } = side;
  const needs = new Map(side.activeNodes.filter(canWait).map((node) => [node, new Set<NeededValue>()]));
  if (needs.size === 0) return [];
  const describe = ({ suppliers, name }: ValueOrigin, depth = 0): NeededValue => {
    const ports = suppliers as readonly Port[];
    const earlier = depth > 8 ? [] : ports.flatMap((port) => originAcross(side, port, name) ?? []);
    return [name, ports.map((port) => check.layerShapeOf(port)), ...earlier.map((each) => describe(each, depth + 1))];
  };
  const walks = new Map<string, { value: NeededValue; passed: Set<Port> }>();
  for (const [at, origin] of check.signalReads) {
    const value = describe(origin);
    const key = `${value[0]} ${value[1].join()}`;
    const walk = walks.get(key) ?? walks.set(key, { value, passed: new Set() }).get(key)!;
    const need = (node: FlowNode): unknown => needs.get(node)?.size !== MOST_NEEDS && needs.get(node)?.add(walk.value);
    const isOnArrival = at.node.inputs.get(at.name) === at;
    if (!isOnArrival && at.isInput) need(at.node);
    for (const pending = [at]; pending.length > 0;) {
      const port = pending.pop()!;
      if (walk.passed.has(port) || origin.suppliers.includes(port)) continue;
      walk.passed.add(port);
      if (!port.isInput && port.before.length > 0) need(port.node);
      for (const before of port.before) pending.push(before);
    }
  }
  return [...needs].flatMap(([{ position }, values]): NeedsRow[] => (values.size > 0 ? [[position, ...values]] : []));
}
