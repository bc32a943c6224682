import type { ScenarioInput } from "../../document/schema.ts";
import { Runtime } from "../../runtime/engine/runtime.ts";
import { aimOf } from "../../sandbox/reach.ts";
import type { GameCall, ToGame } from "../live/messages.ts";
import type { Recording } from "../recording/recording.ts";
import type { TracedProgram } from "../trace/traced-program.ts";
import { RecordingReplay } from "./recording-replay.ts";
import type { AdvanceOptions, Bookmark, LiveInput } from "./replay.ts";
import type { Game } from "./source.ts";

/** The calls by which a game would give an input. There are none for what only the preview's players and network do. */
function callsOf(input: Partial<ScenarioInput>, { server, clients }: Game): GameCall[] {
  const { emit, raise, press, set, move, level, of, args = {} } = input;
  const emitting = (event: string, who?: string | null, target?: string | null): GameCall[] => [
    { method: "emit", args: [event, args, { who, target }] },
  ];
  if (emit !== undefined) return emitting(emit, input.who, input.target);
  if (raise !== undefined) return emitting(raise, of);
  if (set !== undefined) return [{ method: "set", args: [set, of] }];
  if (move !== undefined) return [{ method: "move", args: [of, move] }];
  if (level !== undefined) return [{ method: "enterLevel", args: [level] }];
  if (press === undefined) return [];
  const hears = ({ engine }: Pick<Runtime, "engine">): boolean =>
    engine.tables.events.some(({ name }) => name === press);
  const onClient: GameCall[] = [...clients.values()].some(hears)
    ? [{ method: "client.emit", args: [press, args] }]
    : [];
  return hears(server) ? [...onClient, ...emitting(press, of, aimOf(server, press, of!))] : onClient;
}

/** A game that is running: a recording that grows, and takes input. */
export class LiveReplay extends RecordingReplay {
  /** It goes on to each step as that arrives, and does not play at a speed of its own. */
  isKeepingUp = true;
  /** A seek that is under way to this time or later is on its way back to the present. */
  keepsUpFrom = Infinity;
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
    if (this.isOver) return "The game has closed.";
    if (this.halt) return "The game is stopped part of the way along a chain. Press Continue first.";
    if (!this.isKeepingUp) return "This is the game's past. Go back to live to give it an input.";
    const calls = callsOf(input, this.game);
    for (const call of calls) this.tell({ kind: "call", ...call });
    return calls.length > 0 ? undefined : "Only the preview takes that input.";
  }

  pauseGame(isPaused: boolean): void {
    if (isPaused === this.isGamePaused) return;
    this.isGamePaused = isPaused;
    this.tell({ kind: "pause", isPaused });
  }

  /** A stop in the game's present pauses the game, unless it is one that cannot be continued from. */
  override advance(micros: number, options?: AdvanceOptions): boolean {
    const hasArrived = super.advance(micros, options);
    if (this.halt?.reason === "overload") this.pauseGame(false);
    else if (this.halt && this.isKeepingUp) this.pauseGame(true);
    if (this.halt) this.isKeepingUp = false;
    return hasArrived;
  }

  override seek(target: number | Bookmark, isOutOfTime?: () => boolean): boolean {
    if (typeof target === "number") this.isKeepingUp = target >= this.keepsUpFrom;
    const hasArrived = super.seek(target, isOutOfTime);
    if (hasArrived) this.keepsUpFrom = Infinity;
    return hasArrived;
  }
}
