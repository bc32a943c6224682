import type { ActiveNode } from "./active-node.ts";
import type { Engine } from "./engine.ts";
import { ENTITY_ADDED, NONE } from "./program.ts";
import type { Task } from "./scheduler.ts";
import { EMPTY_SIGNAL } from "./signal.ts";

/**
 * Books the two items that bring new nodes to life: their `setup` steps before all else that is due at this instant,
 * and their `start` steps after it. The scene's props are announced with the second.
 */
export function bookOpening(engine: Engine, nodes: readonly ActiveNode[]): void {
  const book = (priority: number, step: string, before?: () => void): void => {
    const runNow = (): void => {
      before?.();
      for (const node of nodes) if (node.listening) node.offer(step);
      engine.reverseFrom(0);
      engine.runItem(undefined, EMPTY_SIGNAL);
    };
    const task: Task = { heapIndex: NONE, due: NONE, priority, place: NONE, instant: false, runNow };
    engine.scheduler.bookAt(task, engine.scheduler.now);
  };
  const { world } = engine;
  for (const node of nodes) engine.awaitingStart.add(node);
  book(Number.MAX_VALUE, "setup");
  book(-Number.MAX_VALUE, "start", () => {
    engine.awaitingStart.clear();
    for (const entity of world.entities.values())
      if (!entity.announced) engine.queue(world.eventFor(ENTITY_ADDED, entity));
  });
}
