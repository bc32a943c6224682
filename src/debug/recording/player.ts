import { Alarm } from "../../runtime/effects/alarm.ts";
import { hostZero } from "../../runtime/engine/data.ts";
import { Interrupt, messageOf } from "../../runtime/engine/fault.ts";
import type { Output, TraceListener } from "../../runtime/engine/options.ts";
import type { Program } from "../../runtime/engine/program.ts";
import type { Runtime } from "../../runtime/engine/runtime.ts";
import type { ActionCalls } from "../../runtime/game/action-calls.ts";
import { refuse } from "../../runtime/net/bytes.ts";
import { MICROS } from "../../runtime/values/time.ts";
import type { Vec3 } from "../../runtime/values/types.ts";
import { sceneWorld } from "../../runtime/world/scene.ts";
import { intercept, type Interceptor, ROOM_FOR_PACKET } from "./callbacks.ts";
import { differences, type Differences } from "./differences.ts";
import { damaged } from "./file.ts";
import { type GameState, type Listeners, resume, runtimeFrom, stateOf } from "./game-state.ts";
import { makeCall } from "./make-call.ts";
import { Replacements, runtimesOf } from "./methods.ts";
import { MOVE, type Moves, TURN } from "./moves.ts";
import { PendingCalls } from "./pending-calls.ts";
import type { Recording, SavedPlayer } from "./recording.ts";
import type { Segment, SegmentReader } from "./segment-reader.ts";
import { type Answer, digestOf, IDLE_KEY, type Input, KeyCounts, hashKey, lastThat, type Step } from "./steps.ts";

export interface Question {
  readonly name: string;
  readonly args: unknown;
}

/** How a step went. Every list is empty if it went as it did in the game. */
export interface Played extends Differences {
  /** Why this graph refused inputs that the game's took. */
  readonly refusals: string[];
  /** What this graph asked, and the game's did not. */
  readonly unasked: Question[];
}

export interface NextStep {
  /** The game time at its end. */
  readonly micros: number;
  readonly input: Input;
  /** The game moved to an edited graph just before it, and the player will take up the game's own state there. */
  readonly isReload: boolean;
}

/** The last of a question's answers that had been given by then, or else the first. */
function answerBy(answers: readonly Answer[], step: number, nth: number): Answer {
  return lastThat(answers, (answer) => answer.step < step || (answer.step === step && answer.nth <= nth));
}

/** Plays the game's part from a recording, to any program. It only goes forward. */
export class Player implements Interceptor {
  readonly isGame = true;
  /** Replaced at a hot reload. */
  runtime!: Runtime;
  /** The number of the next step. */
  step: number;
  private segment: Segment;
  private reader: SegmentReader;
  private pending: (PendingCalls | undefined)[] = [];
  /** The step that is being played, and what has come of it so far. */
  private playing: Step | undefined;
  private outputs: Output[] = [];
  private refusals: string[] = [];
  private unasked: Question[] = [];
  /** The debugger is reading the graph, between steps or from a trace. Its questions are not the graph's. */
  private isLooking = true;
  private reloadedAt = -1;
  private readonly replyCounts = new KeyCounts();
  private readonly questionCounts = new KeyCounts();

  constructor(
    private readonly recording: Recording,
    private readonly program: Program,
    private readonly listeners: Listeners = {},
    { step, state }: SavedPlayer = recording.savedBy(-1),
  ) {
    this.step = step;
    this.segment = this.segmentOfStep();
    this.reader = recording.read(this.segment);
    this.load(state);
  }

  /** Undefined at the end of what has been recorded so far. */
  peek(): NextStep | undefined {
    const input = this.nextStep()?.input;
    if (!input) return undefined;
    const { isReload } = this;
    const from = isReload ? this.segment.state.micros : this.runtime.engine.scheduler.now;
    const micros = from + (input.kind === "tick" ? input.micros : 0);
    return { micros, input, isReload };
  }

  play(): Played {
    const step = this.nextStep() ?? refuse("The recording has ended.");
    this.reload();
    this.playing = step;
    this.isLooking = false;
    this.replyCounts.reset();
    this.questionCounts.reset();
    const asides = step.asides && this.bookAsides(step);
    this.make(step.input);
    asides?.();
    this.playing = undefined;
    this.isLooking = true;
    this.step++;
    const { outputs, refusals, unasked } = this;
    [this.outputs, this.refusals, this.unasked] = [[], [], []];
    return { refusals, unasked, ...differences(step.outputs ?? [], outputs) };
  }

  /** Takes up the game's own state now, if `peek` has said that the next step follows a hot reload. */
  reload(): void {
    if (!this.isReload) return;
    this.load(this.recording.stateOf(this.segment));
    this.reloadedAt = this.step;
  }

  /** Call between steps. */
  save(): SavedPlayer {
    return { step: this.step, state: stateOf(this.runtime) };
  }

