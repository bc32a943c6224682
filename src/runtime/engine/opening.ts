import type { ActiveNode } from "./active-node.ts";
import type { Engine } from "./engine.ts";
import { ENTITY_ADDED, NONE } from "./program.ts";
import type { Task } from "./scheduler.ts";
import { EMPTY_SIGNAL } from "./signal.ts";

/**
 * Brings new or edited nodes to life. Those that an edit has put in an inactive state stop at once. The others get their
 * `setup` steps before all else that is due at this instant, and their `start` steps after it, as the props are announced.
 */
export function open(engine: Engine, nodes: readonly ActiveNode[]): void {
  const { world, scheduler } = engine;
  const runEach = (work: (node: ActiveNode) => void): void => {
    nodes.forEach(work);
    engine.reverseFrom(0);
    engine.runItem(undefined, EMPTY_SIGNAL);
  };
  const book = (priority: number, step: string): void => {
    const runNow = (): void => {
      for (const entity of step === "start" ? world.entities.values() : [])
        if (!entity.announced) engine.queue(world.eventFor(ENTITY_ADDED, entity));
      engine.isSettingUp = step === "setup";
      if (step === "start") for (const service of engine.services.values()) service.start?.();
      runEach((node) => {
        node.awaitsStart = engine.isSettingUp;
        if (node.listening) node.offer(step);
      });
      engine.isSettingUp = false;
    };
    const task: Task = { heapIndex: NONE, due: NONE, priority, place: NONE, instant: false, runNow };
    scheduler.bookAt(task, scheduler.now);
  };
  runEach((node) => {
    node.awaitsStart = true;
    if (!node.listening && node.slots.size > 0) node.stop();
  });
  book(Number.MAX_VALUE, "setup");
  book(-Number.MAX_VALUE, "start");
}
