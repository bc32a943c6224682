/** What generated code calls for the list methods that are more than a loop. */
import type { Value } from "../values/types.ts";
import type { Engine } from "./engine.ts";
import { fail } from "./fault.ts";
import { charge } from "./operations.ts";

export function noMember(why: "empty" | "unmatched", node: number): never {
  return fail(why === "empty" ? "The list is empty." : "No member of the list matches. Ask first with some(…).", node);
}

export function sliceList(engine: Engine, node: number, list: readonly Value[], start: number, end?: number): Value[] {
  const part = list.slice(start, end);
  charge(engine, part.length, node);
  return part;
}

export function reversedList(engine: Engine, node: number, list: readonly Value[]): Value[] {
  return sliceList(engine, node, list, 0).reverse();
}

/** The index breaks ties, because not every engine's own sort keeps their order. */
export function sortedByKeys(engine: Engine, node: number, list: Value[], keys: (number | string)[]): Value[] {
  for (let rest = list.length; rest > 1; rest >>= 1) charge(engine, list.length, node);
  return keys
    .map((_, i) => i)
    .sort((a, b) => (keys[a]! < keys[b]! ? -1 : keys[a]! > keys[b]! ? 1 : a - b))
    .map((i) => list[i] as Value);
}

export function rollWeighted(engine: Engine, node: number, list: Value[], weights: number[]): Value {
  let total = 0;
  for (const weight of weights)
    total += weight >= 0 ? weight : fail(`A weight cannot be below 0, as ${weight} is.`, node);
  if (total === 0) fail(list.length === 0 ? "The list to choose from is empty." : "Every weight is 0.", node);
  if (total === Infinity) fail("The weights add up to more than a number can hold.", node);
  // A roll is at most 1 - 2^-32, so this is below the total, which the same sum reaches again.
  const rolled = engine.roll(node) * total;
  let index = 0;
  for (let sum = weights[0]!; sum <= rolled && sum < total;) sum += weights[++index]!;
  return list[index] as Value;
}

export function wrap(value: number, size: number, node: number): number {
  if (!(size > 0)) fail(`wrap needs a size above 0, not ${size}.`, node);
  const rest = value % size;
  // A tiny negative rest plus the size can round to the size itself.
  return rest < 0 ? (rest + size) % size : rest + 0;
}
