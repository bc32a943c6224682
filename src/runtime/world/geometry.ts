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
export function overlaps({ min, max }: Pick<Solid, "min" | "max">, centre: Vec3, half: Vec3): boolean {
  for (let axis = 0; axis < 3; axis++)
    if (!(centre[axis]! > min[axis]! - half[axis]! && centre[axis]! < max[axis]! + half[axis]!)) return false;
  return true;
}

/** A gap that only rounding could have made counts as none, so that a box at rest on a face is never inside it. */
function snapped(gap: number): number {
  return Math.abs(gap) < 1e-7 ? 0 : gap;
}

/** Where along the line, from 0 to 1, a box begins to lie between a solid's faces on one axis. */
function entryOn(axis: number, solid: Solid, start: Vec3, end: Vec3, half: Vec3): number {
  const way = end[axis]! - start[axis]!;
  const face = way > 0 ? solid.min[axis]! - half[axis]! : solid.max[axis]! + half[axis]!;
  return way === 0 ? -Infinity : snapped(face - start[axis]!) / way;
}

/**
 * Whether a box with these half sizes enters a solid along a line. It passes out of a solid that it starts inside. A box
 * slides along what it only touches, but a point cannot slip through a seam. The place goes into `hit`, because
 * returning a fraction would allocate.
 */
export function enters(solid: Solid, start: Vec3, end: Vec3, half: Vec3, hit?: { fraction: number }): boolean {
  const isPoint = half[0] === 0;
  let enter = -Infinity;
  let leave = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const low = snapped(solid.min[axis]! - half[axis]! - start[axis]!);
    const high = snapped(solid.max[axis]! + half[axis]! - start[axis]!);
    const way = end[axis]! - start[axis]!;
    if (way !== 0) {
      enter = Math.max(enter, entryOn(axis, solid, start, end, half));
      leave = Math.min(leave, (way > 0 ? high : low) / way);
    } else if (high <= 0 || low > 0 || (low === 0 && !isPoint)) return false;
    if (leave <= 0 || enter >= 1 || enter > leave) return false;
  }
  if (hit) hit.fraction = enter + 0;
  return enter >= 0 && (enter !== leave || isPoint);
}

/** Where along the line, from 0 to 1, it enters. 1 if it never does. */
export function entry(solid: Solid, start: Vec3, end: Vec3, half: Vec3): number {
  const hit = { fraction: 1 };
  return enters(solid, start, end, half, hit) ? hit.fraction : 1;
}

/** Sweeps a box with these half sizes along a line, to the first solid that it enters. */
export function sweep(solids: readonly Solid[], start: Vec3, end: Vec3, half: Vec3): Trace {
  let first: Solid | undefined;
  for (const solid of solids) first = sooner(first, solid, start, end, half);
  return traceTo(first, start, end, half);
}

/** Whichever a box enters first along a line. `first` wins a tie, and is undefined while none has been entered. */
export function sooner(first: Solid | undefined, other: Solid, start: Vec3, end: Vec3, half: Vec3): Solid | undefined {
  const at = entry(other, start, end, half);
  return at < 1 && !(first && entry(first, start, end, half) <= at) ? other : first;
}

/** Describes a sweep that ends on this solid, or on none. */
export function traceTo(struck: Solid | undefined, start: Vec3, end: Vec3, half: Vec3): Trace {
  if (!struck) return { hit: false, fraction: 1, point: end, normal: [0, 0, 0], entity: null, material: "" };
  const fraction = entry(struck, start, end, half);
  const face = AXES.find((axis) => entryOn(axis, struck, start, end, half) === fraction)!;
  const point: [number, number, number] = [0, 0, 0];
  const normal: [number, number, number] = [0, 0, 0];
  for (const axis of AXES) point[axis] = start[axis] + (end[axis] - start[axis]) * fraction;
  normal[face] = end[face] > start[face] ? -1 : 1;
  // Exactly on the face, so that rounding cannot start the next sweep inside the solid.
  point[face] = normal[face] < 0 ? struck.min[face] - half[face] : struck.max[face] + half[face];
  return { hit: true, fraction, point, normal, entity: struck.entity, material: struck.material };
}
