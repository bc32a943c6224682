import { localClient } from "./client/local-client.ts";
import { PLAYBACK, withServices } from "./client/service.ts";
import type { Program } from "./engine/program.ts";
import { retire } from "./engine/retire.ts";
import { createRuntime, type Runtime } from "./engine/runtime.ts";
import { MESSAGES } from "./messaging.ts";
import type { ReloadingProgram } from "./start.ts";

/** The part of Vite's `import.meta.hot` that is used here. `data` outlives each version of the module. */
interface Hot {
  data: { program?: ReloadingProgram; runtimes?: Set<WeakRef<Runtime>> };
  invalidate(reason: string): void;
}

/**
 * The first version of a graph's module gives the program that the game holds. Each later one moves that program and
 * its runtimes, in place, to the edited graph. If they cannot be moved, the update passes on to the game's own modules.
 */
export function hotProgram(edited: Program, hot: Hot | undefined): ReloadingProgram {
  if (!hot) return edited;
  const tracked = (hot.data.runtimes ??= new Set());
  const { program } = hot.data;
  if (!program) return (hot.data.program = { ...edited, started: (runtime) => void tracked.add(new WeakRef(runtime)) });

  Object.assign(program, edited);
  const runtimes = [...tracked].flatMap((reference) => reference.deref() ?? []);
  if (runtimes.length === 0) hot.invalidate("no runtime from createRuntime is running this graph");
  else if (runtimes.some(({ codeTriggers }) => codeTriggers.size > 0))
    hot.invalidate("triggers registered from code cannot move to the edited graph");
  else for (const runtime of runtimes) move(runtime, program);
  return program;
}

function move(runtime: Runtime, program: Program): void {
  const { engine } = runtime;
  const { options, services } = engine;
  const clientEngine = localClient(runtime)?.engine;
  // These stay even if the edit removed the last node that used them, so that what was on can be ended.
  const server = withServices(program.server, ...[PLAYBACK, MESSAGES].filter((service) => services.has(service)));
  Object.assign(runtime, createRuntime({ ...program, server }, { ...options, snapshot: runtime.snapshot() }));
  runtime.engine.runtime = runtime;
  // The game may hold the client, which this moves too.
  localClient(runtime);
  runtime.onReload?.();
  retire(engine, clientEngine);
}
