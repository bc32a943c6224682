import type { Engine } from "../engine/engine.ts";
import { NONE } from "../engine/program.ts";
import type { Slot } from "../engine/run.ts";
import { AT, type Entity, SEEN } from "../values/entity.ts";
import type { Vec3 } from "../values/types.ts";
import { halfSizeOf } from "./body.ts";
import type { Boxed } from "./box-grid.ts";
import { spansAlong, type Volume, volumeOf } from "./volumes.ts";

const ORIGIN: Vec3 = [0, 0, 0];
/** Used again and again, so as to make no garbage. */
const relative = [0.5, 0, 0];
const bodies = /* @__PURE__ */ new WeakMap<Vec3, Volume>();

function bodyAtOrigin(half: Vec3): Volume {
  let volume = bodies.get(half);
  if (!volume) bodies.set(half, (volume = volumeOf({ min: [-half[0], -half[1], -half[2]], max: half })));
  return volume;
}

/** Where an entity is at a time within its timed move, if it has one, and otherwise where it was last seen. */
function positionAt(entity: Entity | null, micros: number): Vec3 {
  if (!entity) return ORIGIN;
  if (!entity.motion) return entity.place.slice(SEEN, SEEN + 3) as unknown as Vec3;
  const { data, began, due } = entity.motion;
  const part = micros >= due ? 1 : (micros - began) / (due - began);
  return data.from.map((from, i) => (part === 1 ? data.to[i]! : from + (data.to[i]! - from) * part)) as unknown as Vec3;
}

/** Fills in the box that holds an entity's body, all along its timed move if it has one. */
export function boxAlong(engine: Engine, entity: Entity, box: number[]): void {
  const half = halfSizeOf(engine, entity);
  if (!entity.motion) return boxBetween(entity, half, SEEN, SEEN, box);
  const { from, to } = entity.motion.data;
  for (let axis = 0; axis < 3; axis++) {
    box[axis] = Math.min(from[axis]!, to[axis]!) - half[axis]!;
    box[3 + axis] = Math.max(from[axis]!, to[axis]!) + half[axis]!;
  }
}

/** Fills in the box that holds an entity's body all the way between two of its places, `AT` or `SEEN`. It makes no garbage. */
export function boxBetween({ place }: Entity, half: Vec3, from: number, to: number, box: number[]): void {
  for (let axis = 0; axis < 3; axis++) {
    const start = place[from + axis]!;
    const end = place[to + axis]!;
    box[axis] = (start < end ? start : end) - half[axis]!;
    box[3 + axis] = (start < end ? end : start) + half[axis]!;
  }
}

/** A Zone node that is listening, in one instance. Its slot's memory is the Set of those inside. */
export class Sensor implements Boxed {
  foundBy = 0;
  isOn = true;
  readonly box = [0.5, 0, 0, 0, 0, 0];
  readonly tag: string;
  /** The entity whose body it is, if it is no zone of the scene. Its volume is then measured from that entity. */
  readonly owner: Entity | null;
  private volume!: Volume;

  constructor(readonly slot: Slot) {
    const { node, instance } = slot;
    this.tag = node.fields.for as string;
    this.owner = node.linked === NONE ? instance.self : null;
    this.fit();
  }

  get occupants(): Set<Entity> {
    return this.slot.memory as Set<Entity>;
  }

  /** Works out its volume and box. It must not be in a grid. */
  fit(): void {
    const { owner } = this;
    const { engine, linked } = this.slot.node;
    const { zones, props } = engine.tables;
    const shape = owner ? props[owner.prop]?.shape : zones[linked as number];
    this.volume = shape ? volumeOf(shape) : bodyAtOrigin(owner ? halfSizeOf(engine, owner) : ORIGIN);
    if (owner) boxAlong(engine, owner, this.box);
    else this.box.splice(0, 6, ...this.volume.min, ...this.volume.max);
  }

  counts(entity: Entity): boolean {
    const { tag } = this;
    return (
      this.isOn &&
      entity.exists &&
      entity.announced &&
      entity !== this.owner &&
      (tag === "" || entity.tags.includes(tag))
    );
  }

  /** For a body at `place[at]`, which is `AT` or `SEEN`, when neither is on a timed move. */
  overlaps(place: readonly number[], at: number, half: Vec3): boolean {
    const own = this.owner?.place;
    if (!own) return this.volume.overlaps(place, at, half);
    for (let axis = 0; axis < 3; axis++) relative[axis] = place[at + axis]! - own[at + axis]!;
    return this.volume.overlaps(relative, 0, half);
  }

  /** How far along its way from where it was seen an entity first touched it, if it did. Its owner may have travelled too. */
  partPassed({ place }: Entity, half: Vec3): number | undefined {
    const own = this.owner?.place;
    const from = (at: number): Vec3 =>
      ORIGIN.map((_, axis) => place[at + axis]! - (own?.[at + axis] ?? 0)) as unknown as Vec3;
    return spansAlong(this.volume, from(SEEN), from(AT), half)[0]?.[0];
  }

  /** From when until when an entity is inside, while it or the owner is on a timed move. Even the thinnest zone holds it for a microsecond. */
  timesInside(entity: Entity): [enter: number, exit: number][] {
    const { owner } = this;
    const motions = [entity.motion, owner?.motion].flatMap((motion) => motion ?? []);
    const began = Math.max(...motions.map((motion) => motion.began));
    const due = Math.min(...motions.map((motion) => motion.due));
    const relativeAt = (micros: number): Vec3 => {
      const own = positionAt(owner, micros);
      return positionAt(entity, micros).map((value, i) => value - own[i]!) as unknown as Vec3;
    };
    const timeOf = (part: number): number => began + Math.ceil(part * (due - began) - 1e-6);
    const spans = spansAlong(
      this.volume,
      relativeAt(began),
      relativeAt(due),
      halfSizeOf(this.slot.node.engine, entity),
    );
    return spans.map(([enter, exit]) => [
      timeOf(enter),
      exit === 1 ? Infinity : Math.max(timeOf(exit), enter === 0 ? began : timeOf(enter) + 1),
    ]);
  }

  isMovingPast(entity: Entity): boolean {
    return entity.motion !== null || (this.owner?.motion ?? null) !== null;
  }

  holds(entity: Entity): boolean {
    const { engine } = this.slot.node;
    const { now } = engine.scheduler;
    if (!this.counts(entity)) return false;
    if (this.isMovingPast(entity)) return this.timesInside(entity).some(([enter, exit]) => enter <= now && now < exit);
    return this.overlaps(entity.place, SEEN, halfSizeOf(engine, entity));
  }
}
