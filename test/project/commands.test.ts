import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile, createRuntime, printDocument } from "../../src/index.ts";
import { chain, counter } from "../cli/graphs.ts";
import { CLI, inFolder, jsonLines, run } from "../cli/programs.ts";

function saying(name, text, rest = {}) {
  const { graphs } = chain([
    { id: "begin", type: "start" },
    { id: "say", type: "log", fields: { text } },
  ]);
  return { cuewire: 2, ...rest, graphs: [{ ...graphs[0], name }] };
}

const scenarios = [{ name: "in order", until: 1, expect: [{ text: "root" }, { text: "7" }, { text: "z" }] }];
const GAME = {
  "game/cuewire.json": saying("root", "root", { variables: [{ name: "gold", type: "int", value: 7 }] }),
  "game/a/shop.cuewire.json": saying("shop", { expr: "gold" }),
  "game/z.cuewire.json": saying("z", "z", { scenarios }),
  "game/node_modules/x/x.cuewire.json": "not a part",
  "game/dist/game.cuewire.json": "not a part",
  "game/.cache/x.cuewire.json": "not a part",
  "game/demo/cuewire.json": "another project",
  "game/demo/x.cuewire.json": "another project",
};

test("a folder, its cuewire.json, a part and a folder inside all stand for the project, once", () => {
  const { cuewire, folder } = inFolder(GAME);
  expect(cuewire("check", "game", "game/cuewire.json", "game/z.cuewire.json", "game/a")).toMatchObject({
    status: 0,
    stdout: "Checked 3 files: no problems.\n",
  });
  expect(jsonLines(cuewire("run", "game/a/shop.cuewire.json", "--json").stdout).map(({ text }) => text)).toEqual([
    "root",
    "7",
    "z",
  ]);
  expect(run(process.execPath, [...CLI, "test", "shop.cuewire.json"], join(folder, "game/a")).stdout).toBe(
    "pass  ../z.cuewire.json: in order\n1 passed, 0 failed.\n",
  );
});

test("problems name their file, and their place in it", () => {
  const { cuewire } = inFolder({
    ...GAME,
    "game/b.cuewire.json": saying("b", { expr: "glod" }, { variables: [{ name: "gold", type: "int" }] }),
    "broken/cuewire.json": counter(),
    "broken/one.cuewire.json": "{",
    "broken/two.cuewire.json": { cuewire: 2, graphs: 1 },
  });
  const found = JSON.parse(cuewire("check", "--json", "game", "broken").stdout);
  expect(found.map(({ file, path, node, line }) => [file, path ?? node ?? line])).toEqual([
    ["game/b.cuewire.json", "variables[0].name"],
    ["game/b.cuewire.json", "say"],
    ["broken/one.cuewire.json", 1],
    ["broken/two.cuewire.json", "graphs"],
  ]);
  expect(cuewire("build", "game", "-o", "out.js").stderr).toMatch(/^game\/b.cuewire.json: variables\[0\].name: error/);
});

test("rename reaches every file, writes only those that change, and keeps their line ends", () => {
  const windows = printDocument(GAME["game/a/shop.cuewire.json"]).replaceAll("\n", "\r\n");
  const old = Object.fromEntries(Object.entries(GAME).map(([name, file]) => [name.replace("game", "old"), file]));
  const { cuewire, read, folder } = inFolder({ ...GAME, ...old, "game/a/shop.cuewire.json": windows });
  const untouched = () => statSync(join(folder, "game/z.cuewire.json")).ino;
  const before = untouched();
  expect(cuewire("rename", "game", "variable", "gold", "coins").stdout).toBe(
    'Renamed the variable "gold" to "coins" in 2 places, in 2 files.\n',
  );
  expect(read("game/a/shop.cuewire.json")).toBe(windows.replace("gold", "coins"));
  expect(JSON.parse(read("game/cuewire.json")).variables).toEqual([
    { name: "coins", type: "int", value: 7, uid: "gold" },
  ]);
  expect(untouched()).toBe(before);
  expect(cuewire("check", "game", "--against", "old").status).toBe(0);
  expect(cuewire("check", "game", "--against", "game/z.cuewire.json").status).toBe(2);
});

test("a rename that cannot write one file writes none", () => {
  const long = saying("long", { expr: "gold" }, { description: "x".repeat(20_000) });
  const { folder, read } = inFolder({ ...GAME, "game/long.cuewire.json": long });
  const [before, names] = [read("game/cuewire.json"), readdirSync(join(folder, "game"))];
  const args = [process.execPath, ...CLI, "rename", "game", "variable", "gold", "coins"];
  expect(run("bash", ["-c", 'ulimit -f 8; exec "$@"', "bash", ...args], folder).stderr).toContain(
    "long.cuewire.json was not written",
  );
  expect([read("game/cuewire.json"), readdirSync(join(folder, "game"))]).toEqual([before, names]);
});

test("check --against finds what a project has lost", () => {
  const { cuewire } = inFolder({
    "old/cuewire.json": { cuewire: 2, graphs: [] },
    "old/n.cuewire.json": counter(),
    "new/cuewire.json": { cuewire: 2, graphs: [] },
  });
  expect(cuewire("check", "new", "--against", "old")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^new\/cuewire.json: error: .*"n"/),
  });
});

test("a bundle is one file that compiles, and never replaces a source or joins the project", () => {
  const { cuewire, read } = inFolder({ ...GAME, "map.tmj": "{}", lone: counter() });
  for (let i = 0; i < 2; i++) expect(cuewire("bundle", "game", "-o", "out/all.cuewire.json").status).toBe(0);
  const texts = [];
  createRuntime(compile(read("out/all.cuewire.json")), { onOutput: ({ text }) => texts.push(text) }).tick(1);
  expect(texts).toEqual(["root", "7", "z"]);
  expect(read("out/all.cuewire.json")).not.toContain("$file");
  for (const [path, out] of [
    ["game", "game/all.cuewire.json"],
    ["game", "map.tmj"],
    ["lone", "lone"],
  ])
    expect(cuewire("bundle", path, "-o", out).status).toBe(2);
});

test("fmt takes a project, goes on past a bad part, and accepts Windows line ends", () => {
  const windows = printDocument(saying("w", "w")).replaceAll("\n", "\r\n");
  const { cuewire, read } = inFolder({
    "cuewire.json": windows,
    "bad.cuewire.json": "{",
    "untidy.cuewire.json": windows.replace("  ", ""),
  });
  expect(cuewire("fmt", ".")).toMatchObject({
    status: 1,
    stdout: "Formatted untidy.cuewire.json\n",
    stderr: expect.stringMatching(/^bad.cuewire.json: line 1/),
  });
  expect(read("untidy.cuewire.json")).toBe(windows);
});

test("the command expands a pattern that the shell has left", () => {
  const { cuewire } = inFolder({
    "a.cuewire.json": counter(),
    "[b].cuewire.json": counter(),
    "deep/c.cuewire.json": counter(),
    "node_modules/d.cuewire.json": "{",
  });
  expect(cuewire("check", "*.cuewire.json").stdout).toBe("Checked 2 files: no problems.\n");
  expect(cuewire("check", "**/*.cuewire.json", "[b].cuewire.json").stdout).toBe("Checked 3 files: no problems.\n");
  expect(cuewire("check", "*.none")).toMatchObject({ status: 1, stdout: expect.stringContaining("no such file") });
  expect(cuewire("run", "*.cuewire.json").status).toBe(2);
});
