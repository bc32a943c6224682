import { FADE, FADE_UNITS_PER_SECOND, type FieldsOf, type Rgba, unpackColor } from "../format/fields.ts";

/** Times are seconds; `at` is when it began. */
export interface ScreenFade {
  at: number;
  duration: number;
  hold: number;
  flags: number;
  color: Rgba;
  /** The lasting effect that it belongs to, or null. */
  key: string | null;
}

export interface FadeSample {
  /** Covers the whole view. Alpha 0 means that there is nothing to draw. */
  color: Rgba;
  /** Draw `scene * lerp(1, colour, alpha)` instead of blending. */
  modulate: boolean;
}

export const MOST_FADES = 64;

/**
 * The list with one more fade. The PURGE of a fade with a key reaches only the fades with that key, and it
 * takes over from where they stood, so that stopping or replacing a lasting fade never makes the screen jump.
 */
export function withFade(
  fades: readonly ScreenFade[],
  { duration = 0, holdTime = 0, flags = 0, color, colorPacked }: FieldsOf<"Fade">,
  at: number,
  key: string | null,
): ScreenFade[] {
  const listed = fades.filter((fade) => isListed(fade, at));
  const added = {
    at,
    duration: Math.max(0, duration) / FADE_UNITS_PER_SECOND,
    hold: Math.max(0, holdTime) / FADE_UNITS_PER_SECOND,
    flags,
    color: color ?? unpackColor(colorPacked),
    key,
  };
  if (!(flags & FADE.PURGE)) return [...listed, added];
  if (key === null) return [added];
  const ended = listed.filter((fade) => fade.key === key);
  const standing = sampleFades(ended, at).color;
  if (flags & FADE.OUT) added.at -= added.duration * Math.min(1, standing[3] / (added.color[3] || 1));
  else added.color = standing;
  return [...listed.filter((fade) => fade.key !== key), added];
}

function isListed({ at, duration, hold, flags }: ScreenFade, now: number): boolean {
  // With no duration, Source compares the hold with the game clock rather than with the fade's age.
  return (flags & FADE.STAYOUT) !== 0 || (duration > 0 ? now - at : now) <= duration + hold;
}

function alphaOf({ at, duration, hold, flags, color }: ScreenFade, now: number): number {
  const full = color[3];
  const age = now - at;
  let alpha = full;
  if (flags & FADE.OUT) alpha += duration > 0 ? Math.trunc((-full * (duration - age)) / duration) : 0;
  else if (flags & FADE.IN) alpha = duration > 0 ? Math.trunc((full * (hold + duration - age)) / duration) : 0;
  return Math.max(0, Math.min(full, alpha));
}

/** Overlapping fades average their colours, even those that are now clear, and take the highest alpha. */
export function sampleFades(fades: readonly ScreenFade[], now: number): FadeSample {
  const listed = fades.filter((fade) => fade.at <= now && isListed(fade, now));
  const mean = (channel: 0 | 1 | 2): number =>
    Math.floor(listed.reduce((sum, { color }) => sum + color[channel], 0) / (listed.length || 1));
  return {
    color: [mean(0), mean(1), mean(2), Math.max(0, ...listed.map((fade) => alphaOf(fade, now)))],
    modulate: listed.some(({ flags }) => flags & FADE.MODULATE),
  };
}
