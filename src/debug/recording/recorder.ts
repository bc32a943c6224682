import { cuePlayerOf } from "../../runtime/client/cue-player.ts";
import { checkKeys, checkType } from "../../runtime/engine/host-input.ts";
import type { Output } from "../../runtime/engine/options.ts";
import type { Runtime } from "../../runtime/engine/runtime.ts";
import { MICROS } from "../../runtime/values/time.ts";
import { MOST_RECORDING_BYTES, packBlock, packFile } from "./file.ts";
import { type BlockSink, Listener } from "./listener.ts";
import { MOST_VALUES } from "./step-reader.ts";
import type { StepWriter } from "./step-writer.ts";
import { type Block, BLOCK_OVERHEAD } from "./steps.ts";

export interface RecordOptions {
  /** How much game time to keep. By default, ten minutes. */
  seconds?: number;
  /** The most memory to keep it in. By default, 32 MB. */
  bytes?: number;
  /** Called with each fault as the call in which it happened returns, so that a recording can include it. */
  onFault?: (fault: Output) => void;
}

/** The past is forgotten a segment at a time, and a segment is about this share of what is kept. */
const SEGMENT_SHARE = 1 / 20;
/** Steps must take this many times the room of a state before the next state, so that taking states costs little time. */
const STEPS_FOR_EACH_STATE = 16;
const LONGEST_SEGMENT = 60 * MICROS;
/** A value takes at least a byte, so this leaves room for a last block below what a reader takes of one segment. */
const MOST_SEGMENT_BYTES = MOST_VALUES * 0.75;

const listeners = new WeakMap<Runtime, Listener>();

function sizeOf({ bytes }: Block): number {
  return bytes.length + BLOCK_OVERHEAD;
}

/** The latest stretch of a running game. */
export class Recorder {
  /** The first is always a state. */
  private readonly blocks: Block[] = [];
  /** Those of the blocks that are states. */
  private readonly states: Block[] = [];
  private forgotten = 0;
  private size = 0;
  private readonly listener: Listener;
  private readonly sink: BlockSink;

  /** @internal */
  constructor(
    runtime: Runtime,
    private readonly micros: number,
    private readonly mostBytes: number,
    onFault: RecordOptions["onFault"],
  ) {
    this.listener = listeners.get(runtime) ?? listeners.set(runtime, new Listener(runtime)).get(runtime)!;
    this.sink = {
      add: (block) => this.add(block),
      wantsState: (segment, now) => this.wantsState(segment, now),
      onFault,
    };
    this.listener.betweenSteps(() => this.listener.join(this.sink));
  }

  /** The bytes of a `.cuerec` file. Called from an action or `onOutput`, it waits for the graph to stop running. */
  async save(): Promise<Uint8Array> {
    await Promise.resolve();
    return this.saveNow();
  }

  /** The same without waiting, for a host that has no promises. Call it from `onFault`, or between calls. */
  saveNow(): Uint8Array {
    if (this.listener.isInStep || this.blocks.length === 0)
      throw new Error("Cannot save a recording while the graph is running. Use save(), which waits.");
    this.listener.flush();
    return packFile(this.blocks);
  }

  /** False once it has been stopped, or has found that the game cannot be saved. */
  get isRecording(): boolean {
    return this.blocks.length === 0 || this.listener.has(this.sink);
  }

  /** What it holds can still be saved. */
  stop(): void {
    this.listener.betweenSteps(() => this.listener.leave(this.sink));
  }

  /**
   * @internal The blocks from a cursor on, as far as `mostBytes` reach, and the cursor that follows them. Begin with 0. A
   * reader that has fallen behind goes on from the oldest state.
   */
  blocksFrom(cursor: number, mostBytes = Infinity): { blocks: Uint8Array[]; cursor: number } {
    if (!this.listener.isInStep) this.listener.flush();
    const blocks: Uint8Array[] = [];
    let next = Math.max(0, cursor - this.forgotten);
    for (let size = 0; next < this.blocks.length && size < mostBytes; size += sizeOf(this.blocks[next++]!))
      blocks.push(packBlock(this.blocks[next]!));
    return { blocks, cursor: next + this.forgotten };
  }

  private add(block: Block): void {
    const { blocks, states } = this;
    if (block.steps === 0) states.push(block);
    blocks.push(block);
    this.size += sizeOf(block);
    while (states.length > 1 && (this.size > this.mostBytes || block.micros - states[1]!.micros >= this.micros)) {
      states.shift();
      const dropped = blocks.splice(0, blocks.indexOf(states[0]!));
      this.forgotten += dropped.length;
      for (const each of dropped) this.size -= sizeOf(each);
    }
  }

  private wantsState({ stateBytes, stepBytes, began }: StepWriter, now: number): boolean {
    const wanted = Math.max(Math.min(2 ** 20, this.mostBytes * SEGMENT_SHARE), stateBytes * STEPS_FOR_EACH_STATE);
    return (
      stepBytes >= Math.min(wanted, this.mostBytes / 4, MOST_SEGMENT_BYTES) ||
      now - began >= Math.min(LONGEST_SEGMENT, this.micros * SEGMENT_SHARE)
    );
  }
}

/** Begins to record a runtime or a server, at any moment of its game. */
export function record(runtime: Pick<Runtime, "engine">, options: RecordOptions = {}): Recorder {
  if (!runtime?.engine || !("whenIdle" in runtime) || cuePlayerOf(runtime.engine))
    throw new TypeError("record() takes what createRuntime() or createServer() returns.");
  checkKeys(options, ["seconds", "bytes", "onFault"], "option", "record");
  const { seconds = 600, bytes = 32 * 2 ** 20, onFault } = options;
  if (typeof seconds !== "number" || !(seconds > 0))
    throw new RangeError(`The option "seconds" must be above 0, not ${seconds}.`);
  if (typeof bytes !== "number" || !(bytes > 0 && bytes <= MOST_RECORDING_BYTES))
    throw new RangeError(`The option "bytes" must be above 0 and at most ${MOST_RECORDING_BYTES}, not ${bytes}.`);
  if (onFault) checkType(onFault, "function", 'The option "onFault"');
  return new Recorder(runtime as Runtime, seconds * MICROS, bytes, onFault);
}
