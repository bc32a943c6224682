import { MICROS, toMicros } from "../values/time.ts";
import { mapKey } from "../values/types.ts";
import { fail } from "./fault.ts";
import { RUN_LIMITS } from "./limits.ts";
import { NONE } from "./program.ts";
import { type Queued, TaskQueue } from "./task-queue.ts";

/** The `due` of a task that runs at the beginning of the next tick. NONE means that it is not booked. */
export const NEXT_TICK = -2;

/** Time stands still for a task from `at` on, for this many reasons. It keeps its `due`, and is not booked. */
export interface Pause {
  at: number;
  count: number;
}

export interface Task extends Queued {
  due: number;
  readonly priority: number;
  /** Breaks ties: the first scheduled goes first. A repeating task keeps its place. */
  readonly place: number;
  /** It was booked as a wait of 0. */
  instant: boolean;
  pause?: Pause | null;
  /** Asked at the beginning of its tick. True if it has gone back to sleep, and needs no turn. */
  trySleep?(): boolean;
  /** Runs as one item. */
  runNow(): void;
}

/** A length of time that a graph asked for. One that is negative or too long is a fault. */
export function durationMicros(seconds: number): number {
  if (!(seconds >= 0)) fail(`A duration cannot be ${seconds} seconds.`);
  if (seconds > RUN_LIMITS.secondsPerWait) fail(`A duration can be at most ${RUN_LIMITS.secondsPerWait} seconds.`);
  return toMicros(seconds);
}

/** Tasks that are due at one instant, in no order. Each one's `heapIndex` is its index here. */
class Batch {
  heapIndex = NONE;
  tasks: Task[] = [];
}

/** The `heapIndex` of a task whose batch has been opened. */
const READY = -2;

/**
 * Game time, and everything that is due at some point in it. Waits go straight into a heap. Periodic checks tend to
 * share their instants, so they go into one batch an instant, which is sorted when its time comes.
 */
export class Scheduler {
  /** Microseconds. */
  now = 0;
  /** The part of a microsecond that rounding has left over from the ticks so far. */
  carry = 0;
  nextPlace = 0;
  private readonly queue = new TaskQueue<Task | Batch>();
  /** The batches in the queue, by time, and the one for NEXT_TICK. */
  private readonly batches = new Map<number, Batch>();
  /** From opened batches: due now, and the last goes first. */
  private ready: Task[] = [];
  private handlingInstant = false;
  private tickStart = 0;
  /** The furthest turn that has been taken at `now`. Between ticks it is past every turn. */
  private passedPriority = -Infinity;
  private passedPlace = Infinity;

  /** When the first task is due, leaving aside those that wait for the next tick. */
  get nextDue(): number {
    return this.ready.length > 0 ? this.now : this.queue.tasks.length > 0 ? this.queue.firstTime : Infinity;
  }

  /** The first of the waits, if it is due now. */
  get firstDue(): Task | undefined {
    return this.queue.firstTime === this.now ? (this.queue.tasks[0] as Task | undefined) : undefined;
  }

  /** Whether any task waits for the beginning of the next tick. */
  get hasDeferred(): boolean {
    return this.batches.has(NEXT_TICK);
  }

  bookAt(task: Task, due: number): void {
    if (due === NEXT_TICK) return this.bookInBatch(task, due);
    this.cancel(task);
    this.queue.add(task, (task.due = due), task.priority, task.place);
  }

  /** As `bookAt`, and faster where many tasks have the same time. */
  bookInBatch(task: Task, due: number): void {
    if (due === this.now) return this.bookAt(task, due);
    this.cancel(task);
    let batch = this.batches.get((task.due = due));
    if (!batch) {
      this.batches.set(due, (batch = new Batch()));
      if (due !== NEXT_TICK) this.queue.add(batch, due, Infinity, -Infinity);
    }
    task.heapIndex = batch.tasks.push(task) - 1;
  }

  /** A wait of 0 that starts while another is being handled goes to the next tick, so that it cannot spin. */
  bookAfter(task: Task, micros: number): void {
    task.instant = micros === 0;
    this.bookAt(task, task.instant && this.handlingInstant ? NEXT_TICK : this.now + micros);
  }

