/** Lays the folded states that share a parent round a ring, so that a small machine fits on one screen. */
import { groupBy } from "../../../document/group-by.ts";
import type { Box, Link } from "../geometry/arrange.ts";
import { type Point, roundedUp } from "../geometry/rect.ts";
import { FOLDED_WIDTH, HEADER_HEIGHT } from "../model/card-layout.ts";
import type { Diagram } from "../model/diagram.ts";
import { FOLDED_GAPS } from "./reflow.ts";

/** For each state: the box of its machine, and its place in that. */
export type MachinePlaces = Map<string, readonly [machine: string, offset: Point]>;

/** Round a machine, for the labels outside its ring. */
const MARGINS: Point = [80, 40];

/** The initial state first, and then each followed by one that it leads to, where there is one. */
function inTurn(diagram: Diagram, ids: readonly string[], links: readonly Link[]): string[] {
  const onward = groupBy(links, ([from]) => from);
  const members = new Set(ids);
  const isInitial = (id: string): number => Number(diagram.cards.get(id)!.node.fields?.initial === true);
  const pending = ids.toSorted((a, b) => isInitial(b) - isInitial(a)).reverse();
  const order = new Set<string>();
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    if (order.has(id) || !members.has(id)) continue;
    order.add(id);
    for (const [, to] of (onward.get(id) ?? []).toReversed()) pending.push(to);
  }
  return [...order];
}

/** Replaces the boxes of each machine's states with one box. */
export function gatherMachines(
  diagram: Diagram,
  boxes: readonly Box[],
  links: readonly Link[],
): { boxes: Box[]; links: Link[]; machines: MachinePlaces } {
  const machines: MachinePlaces = new Map();
  const gathered = new Map<string, Box>();
  const [across, down] = [FOLDED_WIDTH + FOLDED_GAPS[0], roundedUp(HEADER_HEIGHT + FOLDED_GAPS[1])];
  const folded = boxes.filter(({ id }) => diagram.cards.get(id)?.layout.folded);
  for (const [parent, states] of groupBy(folded, (box) => box.parent)) {
    const id = `machine ${states[0]!.id}`;
    const order = inTurn(
      diagram,
      states.map((box) => box.id),
      links,
    );
    // The first, then down the right side and back up the left.
    const rows = Math.ceil(order.length / 2);
    for (const [i, state] of order.entries()) {
      const [column, row] = i === 0 ? [0, 0] : i <= rows ? [1, i - 1] : [0, order.length - i];
      machines.set(state, [id, [MARGINS[0] + column * across, MARGINS[1] + row * down]]);
    }
    const width = 2 * MARGINS[0] + FOLDED_WIDTH + (order.length > 1 ? across : 0);
    gathered.set(states[0]!.id, { id, parent, width, height: 2 * MARGINS[1] + HEADER_HEIGHT + (rows - 1) * down });
  }
  const outer = (id: string): string => machines.get(id)?.[0] ?? id;
  return {
    boxes: boxes.flatMap((box) => (machines.has(box.id) ? (gathered.get(box.id) ?? []) : box)),
    links: links.map(([from, to]) => [outer(from), outer(to)]),
    machines,
  };
}
