import { begunEffects, type Shown } from "../effects/look.ts";
import { flight } from "../effects/temp-models.ts";
import { diceFor } from "../paint/random.ts";
import type { Space } from "../paint/space.ts";
import { clamp, type Point, type Vector } from "../paint/vector.ts";

/** A sound that has begun, whether or not it is over. */
export interface StartedSound {
  readonly id: string;
  readonly sound: string;
  readonly age: number;
  /** Null is heard everywhere. */
  readonly position: Vector | null;
  readonly volume: number;
  readonly pitch: number;
  readonly attenuation: number;
  readonly loop: boolean;
}

/** Every sound of these effects: those played, and the bounces of the first piece of each temporary model. */
export function soundsOf(shown: readonly Shown[], now: number, space: Space): StartedSound[] {
  const played = begunEffects(shown, "sound", now).map(({ serial, effect }): StartedSound => {
    const { sound, position, volume, pitch, attenuation, loop } = effect;
    const place = position && space.place({ ...effect, position });
    return { id: `${serial}`, sound, age: now - effect.at, position: place, volume, pitch, attenuation, loop };
  });
  const bounced = begunEffects(shown, "tempModel", now)
    .filter(({ effect }) => effect.bounceSound !== "" && now - effect.at < effect.life)
    .flatMap(({ serial, effect }) =>
      flight(effect, space, diceFor(serial)(0), now - effect.at).bounces.map(
        ({ age, position }, bounce): StartedSound => ({
          id: `${serial}.${bounce}`,
          sound: effect.bounceSound,
          age: now - effect.at - age,
          position,
          volume: 0.6 ** (bounce + 1),
          pitch: 100,
          attenuation: 1.25,
          loop: false,
        }),
      ),
    );
  return [...played, ...bounced];
}

/** How loud a sound is for a listener, and how far to their right, from -1 to 1. */
export function mixFor(started: StartedSound, ear: Point, right: Point): { gain: number; pan: number } {
  if (!started.position) return { gain: started.volume, pan: 0 };
  const offset = started.position.clone().sub(ear);
  const distance = offset.length();
  return {
    gain: started.volume * Math.max(0, 1 - (distance * started.attenuation) / 1000),
    // A sound at the listener's own body has no side.
    pan: clamp(offset.dot(right) / Math.max(distance, 64), -0.9, 0.9),
  };
}
