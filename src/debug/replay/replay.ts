import type { ScenarioInput } from "../../document/schema.ts";
import { MICROS, toMicros } from "../../runtime/values/time.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { tickAfter, tickAt, tickTime } from "../../sandbox/ticks.ts";
import type { Journal } from "../trace/journal.ts";
import type { TracedProgram } from "../trace/traced-program.ts";
import { BreakpointChecker, type Halt, type Stops } from "./breakpoints.ts";
import { Checkpoints, isAfter, type Position } from "./checkpoints.ts";
import { MARK, Marks } from "./marks.ts";
import { type ReplayOptions, type SavedTracedSandbox, TracedSandbox } from "./traced-sandbox.ts";

/** Over an hour of walking and looking about without a pause. */
export const MOST_INPUTS = 300_000;

export interface AdvanceOptions extends Stops {
  /** Asked between turns. When it says yes, the call returns early, and another call carries on. */
  readonly isOutOfTime?: () => boolean;
}

const START: Position = { micros: -1, inputs: 0 };
const SHORTEST_LEAP = tickTime(2);
const STEP_REACH = 600 * MICROS;
const WORK_BETWEEN_LOOKS_AT_THE_CLOCK = 64;

export function microsOf({ at }: ScenarioInput): number {
  return toMicros(at);
}

/**
 * A run that can be shown at any moment. It is a list of inputs, played turn by turn exactly as `runScenario` plays
 * them: a tick to each frame and to each input's time, and then that time's inputs. Only ticks that would do nothing
 * are run together.
 */
export class Replay {
  readonly inputs: ScenarioInput[];
  /** Why the program refused an input, by its index. Only those played since the last edit are known. */
  readonly skipped = new Map<number, string>();
  marks!: Marks;
  /** The length of the recording, in microseconds. */
  end: number;
  traced!: TracedProgram;
  checkpoints!: Checkpoints<SavedTracedSandbox>;
  private readonly breakpoints = new BreakpointChecker();
  private game!: TracedSandbox;
  /** The last turn that ran to its end. */
  private position = START;
  private work = 0;

