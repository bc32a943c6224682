import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { parse } from "acorn";
import { build, type Rolldown } from "vite";
import { expect, test } from "vitest";
import { ROOT } from "../cli/programs.ts";
import { inGame } from "./game.ts";

/** The aim is 12,000. This guards what has been reached. */
const MOST_GZIPPED_BYTES = 15_500;

test("a built graph of five common nodes, runtime included, stays small", async () => {
  const { cuewire, folder } = inGame({
    "game.js": `import { createRuntime } from "cuewire/runtime";
      import program from "./graph.js";
      globalThis.runtime = createRuntime(program);`,
  });
  cuewire("build", join(ROOT, "test/cases/basic/alarm.cuewire.json"), "-o", "graph.js");
  const { output } = (await build({
    configFile: false,
    root: folder,
    logLevel: "warn",
    build: { write: false, target: "es2020", rolldownOptions: { input: join(folder, "game.js") } },
  })) as Rolldown.RolldownOutput;
  const [{ code, modules }] = output;
  const bytes = gzipSync(code).length;
  console.log(`On Event, Branch, Delay, Set Variable and Log, with the runtime: ${bytes} bytes gzipped`);

  const bundled = Object.keys(modules).filter((id) => modules[id].renderedLength > 0);
  expect(bundled.filter((id) => /node_modules\/(?!cuewire)|\/(compiler|document|expression)\//.test(id))).toEqual([]);
  expect(code).not.toMatch(/\bFunction\(|\beval\(|help:/);
  expect(parse(code, { ecmaVersion: 2020, sourceType: "module" }).body.length).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(MOST_GZIPPED_BYTES);
});
