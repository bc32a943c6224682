/**
 * What a zone looks like, on the plan. It goes by the keys that are there, so that one with a mistake can still be seen
 * and mended.
 */
import type { ShapeName } from "../../../document/zone-shape.ts";
import type { Vec3 } from "../../../runtime/values/types.ts";
import type { Space } from "../../../runtime/world/space.ts";
import { cornersOf } from "../../../runtime/world/volumes.ts";
import { boundsOf, type Box, boxAround, byAxis, type Point } from "./boxes.ts";
import { boxOnPlan, onPlan } from "./plan.ts";

/** A zone's keys for its shape. A plain box will do. */
export interface ZoneForm extends Partial<Box> {
  readonly angles?: Vec3;
  readonly center?: Vec3;
  readonly radius?: number;
  readonly points?: readonly Point[];
  readonly bottom?: number;
  readonly top?: number;
}

export type Edge = readonly [from: Vec3, to: Vec3];

const ORIGIN: Vec3 = [0, 0, 0];
/** How high a prism with no top is drawn, in Half-Life's units. */
const OPEN_HEIGHT = 128;
const CIRCLE_SIDES = 48;

export function shapeNameOf({ points, center }: ZoneForm): ShapeName {
  return points?.length ? "prism" : center ? "sphere" : "box";
}

/** The box that holds a sphere or a prism, or a box as it is before it is turned. */
export function unturnedBox(space: Space, zone: ZoneForm): Box {
  const { min = ORIGIN, max = ORIGIN, center = ORIGIN, radius = 0, points = [], top } = zone;
  const bottom = zone.bottom ?? Math.min(0, (top ?? Infinity) - 1);
  switch (shapeNameOf(zone)) {
    case "box":
      return boxOnPlan(space, boundsOf([min, max]));
    case "sphere":
      return boxAround(
        onPlan(space, center),
        byAxis(() => 2 * Math.abs(radius)),
      );
    case "prism":
      return boundsOf(
        [bottom, top ?? bottom + OPEN_HEIGHT / space.units].flatMap((z) => points.map(([x, y]): Vec3 => [x, y, z])),
      );
  }
}

function turnedCorners(space: Space, zone: ZoneForm): Vec3[] {
  const { min, max } = boxOnPlan(space, unturnedBox(space, zone));
  const angles = shapeNameOf(zone) === "box" ? zone.angles : undefined;
  return cornersOf(min, max, angles, space.up === 1).map((corner) => onPlan(space, corner));
}

/** The box along the axes that holds it. */
export const zoneBox = (space: Space, zone: ZoneForm): Box => boundsOf(turnedCorners(space, zone));

/** Whether its sides go straight up, so that its outline says all. */
export function isUpright(zone: ZoneForm): boolean {
  const [pitch, , roll] = zone.angles ?? ORIGIN;
  return shapeNameOf(zone) !== "sphere" && pitch === 0 && roll === 0;
}

export function circle([x, y]: readonly number[], radius: number, sides = CIRCLE_SIDES): Point[] {
  return Array.from({ length: sides }, (_, i) => {
    const angle = (2 * Math.PI * i) / sides;
    return [x! + radius * Math.cos(angle), y! + radius * Math.sin(angle)];
  });
}

/** Its outline from above. */
export function footprintOf(space: Space, zone: ZoneForm): readonly Point[] {
  const shape = shapeNameOf(zone);
  if (shape === "prism") return zone.points!;
  return shape === "sphere"
    ? circle(onPlan(space, zone.center!), zone.radius ?? 0)
    : convexHull(turnedCorners(space, zone));
}

/** Anticlockwise. */
function convexHull(corners: readonly Vec3[]): Point[] {
  const sorted = corners.map(([x, y]): Point => [x, y]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const turnsLeft = ([ax, ay]: Point, [bx, by]: Point, [cx, cy]: Point): boolean =>
    (bx - ax) * (cy - ay) - (by - ay) * (cx - ax) > 1e-6;
  return [sorted, sorted.toReversed()].flatMap((points) => {
    const half: Point[] = [];
    for (const point of points) {
      while (half.length > 1 && !turnsLeft(half.at(-2)!, half.at(-1)!, point)) half.pop();
      half.push(point);
    }
    return half.slice(0, -1);
  });
}

function loop(points: readonly Vec3[]): Edge[] {
  return points.map((point, i) => [point, points[(i + 1) % points.length]!]);
}

const level = (outline: readonly Point[], z: number): Edge[] => loop(outline.map(([x, y]) => [x, y, z]));

/** Where it stands: the foot of an upright zone, or the ring in which a sphere meets the ground. */
export function footOf(space: Space, zone: ZoneForm, ground: number): Edge[] {
  if (isUpright(zone)) return level(footprintOf(space, zone), Math.max(zoneBox(space, zone).min[2], ground));
  const { center, radius = 0 } = zone;
  const height = center ? center[space.up] - ground : Infinity;
  return Math.abs(height) < radius
    ? level(circle(onPlan(space, center!), Math.sqrt(radius ** 2 - height ** 2)), ground)
    : [];
}

/** Whether a point of the plan is inside an outline. */
export function isInside(outline: readonly Point[], [x, y]: Point): boolean {
  const crossings = outline.filter(([ax, ay], i) => {
    const [bx, by] = outline.at(i - 1)!;
    return ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax);
  });
  return crossings.length % 2 === 1;
}

/** The lines of a wire model of it. */
export function edgesOf(space: Space, zone: ZoneForm): Edge[] {
  const { min, max } = unturnedBox(space, zone);
  switch (shapeNameOf(zone)) {
    case "box": {
      const corners = turnedCorners(space, zone);
      return corners.flatMap((corner, i) =>
        [1, 2, 4].flatMap((bit): Edge[] => (i & bit ? [] : [[corner, corners[i | bit]!]])),
      );
    }
    case "sphere": {
      const ring = circle(ORIGIN, zone.radius ?? 0);
      return [0, 1, 2].flatMap((turn) =>
        loop(ring.map((point) => byAxis((i) => onPlan(space, zone.center!)[i] + (point[(i + turn) % 3] ?? 0)))),
      );
    }
    case "prism": {
      const uprights = zone.points!.map(([x, y]): Edge => [
        [x, y, min[2]],
        [x, y, max[2]],
      ]);
      return [...level(zone.points!, min[2]), ...level(zone.points!, max[2]), ...uprights];
    }
  }
}
