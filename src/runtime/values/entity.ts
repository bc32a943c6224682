import type { Value, Vec3 } from "./types.ts";

/** A timed move. Its start and due time, in microseconds, give the pace. */
export interface Motion {
  readonly data: { from: Vec3; to: Vec3 };
  readonly began: number;
  readonly due: number;
  readonly ended: boolean;
  end(): void;
}

/** Where each part of an entity's `place` begins. Conditions read the copy that lies `SEEN` further on. */
export const AT = 0;
export const FACING = 3;
export const SEEN = 6;

/** The fraction makes V8 store plain doubles from the start. */
const NOWHERE = /* @__PURE__ */ [0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0].fill(0);

export const NOTHING: readonly object[] = [];

/** Something in the game world. A removed entity keeps its last values for the signals that hold it. */
export class Entity {
  exists = true;
  /** `entityAdded` has been raised for it, so watches and zones may look at it. */
  announced = false;
  motion: Motion | null = null;
  /**
   * Its position and angles, and then the same as conditions last saw them. It is changed in place, so that moving makes
   * no garbage.
   */
  readonly place = NOWHERE.slice();
  /** What the game has done to it that conditions have yet to see, as bits that the World defines. */
  unseen = 0;
  /** A bit for each of its first 30 values that has been written, and the slots of any others. */
  writtenBits = 0;
  writtenSlots: Set<number> | null = null;
  /** The size of its body, if the game gave it one. */
  size: Vec3 | null = null;
  /** Half the size of its body, wherever that comes from, once something has asked. */
  half: Vec3 | null = null;
  /** The sensors of the Zones that it is inside. */
  sensors = NOTHING;
  /** The sensors of the Zones that are its own body. */
  bodySensors = NOTHING;
  /** Its index among the file's props, or -1. */
  prop = -1;
  /** The first of the memories that nodes keep under it as a key. The engine links the rest from there. */
  keyed: object | null = null;
  /** The same for the copies of behaviours that run on it. */
  copy: object | null = null;

  constructor(
    readonly id: string,
    /** Counts up in the order that entities were added. */
    public serial: number,
    public tags: readonly string[],
    /** By slot. Its position and angles are in `place` instead. */
    readonly values: Value[],
  ) {}

  noteWritten(slot: number): void {
    if (slot < 30) this.writtenBits |= 1 << slot;
    else (this.writtenSlots ??= new Set()).add(slot);
  }

  wasWritten(slot: number): boolean {
    return slot < 30 ? (this.writtenBits & (1 << slot)) !== 0 : this.writtenSlots?.has(slot) === true;
  }
}
