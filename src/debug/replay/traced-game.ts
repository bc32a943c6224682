import type { Engine } from "../../runtime/engine/engine.ts";
import { Interrupt } from "../../runtime/engine/fault.ts";
import type { Output, TraceListener } from "../../runtime/engine/options.ts";
import { isShown, Journal, type SavedJournal } from "../trace/journal.ts";
import type { TracedProgram } from "../trace/traced-program.ts";
import type { BreakpointChecker } from "./breakpoints.ts";
import { MARK } from "./marks.ts";
import type { GameListeners, Next, Source, SourcePlayer } from "./source.ts";

export interface SavedTracedGame {
  /** As JSON text, which takes a seventh of the room. */
  readonly player: string;
  readonly journal: SavedJournal;
}

/** Beyond this much work in one tick or input, the trace is counted but not recorded. */
const MOST_RECORDED = 100_000;
/** In units of one arrival or firing. */
const WORK_OF_OUTPUT = 4;
const WORK_OF_TRAFFIC = 40;

/** One game with a journal listening to it. It only goes forward. */
export class TracedGame {
  readonly player: SourcePlayer;
  readonly journal: Journal;
  /** What the last tick or input held, as the timeline's lanes. */
  lanes = 0;
  waiting = false;

  constructor(
    traced: TracedProgram,
    source: Source,
    private readonly breakpoints: BreakpointChecker,
    followed: string | undefined,
    saved?: SavedTracedGame,
  ) {
    const journal = (this.journal = new Journal(traced, source, followed, saved?.journal));
    const listeners: GameListeners = {
      onTrace: this.listener(null),
      onClientTrace: (player) => {
        // This is a new client, even if another has had its name.
        journal.recorders.delete(player);
        return this.listener(player);
      },
      onOutput: (output) => this.output(output),
      onTraffic: (report) => {
        breakpoints.spend(WORK_OF_TRAFFIC);
        journal.traffic(report);
      },
    };
    this.player = source.open(traced.program, listeners, saved && JSON.parse(saved.player));
    this.watchAll(saved?.journal);
  }

  /** Returns why an input was refused. */
  play(next: Next): string | undefined {
    const { journal } = this;
    this.lanes = 0;
    if (next.isReload) {
      const saved = journal.save();
      this.player.reload!();
      this.watchAll(saved);
    }
    journal.begin(next.micros, next.text);
    let refusal: string | undefined;
    try {
      refusal = this.player.perform(next);
    } catch (thrown) {
      if (thrown instanceof Interrupt) return undefined;
      throw thrown;
    }
    journal.end();
    if (next.text !== undefined || this.breakpoints.work > 0) this.settle();
    return refusal;
  }

  save(): SavedTracedGame {
    return { player: JSON.stringify(this.player.save()), journal: this.journal.save() };
  }

  private watchAll(saved: SavedJournal | undefined): void {
    for (const player of [null, ...this.player.game.clients.keys()])
      this.journal.watch(player, this.engineOf(player)!, saved?.recorders.get(player));
    this.waiting = this.isWaiting();
  }

  private engineOf(player: string | null): Engine | undefined {
    const { server, clients } = this.player.game;
    return (player === null ? server : clients.get(player)?.runtime)?.engine;
  }

  private listener(player: string | null): TraceListener {
    const { breakpoints, journal } = this;
    return (kind, node, name, signal, detail) => {
      let recorder = journal.recorders.get(player);
      if (!recorder) {
        // An engine can trace while it is being made or joined, before the game lists it.
        const engine = this.player && this.engineOf(player);
        if (!engine) return;
        recorder = journal.watch(player, engine);
      }
      if (breakpoints.work < MOST_RECORDED) recorder.hear(kind, node, name, signal, detail);
      if (kind === "fire") this.lanes |= MARK.firing;
      if (kind === "item") breakpoints.endItem();
      else if (kind === "arrive" || kind === "fire") breakpoints.pass(recorder, kind, node, signal);
      else if (kind === "stop" && name === "filter") breakpoints.pass(recorder, name, node, signal);
    };
  }

  private output(output: Output): void {
    this.breakpoints.spend(WORK_OF_OUTPUT);
    this.journal.output(output);
    if (isShown(output)) this.lanes |= MARK.effect;
    else if (output.kind === "fault") this.lanes |= MARK.fault;
  }

  private settle(): void {
    const { recorders } = this.journal;
    for (const player of recorders.keys()) if (!this.engineOf(player)) recorders.delete(player);
    for (const player of this.player.game.clients.keys())
      if (!recorders.has(player)) this.journal.watch(player, this.engineOf(player)!);
    this.waiting = this.isWaiting();
    if (this.waiting) this.lanes |= MARK.wait;
  }

  private isWaiting(): boolean {
    for (const { waiters } of this.journal.recorders.values())
      if (waiters.some(({ runCount }) => runCount > 0)) return true;
    return false;
  }
}
