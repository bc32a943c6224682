/** The room is built where effects are drawn: in Half-Life's units, with z up. These bring a game's space into it. */
import { Camera, type Matrix4 } from "three";
import type { WorldOptions } from "../../../adapters/three/space.ts";
import type { Vec3 } from "../../../runtime/values/types.ts";
import { PLAYER_SIZE } from "../../../runtime/world/body.ts";
import type { Space } from "../../../runtime/world/space.ts";
import { boundsOf, type Box } from "../scene/boxes.ts";
import { northOf, onPlan } from "../scene/plan.ts";

export function worldOptionsOf({ up, units }: Space): WorldOptions {
  return { up: up === 1 ? "y" : "z", playerHeight: PLAYER_SIZE[2] / units };
}

/** A camera in the room as the game would have it, for placing effects and sounds. */
export function cameraInGame({ matrixWorld }: Camera, toGame: Matrix4): Camera {
  const camera = Object.assign(new Camera(), { matrixWorldAutoUpdate: false });
  camera.matrixWorld.multiplyMatrices(toGame, matrixWorld);
  return camera;
}

export function fromPlan(space: Space, [x, y, z]: Vec3): Vec3 {
  const { units } = space;
  return [x * units, y * units * northOf(space), z * units];
}

export const inRoom = (space: Space, point: Vec3): Vec3 => fromPlan(space, onPlan(space, point));

export function boxFromPlan(space: Space, { min, max }: Box): Box {
  return boundsOf([fromPlan(space, min), fromPlan(space, max)]);
}

/** Where y is up, a yaw of 0 faces along z. */
export function yawInRoom({ up }: Space, yaw: number): number {
  return up === 1 ? yaw - 90 : yaw;
}

/** A body's length, width and height, as one that faces along x has them. */
export function sizeInRoom({ up, units }: Space, [x, y, z]: Vec3): Vec3 {
  return up === 1 ? [z * units, x * units, y * units] : [x * units, y * units, z * units];
}
