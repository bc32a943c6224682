import { compile } from "../../src/index.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";
import { sampleScreen } from "../../src/source.ts";
import { mistakesIn } from "../runtime/graphs.ts";

/** Each node is `id: [type, fields, row values]`, and each path a run of ports such as "go fade.stop". */
export function graph(nodes, paths = [], side = "server") {
  return {
    name: side,
    side,
    nodes: Object.entries(nodes).map(([id, [type, fields, rows]]) => ({
      id,
      type,
      fields,
      rows: rows && Object.entries(rows).map(([row, value]) => ({ id: row, value })),
    })),
    wires: paths.flatMap((path) => {
      const ends = path.split(" ");
      const port = (end, usual) => (end.includes(".") ? end : `${end}.${usual}`);
      return ends.slice(1).map((end, i) => [port(ends[i], "out"), port(end, "in")]);
    }),
  };
}

/** A file whose server graph also has the sources `go` and `halt`, for events of those names. */
export function file(nodes, paths, { graphs = [], ...rest } = {}) {
  const sources = { go: ["on", { event: "go" }], halt: ["on", { event: "halt" }] };
  const args = { text: "text", amount: "float" };
  const events = ["go", "halt", "other"].map((name) => ({ name, args }));
  return { cuewire: 2, events, graphs: [graph({ ...sources, ...nodes }, paths), ...graphs], ...rest };
}

export const problems = (document) =>
  mistakesIn(document).map(({ severity, code, node, field, row, path }) =>
    [severity, code, node, row, field, path].filter(Boolean).join(" "),
  );

/** A game with the players A and B. Its whole state passes through JSON at every step. */
export function play(document, network?) {
  const program = compile(document);
  const outputs = [];
  const options = { seed: 1, onOutput: (output) => outputs.push(output) };
  let sandbox = new Sandbox(program, options);
  const game = {
    outputs,
    until(seconds) {
      sandbox.tickTo(Math.round(seconds * 1e6));
      sandbox = new Sandbox(program, { ...options, snapshot: JSON.parse(JSON.stringify(sandbox.snapshot())) });
      return game;
    },
    at(seconds, ...inputs) {
      game.until(seconds);
      for (const input of inputs)
        sandbox.apply({ at: seconds, ...(typeof input === "string" ? { emit: input } : input) });
      return game.until(seconds);
    },
    screen: (id, seconds) => (game.until(seconds), sampleScreen(sandbox.clients.get(id).screen, seconds)),
    fields: (id) =>
      outputs.filter(({ kind, client }) => kind === "message" && client === id).map(({ fields }) => fields),
    texts: (kind) => outputs.filter((output) => output.kind === kind).map(({ text, message }) => text ?? message),
  };
  return game.at(0, ...(network ? [{ network }] : []), join("A"), join("B"));
}

export const join = (id) => ({ add: id, tags: ["player"] });
export { expr } from "../playback/support.ts";
