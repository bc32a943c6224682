import { MathUtils, type Vector3 } from "three";
import type { Shown } from "../effects/look.ts";
import { flight } from "../effects/temp-models.ts";
import { begun } from "../effects/view.ts";
import { diceFor } from "../paint/random.ts";
import type { Space } from "../paint/space.ts";

/** A sound that has begun, whether or not it is over. */
export interface Cue {
  readonly id: string;
  readonly sound: string;
  readonly age: number;
  /** Null is heard everywhere. */
  readonly position: Vector3 | null;
  readonly volume: number;
  readonly pitch: number;
  readonly attenuation: number;
  readonly loop: boolean;
}

/** Every sound of these effects: those played, and the bounces of the first piece of each temporary model. */
export function cuesOf(shown: readonly Shown[], now: number, space: Space): Cue[] {
  const played = begun(shown, "sound", now).map(({ serial, effect }): Cue => {
    const { sound, position, volume, pitch, attenuation, loop } = effect;
    const place = position && space.place({ ...effect, position });
    return { id: `${serial}`, sound, age: now - effect.at, position: place, volume, pitch, attenuation, loop };
  });
  const bounced = begun(shown, "tempModel", now)
    .filter(({ effect }) => effect.bounceSound !== "" && now - effect.at < effect.life)
    .flatMap(({ serial, effect }) =>
      flight(effect, space, diceFor(serial)(0), now - effect.at).bounces.map(({ age, position }, bounce): Cue => ({
        id: `${serial}.${bounce}`,
        sound: effect.bounceSound,
        age: now - effect.at - age,
        position,
        volume: 0.6 ** (bounce + 1),
        pitch: 100,
        attenuation: 1.25,
        loop: false,
      })),
    );
  return [...played, ...bounced];
}

/** How loud a cue is for a listener, and how far to their right, from -1 to 1. */
export function mixFor(cue: Cue, ear: Vector3, right: Vector3): { gain: number; pan: number } {
  if (!cue.position) return { gain: cue.volume, pan: 0 };
  const offset = cue.position.clone().sub(ear);
  const distance = offset.length();
  return {
    gain: cue.volume * Math.max(0, 1 - (distance * cue.attenuation) / 1000),
    // A sound at the listener's own body has no side.
    pan: MathUtils.clamp(offset.dot(right) / Math.max(distance, 64), -0.9, 0.9),
  };
}
