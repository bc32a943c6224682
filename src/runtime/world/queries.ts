/** What generated code calls to ask about players and the game's geometry. */
import type { Engine } from "../engine/engine.ts";
import { ask } from "../engine/operations.ts";
import type { Entity } from "../values/entity.ts";
import type { Vec3 } from "../values/types.ts";
import { MODEL_NAMES } from "./assets.ts";
import { gameWorld } from "./game-world.ts";
import { sceneWorld } from "./scene.ts";

export { eyeOf, isDucking, viewHeightOf } from "./body.ts";

export function bounds(engine: Engine, entity: Entity, corner: "min" | "max"): Vec3 {
  const given = gameWorld(engine)?.bounds?.(entity.id);
  if (given) return given[corner];
  const [x, y, z] = sceneWorld(engine).halfSize(entity);
  return corner === "max" ? [x, y, z] : [-x, -y, -z];
}

export function modelIndex(engine: Engine, name: string): number {
  return gameWorld(engine)?.modelIndex?.(name) ?? (MODEL_NAMES as readonly string[]).indexOf(name) + 1;
}

export function lineOfSight(engine: Engine, from: Vec3, to: Vec3): boolean {
  const game = gameWorld(engine);
  engine.readContinuous = true;
  return game?.lineOfSight
    ? ask(engine, () => game.lineOfSight!(from, to), null)
    : sceneWorld(engine).lineOfSight(from, to);
}
