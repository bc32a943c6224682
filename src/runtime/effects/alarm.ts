import type { Engine } from "../engine/engine.ts";
import { NONE } from "../engine/program.ts";
import type { Task } from "../engine/scheduler.ts";
import { EMPTY_SIGNAL } from "../engine/signal.ts";

/** Work that is done inside a tick at an exact time, after all that the graph does at that instant. */
export class Alarm implements Task {
  heapIndex = NONE;
  due = NONE;
  instant = false;
  readonly priority = -Infinity;

  constructor(
    private readonly engine: Engine,
    /** Orders the alarms of one instant. */
    readonly place: number,
    private readonly work: () => void,
  ) {}

  /** Sets it for a time in microseconds, or with Infinity, for never. */
  set(micros: number): void {
    const { scheduler } = this.engine;
    if (micros === Infinity) scheduler.cancel(this);
    else if (micros !== this.due) scheduler.bookAt(this, Math.max(micros, scheduler.now));
  }

  runNow(): void {
    this.work();
    // The work calls the host, which may have raised events.
    this.engine.runItem(undefined, EMPTY_SIGNAL);
  }
}
