import { refuse } from "../../runtime/net/bytes.ts";
import { BytesIn } from "./bytes.ts";
import { damaged, unpackBlock, unpackFile } from "./file.ts";
import type { GameState } from "./game-state.ts";
import { StepReader, valueLimit } from "./step-reader.ts";
import type { Block } from "./steps.ts";

/** A player's place in a recording, and its game there. */
export interface SavedPlayer {
  /** The number of the next step. */
  readonly step: number;
  readonly state: GameState;
}

export interface Segment {
  readonly state: Block;
  readonly blocks: Block[];
}

/** Segments take some ten times the room once they are read, so few are kept that way. */
const MOST_KEPT_READ = 3;

function orDamaged<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (thrown) {
    throw damaged(thrown);
  }
}

/** The steps of a game, from a file or as they arrive. Each segment is read when it is first needed. */
export class Recording {
  /** The file was cut short. */
  truncated = false;
  private segments: Segment[] = [];
  /** The one that was used last is last. */
  private readonly readers = new Map<Segment, StepReader>();

  get isEmpty(): boolean {
    return this.segments.length === 0;
  }

  /** Game time, in microseconds. */
  get start(): number {
    return this.segments[0]?.state.micros ?? 0;
  }

  get end(): number {
    return this.lastBlock?.micros ?? 0;
  }

  get firstStep(): number {
    return this.segments[0]?.state.firstStep ?? 0;
  }

  /** The number of the step after its last. */
  get endStep(): number {
    const { lastBlock } = this;
    return lastBlock ? lastBlock.firstStep + lastBlock.steps : 0;
  }

  /** Adds a packed block. A state that comes after a gap begins the recording afresh. */
  append(packed: Uint8Array): void {
    const block = orDamaged(() => unpackBlock(packed));
    const follows = block.firstStep === this.endStep && block.micros >= this.end && !this.isEmpty;
    if (block.steps > 0 && !follows) throw damaged("its parts are out of order");
    if (block.steps > 0) return void this.segments.at(-1)!.blocks.push(block);
    if (!follows) this.segments = [];
    this.segments.push({ state: block, blocks: [] });
  }

  /** Forgets the segments that end by a time. */
  dropBefore(micros: number): void {
    while (this.segments.length > 1 && this.segments[1]!.state.micros <= micros) this.segments.shift();
  }

  /** The latest of the game's own states by a time, or else its first. */
  savedBy(micros: number): SavedPlayer {
    const segment = this.segmentBy(micros);
    return { step: segment.state.firstStep, state: this.stateOf(segment) };
  }

  /** The last segment that begins by a time, or else the first. */
  segmentBy(micros: number): Segment {
    return this.segments.findLast(({ state }) => state.micros <= micros) ?? this.segments[0]!;
  }

  /** About how many bytes the steps between two times take. */
  bytesBetween(from: number, to: number): number {
    const blocks = this.segments.flatMap((segment) => segment.blocks);
    return blocks.reduce((sum, { micros, bytes }) => sum + (micros > from && micros <= to ? bytes.length : 0), 0);
  }

  /** The segment that holds a step, or that will. */
  segmentAt(step: number): Segment | undefined {
    return this.segments.findLast(({ state }) => state.firstStep <= step);
  }

  /** Whether the game moved to an edited graph between this step and the one before. */
  isReloadAt(step: number): boolean {
    return step > this.firstStep && this.segments.some(({ state }) => state.firstStep === step && state.isReload);
  }

  stateOf({ state: { bytes } }: Segment): GameState {
    return orDamaged(() => {
      const state = new BytesIn(bytes, [], valueLimit()).value() as Partial<GameState> | null;
      return state?.snapshot ? (state as GameState) : refuse("it has no snapshot");
    });
  }

  /** A segment's steps and answers, as far as they have arrived. */
  read(segment: Segment): StepReader {
    const { readers } = this;
    const reader = readers.get(segment) ?? new StepReader();
    readers.delete(segment);
    orDamaged(() => {
      while (reader.blocksRead < segment.blocks.length) reader.read(segment.blocks[reader.blocksRead]!);
    });
    readers.set(segment, reader);
    if (readers.size > MOST_KEPT_READ) readers.delete(readers.keys().next().value!);
    return reader;
  }

  private get lastBlock(): Block | undefined {
    const last = this.segments.at(-1);
    return last?.blocks.at(-1) ?? last?.state;
  }
}

/** Throws an Error that gives the cause, if the file cannot be played at all. */
export function readRecording(file: Uint8Array): Recording {
  const { blocks, isTruncated } = unpackFile(file);
  const recording = new Recording();
  recording.truncated = isTruncated;
  for (const block of blocks) recording.append(block);
  if (recording.isEmpty) throw new Error("This recording was cut short before its first snapshot ended.");
  return recording;
}
