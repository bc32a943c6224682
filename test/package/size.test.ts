import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { parse } from "acorn";
import { build, type Rolldown } from "vite";
import { expect, test } from "vitest";
import { ROOT } from "../cli/programs.ts";
import { inGame } from "./game.ts";

const alarm = JSON.parse(readFileSync(join(ROOT, "test/cases/basic/alarm.cuewire.json"), "utf8"));

/** On Event, Branch, Delay and Set Variable, and then one more node. */
function endingIn(type) {
  const [main] = alarm.graphs;
  const nodes = main.nodes.map((node) => (node.type === "log" && type !== "log" ? { id: node.id, type } : node));
  return JSON.stringify({ ...alarm, graphs: [{ ...main, nodes }] });
}

/** The bundle of a game whose graph ends in a node of this type. */
async function bundle(type) {
  const { cuewire, folder } = inGame({
    "graph.cuewire.json": endingIn(type),
    "game.js": `import { createRuntime } from "cuewire/runtime";
      import program from "./graph.js";
      globalThis.runtime = createRuntime(program);`,
  });
  cuewire("build", "graph.cuewire.json", "-o", "graph.js");
  const { output } = (await build({
    configFile: false,
    root: folder,
    logLevel: "warn",
    build: { write: false, target: "es2020", rolldownOptions: { input: join(folder, "game.js") } },
  })) as Rolldown.RolldownOutput;
  const [{ code, modules }] = output;
  const bytes = gzipSync(code).length;
  console.log(`On Event, Branch, Delay, Set Variable and ${type}, with the runtime: ${bytes} bytes gzipped`);

  const bundled = Object.keys(modules).filter((id) => modules[id].renderedLength > 0);
  expect(bundled.filter((id) => /node_modules\/(?!cuewire)|\/(compiler|document|expression)\//.test(id))).toEqual([]);
  expect(code).not.toMatch(/\bFunction\(|\beval\(/);
  expect(code).not.toContain("help:");
  expect(parse(code, { ecmaVersion: 2020, sourceType: "module" }).body.length).toBeGreaterThan(0);
  return { bytes, bundled };
}

test("a built graph of five common nodes, runtime included, stays small, and an effect adds only what it uses", async () => {
  const [log, sound, fade] = [await bundle("log"), await bundle("sound"), await bundle("fade")];
  expect(log.bytes).toBeLessThan(19_800);
  expect(sound.bytes - log.bytes).toBeLessThanOrEqual(7000);
  expect(fade.bytes - log.bytes).toBeLessThanOrEqual(12_000);
  const unused =
    /\/(net|bits)\/|\/(geometry|scene|hooks|catalog|shared-view|client-playback|client|data|data-losses|\w+-operations)\.js/;
  expect([...sound.bundled, ...fade.bundled].filter((id) => unused.test(id))).toEqual([]);
});
