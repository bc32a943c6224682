import { deflateSync, inflateSync } from "fflate";
import type { ScenarioInput } from "../../document/schema.ts";
import { BytesIn, BytesOut, WHOLE_DEPTH } from "../recording/bytes.ts";

const BLOCK_INPUTS = 512;

/** The place at which a log began to differ from the one that it was cut from. Each is its own object. */
interface Fork {
  readonly index: number;
}

/** The preview's inputs. All but the latest are packed as a recording's values are, so that hours of play take little room. */
export class InputLog implements Iterable<ScenarioInput> {
  private blocks: Uint8Array[] = [];
  private latest: ScenarioInput[] = [];
  private forks: readonly Fork[] = [];
  private unpacked: { readonly block: Uint8Array; readonly inputs: readonly ScenarioInput[] } | undefined;

  constructor(inputs: Iterable<ScenarioInput> = []) {
    for (const input of inputs) this.push(input);
  }

  get length(): number {
    return this.blocks.length * BLOCK_INPUTS + this.latest.length;
  }

  /** A negative index counts from the end. */
  at(index: number): ScenarioInput | undefined {
    if (index >= this.length || index < -this.length) return undefined;
    const place = index < 0 ? this.length + index : index;
    return this.blockAround(place)[place % BLOCK_INPUTS];
  }

  push(input: ScenarioInput): void {
    if (this.latest.push(input) < BLOCK_INPUTS) return;
    this.blocks.push(deflateSync(new BytesOut().value(this.latest, WHOLE_DEPTH).take(), { level: 1 }));
    this.latest = [];
  }

  *from(index: number): Generator<ScenarioInput> {
    for (; index < this.length; index++) yield this.at(index)!;
  }

  [Symbol.iterator](): Iterator<ScenarioInput> {
    return this.from(0);
  }

  /** A new log, which has the inputs before an index and then this one. */
  fork(index: number, input: ScenarioInput): InputLog {
    const log = new InputLog();
    log.blocks = this.blocks.slice(0, Math.floor(index / BLOCK_INPUTS));
    log.latest = this.blockAround(index).slice(0, index % BLOCK_INPUTS);
    log.forks = [...this.forks.filter((fork) => fork.index < index), { index }];
    log.push(input);
    return log;
  }

  /** How many inputs it shares with another log that comes of the same first one. */
  sharedWith(other: InputLog): number {
    const ownFork = (a: InputLog, b: InputLog): number =>
      a.forks.find((fork, i) => fork !== b.forks[i])?.index ?? Infinity;
    return Math.min(ownFork(this, other), ownFork(other, this));
  }

  private blockAround(index: number): readonly ScenarioInput[] {
    const block = this.blocks[Math.floor(index / BLOCK_INPUTS)];
    if (!block) return this.latest;
    if (this.unpacked?.block !== block)
      this.unpacked = { block, inputs: new BytesIn(inflateSync(block)).value() as ScenarioInput[] };
    return this.unpacked.inputs;
  }
}
