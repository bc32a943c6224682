/** All that it takes to make a runtime again, exactly as it stood between two steps. */
import { eventTable } from "../../runtime/effects/event-table.ts";
import type { Program } from "../../runtime/engine/program.ts";
import { createRuntime, type Runtime } from "../../runtime/engine/runtime.ts";
import type { Snapshot } from "../../runtime/engine/snapshot-format.ts";
import type { RuntimeOptions } from "../../runtime/net/network-playback.ts";
import { Server } from "../../runtime/net/server.ts";
import { own } from "../../runtime/values/types.ts";
import { declared, gameOptions, WORLD_QUESTIONS } from "./callbacks.ts";
import { runtimesOf } from "./methods.ts";

export interface GameState {
  readonly snapshot: Snapshot;
  /** For each of its runtimes: it had nothing left to do from being started or loaded. */
  readonly wereRunning: readonly boolean[];
  /** For each: it had conditions to check at its next input, as after the game has cut a Move short. */
  readonly hadChecks?: readonly boolean[];
  /** The names that the graph declared and the game did not supply. A game with no `actions` at all lacks none. */
  readonly lacks: { readonly actions: readonly string[]; readonly queries: readonly string[] };
  /** The questions about its world that the game answered itself. */
  readonly world: readonly string[];
  readonly standIns: boolean;
  readonly server: {
    readonly clients: readonly [id: string, predicts: boolean][];
    readonly precached: readonly string[];
  } | null;
}

export type Listeners = Pick<RuntimeOptions, "onOutput" | "onTrace" | "onClientTrace" | "onTraffic">;

/** The transport of a replay's clients. */
export const NOWHERE = { send(): void {} };

export function stateOf(runtime: Runtime): GameState {
  const { whole } = runtime.engine;
  const { actions, queries, world, standIns = false } = gameOptions(runtime);
  const playback = runtime instanceof Server ? runtime.playback : undefined;
  return {
    snapshot: runtime.snapshot(),
    wereRunning: runtimesOf(runtime).map(({ unopened }) => !unopened),
    hadChecks: runtimesOf(runtime).map(({ engine }) => engine.watchers?.hasWork === true),
    lacks: {
      actions: declared(whole, "actions").filter((name) => actions && !own(actions, name)),
      queries: declared(whole, "queries").filter((name) => !own(queries, name)),
    },
    world: WORLD_QUESTIONS.filter((name) => world?.[name]),
    standIns,
    server: playback
      ? {
          clients: Array.from(playback.destinations.values(), ({ id, predicts }) => [id, predicts]),
          precached: playback.table.slice(eventTable(whole).length).map(({ name }) => name),
        }
      : null,
  };
}

/** A runtime whose game does nothing. Intercept it, and then `resume` it. */
export function runtimeFrom(program: Program, state: GameState, listeners: Listeners): Runtime {
  const { snapshot, lacks, world, standIns, server } = state;
  const idle = (names: readonly string[], except: readonly string[] = []): Record<string, () => never> =>
    Object.fromEntries(names.filter((name) => !except.includes(name)).map((name) => [name, () => undefined as never]));
  const options: RuntimeOptions = {
    onOutput() {},
    ...listeners,
    snapshot,
    standIns,
    actions: idle(declared(program, "actions"), lacks.actions),
    queries: idle(declared(program, "queries"), lacks.queries),
    world: idle(world),
    simulated: true,
  };
  const runtime = server ? new Server(program, options) : createRuntime(program, options);
  // A recorded tick is a whole number of microseconds.
  runtime.engine.scheduler.carry = 0;
  return runtime;
}

/** Does at once what a loaded game leaves to its next tick, since the game that is being replayed was never loaded. */
export function resume(game: Runtime, { wereRunning, hadChecks, server }: GameState): void {
  if (game instanceof Server) {
    for (const name of server!.precached) game.precache(name);
    for (const [id, predicts] of server!.clients) game.connect(id, NOWHERE, { predicts, resume: true });
  }
  for (const [i, runtime] of runtimesOf(game).entries()) {
    if (!wereRunning[i]) continue;
    runtime.open();
    if (!hadChecks?.[i]) runtime.engine.settle();
  }
}
