import { messageOf } from "../../runtime/engine/fault.ts";
import type { Recording } from "../recording/recording.ts";
import type { TracedProgram } from "../trace/traced-program.ts";
import type { Comparison } from "./comparison.ts";
import { RecordingSource } from "./recording-source.ts";
import { type Findings, Replay, type ReplayOptions } from "./replay.ts";

/** A real game, played again with the open graph. */
export class RecordingReplay extends Replay<RecordingSource> {
  /** Plays ahead of the moment that is shown. */
  private scout: { readonly replay: Replay; readonly findings: Findings; failure?: string } | undefined;

  constructor(
    traced: TracedProgram,
    recording: Recording,
    /** Of its file, or of the game. */
    readonly name: string,
    options?: ReplayOptions,
  ) {
    super(traced, new RecordingSource(recording), options);
  }

  get comparison(): Comparison {
    return this.source.comparisonWith(this.traced.program);
  }

  /** The time up to which a seek is quick, and the marks and the comparison are whole. */
  get surveyed(): number {
    return this.findings.furthest.micros;
  }

  /** Why the survey ended early. */
  get surveyFailure(): string | undefined {
    return this.scout?.findings === this.findings ? this.scout.failure : undefined;
  }

  get isSurveyed(): boolean {
    return this.surveyFailure !== undefined || this.findings.furthest.inputs >= this.source.recording.endStep;
  }

  /** Plays the rest of the recording, and leaves the moment that is shown alone. It may take several calls. */
  survey(isOutOfTime?: () => boolean): void {
    const { findings } = this;
    if (this.isSurveyed) return;
    if (this.scout?.findings !== findings)
      this.scout = { replay: new Replay(this.traced, this.source, this.options, findings), findings };
    const { scout } = this;
    try {
      scout.replay.seek(Infinity, isOutOfTime);
      if (scout.replay.halt) scout.failure = "The next tick has too much to do.";
    } catch (thrown) {
      scout.failure = messageOf(thrown);
    }
  }
}
