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

test.each(["nodenext", "preserve"])("with module %s, only a game's mistakes are type errors", (module) => {
  const { cuewire, folder } = inGame({
    "g.json": GRAPH,
    "right.ts": START + RIGHT,
    "wrong.ts": [START, ...WRONG].join("\n"),
    "tsconfig.json": { compilerOptions: { module, target: "es2020", strict: true, noEmit: true, types: [] } },
  });
  cuewire("build", "g.json", "-o", "graph.js");
  const { stdout } = run(join(ROOT, "node_modules/.bin/tsc"), [], folder);
  const places = Array.from(stdout.matchAll(/^(\S+)\((\d+),\d+\): error/gm), ([, file, line]) => `${file}:${line}`);
  expect(places, stdout).toEqual(WRONG.map((_, i) => `wrong.ts:${i + 2}`));
});