  constructor(
    traced: TracedProgram,
    inputs: readonly ScenarioInput[] = [],
    readonly options: ReplayOptions = {},
  ) {
    this.inputs = inputs.toSorted((a, b) => microsOf(a) - microsOf(b));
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

  /** The time that has been reached, or that the turn which is halted will reach. */
  get micros(): number {
    return this.halt ? this.nextTurn : Math.max(0, this.position.micros);
  }

  /** The inputs that have had their turn and were not refused. */
  played(): ScenarioInput[] {
    return this.inputs.slice(0, this.position.inputs).filter((_, index) => !this.skipped.has(index));
  }

  /** Keeps the inputs and goes back to the start with another program. */
  load(traced: TracedProgram): void {
    this.traced = traced;
    this.checkpoints = new Checkpoints();
    this.marks = new Marks();
    for (const input of this.inputs) this.marks.add(microsOf(input), MARK.input);
    this.skipped.clear();
    this.restore(START);
  }

  /** Goes to the last turn at or before a time. Returns false if it ran out of time first. */
  seek(micros: number, isOutOfTime?: () => boolean): boolean {
    const target = { micros, inputs: Infinity };
    const checkpoint = this.checkpoints.latestBy(target);
    if (this.halt || this.position.micros > micros || (checkpoint && isAfter(checkpoint, this.position)))
      this.restore(target);
    return this.advance(micros, { isOutOfTime });
  }

  /** Plays on up to a time, or until something stops it. Returns false if it ran out of time first. */
  advance(micros: number, options: AdvanceOptions = {}): boolean {
    let resumed = this.halt;
    if (resumed?.reason === "overload") return true;
    if (resumed) this.redoUpToHalt();
    let lookedAt = this.work;
    while (this.nextTurn <= micros) {
      if (!this.leap(micros)) this.turn(options, resumed);
      if (this.halt || (options.next === "item" && (resumed || this.breakpoints.passed > 0))) break;
      resumed = null;
      if (this.work - lookedAt < WORK_BETWEEN_LOOKS_AT_THE_CLOCK) continue;
      if (options.isOutOfTime?.()) return this.nextTurn > micros;
      lookedAt = this.work;
    }
    return true;
  }

  /** Goes on to the next stop. If there is none in reach it stays at this time, and returns false. */
  advanceToNext(options: AdvanceOptions): boolean {
    const { micros, end } = this;
    this.advance(micros + STEP_REACH, options);
    if (this.halt || (options.next === "item" && this.breakpoints.passed > 0)) return true;
    this.seek(end);
    this.branch();
    this.seek(micros);
    return false;
  }

  /** Forgets all that was recorded after this moment. */
  branch(): void {
    const { micros, inputs } = this;
    if (this.end <= micros) return;
    inputs.length = inputs.findLastIndex((input) => microsOf(input) <= micros) + 1;
    for (const index of this.skipped.keys()) if (index >= inputs.length) this.skipped.delete(index);
    this.checkpoints.dropAfter({ micros, inputs: inputs.length });
    this.marks.dropAfter(micros);
    this.end = micros;
  }

  /** Applies an input now, in a new future. A halted turn is finished first. Returns why the input was refused. */
  record(input: Omit<ScenarioInput, "at">, stops?: Stops): string | undefined {
    const { micros, inputs } = this;
    this.advance(micros);
    if (this.halt) return "The graph is stuck in this frame. Mend it or restart first.";
    if (inputs.length >= MOST_INPUTS) return `A run can hold ${MOST_INPUTS} inputs. Restart to begin another.`;
    const index = this.position.inputs;
    // The old future is set aside until the input is known to fit.
    const future = inputs.splice(index, Infinity, { at: micros / MICROS, ...input });
    const refusal = this.play(stops, null);
    if (refusal !== undefined) {
      inputs.pop();
      for (const later of future) inputs.push(later);
      return refusal;
    }
    for (const later of this.skipped.keys()) if (later >= index) this.skipped.delete(later);
    this.checkpoints.dropAfter({ micros, inputs: index });
    this.marks.dropAfter(micros);
    this.marks.add(micros, MARK.input);
    this.end = micros;
    this.finishTurn(micros, true);
    return undefined;
  }

  private get nextTurn(): number {
    const { micros, inputs } = this.position;
    const input = this.inputs[inputs];
    return Math.min(tickAfter(micros), input ? microsOf(input) : Infinity);
  }

  private restore(by: Position): void {
    const checkpoint = this.checkpoints.latestBy(by);
    this.breakpoints.beginTurn(undefined, null);
    this.game = new TracedSandbox(this.traced, this.options, this.breakpoints, checkpoint?.state);
    this.position = checkpoint ? { micros: checkpoint.micros, inputs: checkpoint.inputs } : START;
    this.work = checkpoint?.work ?? 0;
  }

  /** A halted engine cannot go on, so a new one is brought to the beginning of the same turn. */
  private redoUpToHalt(): void {
    const { position } = this;
    this.restore(position);
    while (isAfter(position, this.position) && !this.halt) if (!this.leap(position.micros)) this.turn(undefined, null);
  }

  /** Crosses the frames in which nothing can happen with one tick, if there are several. */
  private leap(limit: number): boolean {
    const { micros, inputs } = this.position;
    const input = this.inputs[inputs];
    const free = Math.min(limit, input ? microsOf(input) : Infinity);
    if (micros < 0 || free - micros < SHORTEST_LEAP) return false;
    const to = tickTime(tickAt(Math.min(free, this.sandbox.quietUntil - 1)));
    if (to - micros < SHORTEST_LEAP) return false;
    this.breakpoints.beginTurn(undefined, null);
    this.game.turn(to, undefined);
    this.marks.add(to, this.game.lanes, micros);
    this.finishTurn(to, false);
    return true;
  }

  private turn(stops: Stops | undefined, resumed: Halt | null): void {
    const micros = this.nextTurn;
    const refusal = this.play(stops, resumed);
    if (refusal !== undefined) this.skipped.set(this.position.inputs, refusal);
    this.finishTurn(micros, micros === this.position.micros);
  }

  private play(stops: Stops | undefined, resumed: Halt | null): string | undefined {
    const micros = this.nextTurn;
    this.breakpoints.beginTurn(stops, resumed);
    return this.game.turn(micros, micros === this.position.micros ? this.inputs[this.position.inputs] : undefined);
  }

  private finishTurn(micros: number, wasInput: boolean): void {
    const { game: traced, checkpoints } = this;
    if (traced.lanes !== 0) this.marks.add(micros, traced.lanes);
    this.end = Math.max(this.end, micros);
    if (this.halt) return;
    this.position = { micros, inputs: this.position.inputs + Number(wasInput) };
    this.work += 1 + this.breakpoints.work;
    if (checkpoints.isDue(this.work, () => traced.journal.size))
      checkpoints.add({ ...this.position, work: this.work, size: traced.journal.size, state: traced.save() });
  }
}
