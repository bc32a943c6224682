import type { ChangeListener, Entity } from "../values/entity.ts";
import { same, type Value } from "../values/types.ts";
import type { Engine } from "./engine.ts";
import { NONE, type Reader } from "./program.ts";
import type { Run } from "./run.ts";
import { TaskQueue } from "./task-queue.ts";

/** Re-reads one field of a run after each item, and resumes a step when its value differs. */
export class Watcher implements ChangeListener {
  heapIndex = NONE;
  faulting = false;
  last: Value | undefined = undefined;
  readonly reader: Reader;

  constructor(
    readonly run: Run,
    readonly field: string,
    readonly step: string,
    /** Orders the watchers of one node. */
    readonly place: number,
  ) {
    this.reader = run.slot.node.reader(field);
  }

  notify(): void {
    this.run.slot.node.engine.watchers.markStale(this);
  }
}

/** The channels that a reader hears whatever entity the change is to. */
function sharedChannels({ channels, channelsOfWho }: Reader, who: Entity | null): readonly number[] {
  return who || channelsOfWho.length === 0 ? channels : [...channels, ...channelsOfWho];
}

function include(set: Set<Watcher>, watcher: Watcher, belongs: boolean): void {
  if (belongs) set.add(watcher);
  else if (set.size > 0) set.delete(watcher);
}

/** Tracks who reads what, and re-checks stale watchers in file order until nothing changes. */
export class Watchers {
  readonly byRun = new Map<Run, Watcher>();
  /** Most channels have one listener, which is kept apart so that a write reaches it without going through a Set. */
  private readonly firstListeners: (ChangeListener | undefined)[];
  private readonly otherListeners: (Set<ChangeListener> | undefined)[];
  /** Keyed by pass, then node, then place. */
  private readonly stale = new TaskQueue<Watcher>();
  /** The watchers that last read something that moves with time, and when they were last all re-checked. */
  private readonly timed = new Set<Watcher>();
  private timedAt = NONE;
  /** Those that last asked the game, whose answer can change at any moment. */
  private readonly asking = new Set<Watcher>();
  private pass = 0;
  private current: Watcher | null = null;

  constructor(
    private readonly engine: Engine,
    channelCount: number,
  ) {
    this.firstListeners = Array.from({ length: channelCount }, () => undefined);
    this.otherListeners = Array.from({ length: channelCount }, () => undefined);
  }

  get hasWork(): boolean {
    return this.stale.tasks.length > 0 || this.timed.size + this.asking.size > 0;
  }

  subscribe(listener: ChangeListener, reader: Reader, who: Entity | null): void {
    if (who && reader.channelsOfWho.length > 0) (who.listeners ??= new Set()).add(listener);
    for (const channel of sharedChannels(reader, who)) {
      if (this.firstListeners[channel]) (this.otherListeners[channel] ??= new Set()).add(listener);
      else this.firstListeners[channel] = listener;
    }
  }

  add(watcher: Watcher): void {
    this.remove(watcher.run);
    this.byRun.set(watcher.run, watcher);
    this.subscribe(watcher, watcher.reader, watcher.run.signal.who);
    this.markStale(watcher);
  }

  remove(run: Run): void {
    const watcher = this.byRun.size > 0 && this.byRun.get(run);
    if (!watcher) return;
    this.byRun.delete(run);
    const { who } = run.signal;
    for (const channel of sharedChannels(watcher.reader, who)) {
      if (this.firstListeners[channel] === watcher) this.firstListeners[channel] = undefined;
      else this.otherListeners[channel]?.delete(watcher);
    }
    who?.listeners?.delete(watcher);
    this.timed.delete(watcher);
    this.asking.delete(watcher);
    if (watcher.heapIndex !== NONE) this.stale.remove(watcher);
  }

  /** Call after changing what `channel` stands for, with the entity if the change was to one. */
  changed(channel: number, entity: Entity | null): void {
    this.firstListeners[channel]?.notify(entity);
    const listeners = this.otherListeners[channel];
    if (listeners) for (const listener of listeners) listener.notify(entity);
    if (!entity?.listeners) return;
    for (const listener of entity.listeners)
      if (listener.reader!.channelsOfWho.includes(channel)) listener.notify(entity);
  }

  markStale(watcher: Watcher): void {
    if (watcher.heapIndex !== NONE) return;
    const { current } = this;
    const { node } = watcher.reader;
    const passed =
      current && (node === current.reader.node ? watcher.place <= current.place : node < current.reader.node);
    this.stale.add(watcher, passed ? this.pass + 1 : this.pass, -node, watcher.place);
  }

  settle(): void {
    const { engine, stale } = this;
    if (this.timedAt !== engine.scheduler.now) for (const watcher of this.timed) this.markStale(watcher);
    this.timedAt = engine.scheduler.now;
    for (const watcher of this.asking) this.markStale(watcher);
    while (stale.tasks.length > 0 && !engine.dropped) {
      const watcher = (this.current = stale.tasks[0]!);
      this.pass = stale.firstTime;
      if (!this.refresh(watcher)) continue;
      watcher.run.resume(watcher.step, watcher.last);
      engine.drain();
      // What the chain did may have changed the answer to a host query.
      for (const other of this.asking) this.markStale(other);
    }
    this.current = null;
  }

  /** Lets the stale watchers of a runaway's nodes take their new values unheard, so that it does not start again. */
  silence(nodes: ReadonlySet<number>): void {
    for (const watcher of this.stale.tasks.filter(({ reader }) => nodes.has(reader.node))) this.refresh(watcher);
  }

  /** Whether the value differs from the last one. */
  private refresh(watcher: Watcher): boolean {
    const { engine } = this;
    this.stale.remove(watcher);
    const value = engine.check(watcher, watcher.reader, watcher.run.signal);
    include(this.timed, watcher, engine.readContinuous);
    include(this.asking, watcher, engine.askedHost || engine.polls);
    if (value === undefined || same(value, watcher.last)) return false;
    watcher.last = value;
    return true;
  }
}
