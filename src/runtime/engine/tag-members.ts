import type { Entity } from "../values/entity.ts";

/** The entities that have one tag. Its list is kept up while something reads it between changes, and otherwise dropped. */
export class TagMembers {
  readonly set = new Set<Entity>();
  private sorted: Entity[] | undefined;
  private copied: readonly Entity[] | undefined;
  private wasRead = false;

  /** In the order they were added to the world. It changes in place. */
  get list(): readonly Entity[] {
    this.wasRead = true;
    return (this.sorted ??= [...this.set].sort((a, b) => a.serial - b.serial));
  }

  get copy(): readonly Entity[] {
    return (this.copied ??= [...this.list]);
  }

  change(entity: Entity, present: boolean): void {
    const list = (this.sorted = this.wasRead ? this.sorted : undefined);
    this.copied = undefined;
    this.wasRead = false;
    if (present) this.set.add(entity);
    else this.set.delete(entity);
    if (!list) return;
    let low = 0;
    for (let high = list.length; low < high;) {
      const middle = (low + high) >> 1;
      if (list[middle]!.serial < entity.serial) low = middle + 1;
      else high = middle;
    }
    if (present) list.splice(low, 0, entity);
    else list.splice(low, 1);
  }
}
