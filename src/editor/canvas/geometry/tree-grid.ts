import { groupBy } from "../../../document/group-by.ts";
import type { Grid } from "./arrange.ts";
import type { Point } from "./rect.ts";

/** A longer chain goes on in a new lane. */
const MOST_COLUMNS = 40;

/** Follows links depth first, with a lane for each branch. It takes linear time, and makes no effort to avoid crossings. */
export const treeGrid: Grid = (ids, links) => {
  const onward = groupBy(links, ([from]) => from);
  const targets = new Set(links.map(([, to]) => to));
  const cells = new Map<string, Point>();
  let lane = -1;
  let lastColumn = Infinity;
  for (const root of [...ids.filter((id) => !targets.has(id)), ...ids]) {
    const pending: [string, number][] = [[root, 0]];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [id, column] = next;
      if (cells.has(id)) continue;
      if (column <= lastColumn) lane++;
      cells.set(id, [(lastColumn = column), lane]);
      for (const [, to] of (onward.get(id) ?? []).toReversed()) pending.push([to, (column + 1) % MOST_COLUMNS]);
    }
  }
  return cells;
};
