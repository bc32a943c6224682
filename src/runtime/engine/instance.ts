import type { Conditional } from "./conditional.ts";
import type { Key, Slot } from "./run.ts";

/** The bit of a state's first number in `Instance.states` that says it is active. */
export const ACTIVE = 1;

/** All that some graphs hold while they run. The game's own graphs share one instance, the engine's `root`. */
export class Instance {
  /** By node: its one slot, or once it has had a key, its slots by key. */
  readonly slots: (Slot | Map<Key, Slot> | undefined)[];
  /** A few numbers for each state, from its `stateIndex` on. */
  states: number[] = [];
  /** By row. */
  conditionals: (Conditional | undefined)[] = [];
  /** The state of each node's dice, once it has rolled. */
  dice: Map<number, number> | null = null;

  constructor(nodeCount: number) {
    this.slots = Array.from({ length: nodeCount }, () => undefined);
  }
}