  cancel(task: Task): void {
    const { due, heapIndex } = task;
    if (due === NONE) return;
    if (this.queue.tasks[heapIndex] === task) this.queue.remove(task);
    else if (heapIndex >= 0) {
      const batch = this.batches.get(due)!;
      const last = batch.tasks.pop()!;
      if (last !== task) batch.tasks[(last.heapIndex = heapIndex)] = last;
      if (batch.tasks.length === 0) this.discard(batch, due);
    }
    task.due = task.heapIndex = NONE;
  }

  /** When a task that was last checked at `checked` would next be checked, had it been polled every period since. */
  nextTurn(task: Task, checked: number, periodMicros: number): number {
    const { now } = this;
    const ahead = this.isAhead(task);
    if (periodMicros === 0) return ahead && now === this.tickStart ? now : NEXT_TICK;
    const late = (now - checked) % periodMicros;
    return late === 0 && ahead && now > this.tickStart && now > checked ? now : now - late + periodMicros;
  }

  /** Starts a tick, and returns the time at which it ends. Only a whole one opens what was put off until the next tick. */
  beginTick(seconds: number, isWhole: boolean): number {
    const length = this.lengthOfTick(seconds);
    this.carry = this.carry + seconds * MICROS - length;
    this.tickStart = this.now;
    if (isWhole) {
      this.resetTurns();
      if (this.batches.size > 0) this.open(NEXT_TICK);
    }
    return this.now + length;
  }

  /** The whole microseconds that the next tick would take. */
  lengthOfTick(seconds: number): number {
    return Math.max(0, Math.round(this.carry + seconds * MICROS));
  }

  /** Takes the next task that is due by `end`, and moves time to it. */
  takeDue(end: number): Task | undefined {
    const { queue } = this;
    for (;;) {
      const { ready } = this;
      let task = ready.length > 0 ? ready[ready.length - 1]! : undefined;
      if (task && task.heapIndex !== READY) {
        ready.pop();
        continue;
      }
      if (task && (queue.tasks.length === 0 || queue.precedes(this.now, task.priority, task.place, 0))) ready.pop();
      else {
        if (queue.tasks.length === 0 || queue.firstTime > end) return undefined;
        const first = queue.tasks[0]!;
        if (queue.firstTime > this.now) {
          this.now = mapKey(queue.firstTime);
          this.resetTurns();
        }
        if (first instanceof Batch) {
          this.open(this.now);
          continue;
        }
        queue.remove((task = first));
      }
      if (this.isAhead(task)) {
        this.passedPriority = task.priority;
        this.passedPlace = task.place;
      }
      this.handlingInstant = task.instant;
      task.due = task.heapIndex = NONE;
      return task;
    }
  }

  endTick(end: number): void {
    this.now = end;
    this.handlingInstant = false;
    this.passedPriority = -Infinity;
    this.passedPlace = Infinity;
  }

  private open(due: number): void {
    const batch = this.batches.get(due);
    if (!batch) return;
    this.discard(batch, due);
    if (due === NEXT_TICK) batch.tasks = batch.tasks.filter((task) => !task.trySleep?.());
    // Only a tick that ended early leaves any over.
    const tasks =
      this.ready.length > 0 ? [...this.ready.filter((task) => task.heapIndex === READY), ...batch.tasks] : batch.tasks;
    for (const task of tasks) {
      task.due = this.now;
      task.heapIndex = READY;
    }
    this.ready = tasks.sort((a, b) => a.priority - b.priority || b.place - a.place);
  }

  private discard(batch: Batch, due: number): void {
    this.batches.delete(due);
    if (due !== NEXT_TICK) this.queue.remove(batch);
  }

  private resetTurns(): void {
    this.passedPriority = Infinity;
    this.passedPlace = NONE;
  }

  private isAhead(task: Task): boolean {
    return task.priority === this.passedPriority ? task.place > this.passedPlace : task.priority < this.passedPriority;
  }
}
