import { advanceStream, seedStream, streamValue } from "../../src/runtime/engine/random.ts";

/** A function that gives whole numbers from 0 up to but not including its argument, the same ones for each name. */
export function seededInts(name: string): (below: number) => number {
  let state = seedStream(0, name);
  return (below) => Math.floor(streamValue((state = advanceStream(state))) * below);
}
