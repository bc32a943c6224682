/** Walking in a 2D scene, where y is down, for the preview and for games. */
import type { Vec3 } from "../values/types.ts";
import { overlaps, type Solid, sweep } from "./geometry.ts";
import { FLAT_DEPTH } from "./space.ts";

export interface FlatPlayer {
  readonly position: Vec3;
  /** Half the size of its box. */
  readonly half: Vec3;
  /** Speeds and heights are multiples of this: a tile, or the player if that is larger. */
  readonly pace: number;
}

/** In paces, and paces a second. */
export const WALK_SPEED = 6;
export const RUN_SPEED = 7.5;
const JUMP_SPEED = 19;
const GRAVITY = 50;
const FASTEST_FALL = 26;
/** Gravity is this many times as strong on the way up once the jump key is let go. */
const SHORT_JUMP = 2.5;
const STEP_HEIGHT = 0.5;
/** In pixels. A position is rounded, so one who stands may be this far off the floor. */
const LEAST_DROP = 0.1;
/** A corner that overlaps the player by up to this share of their width is slipped round. */
const CORNER_SHARE = 0.6;
/** No walk or fall covers more paces than this in a second. */
export const MOST_PACES = FASTEST_FALL + RUN_SPEED;

type Axis = 0 | 1;

function shifted(point: Vec3, axis: Axis, by: number): Vec3 {
  return point.with(axis, point[axis] + by) as unknown as Vec3;
}

/** Moves a box among solids, one axis at a time. */
class Mover {
  readonly half: Vec3;

  constructor(
    private readonly solids: readonly Solid[],
    [x, y]: Vec3,
  ) {
    this.half = [x, y, FLAT_DEPTH];
  }

  go(from: Vec3, axis: Axis, by: number): Vec3 {
    return by === 0 ? from : sweep(this.solids, from, shifted(from, axis, by), this.half).point;
  }

  /** Takes a player who is partly in a solid, as at a spawn point on the floor's line, to its nearest free side. */
  freed(place: Vec3): Vec3 {
    const { solids, half } = this;
    const isFree = (point: Vec3): boolean => !solids.some((solid) => overlaps(solid, point, half));
    const exits = solids
      .filter((solid) => overlaps(solid, place, half))
      .flatMap((solid) => ([1, 0] as const).flatMap((axis) => this.sidesOf(solid, place, axis, 2 * half[axis])));
    const distance = ([x, y]: Vec3): number => Math.abs(x - place[0]) + Math.abs(y - place[1]);
    return exits.sort((a, b) => distance(a) - distance(b)).find(isFree) ?? place;
  }

  /** Goes along an axis. Stopped by the very corner of something, it goes round, so that a narrow gap is easy to enter. */
  goRound(from: Vec3, axis: Axis, by: number): Vec3 {
    const { solids, half } = this;
    const straight = this.go(from, axis, by);
    const left = by - (straight[axis] - from[axis]);
    if (Math.abs(left) < 1e-6) return straight;
    const other = (1 - axis) as Axis;
    const ahead = shifted(straight, axis, Math.sign(by) / 16);
    const aside = solids
      .filter((solid) => overlaps(solid, ahead, half))
      .flatMap((solid) => this.sidesOf(solid, straight, other, 2 * half[other] * CORNER_SHARE))
      .filter((place) => this.go(place, axis, left)[axis] !== place[axis])
      .map((place) => place[other] - straight[other])
      .sort((a, b) => Math.abs(a) - Math.abs(b))[0];
    if (aside === undefined) return straight;
    const slip = Math.min(Math.abs(aside), Math.abs(left));
    return this.go(this.go(straight, other, Math.sign(aside) * slip), axis, left - Math.sign(left) * slip);
  }

  /** The places against a solid's two faces on an axis, if they are within reach. */
  private sidesOf({ min, max }: Solid, place: Vec3, axis: Axis, reach: number): Vec3[] {
    return [min[axis] - this.half[axis], max[axis] + this.half[axis]]
      .filter((at) => Math.abs(at - place[axis]) <= reach)
      .map((at) => place.with(axis, at) as unknown as Vec3);
  }
}

/** Seen from above. `right` and `down` are -1, 0 or 1. */
export function walkFromAbove(
  { position, half, pace }: FlatPlayer,
  { right, down }: { right: number; down: number },
  seconds: number,
  solids: readonly Solid[],
): Vec3 {
  const mover = new Mover(solids, half);
  const start = mover.freed(position);
  const length = WALK_SPEED * pace * seconds;
  if (right === 0) return mover.goRound(start, 1, down * length);
  if (down === 0) return mover.goRound(start, 0, right * length);
  return mover.go(mover.go(start, 0, right * length * Math.SQRT1_2), 1, down * length * Math.SQRT1_2);
}

/** As near to a point as a player gets by going straight towards it and sliding along what is in the way. */
export function dragTo(
  { position, half }: FlatPlayer,
  goal: readonly [number, number],
  solids: readonly Solid[],
): Vec3 {
  const mover = new Mover(solids, half);
  let place = mover.freed(position);
  const steps = Math.ceil(Math.hypot(goal[0] - place[0], goal[1] - place[1]) / Math.max(1, half[0]));
  for (let left = steps; left > 0; left--)
    for (const axis of [0, 1] as const) place = mover.go(place, axis, (goal[axis] - place[axis]) / left);
  return place;
}

/** Seen from the side. `fall` is in paces a second, and is to be given back with the next step. */
export function walkFromSide(
  { position, half, pace, fall }: FlatPlayer & { readonly fall: number },
  { right, jump }: { right: number; jump: boolean },
  seconds: number,
  solids: readonly Solid[],
): { position: Vec3; fall: number } {
  const mover = new Mover(solids, half);
  const start = mover.freed(position);
  const isStanding = fall >= 0 && mover.go(start, 1, pace)[1] - start[1] < LEAST_DROP;
  const across = right * RUN_SPEED * pace * seconds;
  const level = mover.go(start, 0, across);
  const lifted = isStanding ? mover.go(start, 1, -STEP_HEIGHT * pace) : start;
  const stepped = mover.go(mover.go(lifted, 0, across), 1, start[1] - lifted[1]);
  const walked = Math.abs(stepped[0] - start[0]) > Math.abs(level[0] - start[0]) ? stepped : level;

  const before = isStanding ? (jump ? -JUMP_SPEED : 0) : fall;
  const after = Math.min(FASTEST_FALL, before + GRAVITY * (before < 0 && !jump ? SHORT_JUMP : 1) * seconds);
  const drop = ((before + after) / 2) * pace * seconds;
  const end = drop < 0 ? mover.goRound(walked, 1, drop) : mover.go(walked, 1, drop);
  const isStopped = end[0] === walked[0] && Math.abs(end[1] - walked[1] - drop) > 1e-6;
  return { position: end, fall: isStopped ? 0 : after };
}
