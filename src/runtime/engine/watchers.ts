import type { Engine } from "./engine.ts";
import type { ServiceType } from "./options.ts";
import { NONE, type Reader } from "./program.ts";
import type { Run } from "./run.ts";
import { TaskQueue } from "./task-queue.ts";
import { type Check, Watcher, WatchGroup } from "./watch-group.ts";

/**
 * Re-checks what has gone stale. The result is that of checking every node in file order, again and again, until a whole
 * pass changes nothing.
 */
export class Watchers {
  readonly byRun = new Map<Run, Watcher>();
  /** Those that may have a timed watcher. */
  readonly timedGroups: WatchGroup[] = [];
  private readonly groups = new Map<Reader, WatchGroup>();
  /** Keyed by pass, and then by node. */
  private readonly due = new TaskQueue<Check>();
  private pass = 0;
  /** The node that this pass has reached. */
  private reached = -Infinity;

  constructor(private readonly engine: Engine) {
    engine.watchers = this;
  }

  get hasWork(): boolean {
    return this.due.tasks.length > 0;
  }

  add(run: Run, field: string, step: string, place: number): Watcher {
    const { node } = run.slot;
    const reader = node.reader(field);
    let group = this.groups.get(reader);
    if (!group) this.groups.set(reader, (group = new WatchGroup(this.engine, reader)));
    const watcher = new Watcher(group, run, field, step, place);
    node.isWatching = true;
    this.remove(run);
    this.byRun.set(run, watcher);
    group.add(watcher);
    return watcher;
  }

  remove(run: Run): void {
    const watcher = this.byRun.get(run);
    if (watcher && this.byRun.delete(run)) watcher.group.remove(watcher);
  }

  /** Gives a check its next turn: in this pass if that has yet to reach its node. */
  schedule(check: Check): void {
    if (check.heapIndex !== NONE) return;
    this.due.add(check, check.node <= this.reached ? this.pass + 1 : this.pass, -check.node, 0);
  }

  markTimed(): void {
    const { timedGroups } = this;
    let kept = 0;
    for (const group of timedGroups) {
      group.markTimed();
      if (group.timed.length > 0) timedGroups[kept++] = group;
    }
    timedGroups.length = kept;
  }

  settle(): void {
    const { engine, due } = this;
    this.poll();
    while (due.tasks.length > 0 && !engine.dropped) {
      const check = due.tasks[0]!;
      this.reached = check.node;
      this.pass = due.firstTime;
      due.remove(check);
      check.check();
    }
    this.reached = -Infinity;
  }

  /** Runs what a check has put on the stack. */
  runChain(): void {
    this.engine.drain();
    this.poll();
  }

  /** Lets the watchers of a runaway's nodes take their new values unheard, so that it does not start again. */
  silence(nodes: ReadonlySet<number>): void {
    for (const group of this.groups.values()) if (nodes.has(group.node)) group.silence();
  }

  private poll(): void {
    if (this.engine.polls) for (const group of this.groups.values()) group.markUntimed();
  }
}

export const WATCHERS: ServiceType<Watchers> = { name: "watchers", create: (engine) => new Watchers(engine) };
