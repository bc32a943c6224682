import { TaskQueue } from "../../src/runtime/engine/task-queue.ts";
import { ARGUMENT, type Contender, eventsOf, type Operand, type Plan, withoutCounts } from "./plan.ts";

const MATHS = { "+": "add", "-": "subtract", "*": "multiply", ">": "greaterThan" };

/** Its Delay calls the global setTimeout, which is replaced by a heap on game time. */
function virtualTimeouts() {
  const queue = new TaskQueue<{ heapIndex: number; callback: () => void }>();
  let now = 0;
  let ticks = 0;
  let place = 0;
  globalThis.setTimeout = ((callback, millis) =>
    queue.add({ heapIndex: -1, callback }, now + Math.round(millis), 0, place++)) as never;
  return () => {
    now = Math.round((++ticks * 1000) / 60);
    while (queue.tasks.length > 0 && queue.firstTime <= now) {
      const task = queue.tasks[0]!;
      queue.remove(task);
      task.callback();
    }
  };
}

/** The two packages differ only in how a node names its variable or event. */
export function behaveContender(library, idsInType: boolean): Contender {
  const about = (type: string, key: string, id: string) =>
    idsInType ? { type: `${type}/${id}` } : { type, configuration: { [key]: id } };
  const flow = (nodeId: string | undefined) => nodeId && { nodeId, socket: "flow" };

  function save({ variables, nodes: counted }: Plan): string {
    const planned = withoutCounts(counted);
    const events = eventsOf(planned);
    const gets = new Set(planned.filter(({ op }) => op === "get").map(({ id }) => id));
    // An output takes one link, so the polls form a chain, and a timer's action leads back to its Delay.
    const polls = planned.filter((node) => node.op === "poll");
    const after = new Map(
      polls.flatMap(({ id, next }, i) => [id, next].map((from) => [from, polls[i + 1]?.id] as const)),
    );
    for (const node of planned) if (node.op === "timer") after.set(node.next, node.id);
    const nodes = planned.flatMap((node): object[] => {
      const { id } = node;
      const operand = (value: Operand) => {
        if (typeof value === "number") return { value };
        return {
          link:
            value === ARGUMENT
              ? { nodeId: events.get(id), socket: "x" }
              : { nodeId: value, socket: gets.has(value) ? "value" : "result" },
        };
      };
      switch (node.op) {
        case "event":
          return [{ id, ...about("customEvent/onTriggered", "customEventId", id), flows: { flow: flow(node.next) } }];
        case "timer":
          return [
            { id: `${id}Start`, type: "lifecycle/onStart", flows: { flow: flow(id) } },
            {
              id,
              type: idsInType ? "flow/delay" : "time/delay",
              parameters: { duration: { value: node.seconds } },
              flows: { flow: flow(node.next) },
            },
          ];
        case "poll":
          return [
            {
              id,
              type: "flow/branch",
              parameters: { condition: operand(node.if) },
              flows: { true: flow(node.next), false: flow(after.get(id)) },
            },
          ];
        case "branch":
          return [
            {
              id,
              type: "flow/branch",
              parameters: { condition: operand(node.if) },
              flows: { true: flow(node.yes), false: flow(node.no) },
            },
          ];
        case "set":
          return [
            {
              id,
              ...about("variable/set", "variableId", node.variable),
              parameters: { value: operand(node.value) },
              flows: { flow: flow(node.next ?? after.get(id)) },
            },
          ];
        case "count":
        case "get":
          return [{ id, ...about("variable/get", "variableId", node.variable) }];
        default:
          return [{ id, type: `math/${MATHS[node.op]}/float`, parameters: { a: operand(node.a), b: operand(node.b) } }];
      }
    });
    if (polls[0]) nodes.push({ id: "tick", type: "lifecycle/onTick", flows: { flow: flow(polls[0].id) } });
    return JSON.stringify({
      variables: variables.map((name) => ({ id: name, name, valueTypeName: "float", initialValue: 0 })),
      customEvents: planned
        .filter(({ op }) => op === "event")
        .map(({ id }) => ({ id, name: id, parameters: [{ name: "x", valueTypeName: "float", defaultValue: 0 }] })),
      nodes,
    });
  }

  return {
    save,
    load(text) {
      const advance = virtualTimeouts();
      const registry = new library.Registry();
      const lifecycle = new library.ManualLifecycleEventEmitter();
      library.registerCoreProfile(registry, new library.DefaultLogger(), lifecycle);
      const graph = library.readGraphFromJSON(JSON.parse(text), registry);
      const engine = new library.Engine(graph);
      lifecycle.startEvent.emit();
      engine.executeAllSync();
      return {
        emit(event, x) {
          graph.customEvents[event].eventEmitter.emit({ x });
          engine.executeAllSync();
        },
        tick() {
          advance();
          lifecycle.tickEvent.emit();
          engine.executeAllSync();
        },
        get: (variable) => graph.variables[variable].get(),
        set: (variable, value) => graph.variables[variable].set(value),
      };
    },
  };
}
