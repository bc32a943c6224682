/** A player's shape, in Half-Life's units. Its position is the centre of its box. */
import type { Engine } from "../engine/engine.ts";
import type { Entity } from "../values/entity.ts";
import type { Vec3 } from "../values/types.ts";
import { gameWorld, type Hull } from "./game-world.ts";
import { FLAT_DEPTH, spaceOf } from "./space.ts";

export const PLAYER = "player";
/** The tag of a player who is crouched. */
export const DUCKING = "ducking";

/** The body that a new file gives a player. */
export const PLAYER_SIZE: Vec3 = [32, 32, 72];

/** The boxes that a trace can sweep, as half their sizes. */
export const HULLS = {
  point: [0, 0, 0],
  standing: [16, 16, 36],
  ducking: [16, 16, 18],
  large: [32, 32, 32],
} as const satisfies Record<Hull, Vec3>;

/** How far a player's eye is above its position. */
export function viewHeight(ducking: boolean): number {
  return ducking ? 12 : 28;
}

export function isDucking(entity: Entity): boolean {
  return entity.tags.includes(DUCKING);
}

/** Anything but a player looks from its position, unless the game says otherwise. */
export function viewHeightOf(engine: Engine, entity: Entity): number {
  const { units, isFlat } = spaceOf(engine);
  return (
    gameWorld(engine)?.viewHeight?.(entity.id) ??
    (entity.tags.includes(PLAYER) && !isFlat ? viewHeight(isDucking(entity)) / units : 0)
  );
}

export function eyeOf(engine: Engine, entity: Entity): Vec3 {
  const eye = engine.world.positionOf(entity) as [number, number, number];
  eye[spaceOf(engine).up] += viewHeightOf(engine, entity);
  return eye;
}

const POINT: Vec3 = [0, 0, 0];
const FLAT_POINT: Vec3 = [0, 0, FLAT_DEPTH];

/** The size of an entity's body: its own, or its prop's, or that of the first kind among its tags. */
export function sizeOf({ tables }: Engine, entity: Entity): Vec3 | undefined {
  const own = entity.size ?? (entity.prop >= 0 ? tables.props[entity.prop]!.size : undefined);
  if (own) return own;
  const { kinds } = tables;
  for (let i = 0; i < kinds.length; i++) if (entity.tags.includes(kinds[i]!.tag)) return kinds[i]!.size;
  return undefined;
}

/** Half of that, for testing against zones. With no body, an entity is a point. */
export function halfSizeOf(engine: Engine, entity: Entity): Vec3 {
  return (entity.half ??= halve(engine, sizeOf(engine, entity)));
}

function halve(engine: Engine, size: Vec3 | undefined): Vec3 {
  const { isFlat } = spaceOf(engine);
  if (!size) return isFlat ? FLAT_POINT : POINT;
  return [size[0] / 2, size[1] / 2, isFlat ? FLAT_DEPTH : size[2] / 2];
}
