import { MICROS, toMicros } from "../runtime/values/time.ts";
import { DEFAULT_FPS } from "./scenario.ts";

/** When a frame ends, in microseconds, rounded as `runScenario` rounds it. */
export function frameTime(frame: number): number {
  return toMicros(frame / DEFAULT_FPS);
}

/** The last frame that ends at or before a time. It is -1 before time 0. */
export function frameAt(micros: number): number {
  const nearest = Math.round((micros / MICROS) * DEFAULT_FPS);
  return frameTime(nearest) > micros ? nearest - 1 : nearest;
}

export function frameAfter(micros: number): number {
  return frameTime(frameAt(micros) + 1);
}
