import type { ChangeListener, Engine } from "./engine.ts";
import { Instance } from "./instance.ts";
import type { Service, ServiceType } from "./options.ts";
import { type ConditionalRow, type Entry, nodeUid, NONE, type Reader } from "./program.ts";
import { Restorer } from "./restore.ts";
import { NEXT_TICK, type Task } from "./scheduler.ts";
import { EMPTY_SIGNAL } from "./signal.ts";
import type { SavedInstance } from "./snapshot-format.ts";

export type Timing = Pick<ConditionalRow, "node" | "periodMicros" | "repeat" | "priority">;

/**
 * Warzone's conditional event: a condition, a period, a repeating flag and a handler. While the condition is false
 * and nothing that it reads has changed, it sleeps outside the queue, keeping its phase and its place.
 */
export class Conditional implements Task, ChangeListener {
  heapIndex = NONE;
  due = NONE;
  place = 0;
  instant = false;
  faulting = false;
  /** When it was found false, or NONE while it is awake. */
  private sleptAt = NONE;
  private disarmed = false;
  private woken = false;
  readonly priority: number;
  readonly periodMicros: number;
  private readonly repeat: boolean;

  constructor(
    private readonly engine: Engine,
    timing: Timing,
    private readonly reader: Reader | undefined,
    private readonly entry: Entry | undefined,
  ) {
    this.priority = timing.priority;
    this.periodMicros = timing.periodMicros;
    this.repeat = timing.repeat;
    for (const channel of reader ? [...reader.channels, ...reader.channelsOfWho] : [])
      engine.listen(channel, this, true);
  }

  /** When it will next be checked, asleep or not. NONE once it is over. */
  get nextCheck(): number {
    return this.sleptAt === NONE ? this.due : this.engine.scheduler.nextTurn(this, this.sleptAt, this.periodMicros);
  }

  /** Books the first check, one period from now. */
  arm(): void {
    const { scheduler } = this.engine;
    this.disarm();
    this.faulting = false;
    this.place = scheduler.nextPlace++;
    this.bookNext();
  }

  /** As `arm`, but a period of 0 is first checked at this instant rather than at the next tick. */
  armAtOnce(): void {
    this.arm();
    if (this.periodMicros === 0) this.engine.scheduler.bookAfter(this, 0);
  }

  disarm(): void {
    this.disarmed = true;
    this.woken = false;
    this.sleptAt = NONE;
    this.engine.scheduler.cancel(this);
  }

  notify(): boolean {
    if (this.sleptAt === NONE) return true;
    this.engine.scheduler.bookInBatch(this, this.nextCheck);
    this.sleptAt = NONE;
    return (this.woken = true);
  }

  /** Most writes leave a condition false. Finding that out before the tick's checks are sorted saves sorting it. */
  trySleep(): boolean {
    const { engine, reader } = this;
    // A trace must show each check in its turn.
    if (!this.woken || this.faulting || engine.trace) return false;
    this.woken = engine.readContinuous = false;
    try {
      engine.resetBudget();
      // No move is unseen when a tick begins, so it need not say that it is checking.
      if (reader!.code(engine, reader!, EMPTY_SIGNAL) || engine.readContinuous) return false;
    } catch {
      // The check in its turn reports the fault.
      return false;
    }
    this.sleptAt = engine.scheduler.now;
    this.due = this.heapIndex = NONE;
    return true;
  }

  runNow(): void {
    const { engine, reader } = this;
    this.instant = false;
    this.disarmed = this.woken = false;
    const isTrue = !reader || engine.check(this, reader, EMPTY_SIGNAL);
    // A condition written as a function can cancel its own trigger.
    if (this.disarmed) return;
    if (!isTrue) {
      if (engine.readContinuous || engine.polls) this.bookNext();
      else this.sleptAt = engine.scheduler.now;
      return;
    }
    if (this.repeat) this.bookNext();
    engine.runItem(this.entry, EMPTY_SIGNAL);
  }

  private bookNext(): void {
    const { scheduler } = this.engine;
    scheduler.bookInBatch(this, this.periodMicros === 0 ? NEXT_TICK : scheduler.now + this.periodMicros);
  }
}

/** The file's Start, After, Every and When nodes. */
class Conditionals implements Service {
  constructor(private readonly engine: Engine) {
    const { tables, program, root } = engine;
    root.conditionals = tables.conditionals.map(
      (row) => new Conditional(engine, row, program.readers[row.condition], program.entries[row.entry]),
    );
    if (engine.options.snapshot) return;
    for (const [i, { state }] of tables.conditionals.entries()) if (state === NONE) root.conditionals[i]!.arm();
  }

  saveInstance(instance: Instance, saved: SavedInstance, uidOf: (node: number) => string): void {
    for (const [i, { node, state }] of this.engine.tables.conditionals.entries()) {
      const { periodMicros, nextCheck: due, place, instant, faulting } = instance.conditionals[i]!;
      const isIdle = !this.engine.isOpen(state, instance);
      saved.conditionals.push({
        path: uidOf(node),
        periodMicros,
        due,
        place,
        instant,
        faulting,
        ...(isIdle && { isIdle }),
      });
    }
  }

  loadInstance(instance: Instance, saved: SavedInstance, restorer: Restorer): void {
    const { engine } = this;
    const byUid = new Map(saved.conditionals.map((each) => [each.path, each]));
    for (const [i, { node, state, repeat, periodMicros }] of engine.tables.conditionals.entries()) {
      const conditional = instance.conditionals[i]!;
      const before = byUid.get(nodeUid(engine.tables, node));
      if (!engine.isOpen(state, instance)) {
        if (before && before.due !== NONE) restorer.drop("the schedule of", before.path, "its state is not active");
      } else if (!before || before.isIdle || (before.due === NONE && repeat)) conditional.arm();
      else {
        conditional.place = before.place;
        conditional.faulting = before.faulting;
        // An edited period counts from the last check.
        const due = before.due < 0 ? before.due : Math.max(0, before.due - before.periodMicros + periodMicros);
        restorer.book(conditional, due, before.instant);
      }
    }
  }
}

export const CONDITIONALS: ServiceType = { name: "conditionals", create: (engine) => new Conditionals(engine) };
