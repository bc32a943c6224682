/** The shape of a wire. A route is the points that it passes through, ends included. */
import { apart, between, boundsOf, plus, type Point, type Rect, shifted } from "../geometry/rect.ts";
import { pointOf, type Wire } from "./wires.ts";

const STILL: Point = [0, 0];
const CORNER_RADIUS = 14;
/** How far a wire that leads back goes on before it turns, and how far it keeps from its cards. */
const LOOP_STEP = 10;
const LOOP_CLEARANCE = 32;

/** The shifts are those of a drag, and bends move when both ends do. A backward wire with no bends loops round. */
export function routeOf({ from, to, via }: Wire, fromShift = STILL, toShift = STILL): Point[] {
  const [start, end] = [plus(pointOf(from), fromShift), plus(pointOf(to), toShift)];
  if (via.length > 0) return [start, ...(fromShift === toShift ? via.map((bend) => plus(bend, fromShift)) : via), end];
  if (end[0] >= start[0]) return [start, end];
  const y = channelBetween(shifted(from.card, fromShift), shifted(to.card, toShift));
  return [start, [start[0] + LOOP_STEP, y], [end[0] - LOOP_STEP, y], end];
}

/** Through the gap between two cards, or if there is none, below both. */
function channelBetween(a: Rect, b: Rect): number {
  const [upper, lower] = a.y < b.y ? [a, b] : [b, a];
  const gap = lower.y - upper.y - upper.height;
  if (gap >= CORNER_RADIUS) return lower.y - Math.min(gap / 2, LOOP_CLEARANCE);
  return Math.max(a.y + a.height, b.y + b.height) + LOOP_CLEARANCE;
}

export function routeBounds(route: readonly Point[]): Rect {
  return boundsOf(route.map((point) => between(point, point)))!;
}

type Curve = readonly [Point, Point, Point, Point];

/** The curves of each stretch. A wire meets cards heading right, and passes a bend in the way that it is going. */
function stretchesOf(route: readonly Point[]): Curve[][] {
  const headingAt = (index: number): number =>
    index === 0 || index === route.length - 1 || route[index + 1]![0] >= route[index - 1]![0] ? 1 : -1;
  return route.slice(1).map((end, index) => {
    const start = route[index]!;
    const heading = headingAt(index);
    if (heading !== headingAt(index + 1)) return uTurn(start, end, heading);
    const reach = heading * Math.max(Math.abs(end[0] - start[0]) / 2, Math.min(Math.abs(end[1] - start[1]) / 2, 50));
    return [[start, plus(start, [reach, 0]), plus(end, [-reach, 0]), end]];
  });
}

/** A turn of 180 degrees, with rounded corners. */
function uTurn(start: Point, end: Point, heading: number): Curve[] {
  const x = heading > 0 ? Math.max(start[0], end[0]) : Math.min(start[0], end[0]);
  const side = x + heading * CORNER_RADIUS;
  const drop = Math.max(-CORNER_RADIUS, Math.min(CORNER_RADIUS, (end[1] - start[1]) / 2));
  const straight = (a: Point, b: Point): Curve => [a, a, b, b];
  const corner = (a: Point, tip: Point, b: Point): Curve => [a, tip, tip, b];
  return [
    straight(start, [x, start[1]]),
    corner([x, start[1]], [side, start[1]], [side, start[1] + drop]),
    straight([side, start[1] + drop], [side, end[1] - drop]),
    corner([side, end[1] - drop], [side, end[1]], [x, end[1]]),
    straight([x, end[1]], end),
  ];
}

export function pathOf(route: readonly Point[]): string {
  const curves = stretchesOf(route).flat();
  return `M${route[0]!.join()}${curves.map((curve) => `C${curve.slice(1).join(" ")}`).join("")}`;
}

function along([a, b, c, d]: Curve, t: number): Point {
  const s = 1 - t;
  const axis = (i: 0 | 1): number => s ** 3 * a[i] + 3 * s * s * t * b[i] + 3 * s * t * t * c[i] + t ** 3 * d[i];
  return [axis(0), axis(1)];
}

/** Where a wire's number is shown: just past the middle, where the wires of one output no longer overlap. */
export function labelPoint(route: readonly Point[]): Point {
  const curves = stretchesOf(route)[0]!;
  return along(curves[curves.length >> 1]!, 0.6);
}

const SAMPLE_SPACING = 12;
const MOST_SAMPLES = 400;

/** Points along each stretch of a route, ends included. */
export function samplesOf(route: readonly Point[]): Point[][] {
  return stretchesOf(route).map((curves) =>
    curves.flatMap((curve) => {
      const steps = Math.min(MOST_SAMPLES, 8 + Math.ceil(apart(curve[0], curve[3]) / SAMPLE_SPACING));
      return Array.from({ length: steps + 1 }, (_, step) => along(curve, step / steps));
    }),
  );
}

/** How near a route comes to a point, and on which stretch between its points. */
export function approach(route: readonly Point[], point: Point): { distance: number; stretch: number } {
  const distances = samplesOf(route).map((samples) => Math.min(...samples.map((sample) => apart(sample, point))));
  const distance = distances.reduce((a, b) => Math.min(a, b));
  return { distance, stretch: distances.indexOf(distance) };
}
