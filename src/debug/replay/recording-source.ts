import type { Client } from "../../runtime/client/client.ts";
import { localClient } from "../../runtime/client/local-client.ts";
import { LOCAL } from "../../runtime/client/local-playback.ts";
import type { Program } from "../../runtime/engine/program.ts";
import { observeLocalTraffic } from "../../sandbox/sandbox.ts";
import type { Position } from "../../sandbox/ticks.ts";
import { Player } from "../recording/player.ts";
import type { Recording, SavedPlayer } from "../recording/recording.ts";
import type { Input } from "../recording/steps.ts";
import { Comparison } from "./comparison.ts";
import { recordedText } from "./input-words.ts";
import type { Game, GameListeners, Next, Source, SourcePlayer } from "./source.ts";

/** In units of one arrival or firing, with what the next tick does about it. */
const WORK_OF_MOVE = 0.25;

function workOf(input: Input): number {
  if (input.kind === "batch") return input.inputs.reduce((sum, each) => sum + 1 + workOf(each), 0);
  return input.kind === "moves" ? input.ids.length * WORK_OF_MOVE : 0;
}

/** A real game's ticks and inputs, from a file or as they arrive. A position counts its steps. */
export class RecordingSource implements Source<SavedPlayer> {
  readonly start: Position;
  readonly beginsMidGame: boolean;
  readonly hasRemoteClients: boolean;
  private readonly comparisons = new WeakMap<Program, Comparison>();

  constructor(readonly recording: Recording) {
    const { wereRunning, server } = recording.savedBy(-1).state;
    this.start = { micros: recording.start, inputs: recording.firstStep };
    this.beginsMidGame = recording.start > 0 || wereRunning[0] === true;
    this.hasRemoteClients = server !== null;
  }

  get end(): number {
    return this.recording.end;
  }

  /** It grows as the program's players get further. */
  comparisonWith(program: Program): Comparison {
    return this.comparisons.get(program) ?? this.comparisons.set(program, new Comparison()).get(program)!;
  }

  open(program: Program, listeners: GameListeners, saved?: SavedPlayer): RecordingPlayer {
    return new RecordingPlayer(this, program, listeners, saved);
  }

  tickBy(micros: number): number {
    return this.recording.tickBy(micros);
  }

  tickAfter(micros: number): number {
    return this.recording.tickAfter(micros);
  }
}

export class RecordingPlayer implements SourcePlayer<SavedPlayer> {
  game: Game;
  private readonly player: Player;
  private readonly comparison: Comparison;

  constructor(
    source: RecordingSource,
    program: Program,
    private readonly listeners: GameListeners,
    saved: SavedPlayer | undefined,
  ) {
    this.player = new Player(source.recording, program, listeners, saved);
    this.comparison = source.comparisonWith(program);
    this.game = this.takeUpRuntime();
    if (!saved) this.comparison.dropped = this.game.server.dropped;
  }

  after(): Next | undefined {
    const next = this.player.peek();
    if (!next) return undefined;
    const { micros, input, isReload } = next;
    return { micros, inputs: this.player.step + 1, text: recordedText(input), work: workOf(input), isReload };
  }

  reload(): void {
    this.player.reload();
    this.game = this.takeUpRuntime();
    this.comparison.noteReload(this.player.step, this.game.server.engine.scheduler.now);
  }

  perform({ micros }: Next): string | undefined {
    const { step } = this.player;
    const played = this.player.play();
    this.comparison.note(step, micros, played);
    return played.refusals[0];
  }

  save(): SavedPlayer {
    return this.player.save();
  }

  private takeUpRuntime(): Game {
    const { runtime } = this.player;
    const client = localClient(runtime);
    if (client) observeLocalTraffic(runtime.engine, this.listeners.onTraffic);
    return { server: runtime, clients: new Map<string, Client>(client && [[LOCAL, client]]) };
  }
}
