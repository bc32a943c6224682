import { Color, Vector3 } from "three";
import type { EffectHeader } from "../../../runtime/effects/records.ts";
import type { Painter } from "../paint/painter.ts";
import type { Random } from "../paint/random.ts";
import type { Space } from "../paint/space.ts";

/** An effect that a client is showing. Its serial seeds whatever is random about it. */
export interface Shown {
  readonly serial: number;
  readonly effect: EffectHeader;
}

export interface Moment {
  readonly paint: Painter;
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
export type Look<Effect = never> = (effect: Effect, moment: Moment) => void;

export const WHITE = new Color(1, 1, 1);
/** Units a second, each second. */
export const GRAVITY = 800;

/** Splits `#rrggbbaa`. */
export function readColor(color: string): { color: Color; opacity: number } {
  return { color: new Color(parseInt(color.slice(1, 7), 16)), opacity: parseInt(color.slice(7, 9) || "ff", 16) / 255 };
}

/** 1 for the first part of a life, then falling to 0 at its end. Always 1 for an effect that lasts. */
export function strength({ life, lasting }: { life: number; lasting?: boolean }, age: number, fadesFor = 0.5): number {
  return lasting ? 1 : age >= life ? 0 : Math.min(1, (1 - age / life) / fadesFor);
}

/** A unit vector, evenly spread over all directions. */
export function anyDirection(random: Random): Vector3 {
  const z = random(-1, 1);
  const turn = random(0, 2 * Math.PI);
  const level = Math.sqrt(1 - z * z);
  return new Vector3(level * Math.cos(turn), level * Math.sin(turn), z);
}
