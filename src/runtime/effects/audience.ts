import type { Engine } from "../engine/engine.ts";
import type { Entity } from "../values/entity.ts";
import { eyeOf } from "../world/body.ts";
import { gameWorld } from "../world/game-world.ts";
import type { Audience } from "./playback.ts";

/** A client, as routing sees it. */
export interface Listener {
  /** Undefined for one that has no entity, such as a spectator. Null in a single-player game with no player. */
  readonly player: Entity | null | undefined;
  readonly predicts: boolean;
}

/** Returns a test that gives the reason why a client is left out, or undefined if it is not. */
export function audienceTest(engine: Engine, audience: Audience): (listener: Listener) => string | undefined {
  const { predictor, earshotOf } = audience;
  const only = audience.only && new Set<Listener["player"]>(audience.only);
  const except = audience.except && new Set<Listener["player"]>(audience.except);
  const world = gameWorld(engine);
  return ({ player, predicts }) => {
    if (only && !only.has(player)) return "not addressed";
    if (except?.has(player)) return "left out";
    if (predicts && player && player === predictor) return "predicted it";
    if (earshotOf && player && world?.inEarshot?.(earshotOf, eyeOf(engine, player), player.id) === false)
      return "out of earshot";
    return undefined;
  };
}