  answer(name: string, args: unknown): unknown {
    const key = hashKey([name, args]);
    const answers = this.reader.answers.get(key);
    if (!answers) {
      if (this.isLooking) refuse("The game was not asked this.");
      if (this.playing) this.unasked.push({ name, args });
      return this.guess(name, args as Vec3[]);
    }
    const counts = this.questionCounts;
    const { value, threw } = this.playing
      ? answerBy(answers, this.step, this.isLooking ? (counts.get(key) ?? 0) - 1 : counts.next(key))
      : answerBy(answers, this.step - 1, Infinity);
    return threw ? refuse(value as string) : value;
  }

  reply(key: number): undefined {
    const replies = this.playing?.replies;
    if (!replies) return;
    const nth = this.replyCounts.next(key);
    const reply = replies.find((each) => each.key === key && each.nth === nth);
    for (const input of reply?.inputs ?? []) this.make(input);
    if (reply?.thrown !== undefined) refuse(reply.thrown);
  }

  output(output: Output, call: () => void): void {
    call();
    const digest = digestOf(output);
    if (!digest) return;
    this.outputs.push(output);
    this.reply(digest.hash);
  }

  private get isReload(): boolean {
    const { step } = this;
    return step === this.segment.state.firstStep && step !== this.reloadedAt && this.recording.isReloadAt(step);
  }

  private looking(listener: TraceListener): TraceListener {
    return (kind, node, name, signal, detail) => {
      this.isLooking = true;
      listener(kind, node, name, signal, detail);
      this.isLooking = false;
    };
  }

  private load(state: GameState): void {
    const replacements = new Replacements();
    const { onTrace, onClientTrace } = this.listeners;
    const listeners: Listeners = {
      ...this.listeners,
      onTrace: onTrace && this.looking(onTrace),
      onClientTrace: onClientTrace && ((id) => this.looking(onClientTrace(id))),
    };
    this.isLooking = false;
    try {
      const runtime = (this.runtime = runtimeFrom(this.program, state, listeners));
      intercept(runtime, this, replacements);
      this.pending = runtimesOf(runtime).map(
        ({ engine: { actionCalls } }) => actionCalls && new PendingCalls(actionCalls as ActionCalls, replacements),
      );
      resume(runtime, state);
      this.isLooking = true;
    } catch (thrown) {
      throw thrown instanceof Interrupt ? thrown : damaged(thrown);
    }
  }

  private nextStep(): Step | undefined {
    const { recording, step } = this;
    const known = this.reader.stepAt(step);
    if (known || step >= recording.endStep) return known;
    this.segment = this.segmentOfStep();
    this.reader = recording.read(this.segment);
    return this.reader.stepAt(step);
  }

  private segmentOfStep(): Segment {
    return this.recording.segmentAt(this.step) ?? refuse("That part of the recording is no longer kept.");
  }

  /** Books those that were made in the middle of a tick. Returns what makes the rest. */
  private bookAsides({ asides }: Step): () => void {
    const left = [...asides!].reverse();
    const { engine } = this.runtime;
    const makeBy = (micros: number): void => {
      while (left.length > 0 && left.at(-1)!.micros <= micros) for (const input of left.pop()!.inputs) this.make(input);
      alarm.set(left.at(-1)?.micros ?? Infinity);
    };
    const alarm = new Alarm(engine, -1, () => makeBy(engine.scheduler.now));
    if (this.playing!.input.kind === "tick") alarm.set(left.at(-1)!.micros);
    return () => makeBy(Infinity);
  }

  private make(input: Input): void {
    if (input.kind === "moves") return this.move(input);
    try {
      if (input.kind === "tick") this.runtime.tick(input.micros / MICROS);
      else if (input.kind === "batch") this.runtime.batch(() => input.inputs.forEach((each) => this.make(each)));
      else if (input.method === "whenIdle")
        runtimesOf(this.runtime)[input.args[0] ? 1 : 0]?.whenIdle(() => this.reply(IDLE_KEY));
      else makeCall(this.runtime, input.method, input.args, this.pending);
    } catch (thrown) {
      if (thrown instanceof Interrupt) throw thrown;
      if (!input.wasRefused) this.refusals.push(messageOf(thrown));
    }
  }

  private move({ ids, hows, coordinates }: Moves): void {
    const { runtime } = this;
    const to = [0.5, 0, 0];
    for (let i = 0; i < ids.length; i++) {
      for (let axis = 0; axis < 3; axis++) to[axis] = coordinates[3 * i + axis]!;
      try {
        if (hows[i] === MOVE) runtime.move(ids[i]!, to);
        else runtime.set(hows[i] === TURN ? "angles" : "position", to, ids[i]);
      } catch (thrown) {
        if (thrown instanceof Interrupt) throw thrown;
        this.refusals.push(messageOf(thrown));
      }
    }
  }

  /** For a question that the game was not asked: the answer of the file's own scene, or the zero of a query's type. */
  private guess(name: string, args: readonly Vec3[]): unknown {
    const { server, client } = this.program;
    if (name === "world.lineOfSight") return sceneWorld(this.runtime.engine).lineOfSight(args[0]!, args[1]!);
    if (name === "world.inEarshot" || name === ROOM_FOR_PACKET) return true;
    const query = [...server.tables.queries, ...client.tables.queries].find((each) => each.name === name);
    return query && hostZero(server.tables, query.returns!);
  }
}
