import type { ScenarioInput } from "../../document/schema.ts";
import { copiesOn } from "../../runtime/game/behaviour.ts";
import { MICROS } from "../../runtime/values/time.ts";
import { isAfter, type Position } from "../../sandbox/ticks.ts";
import type { Journal } from "../trace/journal.ts";
import { pathOf, type TracedProgram } from "../trace/traced-program.ts";
import { BreakpointChecker, type Halt, type Stops } from "./breakpoints.ts";
import { Checkpoints } from "./checkpoints.ts";
import { MARK, Marks } from "./marks.ts";
import type { Game, Next, Source } from "./source.ts";
import { type SavedTracedGame, TracedGame } from "./traced-game.ts";

export interface ReplayOptions {
  /** The least work between two checkpoints, in ticks, inputs, arrivals and firings. */
  readonly checkpointSpacing?: number;
}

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

export type LiveInput = Omit<ScenarioInput, "at">;

/** An input that the program refused. */
export interface Skipped extends Next {
  readonly why: string;
}

/** What playing a source with one program has shown so far. */
export interface Findings {
  readonly traced: TracedProgram;
  readonly marks: Marks;
  /** By the number of inputs before each. */
  readonly skipped: Map<number, Skipped>;
  readonly checkpoints: Checkpoints<SavedTracedGame>;
  /** The entity whose copies the checkpoints remember, however many others there are. */
  readonly followed: string | undefined;
  /** How far the checkpoints reach. */
  furthest: Position;
}

/** How far `advanceToNext` looks. */
const NEXT_REACH = 600 * MICROS;
const WORK_BETWEEN_TIME_CHECKS = 64;

/** A source that can be shown at any moment, with any version of the program. The debugger's panels read nothing else. */
export class Replay<Played extends Source = Source> {
  protected findings: Findings;
  protected readonly breakpoints = new BreakpointChecker();
  /** The last tick or input that ran to its end, and the last that was begun. */
  protected position!: Position;
  private begun!: Position;
  private running!: TracedGame;
  private work = 0;
  /** The bookmark that was last gone to, until the replay moves on. Its stop outlasts an edit that does not reach it. */
  private sought: Bookmark | undefined;

  /** With another replay's `findings`, the two add to them together. */
  constructor(
    traced: TracedProgram,
    readonly source: Played,
    protected readonly options: ReplayOptions = {},
    findings?: Findings,
  ) {
    this.findings = findings ?? this.noFindings(traced);
    this.restore(source.start);
  }

  get traced(): TracedProgram {
    return this.findings.traced;
  }

  get marks(): Marks {
    return this.findings.marks;
  }

  get checkpoints(): Checkpoints<SavedTracedGame> {
    return this.findings.checkpoints;
  }

  /** Only those that have been played since the last edit are known. */
  get skipped(): ReadonlyMap<number, Skipped> {
    return this.findings.skipped;
  }

  /** To be read, never run. A seek replaces it with another. */
  get game(): Game {
    return this.running.player.game;
  }

  get journal(): Journal {
    return this.running.journal;
  }

  get halt(): Halt | null {
    return this.breakpoints.halt;
  }

  /** The first and the last time that there is to show, in microseconds. */
  get start(): number {
    return Math.max(0, this.source.start.micros);
  }

  get end(): number {
    return this.source.end;
  }

  /** The time that has been reached, or that a halted tick will reach. */
  get micros(): number {
    return Math.max(0, this.reached.micros);
  }

  /** The game's own clock, which at a halt may be part of the way through the tick. */
  get now(): number {
    return this.game.server.engine.scheduler.now;
  }

  /** As far as the game has got, counting a tick or an input that is halted. */
  get reached(): Position {
    return this.halt ? this.begun : this.position;
  }

  /** The source holds nothing more, for now. */
  get isAtEnd(): boolean {
    return !this.halt && !this.next();
  }

  get bookmark(): Bookmark {
    return this.sought ?? { micros: this.micros, position: this.position, halt: this.halt };
  }

  /** Whether `send` can do anything. */
  get takesInput(): boolean {
    return false;
  }

