import type { Entity } from "../values/entity.ts";
import type { Value } from "../values/types.ts";
import type { Supply } from "./program.ts";

/** `who` and the values that one output added, on top of the signal that it was given. Immutable. */
export class Signal {
  constructor(
    readonly who: Entity | null,
    readonly supply: Supply | null,
    readonly values: readonly Value[],
    readonly before: Signal | null,
  ) {}
}

export const NO_VALUES: readonly Value[] = [];
export const EMPTY_SIGNAL = /* @__PURE__ */ new Signal(null, null, NO_VALUES, null);

export function signalFor(who: Entity | null): Signal {
  return new Signal(who, null, NO_VALUES, null);
}

export function extend(signal: Signal, supply: Supply, values: readonly Value[], who: Entity | null): Signal {
  return new Signal(who, supply, values, supply.loops ? without(signal, supply) : signal);
}

/** Drops what `supply` added last time round, so that a signal in a loop does not grow. */
function without(signal: Signal, supply: Supply): Signal | null {
  const later: Signal[] = [];
  let layer: Signal | null = signal;
  for (; layer && layer.supply !== supply; layer = layer.before) later.push(layer);
  if (!layer) return signal;
  return later.reduceRight((before, kept) => new Signal(kept.who, kept.supply, kept.values, before), layer.before);
}
