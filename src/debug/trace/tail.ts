/** The latest items of a list that may grow without end. */
export class Tail<Item> {
  constructor(
    private readonly limit: number,
    private kept: Item[] = [],
    /** How many have ever been added. */
    public total = 0,
  ) {}

  get size(): number {
    return Math.min(this.limit, this.kept.length);
  }

  add(item: Item): void {
    this.total++;
    if (this.kept.push(item) >= 2 * this.limit) this.kept = this.items();
  }

  /** Oldest first. With `since`, only those added after `total` was that. */
  items(since = 0): Item[] {
    return this.kept.slice(Math.max(0, this.kept.length - Math.min(this.limit, this.total - since)));
  }

  /** Replaces the latest item that passes the test, and returns its replacement. */
  update(test: (item: Item) => boolean, change: (item: Item) => Item): Item | undefined {
    const index = this.kept.findLastIndex(test);
    return index < 0 ? undefined : (this.kept[index] = change(this.kept[index]!));
  }

  copy(): Tail<Item> {
    return new Tail(this.limit, this.items(), this.total);
  }
}
