import { MICROS, toMicros } from "../runtime/values/time.ts";
import { DEFAULT_FPS } from "./scenario.ts";

/** When a frame ends, in microseconds, rounded as `runScenario` rounds it. */
export function tickTime(frame: number): number {
  return toMicros(frame / DEFAULT_FPS);
}

/** The last frame that ends at or before a time. It is -1 before time 0. */
export function tickAt(micros: number): number {
  const nearest = Math.round((micros / MICROS) * DEFAULT_FPS);
  return tickTime(nearest) > micros ? nearest - 1 : nearest;
}

export function tickAfter(micros: number): number {
  return tickTime(tickAt(micros) + 1);
}
