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

  /** Until the item is removed, only `move` may change its box. */
  add(item: Item): void {
    const { all } = this;
    all.add(item);
    const isFull = all.size * 4 > this.lists.length;
    if (isFull) {
      this.side *= 2;
      this.lists = Array.from({ length: this.side ** 2 }, () => []);
      this.wide.length = 0;
    }
    for (const each of isFull ? all : [item]) this.file(each, true);
  }

  remove(item: Item): void {
    if (this.all.delete(item)) this.file(item, false);
  }

  /** Gives an item that it holds another box. It makes no garbage. */
  move(item: Item & { box: number[] }, to: Box): void {
    const { across } = this;
    const { box } = item;
    const staysInCells =
      this.cellOf(box, 0) === this.cellOf(to, 0) &&
      this.cellOf(box, 3) === this.cellOf(to, 3) &&
      this.cellOf(box, across) === this.cellOf(to, across) &&
      this.cellOf(box, 3 + across) === this.cellOf(to, 3 + across);
    if (!staysInCells) this.file(item, false);
    for (let edge = 0; edge < 6; edge++) box[edge] = to[edge]!;
    if (!staysInCells) this.file(item, true);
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

  private cellOf(box: Box, edge: number): number {
    return Math.floor(box[edge]! / this.cellSize);
  }

  /** Puts an item in the list of each cell that its box covers, or takes it out. */
  private file(item: Item, isIn: boolean): void {
    const { across, side, lists } = this;
    const { box } = item;
    const [left, near] = [this.cellOf(box, 0), this.cellOf(box, across)];
    const [columns, rows] = [this.cellOf(box, 3) - left + 1, this.cellOf(box, 3 + across) - near + 1];
    if (!(columns * rows <= MOST_CELLS && Math.abs(left) + Math.abs(near) < 1e9)) return fileIn(this.wide, item, isIn);
    for (let x = 0; x < columns && x < side; x++)
      for (let y = 0; y < rows && y < side; y++)
        fileIn(lists[((left + x) & (side - 1)) * side + ((near + y) & (side - 1))]!, item, isIn);
  }
}

function fileIn<Item>(list: Item[], item: Item, isIn: boolean): void {
  if (isIn) return void list.push(item);
  const at = list.indexOf(item);
  const last = list.pop()!;
  if (last !== item) list[at] = last;
}
