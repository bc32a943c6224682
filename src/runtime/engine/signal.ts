import type { Entity } from "../values/entity.ts";
import type { Value } from "../values/types.ts";
import type { LayerShape } from "./program.ts";

/** `who` and the values that one output added, on top of the signal that it was given. Immutable. */
export class Signal {
  constructor(
    readonly who: Entity | null,
    readonly shape: LayerShape | null,
    readonly values: readonly Value[],
    readonly before: Signal | null,
  ) {}
}

export const NO_VALUES: readonly Value[] = [];
export const EMPTY_SIGNAL = /* @__PURE__ */ new Signal(null, null, NO_VALUES, null);

export function signalFor(who: Entity | null): Signal {
  return new Signal(who, null, NO_VALUES, null);
}

export function extend(signal: Signal, shape: LayerShape, values: readonly Value[], who: Entity | null): Signal {
  return new Signal(who, shape, values, shape.loops ? without(signal, shape) : signal);
}

/** Drops what `shape`'s output added last time round, so that a signal in a loop does not grow. */
function without(signal: Signal, shape: LayerShape): Signal | null {
  const later: Signal[] = [];
  let layer: Signal | null = signal;
  for (; layer && layer.shape !== shape; layer = layer.before) later.push(layer);
  if (!layer) return signal;
  return later.reduceRight((before, kept) => new Signal(kept.who, kept.shape, kept.values, before), layer.before);
}
