import type { Vec3 } from "../values/types.ts";

export interface Boxed {
  readonly min: Vec3;
  readonly max: Vec3;
  /** The search that last found it. */
  foundBy: number;
}

/** A box that covers more cells than this is looked at in every search instead. */
const MOST_CELLS = 256;

/** Finds the boxes near a box, among some that come and go. It divides two of the axes into square cells. */
export class BoxGrid<Item extends Boxed> {
  /** Its first `find()` items are what the last search found, in no order. */
  readonly found: Item[] = [];
  private readonly all = new Set<Item>();
  private readonly cells = new Map<number, Item[]>();
  private readonly wide: Item[] = [];
  private searches = 0;
  private count = 0;

  constructor(
    private readonly cellSize: number,
    /** Which axes: x and one other. */
    private readonly across: 1 | 2,
  ) {}

  /** An item's box must stay as it is until it is removed. */
  add(item: Item): void {
    this.all.add(item);
    for (const list of this.listsOf(item)) list.push(item);
  }

  remove(item: Item): void {
    if (!this.all.delete(item)) return;
    for (const list of this.listsOf(item)) list.splice(list.indexOf(item), 1);
    for (const key of this.keysOf(item) ?? []) if (this.cells.get(key)?.length === 0) this.cells.delete(key);
  }

  /** Puts the items that touch a box in `found`, and returns how many there are. It makes no garbage. */
  find(box: Float64Array): number {
    const { cellSize, across } = this;
    const left = Math.floor(box[0]! / cellSize);
    const right = Math.floor(box[3]! / cellSize);
    const near = Math.floor(box[across]! / cellSize);
    const far = Math.floor(box[3 + across]! / cellSize);
    this.searches++;
    this.count = 0;
    if (!((right - left + 1) * (far - near + 1) <= this.all.size + 4) || !(Math.abs(left) + Math.abs(near) < 1e15)) {
      for (const item of this.all) this.consider(item, box);
      return this.count;
    }
    this.considerEach(this.wide, box);
    for (let x = left; x <= right; x++)
      for (let y = near; y <= far; y++) {
        const list = this.cells.get(keyOf(x, y));
        if (list) this.considerEach(list, box);
      }
    return this.count;
  }

  private considerEach(items: readonly Item[], box: Float64Array): void {
    for (let i = 0; i < items.length; i++) this.consider(items[i]!, box);
  }

  private consider(item: Item, box: Float64Array): void {
    const { min, max } = item;
    if (min[0] > box[3]! || max[0] < box[0]! || min[1] > box[4]! || max[1] < box[1]!) return;
    if (min[2] > box[5]! || max[2] < box[2]! || item.foundBy === this.searches) return;
    item.foundBy = this.searches;
    this.found[this.count++] = item;
  }

  /** Undefined for a wide one. */
  private keysOf({ min, max }: Item): number[] | undefined {
    const [left, right, near, far] = [min[0], max[0], min[this.across], max[this.across]].map((at) =>
      Math.floor(at / this.cellSize),
    ) as [number, number, number, number];
    if (!((right - left + 1) * (far - near + 1) <= MOST_CELLS && Math.abs(left) + Math.abs(near) < 1e15))
      return undefined;
    const keys: number[] = [];
    for (let x = left; x <= right; x++) for (let y = near; y <= far; y++) keys.push(keyOf(x, y));
    return keys;
  }

  private listsOf(item: Item): Item[][] {
    const { cells } = this;
    return this.keysOf(item)?.map((key) => cells.get(key) ?? cells.set(key, []).get(key)!) ?? [this.wide];
  }
}

/** A small integer. Cells that are very far apart can share one, which costs only a test. */
function keyOf(x: number, y: number): number {
  return ((x & 0x7fff) << 15) | (y & 0x7fff);
}
