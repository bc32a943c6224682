import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, run } from "../cli/programs.ts";
import { inGame } from "./game.ts";

const GRAPH = {
  cuewire: 2,
  enums: [{ name: "Mood", values: ["calm", "wary"] }],
  tables: [{ name: "lines", columns: { en: "text", mood: "Mood" }, rows: [{ id: "hi", en: "Hi", mood: "calm" }] }],
  variables: [
    { name: "mood", type: "Mood" },
    { name: "most", type: "int", const: true },
    { name: "alarms", type: "int", help: "Ends a comment */ early." },
    { name: "team", type: "text", per: "entity" },
  ],
  events: [
    { name: "noise", args: { loudness: "float", from: "vec3" } },
    { name: "reset" },
    { name: "talk", args: { line: "lines" } },
  ],
  actions: [{ name: "ring", args: { bells: "int[]", line: "lines" } }],
  queries: [{ name: "isNight", returns: "bool" }],
  graphs: [],
};

const GUARDS = {
  cuewire: 2,
  enums: GRAPH.enums,
  actions: [
    { name: "ask", args: { line: "text" }, waits: true, exits: ["yes", "no"], returns: { mood: "Mood" } },
    { name: "walk", waits: true },
    { name: "wave" },
  ],
  graphs: [
    {
      name: "guard",
      for: "guard",
      variables: [{ name: "patience", type: "float" }],
      nodes: [{ id: "use", type: "subgraph", fields: { graph: "counter" } }],
    },
    { name: "counter", subgraph: true, variables: [{ name: "count", type: "int" }] },
  ],
  levels: [{ name: "cellar" }],
};

const withAsk = (ask) => `createRuntime(program, { actions: { walk: async () => {}, wave() {}, ask: ${ask} } });`;

const RIGHT_FOR_GUARDS = `
runtime.add("g1", { tags: ["guard"], values: { patience: 2 } });
runtime.set("patience", runtime.get("patience", "g1") + 1, "g1");
runtime.enterLevel("cellar");
${withAsk(`({ line }, call) => [call.onCancel(() => line.length), call.self?.length, call.resumed ? call.fail("busy") : call.finish("no", { mood: "wary" })]`)}
${withAsk(`(_args, { finish }) => finish()`)}
${withAsk(`async () => "yes"`)}
${withAsk(`async () => ({ exit: "no", values: { mood: "calm" } })`)}
${withAsk(`async () => ({ mood: "calm" })`)}
export const plain: Runtime = runtime;`;

const WRONG_FOR_GUARDS = [
  `runtime.add("g1", { values: { patiense: 2 } });`,
  `runtime.get("patience");`,
  `runtime.set("patience", "long", "g1");`,
  `runtime.get("count", "g1");`,
  `runtime.enterLevel("attic");`,
  withAsk(`(_args, call) => call.finish("maybe")`),
  withAsk(`(_args, call) => call.finish("yes", { mood: "cross" })`),
  withAsk(`(_args, call) => call.finish("yes", { temper: "calm" })`),
  withAsk(`({ lien }) => lien`),
  withAsk(`async () => ({ exit: "maybe" })`),
  withAsk(`async () => ({ exit: "no", values: { mood: 3 } })`),
  `createRuntime(program, { actions: { ask() {}, walk() {}, wave: (_args, call) => call.finish() } });`,
];

const START = `import { script } from "cuewire";
import { createRuntime, type Runtime } from "cuewire/runtime";
import program, { type Names, type Values } from "./graph.js";
const runtime = createRuntime(program);`.replaceAll("\n", " ");

const RIGHT = `
runtime.emit("noise", { loudness: 1 }, { who: "A" });
runtime.emit("reset");
runtime.emit("talk", { line: "hi" });
runtime.set("mood", runtime.get("most") > 1 ? "wary" : (runtime.get("mood") satisfies Names["Mood"]));
runtime.set("alarms", runtime.get("alarms") + 1);
runtime.set("team", runtime.get("team", "A").toUpperCase(), "A");
runtime.set({ alarms: 0 });
runtime.set({ position: [1, 2, 3] }, "A");
runtime.add("A", { tags: ["player"], values: { team: "red" } });
createRuntime(program, { seed: 1, snapshot: runtime.snapshot(), actions: { ring: ({ bells, line }, { who }) => [bells[0]?.toFixed(), who, line.en.length, line satisfies Values["lines"]] }, queries: { isNight: () => true } });
script(runtime).initEvent(() => {});
export const plain: Runtime = runtime;`;

const WRONG = [
  `runtime.emit("nosie");`,
  `runtime.emit("noise", { loudnes: 1 });`,
  `runtime.emit("noise", { from: [1, 2] });`,
  `runtime.emit("reset", { hard: true });`,
  `runtime.emit("entityAdded");`,
  `runtime.emit("talk", { line: "bye" });`,
  `runtime.set("mood", "wray");`,
  `runtime.set("most", 2);`,
  `createRuntime(program, { actions: { ring: ({ line }) => line.fr } });`,
  `runtime.get("alarm");`,
  `runtime.get("team");`,
  `runtime.get("alarms").toUpperCase();`,
  `runtime.set("alarms", "two");`,
  `runtime.set({ alarm: 2 });`,
  `runtime.add("A", { values: { taem: "red" } });`,
  `createRuntime(program, { actions: {} });`,
  `createRuntime(program, { actions: { ring() {}, rnig() {} } });`,
  `createRuntime(program, { queries: { isNight: () => 1 } });`,
];

test.each([
  ["nodenext", GRAPH, RIGHT, WRONG],
  ["preserve", GRAPH, RIGHT, WRONG],
  ["nodenext", GUARDS, RIGHT_FOR_GUARDS, WRONG_FOR_GUARDS],
])("with module %s, only a game's mistakes are type errors (%#)", (module, graph, right, wrong) => {
  const { cuewire, folder } = inGame({
    "g.json": graph,
    "right.ts": START + right,
    "wrong.ts": [START, ...wrong].join("\n"),
    "tsconfig.json": { compilerOptions: { module, target: "es2020", strict: true, noEmit: true, types: [] } },
  });
  cuewire("build", "g.json", "-o", "graph.js");
  const { stdout } = run(join(ROOT, "node_modules/.bin/tsc"), [], folder);
  const places = Array.from(stdout.matchAll(/^(\S+)\((\d+),\d+\): error/gm), ([, file, line]) => `${file}:${line}`);
  expect(places, stdout).toEqual(wrong.map((_, i) => `wrong.ts:${i + 2}`));
});
