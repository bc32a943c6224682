import type { Value, Vec3 } from "./types.ts";

/** A timed move. Its start and due time, in microseconds, give the pace. */
export interface Motion {
  readonly data: { from: Vec3; to: Vec3 };
  readonly began: number;
  readonly due: number;
  readonly ended: boolean;
  end(): void;
}

/** Wants to know when something that it reads may have changed. */
export interface ChangeListener {
  readonly reader: { readonly channelsOfWho: readonly number[] } | undefined;
  notify(entity: Entity | null): void;
}

/** Something in the game world. A removed entity keeps its last values for the signals that hold it. */
export class Entity {
  exists = true;
  /** `entityAdded` has been raised for it, so watches may look at it. */
  announced = false;
  motion: Motion | null = null;
  /** The conditions that read this entity as `who`. */
  listeners: Set<ChangeListener> | null = null;

  constructor(
    readonly id: string,
    /** Counts up in the order that entities were added. */
    readonly serial: number,
    public tags: readonly string[],
    readonly values: Value[],
  ) {}
}
