import { readdirSync, readFileSync } from "node:fs";
import { check, compile, createRuntime, parseDocument } from "../../src/index.ts";
import { runScenario } from "../../src/sandbox/scenario.ts";

export const x = (expr) => ({ expr });
export const say = (expr) => ["log", { text: x(`\`${expr}\``) }];

/**
 * A graph in brief. A node is `id: [type, fields, rows, otherKeys]`, and its rows are `{ id: fields }`. Wires are chains
 * such as "a > b.true > c", where a bare id is `in` or `out`, and "gate.open" at a chain's end names an input.
 */
export function graph(nodes, ...chains) {
  return {
    name: "main",
    nodes: Object.entries(nodes).map(([id, [type, fields, rows, more]]) => ({
      id,
      type,
      ...(fields && { fields }),
      ...(rows && { rows: Object.entries(rows).map(([rowId, row]) => ({ id: rowId, ...row })) }),
      ...more,
    })),
    wires: chains.flatMap((chain) => {
      const stops = chain.split(" > ");
      return stops.slice(1).map((to, i) => {
        const isLast = i === stops.length - 2;
        return [
          stops[i].includes(".") ? stops[i] : `${stops[i]}.out`,
          isLast && to.includes(".") ? to : `${to.split(".")[0]}.in`,
        ];
      });
    }),
  };
}

/** A document. `variables` is `{ name: value }` or `{ name: declaration }`, and `events` is `{ name: args }`. */
export function file({ variables = {}, events = {}, ...rest }, ...graphs) {
  const declare = ([name, value]) =>
    typeof value === "object"
      ? { name, ...value }
      : {
          name,
          value,
          type: { boolean: "bool", string: "text" }[typeof value] ?? (Number.isInteger(value) ? "int" : "float"),
        };
  return {
    cuewire: 2,
    variables: Object.entries(variables).map(declare),
    events: Object.entries(events).map(([name, args]) => ({ name, args })),
    ...rest,
    graphs,
  };
}

export function describeOutput({ at, kind, text, node, name, args, id, message }) {
  const details = { log: text, fault: `fault ${node}`, action: `${name} ${JSON.stringify(args)}` };
  return `${at} ${details[kind] ?? `${kind} ${message ?? name ?? id}`}`;
}

/** A run's outputs as lines such as "2.5 boom". Throws unless other frame rates and restoring give the same lines. */
export function play(document, until, inputs = [], options = {}) {
  const program = compile(document, options);
  const [lines, ...others] = [{}, { fps: 7 }, { restoreEvery: 0.3 }, { poll: true }].map((way) => {
    const seen = [];
    runScenario(
      program,
      { name: "test", until, inputs },
      { ...way, onOutput: (output) => seen.push(describeOutput(output)) },
    );
    return seen;
  });
  const other = others.find((seen) => seen.join("\n") !== lines.join("\n"));
  if (other) throw new Error(`The ways of running disagree:\n${lines.join("\n")}\n--\n${other.join("\n")}`);
  return lines;
}

/** A runtime, and the list that its outputs go to. */
export function begin(document, options = {}) {
  const lines = [];
  const outputs = [];
  const onOutput = (output) => lines.push(describeOutput(outputs[outputs.push(output) - 1]));
  return { runtime: createRuntime(compile(document, options), { ...options, onOutput }), lines, outputs };
}

/** The graph files in a folder, by name. */
export function filesIn(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".cuewire.json"));
  return Object.fromEntries(
    names.map((name) => [name.split(".")[0], parseDocument(readFileSync(`${folder}/${name}`, "utf8"))]),
  );
}

const ADVICE = ["never-started", "never-entered", "never-stopped", "unhandled-event"];

/** What `check` finds, less its advice to finish wiring up a graph that a test has left bare. */
export const mistakesIn = (document, options?) => check(document, options).filter(({ code }) => !ADVICE.includes(code));
export const errorsIn = (document) => check(document).filter(({ severity }) => severity === "error");
export const player = (id, at = 0, values = {}) => ({ at, add: id, tags: ["player"], values });
export const throughJson = (value) => JSON.parse(JSON.stringify(value));
