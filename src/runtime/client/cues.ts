import type { Call } from "../effects/call.ts";
import type { EventArguments } from "../effects/event-table.ts";
import type { EffectAction } from "../effects/records.ts";
import type { Engine } from "../engine/engine.ts";
import type { HostArgs } from "../engine/options.ts";
import { NONE } from "../engine/program.ts";
import { NEXT_TICK, type Task } from "../engine/scheduler.ts";
import { EMPTY_SIGNAL } from "../engine/signal.ts";
import type { Message } from "../messages/format/fields.ts";
import { MultiMap } from "../values/multi-map.ts";
import type { Vec3 } from "../values/types.ts";

/** All that a client knows about an entity. */
export interface EntityState {
  id: string;
  tags: readonly string[];
  position: Vec3;
  angles: Vec3;
}

export interface EffectCue {
  type: "effect";
  name: string;
  action: EffectAction;
  key: string | null;
  fields: HostArgs;
  /** The client's own graphs played it. */
  isOwn?: boolean;
}

/** Something that a client is to do at a certain time. Plain JSON. */
export type Cue =
  | EffectCue
  | { type: "event"; name: string; args: EventArguments }
  /** Null is a message that the client's file does not declare. */
  | { type: "message"; decoded: Message | null }
  | { type: "entities"; entities: readonly EntityState[]; removed?: readonly string[] }
  /** The client has connected again, and will be sent whatever is still on. */
  | { type: "reset" };

export interface DelayedCue {
  cue: Cue;
  seconds: number;
}

export interface SavedCue {
  cue: Cue;
  due: number;
  place: number;
  instant: boolean;
}

/** The cue for an effect or an event. */
export function cueFor({ type, name, action, key, fields: given }: Call, isOwn = false): DelayedCue {
  const fields = { ...given };
  const seconds = action === "play" && typeof fields.delay === "number" ? fields.delay : 0;
  if (type === "event") return { cue: { type, name, args: fields as EventArguments }, seconds };
  if (action !== "play") delete fields.position;
  return { cue: { type: "effect", name, action, key, fields, isOwn }, seconds };
}

type CueTask = Task & { readonly cue: Cue };

function keyOf(cue: Cue): string | null {
  return cue.type === "effect" ? cue.key : null;
}

/** A client's queue. Cues are tasks on its own scheduler, so they fire in time order, and then in order of arrival. */
export class CueQueue {
  readonly waiting = new Set<CueTask>();
  /** The cues that are waiting out a delay, by the keys of those that are lasting effects. */
  private readonly delayed = new MultiMap<string | null, CueTask>();

  constructor(
    private readonly engine: Engine,
    private readonly perform: (cue: Cue) => void,
  ) {}

  /** Times are microseconds on the scheduler's clock. */
  at(cue: Cue, arrival: number, delay: number): void {
    this.engine.scheduler.bookAt(this.hold(cue, delay > 0), arrival + delay);
  }

  /** For a client's own call, which like any wait of 0 cannot spin. */
  after(cue: Cue, micros: number): void {
    this.engine.scheduler.bookAfter(this.hold(cue, micros > 0), micros);
  }

  delayedUnder(key: string): CueTask[] {
    return this.delayed.get(key);
  }

  cancel(task: CueTask): void {
    this.engine.scheduler.cancel(task);
    this.waiting.delete(task);
    this.delayed.delete(keyOf(task.cue), task);
  }

  save(): SavedCue[] {
    return Array.from(this.waiting, ({ cue, due, place, instant }) => ({ cue, due, place, instant }));
  }

  load(saved: readonly SavedCue[]): void {
    const { scheduler } = this.engine;
    for (const { cue, due, place, instant } of saved) {
      const task = this.hold(cue, due > scheduler.now, place);
      task.instant = instant;
      scheduler.bookAt(task, due === NEXT_TICK || due > scheduler.now ? due : scheduler.now);
    }
  }

  private hold(cue: Cue, isDelayed: boolean, place = this.engine.scheduler.nextPlace++): Task {
    const runNow = (): void => {
      this.cancel(task);
      this.perform(cue);
      this.engine.runItem(undefined, EMPTY_SIGNAL);
    };
    // Entities are brought up to date before anything looks at them.
    const priority = cue.type === "entities" ? Infinity : 0;
    const task = { cue, heapIndex: NONE, due: NONE, instant: false, priority, place, runNow };
    this.waiting.add(task);
    if (isDelayed) this.delayed.add(keyOf(cue), task);
    return task;
  }
}
