import type { Vec3 } from "../../../runtime/values/types.ts";

export interface Box {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** A place on the plan. */
export type Point = readonly [x: number, y: number];

export function byAxis(value: (axis: 0 | 1 | 2) => number): [number, number, number] {
  return [value(0), value(1), value(2)];
}

export function boxAround(centre: Vec3, size: Vec3): Box {
  return { min: byAxis((i) => centre[i] - size[i] / 2), max: byAxis((i) => centre[i] + size[i] / 2) };
}

export const centreOf = ({ min, max }: Box): Vec3 => byAxis((i) => (min[i] + max[i]) / 2);
export const sizeOf = ({ min, max }: Box): Vec3 => byAxis((i) => max[i] - min[i]);

export function boundsOf(points: readonly Vec3[]): Box {
  return {
    min: byAxis((i) => points.reduce((least, point) => Math.min(least, point[i]), Infinity)),
    max: byAxis((i) => points.reduce((most, point) => Math.max(most, point[i]), -Infinity)),
  };
}

/** Whether two boxes meet when seen from above. */
export function meetOnPlan(a: Box, b: Box): boolean {
  return a.min[0] <= b.max[0] && a.max[0] >= b.min[0] && a.min[1] <= b.max[1] && a.max[1] >= b.min[1];
}

export function areaOf({ min, max }: Box): number {
  return (max[0] - min[0]) * (max[1] - min[1]);
}
