import { compile, createRuntime, type Runtime } from "../../dist/index.js";
import { ARGUMENT, type Contender, eventsOf, type Instance, type Operand, type Plan } from "./plan.ts";

/** Node for node as the peers have it: each operator is a formula, with wires into its rows. */
export function toDocument({ variables, nodes: planned }: Plan): object {
  const wires: [string, string][] = [];
  const events = eventsOf(planned);
  const nodes = planned.map((node) => {
    const { id } = node;
    const then = (port: string, next: string | undefined): void => {
      if (next) wires.push([`${id}.${port}`, `${next}.in`]);
    };
    const operand = (port: string, value: Operand): number | undefined => {
      if (typeof value === "number") return value;
      wires.push([value === ARGUMENT ? `${events.get(id)}.x` : `${value}.value`, `${id}.${port}`]);
      return undefined;
    };
    if ("next" in node) then("out", node.next);
    switch (node.op) {
      case "event":
        return { id, type: "on", fields: { event: id } };
      case "timer":
        return { id, type: "every", fields: { seconds: node.seconds, priority: node.priority } };
      case "poll":
        return { id, type: "when", fields: { if: operand("if", node.if), every: 0 } };
      case "branch":
        then("true", node.yes);
        then("false", node.no);
        return { id, type: "branch", fields: { if: operand("if", node.if) } };
      case "set":
        return { id, type: "set", fields: { variable: node.variable, value: operand("value", node.value) } };
      case "count":
        return { id, type: "set", fields: { variable: node.variable, value: { expr: `${node.variable} + 1` } } };
      case "get":
        return { id, type: "formula", fields: { value: { expr: node.variable } } };
      default: {
        const rows = (["a", "b"] as const).map((row) => ({ id: row, type: "float", value: operand(row, node[row]) }));
        return { id, type: "formula", fields: { value: { expr: `a ${node.op} b` } }, rows };
      }
    }
  });
  return {
    cuewire: 2,
    variables: variables.map((name) => ({ name, type: "float" })),
    events: planned.filter(({ op }) => op === "event").map(({ id }) => ({ name: id, args: { x: "float" } })),
    graphs: [{ name: "main", nodes, wires }],
  };
}

export function instanceOf(runtime: Runtime): Instance {
  runtime.tick(0);
  return {
    emit: (event, x) => runtime.emit(event, { x }),
    tick: () => runtime.tick(1 / 60),
    get: (variable) => runtime.get(variable) as number,
    set: (variable, value) => runtime.set(variable, value),
  };
}

let loads = 0;

export const contender: Contender = {
  save: (plan) => JSON.stringify(toDocument(plan)),
  load(text, { poll }) {
    // V8 remembers source that it has compiled. A change of no consequence makes each load's code new to it.
    const salted = loads++ === 0 ? text : text.replace('"value":2}', `"value":${2 + loads}}`);
    return instanceOf(createRuntime(compile(salted), { poll }));
  },
};
