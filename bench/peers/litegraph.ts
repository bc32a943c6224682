import litegraph from "litegraph.js";
import { ARGUMENT, type Contender, eventsOf, type Operand, type Plan } from "./plan.ts";

const { LiteGraph, LGraph } = litegraph;
LiteGraph.MAX_NUMBER_OF_NODES = Infinity;

const OPERATORS = { "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b, ">": (a, b) => a > b };

/**
 * Its stock data nodes refresh only in runStep, which is its fastest way for a plan that needs them all. The other
 * plans use these small nodes, which pull their inputs when a signal arrives.
 */
function register(type: string, inputs: string[], outputs: string[], methods: object): void {
  function Node(this: litegraph.LGraphNode) {
    for (const name of inputs) this.addInput(name, name === "in" ? LiteGraph.ACTION : 0);
    for (const name of outputs) this.addOutput(name, name === "value" ? 0 : LiteGraph.EVENT);
  }
  Object.assign(Node.prototype, methods);
  LiteGraph.registerNodeType(`bench/${type}`, Node);
}

const pull = (node, slot: number, property: string) => node.getInputData(slot, true) ?? node.properties[property];

register("event", [], ["out", "value"], {});
register("get", [], ["value"], {
  onExecute() {
    this.setOutputData(0, this.properties.cell.value);
  },
});
register("maths", ["a", "b"], ["value"], {
  onExecute() {
    this.setOutputData(0, OPERATORS[this.properties.OP](pull(this, 0, "A"), pull(this, 1, "B")));
  },
});
register("branch", ["in", "if"], ["yes", "no"], {
  onAction() {
    this.triggerSlot(this.getInputData(1, true) ? 0 : 1);
  },
});
register("set", ["in", "new"], ["out"], {
  onAction() {
    this.properties.cell.value = pull(this, 1, "B");
    this.triggerSlot(0);
  },
});
register("store", ["in", "new"], [], {
  onExecute() {
    this.properties.cell.value = this.getInputData(1);
  },
});
register("poll", ["if"], ["out"], {
  onExecute() {
    if (this.getInputData(0)) this.triggerSlot(0);
  },
});
register("count", ["in"], [], {
  onAction() {
    this.properties.cell.value++;
  },
});

function save({ nodes: planned, dataflow }: Plan): string {
  const graph = new LGraph();
  // Connecting re-sorts the whole graph each time.
  graph.updateExecutionOrder = () => {};
  const events = eventsOf(planned);
  const nodes = new Map(
    planned.map((node) => {
      const stock = dataflow && (node.op === ">" ? "math/condition" : "math/operation");
      const type =
        "a" in node
          ? stock || "bench/maths"
          : node.op === "timer"
            ? "events/timer"
            : `bench/${dataflow && node.op === "set" ? "store" : node.op}`;
      const made = LiteGraph.createNode(type);
      Object.assign(
        (made.properties ??= {}),
        "a" in node && { OP: node.op },
        "variable" in node && { variable: node.variable },
        node.op === "event" && { event: node.id },
      );
      if (node.op === "timer") made.properties.interval = Math.round(node.seconds * 1000);
      graph.add(made, true);
      return [node.id, made];
    }),
  );
  for (const node of planned) {
    const made = nodes.get(node.id);
    const feed = (slot: number, value: Operand): void => {
      if (typeof value === "number") made.properties["AB"[slot]!] = value;
      else nodes.get(value === ARGUMENT ? events.get(node.id)! : value).connect(value === ARGUMENT ? 1 : 0, made, slot);
    };
    const then = (slot: number, next: string | undefined): void => {
      const target = nodes.get(next);
      if (!target) return;
      // An input takes one link, so a merge needs another input.
      const isTaken = target.inputs[0].link !== null;
      if (isTaken) target.addInput("in", LiteGraph.ACTION);
      made.connect(slot, target, isTaken ? target.inputs.length - 1 : 0);
    };
    if ("a" in node) [node.a, node.b].forEach((value, slot) => feed(slot, value));
    if ("if" in node) feed(node.op === "poll" ? 0 : 1, node.if);
    if (node.op === "set") feed(1, node.value);
    if (node.op === "branch") [node.yes, node.no].forEach((next, slot) => then(slot, next));
    else if ("next" in node) then(0, node.next);
  }
  return JSON.stringify(graph.serialize());
}

export const contender: Contender = {
  save,
  load(text, { variables, dataflow }) {
    const graph = new LGraph();
    graph.configure(JSON.parse(text));
    const cells = new Map(variables.map((name) => [name, { value: 0 }]));
    const events = new Map();
    for (const node of graph._nodes) {
      const { properties } = node;
      if (properties.variable) properties.cell = cells.get(properties.variable);
      if (node.type === "bench/event") events.set(properties.event, node);
      if (node.type === "math/operation") node.onPropertyChanged("OP");
      // Its timer fires twice when time lands exactly on the period.
      if (node.type === "events/timer") node.time = 0.5;
    }
    return {
      emit(event, x) {
        const node = events.get(event);
        node.setOutputData(1, x);
        if (dataflow) graph.runStep(1);
        else node.triggerSlot(0);
      },
      tick() {
        graph.elapsed_time = 1 / 60;
        graph.runStep(1);
      },
      get: (variable) => cells.get(variable)!.value,
      set: (variable, value) => void (cells.get(variable)!.value = value),
    };
  },
};
