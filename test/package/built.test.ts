import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "acorn";
import { expect, test } from "vitest";
import { buildGraph } from "../../src/build/build-graph.ts";
import { withoutStandIns } from "../../src/document/stand-ins.ts";
import { compile, parseDocument } from "../../src/index.ts";
import { runScenario } from "../../src/sandbox/scenario.ts";
import { chain, counter, SHOUT_NODE, SHOUTING } from "../cli/graphs.ts";
import { GRAPH_FILES, jsonLines } from "../cli/programs.ts";
import { file, graph, say, x } from "../runtime/graphs.ts";
import { inGame, INSTALLED } from "./game.ts";

const PLAY = `import { createRuntime } from "cuewire/runtime";
import program from "./out/graph.js";
createRuntime(program, { onOutput: (output) => console.log(JSON.stringify(output)) }).tick(1);`;

test("every example and case gives the same outputs built, with eval off, as compiled", () => {
  const graphs = GRAPH_FILES.map((file, i) => {
    const text = readFileSync(file, "utf8");
    const scenarios = [{ name: "idle", until: 5 }, ...(parseDocument(text).scenarios ?? [])];
    return { name: `${i}-${basename(file)}.js`, text, scenarios };
  });
  const { nodeWithoutEval } = inGame({
    ...Object.fromEntries(graphs.map(({ name, text }) => [name, buildGraph(text).module])),
    "play.js": `import { runScenario } from ${JSON.stringify(join(INSTALLED, "dist/sandbox/scenario.js"))};
      for (const { name, scenarios } of ${JSON.stringify(graphs.map(({ name, scenarios }) => ({ name, scenarios })))}) {
        const { default: program } = await import("./" + name);
        const outputs = [];
        for (const scenario of scenarios) runScenario(program, scenario, { restoreEvery: 2, onOutput: (output) => outputs.push(output) });
        console.log(JSON.stringify(outputs));
      }`,
  });
  const played = jsonLines(nodeWithoutEval("play.js"));
  for (const [i, { name, text, scenarios }] of graphs.entries()) {
    const outputs: unknown[] = [];
    // A built game has no stand-ins.
    const program = compile(withoutStandIns(parseDocument(text)));
    for (const scenario of scenarios) runScenario(program, scenario, { onOutput: (output) => outputs.push(output) });
    expect(played[i], name).toEqual(JSON.parse(JSON.stringify(outputs)));
  }
  expect(played.flat().length).toBeGreaterThan(100);
});

test("text stays text in a built module, which is ES2020", () => {
  const text = "'); throw 1; ('\\ \" ` ${1} </script> \u2028 \ud800 */";
  const { cuewire, nodeWithoutEval, folder } = inGame({
    "play.js": PLAY,
    "g.json": chain(
      [
        { id: "begin", type: "start" },
        { id: "say", type: "log", fields: { text } },
        { id: "again", type: "log", fields: { text: { expr: "constructor" } } },
      ],
      { name: text, variables: [{ name: "constructor", type: "text", value: text, help: text }] },
    ),
  });
  cuewire("build", "g.json", "-o", "out/graph.js");
  expect(jsonLines(nodeWithoutEval("play.js")).map((output) => output.text)).toEqual([text, text]);
  const module = readFileSync(join(folder, "out/graph.js"), "utf8");
  expect(module).not.toContain("</script>");
  expect(parse(module, { ecmaVersion: 2020, sourceType: "module" }).body.length).toBeGreaterThan(0);
});

test("a built module imports the game's own nodes", () => {
  const { cuewire, nodeWithoutEval } = inGame({ "play.js": PLAY, "g.json": SHOUTING, "src/nodes.js": SHOUT_NODE });
  cuewire("build", "g.json", "--nodes", "src/nodes.js", "-o", "out/graph.js");
  expect(jsonLines(nodeWithoutEval("play.js"))).toEqual([{ at: 0, kind: "log", text: "HEY" }]);
});

test("a module built by another version fails to link, and says to rebuild", () => {
  const { cuewire, nodeWithoutEval, folder } = inGame({ "play.js": PLAY, "g.json": counter() });
  cuewire("build", "g.json", "-o", "out/graph.js");
  const file = join(folder, "out/graph.js");
  writeFileSync(file, readFileSync(file, "utf8").replace(/(CuewireIs_)\w+/, "$10_0_1"));
  expect(() => nodeWithoutEval("play.js")).toThrow(/does not provide an export named 'rebuildUnlessCuewireIs_0_0_1'/);
});

test("a built module runs a game's own nodes in behaviours and waits for its actions, across a save, with no stand-in", () => {
  const nodes = {
    begin: ["start"],
    walk: ["do", { action: "walk" }],
    rest: ["delay", { seconds: x("patience") }],
    hold: ["on", { event: "hold" }],
    tell: ["shout", { text: x("`${self} took ${steps}`") }],
  };
  const variables = [{ name: "patience", type: "float", value: 1 }];
  const actor = graph(
    { called: ["input"], line: say("only in the preview"), done: ["output"] },
    "called > line > done",
  );
  const { cuewire, nodeWithoutEval, folder } = inGame({
    "src/nodes.js": SHOUT_NODE,
    "g.json": file(
      { events: { hold: {} }, actions: [{ name: "walk", waits: true, returns: { steps: "int" }, standIn: "actor" }] },
      { ...graph(nodes, "begin > walk.done > rest > tell", "hold > rest.pause"), for: "guard", variables },
      { ...actor, name: "actor", subgraph: true },
    ),
    "play.js": `import { createRuntime } from "cuewire/runtime";
      import program from "./out/graph.js";
      const first = createRuntime(program, { actions: { walk() {} } });
      for (const [id, patience] of [["ada", 2], ["bob", 1], ["cy", 1]]) first.add(id, { tags: ["guard"], values: { patience } });
      first.tick(1);
      const second = createRuntime(program, {
        snapshot: JSON.parse(JSON.stringify(first.snapshot())),
        actions: { walk: async (_args, { self, resumed }) => ({ steps: resumed ? self.length : 0 }) },
        onOutput: (output) => console.log(JSON.stringify(output)),
      });
      second.tick(0);
      await new Promise((resolve) => setTimeout(resolve));
      second.emit("hold", {}, { target: "cy" });
      second.tick(5);`,
  });
  cuewire("build", "g.json", "--nodes", "src/nodes.js", "-o", "out/graph.js");
  expect(jsonLines(nodeWithoutEval("play.js"))).toEqual([
    { at: 2, kind: "log", text: "BOB TOOK 3" },
    { at: 3, kind: "log", text: "ADA TOOK 3" },
  ]);
  expect(readFileSync(join(folder, "out/graph.js"), "utf8")).not.toContain("only in the preview");
});
