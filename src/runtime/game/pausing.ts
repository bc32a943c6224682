/** Stops and restarts the time of runs and conditionals: for `pause` and `resume`, and for levels that are put away. */
import type { Conditional } from "../engine/conditional.ts";
import type { Engine } from "../engine/engine.ts";
import { NONE } from "../engine/program.ts";
import type { Run } from "../engine/run.ts";
import type { Task } from "../engine/scheduler.ts";

/** Returns how long the task was paused, or NONE if it still is, for another reason. */
function unpause({ scheduler }: Engine, task: Task): number {
  const { pause, due } = task;
  if (!pause || --pause.count > 0) return NONE;
  const micros = scheduler.now - pause.at;
  task.pause = null;
  if (due !== NONE) scheduler.bookAt(task, due < 0 ? due : Math.max(due + micros, scheduler.now));
  return micros;
}

export function pauseRun(run: Run): void {
  const { node, key, instance } = run.slot;
  const { scheduler } = node.engine;
  const { due, watcher } = run;
  scheduler.cancel(run);
  run.due = due;
  (run.pause ??= { at: scheduler.now, count: 0 }).count++;
  watcher?.group.remove(watcher);
  node.readoutsChanged(key, instance);
}

export function resumeRun(run: Run): void {
  const { node, key, instance } = run.slot;
  const micros = unpause(node.engine, run);
  if (micros === NONE) return;
  if (run.began !== NONE) run.began += micros;
  const { watcher } = run;
  if (watcher)
    Object.assign(run.watch(watcher.field, watcher.step, watcher.place), {
      last: watcher.last,
      faulting: watcher.faulting,
    });
  node.readoutsChanged(key, instance);
}

export function pauseConditional(engine: Engine, conditional: Conditional): void {
  if (conditional.pause) return;
  const due = conditional.nextCheck;
  conditional.disarm();
  conditional.due = due;
  conditional.pause = { at: engine.scheduler.now, count: 1 };
}

export function resumeConditional(engine: Engine, conditional: Conditional): void {
  if (unpause(engine, conditional) !== NONE) conditional.listen(true);
}
