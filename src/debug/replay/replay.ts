import type { ScenarioInput } from "../../document/schema.ts";
import { copiesOn } from "../../runtime/game/behaviour.ts";
import { MICROS } from "../../runtime/values/time.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import {
  inTimeOrder,
  isAfter,
  microsOf,
  nextAfter,
  type Position,
  START,
  tickAt,
  type TickOrInput,
  tickTime,
} from "../../sandbox/ticks.ts";
import type { Journal } from "../trace/journal.ts";
import { pathOf, type TracedProgram } from "../trace/traced-program.ts";
import { BreakpointChecker, type Halt, type Stops } from "./breakpoints.ts";
import { Checkpoints } from "./checkpoints.ts";
import { MARK, Marks } from "./marks.ts";
import { type ReplayOptions, type SavedTracedSandbox, TracedSandbox } from "./traced-sandbox.ts";

/** Over an hour of walking and looking about without a pause. */
export const MOST_INPUTS = 300_000;
export const MOST_FUTURES = 20;

export interface AdvanceOptions extends Stops {
  /** Asked between ticks and inputs. When it says yes, the call returns early, and another call carries on. */
  readonly isOutOfTime?: () => boolean;
}

/** An exact moment, which can be found again after an edit. */
export interface Bookmark {
  readonly micros: number;
  /** The last tick or input that had run to its end, and the stop inside the next one. */
  readonly position: Position;
  readonly halt: Halt | null;
}

/** Another version of the recording, set aside when an input was made in its past. */
export interface Future {
  readonly inputs: readonly ScenarioInput[];
  readonly end: number;
  /** The moment that was shown when it was set aside. */
  readonly bookmark: Bookmark;
  /** The last position that it shares with the present recording. */
  readonly parting: Position;
}

const SHORTEST_LEAP = tickTime(2);
/** How far `advanceToNext` looks. */
const NEXT_REACH = 600 * MICROS;
const WORK_BETWEEN_TIME_CHECKS = 64;

/** Each of the lists must have an input that the other has not. */
function partingOf(a: readonly ScenarioInput[], b: readonly ScenarioInput[]): Position {
  const inputs = a.findIndex((input, i) => input !== b[i]);
  return { micros: Math.min(microsOf(a[inputs]!), microsOf(b[inputs]!)), inputs };
}

/**
 * A recording of inputs that can be shown at any moment. It plays the same ticks and inputs as a scenario does, except
 * that ticks in which nothing can happen are run as one.
 */
export class Replay {
  inputs: ScenarioInput[];
  /** The length of the recording, in microseconds. */
  end: number;
  /** The latest to be set aside is first. */
  futures: readonly Future[] = [];
  /** Why the program refused an input, by its index. Only those played since the last edit are known. */
  readonly skipped = new Map<number, string>();
  marks!: Marks;
  traced!: TracedProgram;
  checkpoints!: Checkpoints<SavedTracedSandbox>;
  private readonly breakpoints = new BreakpointChecker();
  private game!: TracedSandbox;
  /** The last tick or input that ran to its end. */
  private position = START;
  private work = 0;
  private followed: string | undefined;
  /** The bookmark that was last gone to, until the replay moves on. Its stop outlasts an edit that does not reach it. */
  private sought: Bookmark | undefined;

  constructor(
    traced: TracedProgram,
    inputs: readonly ScenarioInput[] = [],
    readonly options: ReplayOptions = {},
  ) {
    this.inputs = inTimeOrder(inputs);
    this.end = this.inputs.length > 0 ? microsOf(this.inputs.at(-1)!) : 0;
    this.load(traced);
  }

  get sandbox(): Sandbox {
    return this.game.sandbox;
  }

  get journal(): Journal {
    return this.game.journal;
  }

  get halt(): Halt | null {
    return this.breakpoints.halt;
  }

  /** The time that has been reached, or that a halted tick will reach. */
  get micros(): number {
    return Math.max(0, this.reached.micros);
  }

  /** As far as the game has got, counting a tick or an input that is halted. */
  get reached(): Position {
    return this.halt ? this.next : this.position;
  }

