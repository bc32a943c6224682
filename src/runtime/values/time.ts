/** Game time is kept in whole microseconds. This many make a second. */
export const MICROS = 1e6;

export function toMicros(seconds: number): number {
  return Math.round(seconds * MICROS);
}
