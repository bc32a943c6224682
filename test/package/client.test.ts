import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { expect, test } from "vitest";
import { chain } from "../cli/graphs.ts";
import { jsonLines, ROOT, run } from "../cli/programs.ts";
import { inGame, INSTALLED } from "./game.ts";

const { default: plugin } = await import(join(INSTALLED, "dist/adapters/vite/index.js"));

/** Every name and text that is the server's alone holds "secret". */
const GRAPH = chain(
  [
    { id: "secretKnock", type: "on", fields: { event: "knock" } },
    { id: "secretLog", type: "log", fields: { text: { expr: "`secret ${secretWord}`" } } },
    { id: "secretHud", type: "hudText", fields: { text: "secret hint" } },
    { id: "secretSound", type: "sound", fields: { sound: "chime", loop: true, key: "secretKey" } },
    { id: "secretPlay", type: "playEvent", fields: { event: "flash" } },
  ],
  {
    variables: [{ name: "secretWord", type: "text", value: "secret value", help: "secret help" }],
    events: [{ name: "knock", open: true }, { name: "secretEvent" }],
    actions: [{ name: "secretAction" }],
    queries: [{ name: "secretQuery", returns: "int" }],
    scene: { props: [{ id: "secretProp", tags: ["secretTag"] }] },
  },
);
GRAPH.graphs[0].name = "secretGraph";
GRAPH.graphs.push({
  ...chain([
    { id: "hook", type: "hookEvent", fields: { event: "flash" } },
    { id: "say", type: "log", fields: { text: "flashed here" } },
  ]).graphs[0],
  side: "client",
});

const play = (module: string) => `import { createClient, createServer } from "cuewire/runtime";
import whole from "./whole.js";
import program from "./${module}";
const server = createServer(whole, { onOutput() {} });
const client = createClient(program, {
  transport: { send: (bytes) => server.receive("ana", bytes) },
  onOutput: (output) => console.log(JSON.stringify(output)),
});
server.connect("ana", { send: (bytes) => client.receive(bytes) });
server.add("ana", { tags: ["player"] });
client.raise("knock");
server.tick(0.1);
client.tick(0.1);`;

/** Only its third and fourth lines are mistakes. */
const typed = (module: string) => `import { createClient, createServer } from "cuewire/runtime";
import program from "./${module}"; createClient(program).raise("knock");
createClient(program).raise("knokc");
createServer(program);`;

function linesWithTypeErrors(folder: string) {
  const { stdout } = run(join(ROOT, "node_modules/.bin/tsc"), [], folder);
  return Array.from(stdout.matchAll(/^(\S+)\((\d+),\d+\): error/gm), ([, file, line]) => `${file}:${line}`);
}

const COMMON = {
  "g.cuewire.json": GRAPH,
  "tsconfig.json": { compilerOptions: { module: "preserve", strict: true, noEmit: true, types: [] } },
};

test("a client-only module holds nothing of the server's, and plays as the whole one does", () => {
  const { cuewire, nodeWithoutEval, folder } = inGame({
    ...COMMON,
    "play-whole.js": play("whole.js"),
    "play-client.js": play("client.js"),
    "typed.ts": typed("client.js"),
  });
  cuewire("build", "g.cuewire.json", "-o", "whole.js");
  cuewire("build", "g.cuewire.json", "--client", "-o", "client.js");
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  expect(read("whole.js")).toContain("secret hint");
  expect(read("client.js") + read("client.d.ts")).not.toContain("secret");

  const outputs = jsonLines(nodeWithoutEval("play-client.js"));
  expect(outputs).toEqual(jsonLines(nodeWithoutEval("play-whole.js")));
  for (const seen of ["secret hint", "chime", "flashed here"]) expect(JSON.stringify(outputs)).toContain(seen);
  expect(linesWithTypeErrors(folder)).toEqual(["typed.ts:3", "typed.ts:4"]);
});

test("Vite bundles only the client side for ?client, and writes its types", async () => {
  const { folder } = inGame({
    ...COMMON,
    "index.html": '<script type="module" src="./typed.ts"></script>',
    "typed.ts": typed("g.cuewire.json?client"),
  });
  const { output } = await build({
    configFile: false,
    root: folder,
    logLevel: "silent",
    plugins: [plugin()],
    build: { write: false, sourcemap: true },
  });
  expect(JSON.stringify(output)).toContain("flashed here");
  expect(JSON.stringify(output)).not.toMatch(/secret[A-Z ]/);
  expect(linesWithTypeErrors(folder)).toEqual(["typed.ts:3", "typed.ts:4"]);
});
