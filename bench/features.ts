import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { check, compile, createRuntime, printDocument } from "../dist/index.js";
import { analyze } from "../src/compiler/check/analyze.ts";
import { nameIds } from "../src/document/name-ids.ts";
import { outlineOf } from "../src/editor/checking/outline.ts";
import { standardLibrary as library } from "../src/nodes/library.ts";
import { copyFragment } from "../src/refactor/clipboard/copy.ts";
import { pasteFragment } from "../src/refactor/clipboard/paste.ts";
import { planRename } from "../src/refactor/names/rename.ts";
import { layoutGraph } from "../test/canvas/layout-graph.ts";
import { file, graph, throughJson, x } from "../test/runtime/graphs.ts";
import { randomGraph } from "../test/runtime/random-graph.ts";
import { formatCount, formatMicros, median, printTable, sized, timeEach } from "./measure.ts";

const SIZES = sized([1000, 10_000], [20, 40]);

/** About that many nodes, as separate random triggers of mixed kinds in one graph. */
function mixedFile(size: number) {
  const document = randomGraph(0, { size: 8, until: 1 });
  const [main] = document.graphs;
  for (let seed = 1; main.nodes.length < size; seed++) {
    const text = JSON.stringify(randomGraph(seed, { size: 8, until: 1 }).graphs[0]);
    const { nodes, wires } = JSON.parse(text.replace(/\b[ne]\d+/g, `t${seed}$&`));
    document.events.push(...Array.from(new Set(text.match(/\be\d\b/g)), (name) => ({ name: `t${seed}${name}` })));
    main.nodes.push(...nodes);
    main.wires.push(...wires);
  }
  return document;
}

function started(document: object) {
  const program = compile(document);
  // The random triggers fault now and then, which is no news here.
  const runtime = createRuntime(program, { onOutput() {} });
  for (const id of ["A", "B", "C"]) runtime.add(id, { tags: ["player"] });
  runtime.tick(3);
  return { program, runtime };
}

/** A world of that many entities, with an event that makes one node act. A Zone counts its enters in `n` instead. */
function crowded(entities: number, node: unknown[], scene = {}) {
  const runtime = createRuntime(
    compile(
      file(
        { events: { go: {} }, variables: { n: 0 }, scene },
        graph(
          { go: ["on", { event: "go" }], node, count: ["set", { variable: "n", value: x("n + 1") }] },
          node[0] === "zone" ? "node.enter > count" : "go > node",
        ),
      ),
    ),
  );
  for (let i = 0; i < entities; i++) runtime.add(`e${i}`, { tags: ["player"], values: { position: [i * 50, 0, 36] } });
  return runtime;
}

/** Each makes the work to be timed, for a size, and throws if its result is wrong. */
const LIBRARY: Record<string, (size: number) => () => unknown> = {
  "check, nodes": withText((text) => assert(check(text).every(({ severity }) => severity !== "error"))),
  "compile, nodes": withText((text) => compile(text)),
  "print, nodes": withFile(printDocument),
  "snapshot, nodes"(size) {
    const { runtime } = started(mixedFile(size));
    return () => runtime.snapshot();
  },
  "restore, nodes"(size) {
    const { program, runtime } = started(mixedFile(size));
    const snapshot = throughJson(runtime.snapshot());
    const again = throughJson(createRuntime(program, { snapshot }).snapshot());
    // A game with calls to make again is not `opened` until its next tick.
    assert.deepEqual(again, { ...snapshot, opened: again.opened, checksum: again.checksum });
    return () => createRuntime(program, { snapshot });
  },
  "one entity crosses a zone, entities"(size) {
    const runtime = crowded(size, ["zone", { zone: "pad" }], {
      zones: [{ name: "pad", min: [0, 0, 0], max: [1e4, 9, 99] }],
    });
    let turn = 0;
    const cross = (): void => {
      runtime.set("position", [5, (turn++ % 2) * 50, 36], "e3");
      runtime.tick(0);
    };
    cross();
    const entered = runtime.get("n") as number;
    for (let i = 0; i < 4; i++) cross();
    assert.equal(runtime.get("n"), entered + 2);
    return cross;
  },
  "counting those that are near, entities"(size) {
    const runtime = crowded(size, [
      "set",
      { variable: "n", value: x("players().filter(p => distance(p, who) < 500).length") },
    ]);
    runtime.emit("go", {}, { who: "e3" });
    assert.equal(runtime.get("n"), 13);
    return () => runtime.emit("go", {}, { who: "e3" });
  },
  "a trace, entities"(size) {
    const runtime = crowded(size, ["trace"]);
    return () => runtime.emit("go", {}, { who: "e3" });
  },
  "copy and paste all, nodes": withFile((document) => {
    const scopeOf = (whole) => ({ document: whole, graph: whole.graphs[0], library });
    const fragment = copyFragment(scopeOf(document), new Set(document.graphs[0].nodes.map(({ id }) => id)), new Set());
    const copy = structuredClone(document);
    pasteFragment(scopeOf(copy), fragment, [0, 0]);
    assert.equal(copy.graphs[0].nodes.length, 2 * document.graphs[0].nodes.length);
  }),
  "rename a variable, nodes": withFile((document) =>
    planRename(document, library, nameIds.declaration("variable", 0), "renamed"),
  ),
  "find every usage, nodes": withFile((document) =>
    assert(analyze(document, library, { references: true }).references.length > 0),
  ),
  "outline, nodes": withFile((document) => assert(outlineOf(document, library).length > 1)),
  "auto-layout, nodes": withFile((document) => {
    layoutGraph({ document, graph: document.graphs[0], library });
    assert(document.graphs[0].nodes.every(({ at }) => at));
  }),
};

function withFile(work: (document) => unknown): (size: number) => () => unknown {
  return (size) => work.bind(null, mixedFile(size));
}

function withText(work: (text: string) => unknown): (size: number) => () => unknown {
  return (size) => work.bind(null, printDocument(mixedFile(size)));
}

/** Wall time of the whole process: the median of three runs. */
function timeCommand(args: string[], size: number, folder: string): number {
  const path = join(folder, "graph.cuewire.json");
  writeFileSync(path, printDocument(mixedFile(size)));
  const once = (): number => {
    const start = performance.now();
    execFileSync(process.execPath, ["dist/cli/main.js", args[0]!, path, ...args.slice(1)], { stdio: "ignore" });
    return (performance.now() - start) * 1000;
  };
  return median(Array.from({ length: sized(3, 1) }, once));
}

export async function measureFeatures(): Promise<void> {
  const rows: string[][] = [];
  const addRow = (name: string, [usual, large]: number[]): number =>
    rows.push([name, formatMicros(usual!), formatMicros(large!), `${(large! / usual!).toFixed(1)}`]);
  for (const [name, prepare] of Object.entries(LIBRARY)) {
    addRow(name, [await timeEach(prepare(SIZES[0]!), 500_000), await timeEach(prepare(SIZES[1]!), 500_000)]);
  }
  const folder = mkdtempSync(join(tmpdir(), "cuewire-bench-"));
  for (const args of [["check"], ["fmt"], ["run", "--until", "1"], ["build", "-o", join(folder, "graph.js")]]) {
    addRow(
      `\`cuewire ${args[0]}\`, nodes (wall time)`,
      SIZES.map((size) => timeCommand(args, size, folder)),
    );
  }
  rmSync(folder, { recursive: true });
  printTable(
    "Other features, at a large size and at ten times that",
    ["Work, and what is counted", ...SIZES.map(formatCount), "Ratio"],
    rows,
  );
}
