/** Walking in a 3D scene. It is worked out in Half-Life's units, with z up. */
import { forward, magnitude, right } from "../runtime/engine/operations.ts";
import type { Entity } from "../runtime/values/entity.ts";
import type { Vec3 } from "../runtime/values/types.ts";
import { HULLS } from "../runtime/world/body.ts";
import { overlaps, type Solid, sweep } from "../runtime/world/geometry.ts";
import type { SceneWorld } from "../runtime/world/scene.ts";
import { FLAT_DEPTH, type Space, toYUp } from "../runtime/world/space.ts";

export interface Stance {
  position: Vec3;
  ducking: boolean;
}

/** Half the size of a player's box in each stance. */
export interface PlayerHulls {
  standing: Vec3;
  ducking: Vec3;
}

export function hullsOf(world: SceneWorld, player: Entity): PlayerHulls {
  return { standing: world.halfSize(player, false), ducking: world.halfSize(player, true) };
}

/** `forward` and `right` are from -1 to 1. */
export interface Controls {
  forward: number;
  right: number;
  duck: boolean;
}

/** Units a second. */
const WALK_SPEED = 270;
const DUCKED_SPEED = 90;
const FALL_SPEED = 500;
export const STEP_HEIGHT = 18;
/** No walk or fall is faster. */
export const MOST_SPEED = WALK_SPEED + FALL_SPEED;

function raised([x, y, z]: Vec3, height: number): Vec3 {
  return [x, y, z + height];
}

/** Goes as far as it can, and then along what it meets. Walls are upright, so two legs are enough. */
function slide(solids: readonly Solid[], from: Vec3, [dx, dy]: readonly number[], half: Vec3): Vec3 {
  const goal: Vec3 = [from[0] + dx!, from[1] + dy!, from[2]];
  const { hit, point, normal } = sweep(solids, from, goal, half);
  if (!hit) return goal;
  return sweep(solids, point, normal[0] === 0 ? [goal[0], point[1], from[2]] : [point[0], goal[1], from[2]], half)
    .point;
}

/** The feet stay where they are. A player under a low roof stays down. */
function changeStance(
  { position, ducking }: Stance,
  duck: boolean,
  solids: readonly Solid[],
  hulls: PlayerHulls,
): Stance {
  if (duck === ducking) return { position, ducking };
  const depth = hulls.standing[2] - hulls.ducking[2];
  const moved = raised(position, duck ? -depth : depth);
  const isBlocked = (solid: Solid): boolean =>
    overlaps(solid, moved, hulls.standing) && !overlaps(solid, position, hulls.ducking);
  return !duck && solids.some(isBlocked) ? { position, ducking } : { position: moved, ducking: duck };
}

/** Stands a player on a lift that has risen into their legs, and on the ground however deep in it they are. */
function standOn(solids: readonly Solid[], position: Vec3, half: Vec3): Vec3 {
  const legs: Vec3 = [half[0] - 0.01, half[1] - 0.01, half[2]];
  const under = solids.filter(
    (solid) => (solid.max[2] < position[2] || solid.min[2] === -Infinity) && overlaps(solid, position, legs),
  );
  const feet = Math.max(position[2] - half[2], ...under.map(({ max }) => max[2]));
  return feet > position[2] - half[2] ? [position[0], position[1], feet + half[2]] : position;
}

/** Where a player is after holding the controls for a time. They slide along walls, climb steps and fall off edges. */
export function movePlayer(
  player: Stance & { angles: Vec3 },
  controls: Controls,
  seconds: number,
  solids: readonly Solid[],
  hulls: PlayerHulls = HULLS,
): Stance {
  const { position, ducking } = changeStance(player, controls.duck, solids, hulls);
  const half = ducking ? hulls.ducking : hulls.standing;
  const start = standOn(solids, position, half);
  const [ahead, aside] = [forward([0, player.angles[1], 0]), right(player.angles)];
  const length =
    (seconds * (ducking ? DUCKED_SPEED : WALK_SPEED)) / Math.max(1, magnitude([controls.forward, controls.right, 0]));
  const way = [0, 1].map((axis) => (ahead[axis]! * controls.forward + aside[axis]! * controls.right) * length);
  const vertically = (from: Vec3, height: number): Vec3 => sweep(solids, from, raised(from, height), half).point;

  const level = slide(solids, start, way, half);
  const lifted = vertically(start, STEP_HEIGHT);
  const stepped = vertically(slide(solids, lifted, way, half), start[2] - lifted[2]);
  const progress = ([x, y]: Vec3): number => magnitude([x - start[0], y - start[1], 0]);
  return {
    position: vertically(progress(stepped) > progress(level) ? stepped : level, -FALL_SPEED * seconds),
    ducking,
  };
}

/** The same, with every length and position in a game's own space. */
export function movePlayerIn(
  { up, units }: Space,
  player: Stance & { angles: Vec3 },
  controls: Controls,
  seconds: number,
  solids: readonly Solid[],
  hulls: PlayerHulls,
): Stance {
  const scaled = (vector: Vec3, by: number): Vec3 => [vector[0] * by, vector[1] * by, vector[2] * by];
  const usual = (vector: Vec3): Vec3 => scaled(up === 1 ? toYUp(toYUp(vector)) : vector, units);
  const { position, ducking } = movePlayer(
    { ...player, position: usual(player.position) },
    controls,
    seconds,
    solids.map((solid) => ({ ...solid, min: usual(solid.min), max: usual(solid.max) })),
    { standing: usual(hulls.standing), ducking: usual(hulls.ducking) },
  );
  return { position: scaled(up === 1 ? toYUp(position) : position, 1 / units), ducking };
}

/** What a player could meet within this distance of a point, along each axis. */
export function solidsNear(world: SceneWorld, player: string, point: Vec3, reach: number): Solid[] {
  const half: Vec3 = [reach, reach, world.space.isFlat ? FLAT_DEPTH : reach];
  return world.solids(player).filter((solid) => overlaps(solid, point, half));
}

/**
 * A position to an eighth of one of Half-Life's units or finer, so that recorded inputs stay short. The steps are exact
 * in binary. A part stays as it is where rounding it would enter a solid.
 */
export function roundedPlace({ units }: Space, place: Vec3, half: Vec3, solids: readonly Solid[]): Vec3 {
  const steps = 8 * 2 ** Math.ceil(Math.log2(units));
  const body = half.map((length) => length - 1e-9) as unknown as Vec3;
  const clear = solids.filter((solid) => !overlaps(solid, place, body));
  return place.reduce((point: Vec3, part, axis) => {
    const next = point.with(axis, Math.round(part * steps) / steps + 0) as unknown as Vec3;
    return clear.some((solid) => overlaps(solid, next, body)) ? point : next;
  }, place);
}
