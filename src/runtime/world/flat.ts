/** How a player gets about in a 2D scene, in the preview and in a game alike. */
import type { Engine } from "../engine/engine.ts";
import type { Entity } from "../values/entity.ts";
import type { Vec3 } from "../values/types.ts";
import { PLAYER } from "./body.ts";
import { sweep } from "./geometry.ts";
import { sceneWorld } from "./scene.ts";

/** In pixels: the widest gap between a player's body and what they use. */
const REACH = 12;

/** Where a player ends up after a step. They slide along walls and solid props, and can walk out of one. */
export function walkFlat(engine: Engine, player: Entity, [across, down]: readonly [number, number]): Vec3 {
  const world = sceneWorld(engine);
  const [width, height] = world.halfSize(player);
  const half: Vec3 = [width, height, world.hulls.standing[2]];
  const solids = world.solids(player.id);
  const from = engine.world.positionOf(player);
  const [x] = sweep(solids, from, [from[0] + across, from[1], from[2]], half).point;
  return sweep(solids, [x, from[1], from[2]], [x, from[1] + down, from[2]], half).point;
}

/** What a player's use key acts on. Of the bodies in reach, it favours one that is ahead, near and small. */
export function inFlatReach(engine: Engine, player: Entity): string | null {
  const world = sceneWorld(engine);
  const [x, y, z] = engine.world.positionOf(player);
  const [ownWidth, ownHeight] = world.halfSize(player);
  const yaw = (engine.world.anglesOf(player)[1] * Math.PI) / 180;
  const [aheadX, aheadY] = [x + REACH * Math.cos(yaw), y + REACH * Math.sin(yaw)];
  let best: string | null = null;
  let least = Infinity;
  for (const entity of engine.world.entities.values()) {
    const [width, height] = world.halfSize(entity);
    if (width + height === 0 || entity.tags.includes(PLAYER)) continue;
    const [middleX, middleY] = engine.world.positionOf(entity);
    const nearX = Math.max(middleX - width, Math.min(middleX + width, x));
    const nearY = Math.max(middleY - height, Math.min(middleY + height, y));
    const gap = Math.max(Math.abs(nearX - x) - ownWidth, Math.abs(nearY - y) - ownHeight);
    const cost = Math.hypot(middleX - aheadX, middleY - aheadY) + Math.hypot(width, height);
    if (gap <= REACH && cost < least && world.lineOfSight([x, y, z], [nearX, nearY, z]))
      [best, least] = [entity.id, cost];
  }
  return best;
}
