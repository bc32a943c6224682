import { Entity } from "../values/entity.ts";
import type { Value } from "../values/types.ts";
import type { ActiveNode } from "./active-node.ts";
import { Instance } from "./instance.ts";
import { NONE } from "./program.ts";
import { NEXT_TICK, type Pause, type Task } from "./scheduler.ts";
import type { Signal } from "./signal.ts";
import type { Watcher } from "./watch-group.ts";

export type Key = Value;

/** What a node keeps under one key: its memory, and its runs from oldest to newest. */
export class Slot {
  memory: unknown = undefined;
  /** The runs form a ring, so the newest is the one before this. */
  first: Run | null = null;
  /** The other slots that have the same entity as their key, so that removing it can drop them all. */
  previousOfKey: Slot | null = null;
  nextOfKey: Slot | null = null;

  constructor(
    readonly node: ActiveNode,
    readonly instance: Instance,
    readonly key: Key,
  ) {
    if (!(key instanceof Entity)) return;
    this.nextOfKey = key.keyed as Slot | null;
    if (this.nextOfKey) this.nextOfKey.previousOfKey = this;
    key.keyed = this;
  }

  /** Silently drops its memory and runs. */
  forget(): void {
    const { node, instance, key, previousOfKey, nextOfKey } = this;
    node.type.forgotten?.(this);
    // While it has memory, the end of its last run does not come back here.
    this.memory = null;
    while (this.first) this.first.end();
    const kept = instance.slots[node.slotIndex];
    if (kept instanceof Map) kept.delete(key);
    else instance.slots[node.slotIndex] = undefined;
    if (nextOfKey) nextOfKey.previousOfKey = previousOfKey;
    if (previousOfKey) previousOfKey.nextOfKey = nextOfKey;
    else if (key instanceof Entity) key.keyed = nextOfKey;
    node.readoutsChanged(key, instance);
  }

  runs(): Run[] {
    const runs: Run[] = [];
    for (let run = this.first; run; run = run.next === this.first ? null : run.next) runs.push(run);
    return runs;
  }
}

const INSTANT_RUNS = /* @__PURE__ */ new WeakSet<Run>();

/** A signal that a node is holding, with plain data, at most one alarm and at most one watched field. */
export class Run<Data = unknown> implements Task {
  heapIndex = NONE;
  due = NONE;
  /** The step that the alarm resumes. */
  step = "";
  pause: Pause | null = null;
  previous: Run = this;
  /** Null once it has ended. */
  next: Run | null = this;

  constructor(
    readonly slot: Slot,
    public signal: Signal,
    public data: Data,
    public place: number,
    /** Microseconds, or NONE while it waits for its turn to begin. */
    public began: number,
  ) {
    const { first } = slot;
    slot.node.runCount++;
    slot.node.engine.runCount++;
    if (!first) slot.first = this;
    else {
      this.previous = first.previous;
      this.next = first;
      first.previous = first.previous.next = this;
    }
  }

  get priority(): number {
    return this.slot.node.priority;
  }

  // Few runs have either of these, so they are kept outside, which keeps a plain wait smaller.

  get watcher(): Watcher | undefined {
    return this.slot.node.engine.watchers?.byRun.get(this);
  }

  get instant(): boolean {
    return INSTANT_RUNS.has(this);
  }

  set instant(instant: boolean) {
    if (instant) INSTANT_RUNS.add(this);
    else INSTANT_RUNS.delete(this);
  }

  get ended(): boolean {
    return this.next === null;
  }

  /** Makes this instant its start and its place in ties. */
  begin(): void {
    const { scheduler } = this.slot.node.engine;
    this.began = scheduler.now;
    this.place = scheduler.nextPlace++;
  }

  /** Resumes `step` after a time, in place of any earlier alarm. The run goes on until `end`. */
  wakeAfter(micros: number, step: string): void {
    this.step = step;
    this.slot.node.engine.scheduler.bookAfter(this, micros);
  }

  /** As `wakeAfter`, for something that repeats: a period of 0 means the beginning of the next tick. */
  wakeAfterPeriod(micros: number, step: string): void {
    this.wakeAt(micros === 0 ? NEXT_TICK : this.slot.node.micros + micros, step);
  }

  /** As `wakeAfter`, at a time that is not in the past. It is never put off to the next tick. */
  wakeAt(micros: number, step: string): void {
    this.step = step;
    this.instant = false;
    this.slot.node.engine.scheduler.bookAt(this, micros);
  }

  /** Resumes `step` once what has been fired so far has run. The step must end the run or set its alarm. */
  goOn(step: string): void {
    this.wakeAt(this.slot.node.micros, step);
    this.resume(step, this.data);
  }

  cancelAlarm(): void {
    this.slot.node.engine.scheduler.cancel(this);
  }

  /** Resumes `step` with the value of a `rechecked` field: after this item, and whenever it then differs. */
  watch(field: string, step: string, place = this.place): Watcher {
    const { node } = this.slot;
    return node.engine.watchers?.add(this, field, step, place) ?? node.fail(`"${field}" is not a rechecked field.`);
  }

  end(): void {
    const { slot } = this;
    const { node } = slot;
    if (this.next) node.type.ending?.(this);
    const { next } = this;
    if (!next) return;
    this.cancelAlarm();
    if (node.isWatching) node.engine.watchers!.remove(this);
    next.previous = this.previous;
    this.previous.next = next;
    if (slot.first === this) slot.first = next === this ? null : next;
    this.next = null;
    this.previous = this;
    node.runCount--;
    node.engine.runCount--;
    if (!slot.first && slot.memory === undefined) slot.forget();
    else node.readoutsChanged(slot.key, slot.instance);
  }

  /** Puts a step on the stack, with this run's signal and key. */
  resume(step: string, data: unknown): void {
    this.slot.node.pushStep(step, this.signal, this.slot.key, this, data, this.slot.instance);
  }

  runNow(): void {
    this.resume(this.step, this.data);
    this.slot.node.engine.runItem(undefined, this.signal);
  }
}
