import { NONE } from "./program.ts";

export interface Queued {
  /** Its place in the heap, or NONE. */
  heapIndex: number;
}

const KEY_SIZE = 3;

/**
 * A binary heap with removal, ordered by time, then by higher priority, then by place. The keys lie together in a
 * typed array, so that comparing never touches a task.
 */
export class TaskQueue<Task extends Queued> {
  readonly tasks: Task[] = [];
  private keys = new Float64Array(16 * KEY_SIZE);

  /** The first task's time. Only meaningful while there is a task. */
  get firstTime(): number {
    return this.keys[0]!;
  }

  add(task: Task, time: number, priority: number, place: number): void {
    const index = this.tasks.push(task) - 1;
    if (index * KEY_SIZE === this.keys.length) {
      const keys = new Float64Array((index + (index >> 3)) * KEY_SIZE);
      keys.set(this.keys);
      this.keys = keys;
    }
    this.rise(index, task, time, priority, place);
  }

  remove(task: Task): void {
    const { tasks, keys } = this;
    let hole = task.heapIndex;
    task.heapIndex = NONE;
    const last = tasks.pop()!;
    if (last === task) return;
    // The last task belongs near the bottom, so sink the hole all the way first: one comparison a level.
    const size = tasks.length;
    for (let child = hole * 2 + 1; child < size; child = hole * 2 + 1) {
      const right = (child + 1) * KEY_SIZE;
      if (child + 1 < size && this.precedes(keys[right]!, keys[right + 1]!, keys[right + 2]!, child)) child++;
      this.move(child, hole);
      hole = child;
    }
    const at = size * KEY_SIZE;
    this.rise(hole, last, keys[at]!, keys[at + 1]!, keys[at + 2]!);
  }

  private rise(hole: number, task: Task, time: number, priority: number, place: number): void {
    while (hole > 0) {
      const parent = (hole - 1) >> 1;
      if (!this.precedes(time, priority, place, parent)) break;
      this.move(parent, hole);
      hole = parent;
    }
    this.put(hole, task, time, priority, place);
  }

  /** Whether this key goes before that of the task at `index`. */
  precedes(time: number, priority: number, place: number, index: number): boolean {
    const { keys } = this;
    const at = index * KEY_SIZE;
    if (time !== keys[at]) return time < keys[at]!;
    return priority !== keys[at + 1] ? priority > keys[at + 1]! : place < keys[at + 2]!;
  }

  private move(from: number, to: number): void {
    const { keys } = this;
    const at = from * KEY_SIZE;
    this.put(to, this.tasks[from]!, keys[at]!, keys[at + 1]!, keys[at + 2]!);
  }

  private put(index: number, task: Task, time: number, priority: number, place: number): void {
    const { keys } = this;
    const at = index * KEY_SIZE;
    keys[at] = time;
    keys[at + 1] = priority;
    keys[at + 2] = place;
    this.tasks[index] = task;
    task.heapIndex = index;
  }
}
