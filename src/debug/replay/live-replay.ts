import type { GameCall, ToGame } from "../live/messages.ts";
import type { Recording } from "../recording/recording.ts";
import type { TracedProgram } from "../trace/traced-program.ts";
import { RecordingReplay } from "./recording-replay.ts";
import type { Bookmark, LiveInput } from "./replay.ts";

/** The call by which a game would give an input. Undefined for one that only the preview's players and network have. */
function callOf(input: LiveInput): GameCall | undefined {
  const { emit, set, move, level, finish, fail, of = null, index = 0 } = input;
  if (emit !== undefined)
    return { method: "emit", args: [emit, input.args ?? {}, { who: input.who, target: input.target }] };
  if (set !== undefined) return { method: "set", args: [set, of] };
  if (move !== undefined) return { method: "move", args: [of, move] };
  if (level !== undefined) return { method: "enterLevel", args: [level] };
  if (finish !== undefined) return { method: "finish", args: [finish, of, index, input.exit, input.values] };
  return fail === undefined ? undefined : { method: "fail", args: [fail, of, index, input.reason] };
}

/** A game that is running: a recording that grows, and takes input. */
export class LiveReplay extends RecordingReplay {
  /** It goes on to each step as that arrives, and does not play at a speed of its own. */
  isKeepingUp = true;
  isGamePaused = false;
  /** The game has closed, and this is what is left of it. */
  isOver = false;

  constructor(
    traced: TracedProgram,
    recording: Recording,
    name: string,
    private readonly tell: (message: ToGame) => void,
  ) {
    super(traced, recording, name);
  }

  override get takesInput(): boolean {
    return !this.isOver;
  }

  override send(input: LiveInput): string | undefined {
    const call = callOf(input);
    if (this.isOver) return "The game has closed.";
    if (!this.isKeepingUp) return "This is the game's past. Go back to live to give it an input.";
    if (!call) return "Only the preview takes that input.";
    this.tell({ kind: "call", ...call });
    return undefined;
  }

  pauseGame(isPaused: boolean): void {
    if (isPaused === this.isGamePaused) return;
    this.isGamePaused = isPaused;
    this.tell({ kind: "pause", isPaused });
  }

  override seek(target: number | Bookmark, isOutOfTime?: () => boolean): boolean {
    if (typeof target === "number") this.isKeepingUp = false;
    return super.seek(target, isOutOfTime);
  }
}
