import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createRuntime } from "../../dist/runtime-entry.js";
import { buildGraph } from "../../src/build/build-graph.ts";
import { instanceOf, toDocument } from "./cuewire.ts";
import type { Contender } from "./plan.ts";

const RUNTIME = JSON.stringify(new URL("../../dist/runtime-entry.js", import.meta.url).href);

const folder = mkdtempSync(join(tmpdir(), "cuewire-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
let loads = 0;

/** The time includes writing and reading the file, since a module can be imported only once. */
export const contender: Contender = {
  save: (plan) => buildGraph(JSON.stringify(toDocument(plan))).module.replace('"cuewire/runtime"', RUNTIME),
  async load(text) {
    const path = join(folder, `graph${loads++}.mjs`);
    writeFileSync(path, `${text}// ${loads}`);
    return instanceOf(createRuntime((await import(pathToFileURL(path).href)).default));
  },
};
