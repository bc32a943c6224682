/** The built command line on a large project, in CPU time from its start to its exit. */
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { filesFrom } from "../src/build/graph-file.ts";
import { openProject } from "../src/build/project-files.ts";
import { printDocument } from "../src/document/print.ts";
import { changedParts } from "../src/project/parts.ts";
import { Resolver } from "../src/project/resolve.ts";
import { formatCount, formatMicros, median, printTable, sized, timeEach } from "./measure.ts";

const CLI = join(import.meta.dirname, "../dist/cli/main.js");
const PARTS = sized(200, 2);
const TRIGGERS = sized(100, 2);
const SIDE = 64;
const PRINT_CPU =
  "data:text/javascript,process.on('exit', () => console.error(process.cpuUsage().user + process.cpuUsage().system))";

/** Triggers of five nodes. */
export function graphOf(name: string, counter: string, triggers = TRIGGERS, gold = "gold") {
  const chains = Array.from({ length: triggers }, (_, i) => [
    { id: `heard${i}`, type: "on", fields: { event: "ring" } },
    { id: `rich${i}`, type: "branch", fields: { if: { expr: `${gold} > ${i}` } } },
    { id: `wait${i}`, type: "delay", fields: { seconds: i + 1 } },
    { id: `count${i}`, type: "set", fields: { variable: counter, value: { expr: `${counter} + 1` } } },
    { id: `say${i}`, type: "log", fields: { text: `${name} ${i}` } },
  ]);
  const wires = chains.flatMap((nodes) =>
    nodes.slice(1).map(({ id }, i) => [`${nodes[i].id}.${nodes[i].type === "branch" ? "true" : "out"}`, `${id}.in`]),
  );
  const nodes = chains.flatMap((chain, y) => chain.map((node, x) => ({ ...node, at: [300 * x, 200 * y] })));
  return { name, nodes, wires };
}

/** Three layers, one of them rooms of walls, and 50 objects. */
function mapOf(seed: number) {
  const layer = (name: string, gid: (x: number, y: number) => number) => ({
    type: "tilelayer",
    name,
    data: Array.from({ length: SIDE * SIDE }, (_, i) => gid(i % SIDE, Math.floor(i / SIDE))),
  });
  const objects = Array.from({ length: 50 }, (_, i) => ({
    id: i + 1,
    name: `thing${i}`,
    type: "crate",
    x: i * 20,
    y: seed,
    width: 16,
    height: 16,
  }));
  return {
    type: "map",
    width: SIDE,
    height: SIDE,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [{ firstgid: 1, image: "tiles.png", tilewidth: 16, tileheight: 16, columns: 16 }],
    layers: [
      layer("Ground", (x, y) => 1 + ((x * 7 + y * 13 + seed) % 40)),
      layer("Plants", (x, y) => ((x + y * 3) % 11 === 0 ? 41 : 0)),
      layer("Walls", (x, y) => ((x % 16 === 0 && y % 16 !== 8) || y % 16 === 0 ? 42 : 0)),
      { type: "objectgroup", objects },
    ],
  };
}

function writeProject(folder: string, withMaps: boolean): void {
  mkdirSync(folder);
  const write = (name: string, rest: object) =>
    writeFileSync(join(folder, name), printDocument({ cuewire: 2, graphs: [], ...rest }));
  write("cuewire.json", { variables: [{ name: "gold", type: "int" }], events: [{ name: "ring" }] });
  for (let i = 0; i < PARTS; i++) {
    const own = { variables: [{ name: `rung${i}`, type: "int" }], graphs: [graphOf(`rules${i}`, `rung${i}`)] };
    write(
      `part${i}.cuewire.json`,
      withMaps ? { levels: [{ name: `level${i}`, scene: { from: `map${i}.tmj` }, ...own }] } : own,
    );
    if (withMaps) writeFileSync(join(folder, `map${i}.tmj`), JSON.stringify(mapOf(i)));
  }
}

/** In microseconds. Throws if the command ends with another status. */
export function cpuOfCommand(cwd: string, args: string[], expected = 0): number {
  const { status, stderr } = spawnSync(process.execPath, ["--import", PRINT_CPU, CLI, ...args], {
    cwd,
    encoding: "utf8",
  });
  const micros = Number(stderr.trim().split("\n").at(-1));
  if (status !== expected || !(micros > 0)) throw new Error(stderr);
  return micros;
}

async function measure(folder: string): Promise<string[]> {
  const cpuOf = (args: (turn: number) => string[]): string => {
    const samples = Array.from({ length: sized(3, 1) }, (_, turn) => cpuOfCommand(folder, args(turn)));
    return formatMicros(median(samples));
  };
  const gold = (turn: number) => `gold${turn || ""}`;
  const times = [
    cpuOf(() => ["check", "."]),
    cpuOf(() => ["build", ".", "-o", "dist/game.js"]),
    cpuOf(() => ["bundle", ".", "-o", "dist/game.json"]),
    cpuOf(() => ["fmt", "--check", "."]),
    cpuOf((turn) => ["rename", ".", "variable", gold(turn), gold(turn + 1)]),
  ];
  const resolver = new Resolver(filesFrom(folder));
  const { document, parts } = await openProject({ folder, main: "cuewire.json" }, resolver);
  const afterEdit = await timeEach(async () => {
    const edited = { ...document, description: "Edited" };
    if (changedParts(edited, parts).length !== 1 || !(await resolver.resolve(edited)).isComplete)
      throw new Error("Wrong result.");
  });
  return [...times, formatMicros(afterEdit)];
}

/** The editor, on the project that has maps. */
export async function measureProjectEditor(): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), "cuewire-bench-"));
  try {
    writeProject(join(root, "game"), true);
    const { timeEditor } = await import("./browser/project.ts");
    const title = `The editor on ${PARTS} levels and ${formatCount(PARTS * TRIGGERS * 5)} nodes`;
    printTable(
      title,
      ["From", "By the clock", "CPU of the page and its workers"],
      await timeEditor(CLI, join(root, "game")),
    );
  } finally {
    rmSync(root, { recursive: true });
  }
}

export async function measureProjects(): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), "cuewire-bench-"));
  try {
    const rows: string[][] = [];
    for (const [title, withMaps] of [
      ["Graphs alone", false],
      ["A level and a map in each", true],
    ] as const) {
      const folder = join(root, `${withMaps}`);
      writeProject(folder, withMaps);
      rows.push([title, ...(await measure(folder))]);
    }
    printTable(
      `A project of ${PARTS} parts and ${formatCount(PARTS * TRIGGERS * 5)} nodes`,
      ["Parts", "`check`", "`build`", "`bundle`", "`fmt --check`", "`rename`", "Split and resolve an edit"],
      rows,
    );
  } finally {
    rmSync(root, { recursive: true });
  }
}
