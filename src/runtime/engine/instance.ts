import type { Entity } from "../values/entity.ts";
import type { ActiveNode } from "./active-node.ts";
import type { Conditional } from "./conditional.ts";
import type { RaisedEvent } from "./events.ts";
import type { Key, Slot } from "./run.ts";

/** The bit of a state's first number in `Instance.states` that says it is active. */
export const ACTIVE = 1;

/** Shared by the instances in which no node has kept anything yet. */
export const NO_SLOTS: (Slot | Map<Key, Slot> | undefined)[] = [];

/** Some graphs that run together: the game's own with its levels', or one behaviour's. */
export class Template {
  nodes: readonly ActiveNode[] = [];
  /** The game's one instance, or for a behaviour, one in which nothing has happened. */
  readonly blank = new Instance(this, null);

  /** All of them, or those in which a node that is waiting for an event hears it. */
  instances(_event?: RaisedEvent, _waiter?: ActiveNode): Iterable<Instance> {
    return [this.blank];
  }
}

/** All that a template's graphs hold while they run: the engine's `root`, or a copy of a behaviour. */
export class Instance {
  /** By node: its one slot, or once it has had a key, its slots by key. */
  slots = NO_SLOTS;
  /** A few numbers for each state, from its `stateIndex` on. */
  states: number[] = [];
  conditionals: (Conditional | undefined)[] = [];
  /** The state of each node's dice, once it has rolled. */
  dice: Map<number, number> | null = null;
  /** The nodes that are new or edited, which the next tick starts. */
  unopened: Set<ActiveNode> | null = null;
  /** Counts up in the order that a behaviour's copies started. */
  serial = 0;

  constructor(
    readonly template: Template,
    readonly self: Entity | null,
  ) {}
}