  get bookmark(): Bookmark {
    return this.sought ?? { micros: this.micros, position: this.position, halt: this.halt };
  }

  /** Keeps the inputs and goes back to the start with another program. */
  load(traced: TracedProgram): void {
    this.traced = traced;
    this.checkpoints = new Checkpoints(this.options.checkpointSpacing);
    this.marks = new Marks();
    this.forgetAfter(START);
    this.restore(START);
  }

  /**
   * Goes back to the start if a copy that is running on this entity is not remembered, so that it will be. It then
   * returns the bookmark to seek.
   */
  follow(id: string): Bookmark | undefined {
    const isRemembered = [...this.journal.recorders.values()].every(({ engine, copies }) =>
      copiesOn(engine.world.entities.get(id) ?? null).every((copy) => copies.remembers(copy)),
    );
    if (isRemembered) return undefined;
    const { bookmark } = this;
    this.followed = id;
    this.checkpoints = new Checkpoints(this.options.checkpointSpacing);
    this.restore(START);
    return bookmark;
  }

  /** Goes to a bookmark, or to the last tick and inputs by a time. Returns false if it ran out of time first. */
  seek(target: number | Bookmark, isOutOfTime?: () => boolean): boolean {
    const bookmark = typeof target === "number" ? undefined : target;
    const position = typeof target === "number" ? { micros: target, inputs: Infinity } : target.position;
    const checkpoint = this.checkpoints.latestBy(position);
    if (this.halt || isAfter(this.position, position) || (checkpoint && isAfter(checkpoint, this.position)))
      this.restore(position);
    const hasArrived = this.advanceTo(position, { isOutOfTime });
    if (hasArrived && bookmark?.halt && !this.halt) this.stopAgain(bookmark.halt);
    this.sought = bookmark;
    return hasArrived;
  }

  /** Plays on up to a time, or until something stops it. Returns false if it ran out of time first. */
  advance(micros: number, options: AdvanceOptions = {}): boolean {
    return this.advanceTo({ micros, inputs: Infinity }, options);
  }

  /** Goes on to the next stop. If there is none in reach it stays at this time, and returns false. */
  advanceToNext(options: AdvanceOptions): boolean {
    const { micros, end } = this;
    this.advance(micros + NEXT_REACH, options);
    if (this.halt || (options.next === "item" && this.breakpoints.passed > 0)) return true;
    this.forgetAfter({ micros: end, inputs: this.inputs.length });
    this.end = end;
    this.seek(micros);
    return false;
  }

  /**
   * Applies an input now, after the rest of a halted tick or input. If later inputs had been recorded, they are set
   * aside in `futures`. Returns why the input was refused.
   */
  record(input: Omit<ScenarioInput, "at">, stops?: Stops): string | undefined {
    const { bookmark, micros, inputs, end } = this;
    this.advance(micros);
    if (this.halt) return "The graph is stuck in this tick. Mend it or restart first.";
    const { position } = this;
    if (position.inputs >= MOST_INPUTS) return `A recording can hold ${MOST_INPUTS} inputs. Restart to begin another.`;
    const next = { micros, inputs: position.inputs + 1, input: { at: micros / MICROS, ...input } };
    const refusal = this.play(next, stops, null);
    if (refusal !== undefined) return refusal;
    if (position.inputs === inputs.length) inputs.push(next.input);
    else this.replaceInputs([...inputs.slice(0, position.inputs), next.input], { inputs, end, bookmark });
    this.forgetAfter(position);
    this.end = micros;
    this.finish(next);
    return undefined;
  }

  /** Swaps the recording for one of `futures`, and goes back to before they part. Seek to its bookmark next. */
  switchTo(future: Future): void {
    const { inputs, end, bookmark } = this;
    const shared = { ...future.parting, micros: future.parting.micros - 1 };
    this.futures = this.futures.filter((other) => other !== future);
    this.replaceInputs([...future.inputs], { inputs, end, bookmark });
    this.end = future.end;
    this.forgetAfter(shared);
    this.restore(shared);
  }

