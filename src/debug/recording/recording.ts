import { refuse } from "../../runtime/net/bytes.ts";
import { isList } from "../../runtime/values/types.ts";
import { BytesIn } from "./bytes.ts";
import { damaged, orDamaged, unpackBlock, unpackFile } from "./file.ts";
import type { GameState } from "./game-state.ts";
import { type KeptSpans, type Segment, SegmentReader } from "./segment-reader.ts";
import { valueLimit } from "./step-reader.ts";
import { type Block, lastThat } from "./steps.ts";

/** A player's place in a recording, and its game there. */
export interface SavedPlayer {
  /** The number of the next step. */
  readonly step: number;
  readonly state: GameState;
}

/** Past this many values in their readers, the segments that were used longest ago must be read through again. */
const MOST_VALUES_KEPT = 8_000_000;
const MOST_READERS_KEPT = 64;

/** The steps of a game, from a file or as they arrive. Each segment is read when it is first needed. */
export class Recording {
  /** The file was cut short. */
  truncated = false;
  private segments: Segment[] = [];
  /** The one that was used last is last. */
  private readonly readers = new Map<Segment, SegmentReader>();
  /** The steps that follow a hot reload. */
  private readonly reloads = new Set<number>();
  private readonly keptSpans: KeptSpans = new Map();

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
    if (block.isReload) this.reloads.add(block.firstStep);
    this.segments.push({ state: block, blocks: [] });
  }

  /** Forgets the segments that end by a time. */
  dropBefore(micros: number): void {
    const { segments } = this;
    while (segments.length > 1 && segments[1]!.state.micros <= micros) this.readers.delete(segments.shift()!);
  }

  /** The latest of the game's own states by a time, or else its first. */
  savedBy(micros: number): SavedPlayer {
    const segment = this.segmentBy(micros);
    return { step: segment.state.firstStep, state: this.stateOf(segment) };
  }

  /** About how many bytes the steps between two times take. */
  bytesBetween(from: number, to: number): number {
    const blocks = this.segments.flatMap((segment) => segment.blocks);
    return blocks.reduce((sum, { micros, bytes }) => sum + (micros > from && micros <= to ? bytes.length : 0), 0);
  }

  /** The segment that holds a step, or that will. */
  segmentAt(step: number): Segment | undefined {
    return step < this.firstStep ? undefined : lastThat(this.segments, ({ state }) => state.firstStep <= step);
  }

  /** Whether the game moved to an edited graph just before this step, and after the first state that is kept. */
  isReloadAt(step: number): boolean {
    return this.reloads.has(step) && this.segmentAt(step) !== this.segments[0];
  }

  stateOf({ state: { bytes } }: Segment): GameState {
    return orDamaged(() => {
      const state = new BytesIn(bytes, [], valueLimit()).value() as Partial<GameState> | null;
      return state?.snapshot && isList(state.wereRunning) ? (state as GameState) : refuse("it has no snapshot");
    });
  }

  /** When the last tick by a time ends. Before the first, it is the start. */
  tickBy(micros: number): number {
    const { times } = this.read(this.segmentBy(micros));
    return times.findLast((time) => time <= micros) ?? times[0]!;
  }

  /** When the first tick after a time ends. After the last, it is the end. */
  tickAfter(micros: number): number {
    return this.read(this.segmentBy(micros)).times.find((time) => time > micros) ?? this.end;
  }

  /** A segment's steps and answers, as far as they have arrived. */
  read(segment: Segment): SegmentReader {
    const { readers } = this;
    const reader = readers.get(segment) ?? new SegmentReader(segment, this.keptSpans);
    readers.delete(segment);
    let size = 0;
    for (const [i, [other, { size: more }]] of [...readers].reverse().entries())
      if ((size += more) > MOST_VALUES_KEPT || i >= MOST_READERS_KEPT) readers.delete(other);
    readers.set(segment, reader);
    reader.catchUp();
    return reader;
  }

  /** The last segment that begins by a time, or else the first. */
  private segmentBy(micros: number): Segment {
    return lastThat(this.segments, ({ state }) => state.micros <= micros);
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
