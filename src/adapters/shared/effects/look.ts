import type { EffectHeader, EffectName, PlayedEffect } from "../../../runtime/effects/records.ts";
import type { Screen } from "../../../runtime/messages/screen/screen.ts";
import type { Paint } from "../paint/paint.ts";
import type { Random } from "../paint/random.ts";
import type { Space } from "../paint/space.ts";
import { Vector } from "../paint/vector.ts";

/** An effect that a client is showing. Its serial seeds whatever is random about it. */
export interface Shown {
  readonly serial: number;
  readonly effect: EffectHeader;
}

/** What a stage reads of a Cuewire client. */
export interface Viewer {
  readonly now: number;
  readonly showing: { readonly effects: readonly Shown[] };
  readonly screen: Screen;
}

export interface Moment {
  readonly paint: Paint;
  readonly space: Space;
  /** Seconds since the effect began. */
  readonly age: number;
  /** Random numbers that are the same in every frame. Each `part`, such as one particle, has its own. */
  readonly dice: (part?: number) => Random;
}

/**
 * Draws one effect at one moment, and keeps nothing, so that any moment can be shown in any order. It goes on being
 * called after the effect is over, and must then draw nothing.
 */
export type Look<Effect = never, Given = Moment> = (effect: Effect, moment: Given) => void;

/** Units a second, each second. */
export const GRAVITY = 800;

/** The effects of one kind that have begun, oldest first. */
export function begunEffects<Name extends EffectName>(
  shown: readonly Shown[],
  name: Name,
  now: number,
): { serial: number; effect: PlayedEffect<Name> }[] {
  return shown.filter(({ effect }) => effect.name === name && effect.at <= now) as never;
}

/** 1 for the first part of a life, then falling to 0 at its end. Always 1 for an effect that lasts. */
export function strength({ life, lasting }: { life: number; lasting?: boolean }, age: number, fadesFor = 0.5): number {
  return lasting ? 1 : age >= life ? 0 : Math.min(1, (1 - age / life) / fadesFor);
}

/** A unit vector, evenly spread over all directions. */
export function anyDirection(random: Random): Vector {
  const z = random(-1, 1);
  const turn = random(0, 2 * Math.PI);
  const level = Math.sqrt(1 - z * z);
  return new Vector(level * Math.cos(turn), level * Math.sin(turn), z);
}
