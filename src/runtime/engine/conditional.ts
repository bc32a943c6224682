import type { ChangeListener, Engine } from "./engine.ts";
import { type ConditionalRow, type Entry, NONE, type Reader } from "./program.ts";
import { NEXT_TICK, type Pause, type Task } from "./scheduler.ts";
import { EMPTY_SIGNAL } from "./signal.ts";

/** What all the copies of one conditional have in common. */
export interface Trigger extends Pick<ConditionalRow, "periodMicros" | "repeat" | "priority"> {
  readonly engine: Engine;
  readonly reader: Reader | undefined;
  readonly entry: Entry | undefined;
  /** In a behaviour: what listens for this one in every copy. */
  readonly siblings: { hasSleepers: boolean } | undefined;
}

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
  pause: Pause | null = null;
  /** When it was found false, or NONE while it is awake. */
  private sleptAt = NONE;
  private disarmed = false;
  private woken = false;

  constructor(
    private readonly trigger: Trigger,
    private readonly instance = trigger.engine.root,
  ) {}

  get priority(): number {
    return this.trigger.priority;
  }

  get periodMicros(): number {
    return this.trigger.periodMicros;
  }

  private get engine(): Engine {
    return this.trigger.engine;
  }

  listen(isOn: boolean): void {
    const { engine, reader, siblings } = this.trigger;
    if (!reader || siblings) return;
    for (const channel of [...reader.channels, ...reader.channelsOfWho]) engine.listen(channel, this, isOn);
  }

  /** When it will next be checked, asleep or not. NONE once it is over. */
  get nextCheck(): number {
    return this.sleptAt === NONE ? this.due : this.engine.scheduler.nextTurn(this, this.sleptAt, this.periodMicros);
  }

  /** Books the first check, one period from now. */
  arm(): void {
    const { scheduler } = this.engine;
    this.disarm();
    this.listen(true);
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
    this.pause = null;
    this.listen(false);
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
    const { engine, reader } = this.trigger;
    // A trace must show each check in its turn.
    if (!this.woken || this.faulting || engine.trace) return false;
    this.woken = engine.readContinuous = false;
    try {
      engine.resetBudget();
      engine.switchTo(this.instance);
      engine.isChecking = true;
      if (reader!.code(engine, reader!, EMPTY_SIGNAL) || engine.readContinuous) return false;
    } catch {
      // The check in its turn reports the fault.
      return false;
    } finally {
      engine.isChecking = false;
    }
    this.sleep();
    this.due = this.heapIndex = NONE;
    return true;
  }

  runNow(): void {
    const { engine, reader } = this.trigger;
    this.instant = false;
    this.disarmed = this.woken = false;
    engine.switchTo(this.instance);
    const isTrue = !reader || engine.check(this, reader, EMPTY_SIGNAL);
    // A condition written as a function can cancel its own trigger.
    if (this.disarmed) return;
    if (!isTrue) {
      // The game may have answered a fault with an input, which must be handled and may have made it true.
      if (engine.readContinuous || engine.polls || this.faulting) this.bookNext();
      else this.sleep();
      if (this.faulting) engine.settle();
      return;
    }
    if (this.trigger.repeat) this.bookNext();
    engine.runItem(this.trigger.entry, EMPTY_SIGNAL);
  }

  private sleep(): void {
    this.sleptAt = this.engine.scheduler.now;
    const { siblings } = this.trigger;
    if (siblings) siblings.hasSleepers = true;
  }

  private bookNext(): void {
    const { scheduler } = this.engine;
    scheduler.bookInBatch(this, this.periodMicros === 0 ? NEXT_TICK : scheduler.now + this.periodMicros);
  }
}