  /** Gives the game an input. Returns why it was refused. */
  send(_input: LiveInput, _stops?: Stops): string | undefined {
    return "A recording takes no new input. Edit the graph to see what would change.";
  }

  /** Goes back to the start with another program. */
  load(traced: TracedProgram): void {
    this.findings = this.noFindings(traced, this.findings.followed);
    this.restore(this.source.start);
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
    const { marks, skipped } = this.findings;
    this.findings = { ...this.noFindings(this.traced, id), marks, skipped };
    this.restore(this.source.start);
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
    const { micros } = this;
    this.advance(micros + NEXT_REACH, options);
    if (this.halt || (options.next === "item" && this.breakpoints.passed > 0)) return true;
    this.seek(micros);
    return false;
  }

  protected restore(by: Position): void {
    const { traced, checkpoints, followed } = this.findings;
    const checkpoint = checkpoints.latestBy(by);
    this.breakpoints.begin(undefined, null);
    this.running = new TracedGame(traced, this.source, this.breakpoints, followed, checkpoint?.state);
    this.position = checkpoint ? { micros: checkpoint.micros, inputs: checkpoint.inputs } : this.source.start;
    this.work = checkpoint?.work ?? 0;
    this.sought = undefined;
  }

  /** Returns why an input was refused. Call `finish` next, if it is to count. */
  protected play(next: Next, stops: Stops | undefined, resumed: Halt | null): string | undefined {
    if (this.running.waiting) this.marks.add(next.micros, MARK.wait, this.position.micros);
    this.breakpoints.begin(stops, resumed);
    this.begun = next;
    return this.running.play(next);
  }

  protected finish(played: Next): void {
    const { running, checkpoints } = this;
    const lanes = running.lanes | (played.text === undefined ? 0 : MARK.input);
    if (lanes !== 0) this.marks.add(played.micros, lanes);
    if (this.halt) return;
    this.position = played;
    this.work += 1 + (played.work ?? 0) + this.breakpoints.work;
    if (isAfter(played, this.findings.furthest)) this.findings.furthest = played;
    if (checkpoints.isDue(this.work, () => running.journal.size))
      checkpoints.add({ ...played, work: this.work, size: running.journal.size, state: running.save() });
  }

  private noFindings(traced: TracedProgram, followed?: string): Findings {
    const checkpoints = new Checkpoints<SavedTracedGame>(this.options.checkpointSpacing);
    return {
      traced,
      marks: new Marks(this.start),
      skipped: new Map(),
      checkpoints,
      followed,
      furthest: this.source.start,
    };
  }

  private next(leapLimit?: number): Next | undefined {
    return this.running.player.after(this.position, leapLimit);
  }

  private advanceTo(target: Position, options: AdvanceOptions): boolean {
    let resumed = this.halt;
    if (resumed?.reason === "overload") return true;
    // A halted engine cannot go on, so a new one is brought to the beginning of the same tick or input.
    if (resumed) this.seek({ micros: this.micros, position: this.position, halt: null });
    this.sought = undefined;
    for (let checkedAt = this.work; ; resumed = null) {
      const next = this.next(resumed ? undefined : target.micros);
      if (!next || isAfter(next, target)) return true;
      if (this.work - checkedAt >= WORK_BETWEEN_TIME_CHECKS) {
        if (options.isOutOfTime?.()) return false;
        checkedAt = this.work;
      }
      this.playRecorded(next, options, resumed);
      if (this.halt || (options.next === "item" && (resumed || this.breakpoints.passed > 0))) return true;
    }
  }

  private stopAgain(halt: Halt): void {
    const { server, client } = this.traced;
    const node = halt.node && (server.at(pathOf(halt.node)) ?? client.at(pathOf(halt.node)));
    this.playRecorded(this.next()!, { again: { ...halt, node } }, null);
  }

  private playRecorded(next: Next, stops: Stops, resumed: Halt | null): void {
    const why = this.play(next, stops, resumed);
    if (why !== undefined) this.findings.skipped.set(this.position.inputs, { ...next, why });
    this.finish(next);
  }
}
