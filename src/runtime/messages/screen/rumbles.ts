import { type FieldsOf, RUMBLE } from "../format/fields.ts";

export interface ScreenRumble {
  at: number;
  /** The preset. 12, 13 and 14 hold the left motor, the right motor and both steady. */
  index: number;
  /** From 0 to 1. */
  strength: number;
  loops: boolean;
}

export const MOST_RUMBLES = 8;
/** The presets' shapes belong to the game, so here each one that does not loop counts as this long. */
const RUMBLE_SECONDS = 0.5;

export function rumblesOn(rumbles: readonly ScreenRumble[], now: number): ScreenRumble[] {
  return rumbles.filter(({ at, loops }) => now >= at && (loops || now - at <= RUMBLE_SECONDS));
}

export function withRumble(
  rumbles: readonly ScreenRumble[],
  { index = 0, data = 0, flags = 0 }: FieldsOf<"Rumble">,
  at: number,
): ScreenRumble[] {
  if (index === 0) return [];
  const on = rumblesOn(rumbles, at);
  const others = on.filter((rumble) => rumble.index !== index);
  const scale = Math.max(0, Math.min(1, data / 100));
  if (flags & RUMBLE.STOP) return others;
  if (flags & RUMBLE.UPDATE_SCALE)
    return on.map((rumble) => (rumble.index === index ? { ...rumble, strength: scale } : rumble));
  if (flags & RUMBLE.ONLY_ONE && others.length < on.length) return on;
  const added = { at, index, strength: flags & RUMBLE.INITIAL_SCALE ? scale : 1, loops: (flags & RUMBLE.LOOP) !== 0 };
  return [...(flags & RUMBLE.RESTART ? others : on), added];
}
