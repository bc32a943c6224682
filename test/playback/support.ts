import { compile } from "../../src/index.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";
import { runScenario } from "../../src/sandbox/scenario.ts";

/** A graph from nodes keyed by id, each `[type, fields, rows]`, and wires written "a.out b.in". */
export function graph(nodes, wires: string[] = [], side = "server") {
  return {
    name: side,
    side,
    nodes: Object.entries(nodes).map(([id, [type, fields, rows]]) => ({ id, type, fields, rows })),
    wires: wires.map((wire) => wire.split(" ")),
  };
}

export const clientGraph = (nodes, wires: string[] = []) => graph(nodes, wires, "client");
export const expr = (text: string) => ({ expr: text });

export function file(graphs, rest = {}) {
  return { cuewire: 2, events: [{ name: "go", args: { n: "int" } }, { name: "halt" }], graphs, ...rest };
}

/** A file in which `go` reaches one node's `in`, and with `stops`, `halt` reaches its `stop`. */
export function oneEffect(type: string, fields = {}, stops = false) {
  const nodes = { go: ["on", { event: "go" }], halt: ["on", { event: "halt" }], fx: [type, fields] };
  return file([graph(nodes, ["go.out fx.in", ...(stops ? ["halt.out fx.stop"] : [])])]);
}

export const join = (id: string, at = 0, position?) => ({
  at,
  add: id,
  tags: ["player"],
  ...(position && { values: { position } }),
});

export function run(document, inputs, until = 10, options = {}) {
  const outputs = [];
  runScenario(compile(document), { name: "test", until, inputs }, { ...options, onOutput: (o) => outputs.push(o) });
  return outputs;
}

export function open(document, options = {}) {
  const outputs = [];
  const traffic = [];
  const sandbox = new Sandbox(compile(document), {
    onOutput: (output) => outputs.push(output),
    onTraffic: (news) => traffic.push(news),
    ...options,
  });
  const apply = (...inputs) => inputs.forEach((input) => sandbox.apply({ at: 0, ...input }));
  return { sandbox, outputs, traffic, apply, tickTo: (seconds) => sandbox.tickTo(Math.round(seconds * 1e6)) };
}

/** Each output as a line of the given keys. */
export const lines = (outputs, ...keys: string[]) => outputs.map((output) => keys.map((key) => output[key]).join(" "));
