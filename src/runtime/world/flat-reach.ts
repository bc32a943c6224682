import type { Engine } from "../engine/engine.ts";
import type { Entity } from "../values/entity.ts";
import { PLAYER } from "./body.ts";
import { sceneWorld } from "./scene.ts";

/** In pixels: the widest gap between a player's body and what they use. */
const REACH = 12;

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
