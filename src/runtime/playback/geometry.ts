import type { Vec3 } from "../values/types.ts";
import type { Trace } from "./game-world.ts";

export interface Solid {
  readonly min: Vec3;
  readonly max: Vec3;
  readonly material: string;
  /** Null for a wall or the ground. */
  readonly entity: string | null;
}

const AXES = [0, 1, 2] as const;

/** Whether a box with these half sizes overlaps the solid. Touching is not overlapping. */
export function overlaps({ min, max }: Solid, centre: Vec3, half: Vec3): boolean {
  return AXES.every((axis) => centre[axis] > min[axis] - half[axis] && centre[axis] < max[axis] + half[axis]);
}

/** A gap that only rounding could have made counts as none, so that a box at rest on a face is never inside it. */
function snapped(gap: number): number {
  return Math.abs(gap) < 1e-7 ? 0 : gap;
}

/**
 * Sweeps a box with these half sizes along a line, to the first solid that it enters. It passes out of a solid that it
 * starts inside. A box slides along what it only touches, but a point cannot slip through the seam between two solids.
 */
export function sweep(solids: readonly Solid[], start: Vec3, end: Vec3, half: Vec3): Trace {
  const isPoint = half[0] === 0;
  let fraction = 1;
  let struck: Solid | undefined;
  let face = 0;
  for (const solid of solids) {
    let enter = -Infinity;
    let leave = Infinity;
    let enteredBy = 0;
    for (let axis = 0; axis < 3 && enter <= leave; axis++) {
      const low = snapped(solid.min[axis]! - half[axis]! - start[axis]!);
      const high = snapped(solid.max[axis]! + half[axis]! - start[axis]!);
      const way = end[axis]! - start[axis]!;
      if (way === 0) {
        if (high <= 0 || low > 0 || (low === 0 && !isPoint)) enter = Infinity;
        continue;
      }
      const near = (way > 0 ? low : high) / way;
      if (near > enter) {
        enter = near;
        enteredBy = axis;
      }
      leave = Math.min(leave, (way > 0 ? high : low) / way);
    }
    if (enter < 0 || enter >= fraction || leave <= 0 || enter > leave || (enter === leave && !isPoint)) continue;
    fraction = enter;
    struck = solid;
    face = enteredBy;
  }
  if (!struck) return { hit: false, fraction, point: end, normal: [0, 0, 0], entity: null, material: "" };
  const point: [number, number, number] = [0, 0, 0];
  const normal: [number, number, number] = [0, 0, 0];
  for (const axis of AXES) point[axis] = start[axis] + (end[axis] - start[axis]) * fraction;
  normal[face] = end[face]! > start[face]! ? -1 : 1;
  // Exactly on the face, so that rounding cannot start the next sweep inside the solid.
  point[face] = normal[face]! < 0 ? struck.min[face]! - half[face]! : struck.max[face]! + half[face]!;
  return { hit: true, fraction: fraction || 0, point, normal, entity: struck.entity, material: struck.material };
}
