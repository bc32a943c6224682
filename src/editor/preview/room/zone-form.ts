/** What a zone looks like. It goes by the keys that are there, so that one with a mistake can still be seen and mended. */
import type { ShapeName } from "../../../document/zone-shape.ts";
import type { Vec3 } from "../../../runtime/values/types.ts";
import { cornersOf } from "../../../runtime/world/volumes.ts";
import { boundsOf, type Box, boxAround, byAxis, type Point } from "./boxes.ts";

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
/** How high a prism with no top is drawn. */
const OPEN_HEIGHT = 128;
const CIRCLE_SIDES = 48;

export function shapeNameOf({ points, center }: ZoneForm): ShapeName {
  return points?.length ? "prism" : center ? "sphere" : "box";
}

/** The box that holds a sphere or a prism, or a box as it is before it is turned. */
export function unturnedBox(zone: ZoneForm): Box {
  const { min = ORIGIN, max = ORIGIN, center = ORIGIN, radius = 0, points = [], top } = zone;
  const bottom = zone.bottom ?? Math.min(0, (top ?? Infinity) - 1);
  switch (shapeNameOf(zone)) {
    case "box":
      return boundsOf([min, max]);
    case "sphere":
      return boxAround(
        center,
        byAxis(() => 2 * Math.abs(radius)),
      );
    case "prism":
      return boundsOf([bottom, top ?? bottom + OPEN_HEIGHT].flatMap((z) => points.map(([x, y]): Vec3 => [x, y, z])));
  }
}

function turnedCorners(zone: ZoneForm): Vec3[] {
  const { min, max } = unturnedBox(zone);
  return cornersOf(min, max, shapeNameOf(zone) === "box" ? zone.angles : undefined);
}

/** The box along the axes that holds it. */
export const zoneBox = (zone: ZoneForm): Box => boundsOf(turnedCorners(zone));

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
export function footprintOf(zone: ZoneForm): readonly Point[] {
  const shape = shapeNameOf(zone);
  if (shape === "prism") return zone.points!;
  return shape === "sphere" ? circle(zone.center!, zone.radius ?? 0) : convexHull(turnedCorners(zone));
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
export function footOf(zone: ZoneForm): Edge[] {
  if (isUpright(zone)) return level(footprintOf(zone), Math.max(zoneBox(zone).min[2], 0));
  const { center, radius = 0 } = zone;
  return center && Math.abs(center[2]) < radius
    ? level(circle(center, Math.sqrt(radius ** 2 - center[2] ** 2)), 0)
    : [];
}

/** The lines of a wire model of it. */
export function edgesOf(zone: ZoneForm): Edge[] {
  const { min, max } = unturnedBox(zone);
  switch (shapeNameOf(zone)) {
    case "box": {
      const corners = turnedCorners(zone);
      return corners.flatMap((corner, i) =>
        [1, 2, 4].flatMap((bit): Edge[] => (i & bit ? [] : [[corner, corners[i | bit]!]])),
      );
    }
    case "sphere": {
      const ring = circle(ORIGIN, zone.radius ?? 0);
      return [0, 1, 2].flatMap((turn) =>
        loop(ring.map((point) => byAxis((i) => zone.center![i] + (point[(i + turn) % 3] ?? 0)))),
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
