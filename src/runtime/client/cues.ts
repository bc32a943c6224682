import { effectKey, type EventArguments, type EventScript } from "../effects/event-table.ts";
import type { EffectAction } from "../effects/records.ts";
import type { Engine } from "../engine/engine.ts";
import type { HostArgs } from "../engine/options.ts";
import { NONE } from "../engine/program.ts";
import { NEXT_TICK, type Task } from "../engine/scheduler.ts";
import { EMPTY_SIGNAL } from "../engine/signal.ts";
import type { Json } from "../values/types.ts";
import type { EntityState } from "./entity-view.ts";

/** Something that a client is to do at a certain time. Plain JSON. */
export type Cue =
  | { type: "effect"; name: string; action: EffectAction; key: string | null; fields: HostArgs; isOwn?: boolean }
  | { type: "event"; name: string; args: EventArguments }
  | { type: "message"; decoded: Json }
  | { type: "entities"; entities: readonly EntityState[]; removed?: readonly string[] }
  | { type: "reset"; graphsChanged: boolean };

export interface Delayed {
  cue: Cue;
  seconds: number;
}

export interface SavedCue {
  cue: Cue;
  due: number;
  place: number;
  instant: boolean;
}

/** Joins what a call sent to what its script holds. `isOwn` is for a call that the client made itself. */
export function cueFor(script: EventScript, action: EffectAction, values: HostArgs, isOwn = false): Delayed {
  const { name } = script;
  const all = { ...script.fields, ...values };
  const seconds = action === "play" && typeof all.delay === "number" ? all.delay : 0;
  if (!script.effect) return { cue: { type: "event", name, args: all as EventArguments }, seconds };
  if (action !== "play") delete all.position;
  return { cue: { type: "effect", name, action, key: effectKey(script, values), fields: all, isOwn }, seconds };
}

/** A client's queue. Cues are tasks on its own scheduler, so they fire in time order, and then in order of arrival. */
export class CueQueue {
  private readonly waiting = new Set<Task & { cue: Cue }>();

  constructor(
    private readonly engine: Engine,
    private readonly perform: (cue: Cue) => void,
  ) {}

  get size(): number {
    return this.waiting.size;
  }

  /** `due` is on the scheduler's clock. */
  at(cue: Cue, due: number): void {
    this.engine.scheduler.bookAt(this.hold(cue), due);
  }

  /** For a client's own call, which like any wait of 0 cannot spin. */
  after(cue: Cue, micros: number): void {
    this.engine.scheduler.bookAfter(this.hold(cue), micros);
  }

  /** Returns how many were dropped. */
  cancel(matches: (cue: Cue, due: number) => boolean): number {
    const { size } = this;
    for (const task of this.waiting) {
      if (!matches(task.cue, task.due)) continue;
      this.engine.scheduler.cancel(task);
      this.waiting.delete(task);
    }
    return size - this.size;
  }

  save(): SavedCue[] {
    return Array.from(this.waiting, ({ cue, due, place, instant }) => ({ cue, due, place, instant }));
  }

  load(saved: readonly SavedCue[]): void {
    const { scheduler } = this.engine;
    for (const { cue, due, place, instant } of saved) {
      const task = this.hold(cue, place);
      task.instant = instant;
      scheduler.bookAt(task, due === NEXT_TICK || due > scheduler.now ? due : scheduler.now);
    }
  }

  private hold(cue: Cue, place = this.engine.scheduler.nextPlace++): Task {
    const { engine } = this;
    const runNow = (): void => {
      this.waiting.delete(task);
      this.perform(cue);
      engine.runItem(undefined, EMPTY_SIGNAL);
    };
    // Entities are brought up to date before anything looks at them.
    const priority = cue.type === "entities" ? Infinity : 0;
    const task = { cue, heapIndex: NONE, due: NONE, instant: false, priority, place, runNow };
    this.waiting.add(task);
    return task;
  }
}
