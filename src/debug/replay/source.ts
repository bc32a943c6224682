/** What the debugger needs from whatever it shows: the preview, a recording or a live game. */
import type { Client } from "../../runtime/client/client.ts";
import type { Program } from "../../runtime/engine/program.ts";
import type { Runtime } from "../../runtime/engine/runtime.ts";
import type { SandboxOptions } from "../../sandbox/sandbox.ts";
import type { Position } from "../../sandbox/ticks.ts";
import type { Coverage } from "../trace/journal.ts";

export interface Game {
  readonly server: Runtime;
  /** Those that run in this process. */
  readonly clients: ReadonlyMap<string, Client>;
}

export type GameListeners = Pick<SandboxOptions, "onOutput" | "onTrace" | "onClientTrace" | "onTraffic">;

/** A tick or an input, and the position that it leads to. */
export interface Next extends Position {
  /** For an input: what it is, in a designer's words. */
  readonly text?: string;
  /** The work that it takes and no trace shows, in units of one arrival or firing. */
  readonly work?: number;
  /** The player's `reload` must be called first. */
  readonly isReload?: boolean;
}

/** A beginning, and the ticks and inputs that follow it. Played with the same program, they always give the same game. */
export interface Source<Saved = unknown> extends Coverage {
  readonly start: Position;
  /** How far it goes, in microseconds. It may grow. */
  readonly end: number;
  /** Starts a game at the beginning, or where one that had the same program was saved. */
  open(program: Program, listeners: GameListeners, saved?: Saved): SourcePlayer<Saved>;
  /** When the last tick by a time ends. */
  tickBy(micros: number): number;
  /** When the first tick after a time ends. */
  tickAfter(micros: number): number;
}

/** Takes one game forward through a source. */
export interface SourcePlayer<Saved = unknown> {
  readonly game: Game;
  /**
   * What follows the position that the game has reached, if anything does yet. Up to the time `leapLimit`, it may give
   * several ticks in which nothing can happen as one.
   */
  after(position: Position, leapLimit?: number): Next | undefined;
  /** Returns why the program refused an input. An Interrupt from a listener passes through, and ends the player's use. */
  perform(next: Next): string | undefined;
  /** Replaces `game` with the one that the source goes on from after a hot reload. */
  reload?(): void;
  /** Plain JSON. */
  save(): Saved;
}
