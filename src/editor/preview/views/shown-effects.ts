import type { Shown } from "../../../adapters/shared/effects/look.ts";
import { sampleScreen } from "../../../runtime/messages/screen/sample.ts";
import type { ShakeSample } from "../../../runtime/messages/screen/shakes.ts";
import type { Moment } from "../../session/session.ts";

/** An effect with no `life` has stopped moving after this long. */
const SETTLED_SECONDS = 10;

export interface ShownEffects {
  readonly shown: readonly Shown[];
  readonly shake: ShakeSample | undefined;
  /** The same for any two moments at which they look the same. */
  readonly fingerprint: string;
}

/** What one player's client shows at a moment. */
export function effectsAt({ game, seconds }: Moment, player: string): ShownEffects {
  const client = game.clients.get(player);
  const shown = client?.showing.effects ?? [];
  const visible = shown.filter(({ effect }) => effect.name !== "sound");
  const isMoving = visible.some(
    ({ effect: { name, key, at, life } }) =>
      name !== "decal" && (key !== null || seconds - at < Math.max(SETTLED_SECONDS, Number(life) || 0)),
  );
  return {
    shown,
    shake: client && sampleScreen(client.screen, seconds).shake,
    fingerprint: [isMoving && seconds, visible.length, visible.at(-1)?.serial].join(),
  };
}
