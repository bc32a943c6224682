/** Two designers often add their nodes in the same empty place, where one would hide the other. */
import { groupBy } from "../../document/group-by.ts";
import { canonicalText, compareText, withKey } from "../versions/data.ts";
import { GRAPH, NODE } from "../versions/kinds.ts";
import type { Thing } from "../versions/things.ts";
import { BASE, otherSide, RESULT, SIDES, type Sides } from "./sides.ts";

/** About the room that a card takes. */
const NODE_SPACING = { x: 240, y: 160 };
const TALL_CARD = 240;

type Point = readonly [number, number];

function placeOf({ data }: Thing): Point {
  return data.at as Point;
}

/** Hands out places below all that is in a node's column. There is none for a node that has no place itself. */
export function placerAmong(nodes: readonly Thing[]): (node: Thing) => Point | undefined {
  const bottoms = new Map<number, number>();
  const columnOf = (x: number): number => Math.round(x / NODE_SPACING.x);
  const take = (place: Point): Point => {
    bottoms.set(columnOf(place[0]), Math.max(bottoms.get(columnOf(place[0])) ?? -Infinity, place[1]));
    return place;
  };
  for (const node of nodes) if (node.data.at) take(placeOf(node));
  return (node) => {
    if (!node.data.at) return undefined;
    const [x] = placeOf(node);
    const bottom = Math.max(...[-1, 0, 1].map((right) => bottoms.get(columnOf(x) + right) ?? -Infinity));
    return take([x, bottom + TALL_CARD]);
  };
}

/** Where the new nodes of the two sides overlap, those of one move down together, to below all else in their columns. */
export function spreadNewNodes({ file }: Sides): void {
  file[RESULT]!.walk((graph) => {
    if (graph.kind !== GRAPH) return;
    const placed = graph.listOf(NODE).filter(({ data }) => data.at);
    // A state's frame says which nodes are in it, so those stay where they are.
    const added = SIDES.map((side) =>
      placed.filter(
        ({ match, data }) => !match[BASE] && !match[otherSide(side)] && data.state === undefined && !data.size,
      ),
    );
    if (!overlap(added[0]!.map(placeOf), added[1]!.map(placeOf))) return;
    const textOf = (nodes: Thing[]): string => canonicalText(nodes.map(({ data }) => data));
    const moving = new Set(added.sort((a, b) => compareText(textOf(a), textOf(b)))[1]);
    const least = (values: number[]): number => values.reduce((a, b) => Math.min(a, b));
    const places = [...moving].map(placeOf);
    const [left, right, top] = [
      least(places.map(([x]) => x)),
      -least(places.map(([x]) => -x)),
      least(places.map(([, y]) => y)),
    ];
    let bottom = top;
    for (const node of placed) {
      const [[x, y], [width, height]] = [
        placeOf(node),
        (node.data.size as Point | undefined) ?? [NODE_SPACING.x, TALL_CARD],
      ];
      if (!moving.has(node) && x + width > left && x < right + NODE_SPACING.x)
        bottom = Math.max(bottom, y + height + 40);
    }
    for (const node of moving)
      node.data = withKey(node.data, "at", [placeOf(node)[0], placeOf(node)[1] + bottom - top]);
  });
}

function overlap(a: readonly Point[], b: readonly Point[]): boolean {
  const cellOf = ([x, y]: Point, right = 0, down = 0): string =>
    `${Math.floor(x / NODE_SPACING.x) + right} ${Math.floor(y / NODE_SPACING.y) + down}`;
  const cells = groupBy(a, (point) => cellOf(point));
  const isOver = (p: Point, q: Point): boolean =>
    Math.abs(p[0] - q[0]) < NODE_SPACING.x && Math.abs(p[1] - q[1]) < NODE_SPACING.y / 2;
  return b.some((point) =>
    [-1, 0, 1].some((right) =>
      [-1, 0, 1].some((down) => cells.get(cellOf(point, right, down))?.some((other) => isOver(point, other))),
    ),
  );
}
