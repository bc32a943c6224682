import { RUN_LIMITS } from "../limits.ts";
import { fail } from "./fault.ts";
import { NONE } from "./program.ts";
import { type Queued, TaskQueue } from "./task-queue.ts";

export const MICROS = 1e6;

/** The `due` of a task that runs at the beginning of the next tick. NONE means that it is not booked. */
export const NEXT_TICK = -2;

export interface Task extends Queued {
  due: number;
  readonly priority: number;
  /** Breaks ties: the first scheduled goes first. A repeating task keeps its place. */
  readonly place: number;
  /** It was booked as a wait of 0. */
  instant: boolean;
  /** Runs as one item. */
  ring(): void;
}

export function toMicros(seconds: number): number {
  if (!(seconds >= 0)) fail(`A duration cannot be ${seconds} seconds.`);
  if (seconds > RUN_LIMITS.secondsPerWait) fail(`A duration can be at most ${RUN_LIMITS.secondsPerWait} seconds.`);
  return Math.round(seconds * MICROS);
}

/** Game time, and everything that is due at some point in it. */
export class Scheduler {
  /** Microseconds. */
  now = 0;
  /** The part of a microsecond that rounding has left over from the ticks so far. */
  carry = 0;
  nextPlace = 0;
  /** Tasks that were put off to the next tick, in no order. Each one's `heapIndex` is its index here. */
  private deferred: Task[] = [];
  private readonly queue = new TaskQueue<Task>();
  private handlingInstant = false;
  private tickStart = 0;
  /** The furthest turn that has been taken at `now`. Between ticks it is past every turn. */
  private passedPriority = -Infinity;
  private passedPlace = Infinity;

  /** When the first task is due, leaving aside those that wait for the next tick. */
  get nextDue(): number {
    return this.queue.tasks.length > 0 ? this.queue.firstTime : Infinity;
  }

  bookAt(task: Task, due: number): void {
    this.cancel(task);
    task.due = due;
    if (due === NEXT_TICK) task.heapIndex = this.deferred.push(task) - 1;
    else this.queue.add(task, due, task.priority, task.place);
  }

  /** A wait of 0 that starts while another is being handled goes to the next tick, so that it cannot spin. */
  bookAfter(task: Task, micros: number): void {
    task.instant = micros === 0;
    this.bookAt(task, task.instant && this.handlingInstant ? NEXT_TICK : this.now + micros);
  }

  cancel(task: Task): void {
    if (task.due === NONE) return;
    if (task.due === NEXT_TICK) {
      const last = this.deferred.pop()!;
      if (last !== task) this.deferred[(last.heapIndex = task.heapIndex)] = last;
    } else this.queue.remove(task);
    task.due = NONE;
  }

  /** When a task that was last checked at `checked` would next be checked, had it been polled every period since. */
  nextTurn(task: Task, checked: number, periodMicros: number): number {
    const { now } = this;
    const ahead = this.isAhead(task);
    if (periodMicros === 0) return ahead && now === this.tickStart ? now : NEXT_TICK;
    const late = (now - checked) % periodMicros;
    return late === 0 && ahead && now > this.tickStart && now > checked ? now : now - late + periodMicros;
  }

  /** Starts a tick, and returns the time at which it ends. */
  beginTick(seconds: number): number {
    const exact = this.carry + seconds * MICROS;
    const whole = Math.max(0, Math.round(exact));
    this.carry = exact - whole;
    this.tickStart = this.now;
    this.passedPriority = Infinity;
    this.passedPlace = NONE;
    const { deferred } = this;
    if (deferred.length > 0) {
      this.deferred = [];
      for (const task of deferred) this.queue.add(task, (task.due = this.now), task.priority, task.place);
    }
    return this.now + whole;
  }

  /** Takes the next task that is due by `end`, and moves time to it. */
  takeDue(end: number): Task | undefined {
    const { queue } = this;
    if (queue.tasks.length === 0 || queue.firstTime > end) return undefined;
    const task = queue.tasks[0]!;
    if (queue.firstTime > this.now || this.isAhead(task)) {
      this.passedPriority = task.priority;
      this.passedPlace = task.place;
    }
    this.now = queue.firstTime;
    this.handlingInstant = task.instant;
    queue.remove(task);
    task.due = NONE;
    return task;
  }

  endTick(end: number): void {
    this.now = end;
    this.handlingInstant = false;
    this.passedPriority = -Infinity;
    this.passedPlace = Infinity;
  }

  private isAhead(task: Task): boolean {
    return task.priority === this.passedPriority ? task.place > this.passedPlace : task.priority < this.passedPriority;
  }
}
