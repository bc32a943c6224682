import { aimedEvents, keysIn } from "../document/keys.ts";
import type { Engine } from "../runtime/engine/engine.ts";
import { addVector, dot, forward, magnitude, normalize } from "../runtime/engine/operations.ts";
import { NONE } from "../runtime/engine/program.ts";
import { Runtime } from "../runtime/engine/runtime.ts";
import type { Entity } from "../runtime/values/entity.ts";
import { eyeOf } from "../runtime/world/body.ts";
import { inFlatReach } from "../runtime/world/flat-reach.ts";
import { sceneWorld } from "../runtime/world/scene.ts";
import { toYUp } from "../runtime/world/space.ts";

const REACH = 128;
/** The cosine of 45 degrees. */
const LEAST_AIM = Math.SQRT1_2;

/** What a player's use key acts on: the thing under the crosshair, or else the one in reach that is nearest to it. */
export function inReach(engine: Engine, player: Entity): string | null {
  const world = sceneWorld(engine);
  if (world.space.isFlat) return inFlatReach(engine, player);
  const eye = eyeOf(engine, player);
  const reach = REACH / world.space.units;
  const facing = forward(engine.world.anglesOf(player));
  const aim = world.space.up === 1 ? toYUp(facing) : facing;
  let best = world.trace(eye, addVector(eye, aim, reach, NONE), { ignore: player.id }).entity;
  if (best !== null) return best;
  let bestAim = LEAST_AIM;
  for (const entity of engine.world.entities.values()) {
    const position = engine.world.positionOf(entity);
    const way = addVector(position, eye, -1, NONE);
    const howWellAimed = dot(aim, normalize(way, NONE));
    if (entity === player || magnitude(way) > reach || howWellAimed <= bestAim) continue;
    if (magnitude(world.halfSize(entity)) > 0 && world.lineOfSight(eye, position))
      [best, bestAim] = [entity.id, howWellAimed];
  }
  return best;
}

/** What a player's press of a button is aimed at, if it is one that finds its own target. */
export function aimOf({ engine, input }: Runtime, button: string, player: string): string | null {
  return aimedEvents(keysIn(engine.tables)).includes(button) ? inReach(engine, input.entity(player)) : null;
}
