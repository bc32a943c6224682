import type { ActiveNode } from "./active-node.ts";
import type { Engine } from "./engine.ts";
import type { Instance } from "./instance.ts";
import { ENTITY_ADDED, NONE } from "./program.ts";
import type { Task } from "./scheduler.ts";
import { EMPTY_SIGNAL } from "./signal.ts";

/**
 * Brings the `unopened` nodes of some instances to life. Those that an edit has put in an inactive state stop at once. The
 * others get their `setup` steps before all else that is due at this instant, and their `start` steps after it, as the props
 * are announced.
 */
export function open(engine: Engine, instances: readonly Instance[]): void {
  const { world, scheduler } = engine;
  const runEach = (step: string): void => {
    for (const instance of instances)
      for (const node of instance.template.nodes)
        if (instance.unopened?.has(node) && !engine.levels?.isAway(node, instance)) offerOpening(node, instance, step);
    engine.reverseFrom(0);
    engine.runItem(undefined, EMPTY_SIGNAL);
  };
  const book = (priority: number, step: string): void => {
    const runNow = (): void => {
      for (const entity of step === "start" ? world.entities.values() : [])
        if (!entity.announced) engine.queue(world.eventFor(ENTITY_ADDED, entity));
      engine.isSettingUp = step === "setup";
      if (step === "start") for (const service of engine.services.values()) service.start?.();
      runEach(step);
      engine.isSettingUp = false;
    };
    const task: Task = { heapIndex: NONE, due: NONE, priority, place: NONE, instant: false, runNow };
    scheduler.bookAt(task, scheduler.now);
  };
  runEach("stop");
  book(Number.MAX_VALUE, "setup");
  book(-Number.MAX_VALUE, "start");
}

/** One of the three steps of opening a node: `stop`, `setup` and `start`. */
export function offerOpening(node: ActiveNode, instance: Instance, step: string): void {
  const isListening = node.engine.isOpen(node.row.state, instance);
  if (step !== "stop" && isListening) node.offer(step, undefined, instance);
  else if (step === "stop" && !isListening && instance.slots[node.slotIndex]) node.stop(instance);
  if (step === "start" && instance.unopened!.delete(node) && instance.unopened!.size === 0) instance.unopened = null;
}