  private get next(): TickOrInput {
    return nextAfter(this.position, this.inputs)!;
  }

  private replaceInputs(inputs: ScenarioInput[], old: Omit<Future, "parting">): void {
    this.inputs = inputs;
    this.futures = [old, ...this.futures]
      .slice(0, MOST_FUTURES)
      .map((future) => ({ ...future, parting: partingOf(inputs, future.inputs) }));
  }

  /** Drops what was learned by playing past a position. */
  private forgetAfter(position: Position): void {
    for (const index of this.skipped.keys()) if (index >= position.inputs) this.skipped.delete(index);
    this.checkpoints.dropAfter(position);
    this.marks.dropAfter(position.micros);
    for (const input of this.inputs.slice(position.inputs)) this.marks.add(microsOf(input), MARK.input);
  }

  private restore(by: Position): void {
    const checkpoint = this.checkpoints.latestBy(by);
    this.breakpoints.begin(undefined, null);
    this.game = new TracedSandbox(this.traced, this.options, this.breakpoints, this.followed, checkpoint?.state);
    this.position = checkpoint ? { micros: checkpoint.micros, inputs: checkpoint.inputs } : START;
    this.work = checkpoint?.work ?? 0;
    this.sought = undefined;
  }

  private advanceTo(target: Position, options: AdvanceOptions): boolean {
    let resumed = this.halt;
    if (resumed?.reason === "overload") return true;
    // A halted engine cannot go on, so a new one is brought to the beginning of the same tick or input.
    if (resumed) this.seek({ micros: this.micros, position: this.position, halt: null });
    this.sought = undefined;
    let checkedAt = this.work;
    for (let { next } = this; !isAfter(next, target); { next } = this) {
      if (resumed || !this.leap(next, target.micros)) this.playRecorded(next, options, resumed);
      if (this.halt || (options.next === "item" && (resumed || this.breakpoints.passed > 0))) break;
      resumed = null;
      if (this.work - checkedAt < WORK_BETWEEN_TIME_CHECKS) continue;
      if (options.isOutOfTime?.()) return isAfter(this.next, target);
      checkedAt = this.work;
    }
    return true;
  }

  private stopAgain(halt: Halt): void {
    const { server, client } = this.traced;
    const node = halt.node && (server.at(pathOf(halt.node)) ?? client.at(pathOf(halt.node)));
    this.playRecorded(this.next, { again: { ...halt, node } }, null);
  }

  /** Crosses the ticks in which nothing can happen with one tick, if there are several. */
  private leap(next: TickOrInput, limit: number): boolean {
    const { micros } = this.position;
    const input = this.inputs[next.inputs];
    const free = Math.min(limit, input ? microsOf(input) : Infinity);
    if (next.input || micros < 0 || free - micros < SHORTEST_LEAP) return false;
    const long = { ...next, micros: tickTime(tickAt(Math.min(free, this.sandbox.quietUntil - 1))) };
    if (long.micros - micros < SHORTEST_LEAP) return false;
    this.play(long, undefined, null);
    this.marks.add(long.micros, this.game.lanes, micros);
    this.finish(long);
    return true;
  }

  private playRecorded(next: TickOrInput, stops: Stops, resumed: Halt | null): void {
    const refusal = this.play(next, stops, resumed);
    if (refusal !== undefined) this.skipped.set(this.position.inputs, refusal);
    this.finish(next);
  }

  private play(next: TickOrInput, stops: Stops | undefined, resumed: Halt | null): string | undefined {
    this.breakpoints.begin(stops, resumed);
    return this.game.play(next);
  }

  private finish(played: TickOrInput): void {
    const { game, checkpoints } = this;
    if (game.lanes !== 0) this.marks.add(played.micros, game.lanes);
    this.end = Math.max(this.end, played.micros);
    if (this.halt) return;
    this.position = played;
    this.work += 1 + this.breakpoints.work;
    if (checkpoints.isDue(this.work, () => game.journal.size))
      checkpoints.add({ ...played, work: this.work, size: game.journal.size, state: game.save() });
  }
}
