import type { Engine } from "../engine/engine.ts";
import type { Entity } from "../values/entity.ts";
import type { Vec3 } from "../values/types.ts";
import { eyeOf } from "../world/body.ts";
import { earshotTest } from "../world/game-world.ts";

/** The players that a call is for. Every part that is given must hold. */
export interface Audience {
  /** Null stands for the client of a single-player game that has no player entity. */
  readonly only?: readonly (Entity | null)[];
  /** These go by id, so a player who has left and joined again is still left out. */
  readonly except?: readonly Entity[];
  /** Left out, if its client predicts. */
  readonly predictor?: Entity;
  /** A lasting effect ignores this, because a player may come into earshot later. */
  readonly earshotOf?: Vec3;
}

/** A client, as routing sees it. */
export interface Recipient {
  readonly id: string;
  /** Undefined for one that has no entity, such as a spectator. Null in a single-player game with no player. */
  readonly player: Entity | null | undefined;
  readonly predicts?: boolean;
}

/** Gives the reason why a client is left out, or undefined if it is not. */
export type AudienceTest = (recipient: Recipient) => string | undefined;

export function audienceTest(engine: Engine, audience: Audience): AudienceTest {
  const { predictor, earshotOf: source } = audience;
  const only = audience.only && new Set<Recipient["player"]>(audience.only);
  const inEarshot = source && earshotTest(engine);
  return ({ id, player, predicts }) => {
    if (only && !only.has(player)) return "not addressed";
    if (audience.except?.some((entity) => entity.id === (player === undefined ? id : player?.id))) return "left out";
    if (predicts && player && player === predictor) return "predicted it";
    // The one screen of a single-player game with no player hears everything.
    if (inEarshot && player !== null && !(player && inEarshot(source, eyeOf(engine, player), player.id)))
      return "out of earshot";
    return undefined;
  };
}
