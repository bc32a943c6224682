import type { Run } from "../engine/run.ts";
import type { Listener } from "../engine/watchers.ts";
import type { Value, Vec3 } from "./types.ts";

/** A timed move: the run's data is the way to go, and its start and due time give the pace. */
export type Motion = Run<{ from: Vec3; to: Vec3 }>;

/** Something in the game world. A removed entity keeps its last values for the signals that hold it. */
export class Entity {
  exists = true;
  /** `entityAdded` has been raised for it, so watches may look at it. */
  announced = false;
  motion: Motion | null = null;
  /** The conditions that read this entity as `who`. */
  listeners: Set<Listener> | null = null;

  constructor(
    readonly id: string,
    /** Counts up in the order that entities were added. */
    readonly serial: number,
    public tags: readonly string[],
    readonly values: Value[],
  ) {}
}
