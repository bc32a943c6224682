import { orDamaged } from "./file.ts";
import { type SavedStepReader, StepReader } from "./step-reader.ts";
import type { Answer, Block, Step } from "./steps.ts";

export interface Segment {
  readonly state: Block;
  readonly blocks: Block[];
}

/** Some blocks that can be read again by themselves. */
interface Span {
  readonly firstStep: number;
  readonly firstBlock: number;
  readonly before: SavedStepReader;
}

/** Some 10 ms of reading, which is what going to another place may take. */
const SPAN_VALUES = 100_000;
/** Steps take some forty times the room once they are read, so few are kept that way. */
const MOST_SPANS_KEPT = 6;

/** The steps of the spans that were read last, in all the segments of a recording. The latest is last. */
export type KeptSpans = Map<Span, Step[]>;

/** Reads a segment through once, for its answers and ticks, and then gives any of its steps quickly. */
export class SegmentReader {
  /** By the key of their question, in the order given. */
  readonly answers = new Map<number, Answer[]>();
  /** The time of its state, and then that at which each tick ends. */
  readonly times: number[];
  private readonly spans: Span[] = [];
  private readonly front = new StepReader(this.answers);
  private blocksRead = 0;
  private savedNumbers = 0;
  private spanEndsAt = 0;
  private failure: { thrown: unknown } | undefined;

  constructor(
    private readonly segment: Segment,
    private readonly kept: KeptSpans,
  ) {
    this.times = [segment.state.micros];
  }

  /** About how many values it holds on to. */
  get size(): number {
    return this.front.values - this.front.moveCount + this.savedNumbers;
  }

  /** Reads the blocks that have arrived since the last call. */
  catchUp(): void {
    const { blocks } = this.segment;
    if (this.failure) throw this.failure.thrown;
    try {
      while (this.blocksRead < blocks.length) orDamaged(() => this.readNext(blocks[this.blocksRead]!));
    } catch (thrown) {
      this.failure = { thrown };
      throw thrown;
    }
  }

  /** Undefined beyond those that have been read. */
  stepAt(step: number): Step | undefined {
    const { spans, kept } = this;
    const last = this.segment.blocks[this.blocksRead - 1];
    if (!last || step >= last.firstStep + last.steps) return undefined;
    const index = spans.findLastIndex(({ firstStep }) => firstStep <= step);
    const span = spans[index]!;
    let steps = kept.get(span);
    if (!steps) {
      const reader = new StepReader(undefined, span.before);
      const endBlock = spans[index + 1]?.firstBlock ?? this.blocksRead;
      for (const block of this.segment.blocks.slice(span.firstBlock, endBlock)) reader.read(block);
      this.keep(span, (steps = reader.steps));
    }
    return steps[step - span.firstStep];
  }

  private readNext(block: Block): void {
    const { front, spans, times } = this;
    if (front.values >= this.spanEndsAt) {
      const before = front.save();
      spans.push({ firstStep: block.firstStep, firstBlock: this.blocksRead, before });
      this.savedNumbers += before.moves.known.length;
      this.spanEndsAt = front.values + Math.max(SPAN_VALUES, 4 * before.moves.known.length);
    }
    front.steps = [];
    front.read(block);
    this.blocksRead++;
    for (const { input } of front.steps) if (input.kind === "tick") times.push(times.at(-1)! + input.micros);
    const span = spans.at(-1)!;
    if (span.firstStep === block.firstStep) this.keep(span, front.steps);
    else for (const step of this.kept.has(span) ? front.steps : []) this.kept.get(span)!.push(step);
    front.steps = [];
  }

  private keep(span: Span, steps: Step[]): void {
    const { kept } = this;
    if (kept.set(span, steps).size > MOST_SPANS_KEPT) kept.delete(kept.keys().next().value!);
  }
}
