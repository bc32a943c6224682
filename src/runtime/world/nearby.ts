import type { Engine } from "../engine/engine.ts";
import type { ZoneRow } from "../engine/program.ts";
import { type Entity, SEEN } from "../values/entity.ts";
import { halfSizeOf } from "./body.ts";
import { volumeOf } from "./volumes.ts";

/** Whether an entity exists and its body overlaps a zone. */
export function inside(engine: Engine, entity: Entity | null, zone: ZoneRow): boolean {
  if (!entity?.exists) return false;
  return volumeOf(zone).overlaps(
    engine.world.placeOf(entity),
    engine.isChecking ? SEEN : 0,
    halfSizeOf(engine, entity),
  );
}

/** With fewer members than this, looking at each costs less than an index. */
export const LEAST_INDEXED = 32;

/** Building an index costs about as much as this many plain searches. */
const SEARCHES_BEFORE_INDEXING = 4;

/** The members of one tag, hashed by the cubic cell that each is in. It is rebuilt when the world has changed. */
class PointIndex {
  version = -1;
  /** The time that it holds for, if any member is on a timed move. */
  micros = -1;
  at = 0;
  searches = 0;
  cellSize = 0;
  private first = new Int32Array(0);
  private next = new Int32Array(0);
  private cells = new Int32Array(0);
  private order = new Int32Array(0);
  /** The least and most cell on each axis. */
  private readonly bounds = new Float64Array(6);

  build(engine: Engine, members: readonly Entity[], cellSize: number): void {
    const { length } = members;
    if (this.next.length < length) {
      this.first = new Int32Array(2 ** Math.ceil(Math.log2(length * 2)));
      this.next = new Int32Array(this.first.length / 2);
      this.order = new Int32Array(this.next.length);
      this.cells = new Int32Array(this.next.length * 3);
    }
    const { first, next, cells, bounds, at } = this;
    this.cellSize = cellSize;
    this.micros = -1;
    first.fill(-1);
    bounds.fill(Infinity, 0, 3).fill(-Infinity, 3);
    for (let i = 0; i < length; i++) {
      const place = engine.world.placeOf(members[i]!);
      if (members[i]!.motion) this.micros = engine.scheduler.now;
      for (let axis = 0; axis < 3; axis++) {
        const cell = (cells[i * 3 + axis] = this.cellOf(place[at + axis]!));
        if (cell < bounds[axis]!) bounds[axis] = cell;
        if (cell > bounds[3 + axis]!) bounds[3 + axis] = cell;
      }
      const bucket = hash(cells[i * 3]!, cells[i * 3 + 1]!, cells[i * 3 + 2]!) & (first.length - 1);
      next[i] = first[bucket]!;
      first[bucket] = i;
    }
  }

  /** Puts the members that may be within the radius in `found`, in their own order. Returns how many there are. */
  find(members: readonly Entity[], search: Float64Array, found: Entity[]): number {
    const { first, next, cells, bounds, order } = this;
    const reach = search[3]! * (1 + 1e-9);
    const lastX = Math.min(bounds[3]!, this.cellOf(search[0]! + reach));
    const lastY = Math.min(bounds[4]!, this.cellOf(search[1]! + reach));
    const lastZ = Math.min(bounds[5]!, this.cellOf(search[2]! + reach));
    let count = 0;
    for (let x = Math.max(bounds[0]!, this.cellOf(search[0]! - reach)); x <= lastX; x++)
      for (let y = Math.max(bounds[1]!, this.cellOf(search[1]! - reach)); y <= lastY; y++)
        for (let z = Math.max(bounds[2]!, this.cellOf(search[2]! - reach)); z <= lastZ; z++)
          for (let i = first[hash(x, y, z) & (first.length - 1)]!; i >= 0; i = next[i]!)
            if (
              cells[i * 3] === x &&
              cells[i * 3 + 1] === y &&
              cells[i * 3 + 2] === z &&
              this.isWithin(members[i]!, search, reach)
            )
              order[count++] = i;
    if (count > 16) order.subarray(0, count).sort();
    else
      for (let i = 1; i < count; i++)
        for (let j = i; j > 0 && order[j - 1]! > order[j]!; j--) {
          const later = order[j - 1]!;
          order[j - 1] = order[j]!;
          order[j] = later;
        }
    for (let i = 0; i < count; i++) found[i] = members[order[i]!]!;
    return count;
  }

  private isWithin({ place }: Entity, search: Float64Array, reach: number): boolean {
    const x = place[this.at]! - search[0]!;
    const y = place[this.at + 1]! - search[1]!;
    const z = place[this.at + 2]! - search[2]!;
    return x * x + y * y + z * z <= reach * reach;
  }

  private cellOf(coordinate: number): number {
    return Math.max(-1e9, Math.min(1e9, Math.floor(coordinate / this.cellSize)));
  }
}

function hash(x: number, y: number, z: number): number {
  return Math.imul(x, 73_856_093) ^ Math.imul(y, 19_349_663) ^ Math.imul(z, 83_492_791);
}

/** Narrows a search among the members of a tag to those near a point. */
export class Nearby {
  /** The point and the radius to search, for the caller to fill in. Passed as arguments, they would become garbage. */
  readonly search = new Float64Array(4);
  /** How many of the list that `among` last returned count. */
  count = 0;
  /** By tag, and then by the power of two that its cells measure. */
  private readonly indices = new Map<string, Map<number, PointIndex>>();
  private readonly results: Entity[][] = [];

  constructor(private readonly engine: Engine) {}

  /** The members, or some of them that take in all within the radius. Searches that nest must differ in `depth`, which is from -1 up. */
  among(tag: string, depth: number): readonly Entity[] {
    const { engine, search } = this;
    const { world, scheduler } = engine;
    const members = world.members(tag);
    this.count = members.length;
    const power = Math.ceil(Math.log2(search[3]!)) + 1;
    if (!(Math.abs(power) < 60) || !Number.isFinite(search[0]! + search[1]! + search[2]!)) return members;
    let byPower = this.indices.get(tag);
    if (!byPower) this.indices.set(tag, (byPower = new Map<number, PointIndex>()));
    let index = byPower.get(power | 0);
    if (!index) byPower.set(power | 0, (index = new PointIndex()));
    const at = engine.isChecking ? SEEN : 0;
    if (
      index.version !== world.version ||
      (index.micros >= 0 && index.micros !== scheduler.now) ||
      (index.at !== at && world.hasUnseenMoves)
    ) {
      index.version = world.version;
      index.micros = -1;
      index.at = at;
      index.searches = 0;
    }
    if (++index.searches < SEARCHES_BEFORE_INDEXING) return members;
    if (index.searches === SEARCHES_BEFORE_INDEXING) index.build(engine, members, 2 ** power);
    if (index.micros >= 0) engine.readContinuous = true;
    const found = (this.results[depth + 1] ??= []);
    this.count = index.find(members, search, found);
    return found;
  }
}

const nearbys = /* @__PURE__ */ new WeakMap<Engine, Nearby>();

export function nearby(engine: Engine): Nearby {
  let found = nearbys.get(engine);
  if (!found) nearbys.set(engine, (found = new Nearby(engine)));
  return found;
}
