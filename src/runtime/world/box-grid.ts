/** The least x, y and z, and then the most. */
export type Box = readonly number[];

export interface Boxed {
  readonly box: Box;
  /** The search that last found it. */
  foundBy: number;
}

export function touch(a: Box, b: Box): boolean {
  return a[0]! <= b[3]! && a[3]! >= b[0]! && a[1]! <= b[4]! && a[4]! >= b[1]! && a[2]! <= b[5]! && a[5]! >= b[2]!;
}

/** A box that covers more cells than this is looked at in every search instead. */
const MOST_CELLS = 256;

/**
 * Finds the boxes that are near a box, among some that come and go. It divides two of the axes into square cells, and
 * lays those over a square of lists that repeats without end. Cells that share a list cost only a test.
 */
export class BoxGrid<Item extends Boxed> {
  /** Its first `find()` items are what the last search found, in no order. */
  readonly found: Item[] = [];
  private readonly all = new Set<Item>();
  private readonly wide: Item[] = [];
  /** How many lists lie along a side: a power of two. */
  private side = 1;
  private lists: Item[][] = [[]];
  private searches = 0;
  private count = 0;

  constructor(
    readonly cellSize: number,
    /** Which axes: x and one other. */
    readonly across: 1 | 2,
  ) {}

  /** An item's box must stay as it is until it is removed. */
  add(item: Item): void {
    const { all } = this;
    all.add(item);
    const isFull = all.size * 4 > this.lists.length;
    if (isFull) {
      this.side *= 2;
      this.lists = Array.from({ length: this.side ** 2 }, () => []);
      this.wide.length = 0;
    }
    for (const each of isFull ? all : [item]) for (const list of this.listsOf(each)) list.push(each);
  }

  remove(item: Item): void {
    if (this.all.delete(item)) for (const list of this.listsOf(item)) list.splice(list.indexOf(item), 1);
  }

  /** Puts the items that touch a box in `found`, and returns how many there are. It makes no garbage. */
  find(box: Box): number {
    const { cellSize, across, side, lists } = this;
    const left = Math.floor(box[0]! / cellSize);
    const near = Math.floor(box[across]! / cellSize);
    const columns = Math.min(side - 1, Math.floor(box[3]! / cellSize) - left) | 0;
    const rows = Math.min(side - 1, Math.floor(box[3 + across]! / cellSize) - near) | 0;
    this.searches++;
    this.count = 0;
    this.consider(this.wide, box);
    for (let x = 0; x <= columns; x++)
      for (let y = 0; y <= rows; y++)
        this.consider(lists[(((left | 0) + x) & (side - 1)) * side + (((near | 0) + y) & (side - 1))]!, box);
    return this.count;
  }

  private consider(items: readonly Item[], box: Box): void {
    for (let i = 0; i < items.length; i++) {
      const item = items[i]!;
      if (!touch(item.box, box) || item.foundBy === this.searches) continue;
      item.foundBy = this.searches;
      this.found[this.count++] = item;
    }
  }

  private listsOf({ box }: Item): Item[][] {
    const { across, side } = this;
    const [left, right, near, far] = [0, 3, across, 3 + across].map((part) =>
      Math.floor(box[part]! / this.cellSize),
    ) as [number, number, number, number];
    if (!((right - left + 1) * (far - near + 1) <= MOST_CELLS && Math.abs(left) + Math.abs(near) < 1e9))
      return [this.wide];
    const lists = new Set<Item[]>();
    for (let x = left; x <= right; x++)
      for (let y = near; y <= far; y++) lists.add(this.lists[(x & (side - 1)) * side + (y & (side - 1))]!);
    return [...lists];
  }
}
