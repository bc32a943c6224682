import type { ScenarioInput } from "../../document/schema.ts";
import { MICROS } from "../../runtime/values/time.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { microsOf, type Position, START } from "../../sandbox/ticks.ts";
import type { TracedProgram } from "../trace/traced-program.ts";
import type { Stops } from "./breakpoints.ts";
import { InputLog } from "./input-log.ts";
import { MARK } from "./marks.ts";
import { type PreviewSettings, PreviewSource, withText } from "./preview-source.ts";
import { type AdvanceOptions, type Bookmark, type LiveInput, Replay, type ReplayOptions } from "./replay.ts";

export const MOST_FUTURES = 20;

/** Another version of the inputs, set aside when one was made in their past. */
export interface Future {
  readonly inputs: InputLog;
  readonly end: number;
  /** The moment that was shown when it was set aside. */
  readonly bookmark: Bookmark;
  /** The last position that it shares with the present inputs. */
  readonly parting: Position;
}

/** Each of the logs must have an input that the other has not. */
function partingOf(a: InputLog, b: InputLog): Position {
  const inputs = a.sharedWith(b);
  return { micros: Math.min(microsOf(a.at(inputs)!), microsOf(b.at(inputs)!)), inputs };
}

/** The preview: a replay that takes new inputs at any moment. */
export class PreviewReplay extends Replay<PreviewSource> {
  /** The latest to be set aside is first. */
  futures: readonly Future[] = [];

  constructor(
    traced: TracedProgram,
    inputs: Iterable<ScenarioInput> = [],
    { seed, local, ...options }: PreviewSettings & ReplayOptions = {},
  ) {
    super(traced, new PreviewSource(inputs, { seed, local }), options);
    this.forgetAfter(START);
  }

  get sandbox(): Sandbox {
    return this.game as Sandbox;
  }

  get inputs(): InputLog {
    return this.source.inputs;
  }

  override get takesInput(): boolean {
    return true;
  }

  override load(traced: TracedProgram): void {
    super.load(traced);
    this.forgetAfter(START);
  }

  override advanceToNext(options: AdvanceOptions): boolean {
    const { end } = this;
    if (super.advanceToNext(options)) return true;
    this.forgetAfter({ micros: end, inputs: this.inputs.length });
    this.source.end = end;
    return false;
  }

  /**
   * Applies an input now, after the rest of a halted tick or input. If there were later inputs, they are set aside in
   * `futures`.
   */
  override send(input: LiveInput, stops?: Stops): string | undefined {
    const { bookmark, micros, source } = this;
    const { inputs, end } = source;
    this.advance(micros);
    if (this.halt) return "The graph is stuck in this tick. Mend it or restart first.";
    const { position } = this;
    const timed = { at: micros / MICROS, ...input };
    const next = withText({ micros, inputs: position.inputs + 1, input: timed });
    const refusal = this.play(next, stops, null);
    if (refusal !== undefined) return refusal;
    if (position.inputs === inputs.length) inputs.push(timed);
    else this.replaceInputs(inputs.fork(position.inputs, timed), { inputs, end, bookmark });
    this.forgetAfter(position);
    source.end = micros;
    this.finish(next);
    return undefined;
  }

  /** Swaps the inputs for those of one of `futures`, and goes back to before they part. Seek to its bookmark next. */
  switchTo(future: Future): void {
    const { inputs, end, bookmark } = this;
    const shared = { ...future.parting, micros: future.parting.micros - 1 };
    this.futures = this.futures.filter((other) => other !== future);
    this.replaceInputs(future.inputs, { inputs, end, bookmark });
    this.source.end = future.end;
    this.forgetAfter(shared);
    this.restore(shared);
  }

  private replaceInputs(inputs: InputLog, old: Omit<Future, "parting">): void {
    this.source.inputs = inputs;
    this.futures = [old, ...this.futures]
      .slice(0, MOST_FUTURES)
      .map((future) => ({ ...future, parting: partingOf(inputs, future.inputs) }));
  }

  /** Drops what was learned by playing past a position. */
  private forgetAfter(position: Position): void {
    const { skipped, checkpoints, marks } = this.findings;
    for (const index of skipped.keys()) if (index >= position.inputs) skipped.delete(index);
    checkpoints.dropAfter(position);
    marks.dropAfter(position.micros);
    for (const input of this.inputs.from(position.inputs)) marks.add(microsOf(input), MARK.input);
  }
}
