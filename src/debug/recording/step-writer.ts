import { MICROS } from "../../runtime/values/time.ts";
import { BytesOut, WHOLE_DEPTH } from "./bytes.ts";
import type { GameState } from "./game-state.ts";
import type { Method } from "./methods.ts";
import { type How, MoveWriter } from "./moves.ts";
import { type Block, BLOCK_OVERHEAD, CODE, KeyCounts, type OutputDigest } from "./steps.ts";

/** A block ends after so much, so a file that is cut short loses no more than this. */
const BLOCK_BYTES = 32_768;
const BLOCK_MICROS = MICROS;
const MOST_ANSWERS_KEPT = 50_000;
/** Differs from every answer. */
const UNKNOWN = {};

interface Question {
  answer: unknown;
  step: number;
  /** How often that step has asked it. */
  count: number;
}

/** Writes one segment: a state, and then the steps that follow from it. */
export class StepWriter {
  readonly replyCounts = new KeyCounts();
  /** How many inputs are under way. */
  depth = 0;
  /** The number of the next step. */
  step: number;
  /** The bytes of its state, and the memory that its closed blocks of steps take. */
  readonly stateBytes: number;
  stepBytes = 0;
  readonly began: number;
  private readonly out = new BytesOut();
  private readonly moves = new MoveWriter();
  private readonly questions = new Map<number, Question>();
  private isAfterMove = false;
  private lastTick = 0;
  private blockStep: number;
  private blockMicros: number;

  constructor(
    state: GameState,
    firstStep: number,
    isReload: boolean,
    private readonly onBlock: (block: Block) => void,
  ) {
    const bytes = new BytesOut().value(state, WHOLE_DEPTH).take();
    this.step = this.blockStep = firstStep;
    this.began = this.blockMicros = state.snapshot.now;
    this.stateBytes = bytes.length;
    onBlock({ firstStep, steps: 0, micros: this.began, isReload, bytes });
  }

  /** Whether a move can follow the last one with nothing more to do. */
  get takesMoves(): boolean {
    return this.isAfterMove && this.out.length < BLOCK_BYTES;
  }

  get isBlockEmpty(): boolean {
    return this.step === this.blockStep;
  }

  isBlockFull(micros: number): boolean {
    return this.out.length >= BLOCK_BYTES || micros - this.blockMicros >= BLOCK_MICROS;
  }

  /** Call between steps. */
  closeBlock(micros: number): void {
    const { blockStep: firstStep, step } = this;
    if (this.isBlockEmpty) return;
    const bytes = this.out.take();
    this.stepBytes += bytes.length + BLOCK_OVERHEAD;
    this.blockStep = step;
    this.blockMicros = micros;
    this.isAfterMove = false;
    // Forgetting an answer only means that it is written again.
    if (this.questions.size > MOST_ANSWERS_KEPT) this.questions.clear();
    this.onBlock({ firstStep, steps: step - firstStep, micros, isReload: false, bytes });
  }

  move(id: string, how: How, to: readonly number[]): void {
    if (!this.isAfterMove) this.countStep();
    this.isAfterMove = true;
    this.moves.write(this.out, id, how, to);
  }

  /** Call inside a step, when the next move would not be one of the same row. */
  endMoves(): void {
    this.isAfterMove = false;
  }

  tick(micros: number): void {
    this.input(CODE.tick).signed(micros - this.lastTick);
    this.lastTick = micros;
    this.moves.beginTick();
  }

  call(method: Method, args: readonly unknown[]): void {
    this.input(CODE.call).text(method).value(args);
  }

  /** Begins an input. The caller writes the rest. */
  input(code: number): BytesOut {
    this.countStep();
    return this.code(code);
  }

  code(code: number): BytesOut {
    this.isAfterMove = false;
    return this.out.count(code);
  }

  output({ label, hash }: OutputDigest): void {
    this.code(CODE.output).text(label).hash(hash);
  }

  /** Writes nothing if the question had the same answer last time. */
  answer(key: number, answer: unknown, threw: boolean): void {
    const { questions, step } = this;
    const question = questions.get(key) ?? questions.set(key, { answer: UNKNOWN, step, count: 0 }).get(key)!;
    const nth = question.step === step ? question.count : 0;
    question.step = step;
    question.count = nth + 1;
    if (!threw && Object.is(answer, question.answer)) return;
    // The game may change an object or a list later.
    question.answer = threw || (typeof answer === "object" && answer !== null) ? UNKNOWN : answer;
    this.code(threw ? CODE.answerThrew : CODE.answer)
      .hash(key)
      .count(nth)
      .value(answer);
  }

  private countStep(): void {
    if (this.depth > 0) return;
    this.step++;
    this.replyCounts.reset();
  }
}
