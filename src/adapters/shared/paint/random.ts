import { advanceStream, streamValue } from "../../../runtime/engine/random.ts";

/** Gives a number from `low` (0) up to `high` (1). The same seed always gives the same sequence. */
export type Random = (low?: number, high?: number) => number;

export function randomFrom(seed: number): Random {
  let state = streamValue(seed) * 2 ** 32;
  return (low = 0, high = 1) => low + (high - low) * streamValue((state = advanceStream(state)));
}

/** A sequence of random numbers for each part of the effect with this serial. */
export function diceFor(serial: number): (part?: number) => Random {
  return (part = 0) => randomFrom(Math.imul(serial + 1, 1_000_003) + part);
}

/** A fixed number from 0 to 1 for each cell of a grid. */
export function cellValue(x: number, y: number): number {
  return streamValue(Math.imul(x + 1, 73_856_093) ^ Math.imul(y + 1, 19_349_663));
}

/** Smooth noise from 0 to 1 over the unit square, with that many bumps a side. It tiles. */
export function noise(u: number, v: number, across: number, down = across): number {
  const x = Math.floor(u * across);
  const y = Math.floor(v * down);
  const ease = (t: number): number => t * t * (3 - 2 * t);
  const right = ease(u * across - x);
  const below = ease(v * down - y);
  const row = (j: number): number =>
    cellValue(x % across, j % down) * (1 - right) + cellValue((x + 1) % across, j % down) * right;
  return row(y) * (1 - below) + row(y + 1) * below;
}

/** Three octaves of `noise`. */
export function clouds(u: number, v: number, across: number): number {
  return (4 * noise(u, v, across) + 2 * noise(u, v, across * 2) + noise(u, v, across * 4)) / 7;
}
