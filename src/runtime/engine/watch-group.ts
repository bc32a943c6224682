import type { Entity } from "../values/entity.ts";
import { same, type Value } from "../values/types.ts";
import type { ChangeListener, Engine } from "./engine.ts";
import { Instance } from "./instance.ts";
import { NONE, type Reader } from "./program.ts";
import type { Run } from "./run.ts";
import { TaskQueue } from "./task-queue.ts";

/** Re-reads one field of a run, and resumes a step when its value differs. */
export class Watcher {
  heapIndex = NONE;
  faulting = false;
  last: Value | undefined = undefined;
  /** It last read something that changes unannounced, so it is re-checked at the end of each tick. */
  isTimed = false;
  isInTimedList = false;
  isRemoved = false;
  readonly instance: Instance;

  constructor(
    readonly group: WatchGroup,
    readonly run: Run,
    readonly field: string,
    readonly step: string,
    /** Orders the watchers of one node. */
    readonly place: number,
  ) {
    this.instance = run.slot.instance;
  }
}

function inOrder(a: Watcher, b: Watcher): number {
  return a.place - b.place || a.run.place - b.run.place;
}

function isAmong({ id, tags }: Entity, names: readonly string[]): boolean {
  return names.includes(id) || tags.some((tag) => names.includes(tag));
}

/** The entities whose own changes it hears: its signal's `who`, and its copy's `self`. */
function entitiesOf({ run: { signal, slot } }: Watcher): Entity[] {
  return [signal.who, slot.instance.self].filter((entity) => entity !== null);
}

/** Something that is re-checked between items, in its node's turn. */
export interface Check {
  heapIndex: number;
  readonly node: number;
  /** Runs the chain of each thing that it fires to its end. */
  check(): void;
}

/**
 * The watchers of one field of one node. A few that are stale wait in a heap. When many are, as when a crowd has moved,
 * it checks them all in one sweep, which costs less than keeping track.
 */
export class WatchGroup implements Check, ChangeListener {
  heapIndex = NONE;
  readonly node: number;
  /** May hold some that are no longer timed. */
  readonly timed: Watcher[] = [];
  private size = 0;
  /** Until it is tidied, it may be out of order and hold removed ones. */
  private watchers: Watcher[] = [];
  private isTidy = true;
  /** By the entity whose changes they hear. */
  private readonly byEntity = new Map<Entity, Watcher | Set<Watcher>>();
  /** Keyed by turn, and then in order. */
  private readonly stale = new TaskQueue<Watcher>();
  private areAllStale = false;
  private turn = 0;
  /** The watcher that this turn has reached, or null between turns. */
  private current: Watcher | null = null;
  private readonly ofEntity: ChangeListener = { notify: (entity) => this.notifyOf(entity) };

  constructor(
    private readonly engine: Engine,
    readonly reader: Reader,
  ) {
    this.node = reader.node;
  }

  add(watcher: Watcher): void {
    const { watchers } = this;
    if (this.size++ === 0) this.listen(true);
    if (watchers.length > 0 && inOrder(watchers[watchers.length - 1]!, watcher) > 0) this.isTidy = false;
    watchers.push(watcher);
    for (const entity of this.reader.channelsOfWho.length > 0 ? entitiesOf(watcher) : []) {
      const known = this.byEntity.get(entity);
      this.byEntity.set(entity, known ? (known instanceof Set ? known : new Set([known])).add(watcher) : watcher);
    }
    this.mark(watcher);
  }

  remove(watcher: Watcher): void {
    if (watcher.isRemoved) return;
    watcher.isRemoved = true;
    watcher.isTimed = this.isTidy = false;
    if (watcher.heapIndex !== NONE) this.stale.remove(watcher);
    for (const entity of this.byEntity.size > 0 ? entitiesOf(watcher) : []) {
      const known = this.byEntity.get(entity);
      if (known === watcher || (known instanceof Set && known.delete(watcher) && known.size === 0))
        this.byEntity.delete(entity);
    }
    if (--this.size === 0) this.listen(false);
    if (this.watchers.length > 2 * this.size + 8) this.tidy();
  }

  /** Something that all of them may read has changed. */
  notify(entity?: Entity | null): boolean {
    const { among } = this.reader;
    // The game's moves come once a tick, and looking through a crowd's would cost more than it saved.
    if (entity && among && !this.engine.world.isShowingMoves && !isAmong(entity, among)) return false;
    this.areAllStale = true;
    this.engine.watchers!.schedule(this);
    return true;
  }

