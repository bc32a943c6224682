import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "acorn";
import { expect, test } from "vitest";
import { buildGraph } from "../../src/build/build-graph.ts";
import { compile, parseDocument } from "../../src/index.ts";
import { runScenario } from "../../src/sandbox/scenario.ts";
import { chain, counter, SHOUT_NODE, SHOUTING } from "../cli/graphs.ts";
import { GRAPH_FILES, jsonLines } from "../cli/programs.ts";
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
    const program = compile(text);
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
