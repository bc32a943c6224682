import { groupBy } from "../../document/group-by.ts";
import { type FlowNode, isOff, isWhole, placeOf, type Port } from "../check/flow.ts";
import type { Flow } from "../check/link.ts";
import type { Reporter } from "../check/reporter.ts";

/**
 * Reports the states that are never active, as in a machine with no initial one, whose only ways in are from each other.
 * Only the first of each such machine is reported, since entering that one mends the rest.
 */
export function findNeverEntered({ nodes, ports }: Flow, reporter: Reporter): void {
  const isState = (node: FlowNode): boolean => node.type.role === "state";
  const states = nodes.filter(isState);
  if (states.length === 0) return;
  const isInitial = (node: FlowNode): boolean => isWhole(node) || node.literals.initial === true;
  const starts = ports.filter((port) => port.spontaneous || port.node.type.role === "subgraphInput");
  // A signal starts only in a state that is active. For `left`, that is the state itself.
  const startsIn = groupBy(starts, ({ node, name }) => (isState(node) && name === "left" ? node : node.state));
  const initialIn = groupBy(states.filter(isInitial), ({ state }) => state);
  const entered = new Set<FlowNode | undefined>();
  const reached = new Set<Port>();
  const enter = (first: FlowNode | undefined): void => {
    const pending = [first];
    for (const state of pending) {
      if (entered.has(state)) continue;
      entered.add(state);
      const from = [...(startsIn.get(state) ?? []), ...(state ? [state.outputs.get("entered")!] : [])];
      pending.push(state?.state, ...(initialIn.get(state) ?? []));
      for (const port of from) {
        if (reached.has(port)) continue;
        reached.add(port);
        for (const next of port.after) from.push(next);
        if (port.isInput && isState(port.node) && port.name !== "leave") pending.push(port.node);
      }
    }
  };
  enter(undefined);
  const inside = groupBy(states, ({ state }) => state);
  const outermostFirst = [...(inside.get(undefined) ?? [])];
  for (const state of outermostFirst) {
    for (const inner of inside.get(state) ?? []) outermostFirst.push(inner);
    if (entered.has(state)) continue;
    enter(state);
    // A node that could not be read may be the one that enters it.
    if (!isOff(state) && state.scope.broken.size === 0)
      reporter.warn(
        placeOf(state),
        "never-entered",
        "Nothing can enter this state.",
        'Make it initial, or wire a signal to "enter" from outside it.',
      );
  }
}