  markTimed(): void {
    const { timed } = this;
    let kept = 0;
    for (const watcher of timed) if ((watcher.isInTimedList = watcher.isTimed)) timed[kept++] = watcher;
    timed.length = kept;
    if (kept > 0 && kept * 8 >= this.size) this.notify();
    else for (const watcher of timed) this.mark(watcher);
  }

  /** For polling: marks all but those that only the end of a tick may re-check. */
  markUntimed(): void {
    for (const watcher of this.watchers) if (!watcher.isTimed && !watcher.isRemoved) this.markOne(watcher);
  }

  check(): void {
    const { engine, stale } = this;
    const turn = ++this.turn;
    let swept: readonly Watcher[] | undefined;
    let next = 0;
    let end = 0;
    while (!engine.dropped) {
      if (this.areAllStale && !swept) {
        const { current } = this;
        swept = this.tidy();
        end = swept.length;
        // Those that this turn has passed are left for the next.
        if (current) while (next < end && inOrder(swept[next]!, current) <= 0) next++;
        else this.areAllStale = false;
      }
      let watcher = next < end ? swept![next] : undefined;
      const marked = stale.tasks.length > 0 && stale.firstTime <= turn ? stale.tasks[0] : undefined;
      if (marked && (!watcher || inOrder(marked, watcher) < 0)) watcher = marked;
      else if (watcher) next++;
      else break;
      this.current = watcher;
      if (watcher.isRemoved) continue;
      // A copy whose entity has been removed only waits to hear of that.
      if (this.refresh(watcher) && watcher.instance.self?.exists !== false)
        watcher.run.resume(watcher.step, watcher.last);
      // The game may have answered a fault with an input.
      else if (!watcher.faulting || !engine.hasChain) continue;
      engine.watchers!.runChain();
    }
    this.current = null;
    if (next < end) this.areAllStale = true;
    if (this.areAllStale || stale.tasks.length > 0) engine.watchers!.schedule(this);
  }

  isStale(watcher: Watcher): boolean {
    return this.areAllStale || watcher.heapIndex !== NONE;
  }

  /** Takes a watcher's `last` as up to date. */
  settle(watcher: Watcher, isTimed: boolean): void {
    if (watcher.heapIndex !== NONE) this.stale.remove(watcher);
    this.setTimed(watcher, isTimed);
  }

  private setTimed(watcher: Watcher, isTimed: boolean): void {
    if (!(watcher.isTimed = isTimed) || watcher.isInTimedList) return;
    watcher.isInTimedList = true;
    if (this.timed.push(watcher) === 1) this.engine.watchers!.timedGroups.push(this);
  }

  /** Lets them all take their new values unheard. */
  silence(): void {
    for (const watcher of this.tidy()) this.refresh(watcher);
    this.areAllStale = false;
  }

  private listen(isOn: boolean): void {
    const { engine, reader } = this;
    for (const channel of reader.channels) engine.listen(channel, this, isOn);
    for (const channel of reader.channelsOfWho) engine.listen(channel, this.ofEntity, isOn);
  }

  private notifyOf(entity: Entity | null): boolean {
    // With no entity, the change is to the memory that a node keeps for none.
    if (!entity || (this.areAllStale && !this.current)) return this.notify();
    const known = this.byEntity.get(entity);
    if (known instanceof Set) for (const watcher of known) this.mark(watcher);
    else if (known) this.mark(known);
    return false;
  }

  private mark(watcher: Watcher): void {
    // When a tick begins, a watcher that is checked needlessly gives what it gave as the last tick ended.
    if (this.stale.tasks.length > 16 + (this.size >> 5) && this.engine.world.isShowingMoves) this.notify();
    else this.markOne(watcher);
  }

  private markOne(watcher: Watcher): void {
    if (watcher.heapIndex !== NONE) return;
    const isAhead = this.current !== null && inOrder(this.current, watcher) < 0;
    this.stale.add(watcher, isAhead ? this.turn : this.turn + 1, -watcher.place, watcher.run.place);
    this.engine.watchers!.schedule(this);
  }

  /** A sweep keeps the list that it began with, so this makes a new one. */
  private tidy(): readonly Watcher[] {
    if (!this.isTidy) this.watchers = this.watchers.filter(({ isRemoved }) => !isRemoved).sort(inOrder);
    this.isTidy = true;
    return this.watchers;
  }

  /** Whether the value differs from the last one. */
  private refresh(watcher: Watcher): boolean {
    const { engine } = this;
    engine.copy = watcher.instance;
    if (watcher.heapIndex !== NONE) this.stale.remove(watcher);
    const value = engine.check(watcher, this.reader, watcher.run.signal);
    this.setTimed(watcher, engine.readContinuous);
    if (value === watcher.last || value === undefined || same(value, watcher.last)) return false;
    watcher.last = value;
    return true;
  }
}
