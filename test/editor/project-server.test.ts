/** The page's side of a project against a real server, with no browser. */
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { EditedProject } from "../../src/cli/server/edited-project.ts";
import { startEditServer } from "../../src/cli/server/server.ts";
import { printDocument } from "../../src/document/print.ts";
import { OpenFile } from "../../src/editor/files/open-file.ts";
import { ProjectBackend } from "../../src/editor/files/project-backend.ts";
import { ServedFiles } from "../../src/editor/files/served-files.ts";
import { askWhatIsServed } from "../../src/editor/files/server.ts";
import { edit, undo, useDocument } from "../../src/editor/stores/document.ts";
import { WORLD } from "../levels/samples.ts";
import { tmj } from "../levels/support.ts";

const part = (rest) => printDocument({ cuewire: 2, graphs: [], ...rest });
const level = (name, rest) => part({ levels: [{ name, graphs: [{ name: "main" }], ...rest }] });
const CELLAR = "game/levels/cellar.cuewire.json";
const YARD = "game/levels/yard.cuewire.json";
const tileset = { type: "tileset", image: "../art/tiles.png", tilewidth: 16, tileheight: 16, columns: 1 };
const FILES = {
  "package.json": "{}",
  "game/cuewire.json": part({ name: "Game", variables: [{ name: "gold", type: "int" }] }),
  [CELLAR]: level("cellar", { scene: { from: "../../public/maps/cellar.tmj" } }),
  [YARD]: level("yard"),
  "public/maps/cellar.tmj": tmj([{ type: "tilelayer", name: "Floor", data: Array(16).fill(1) }], {
    tilesets: [{ firstgid: 1, source: "stone.tsj" }],
  }),
  "public/maps/stone.tsj": tileset,
  "public/maps/unused.tmj": tmj([]),
  "public/maps/world.ldtk": WORLD,
  "public/art/tiles.png": "a picture",
  "public/art/other.png": "another picture",
  "notes.txt": "not a level",
};
let root, server, file, named;

function write(path, contents) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), typeof contents === "string" ? contents : JSON.stringify(contents));
}
const read = (path) => readFileSync(join(root, path), "utf8");
const page = () => useDocument.getState().document;
const textOf = async (path) => new TextDecoder().decode(await named.read(path));

/** The files that an edit adds, replaces or removes. */
async function touchedBy(change) {
  const inodes = () =>
    new Map(
      readdirSync(root, { recursive: true }).flatMap((path) => {
        const stats = statSync(join(root, path));
        return stats.isFile() ? [[path, stats.ino]] : [];
      }),
    );
  const before = inodes();
  if (change === undo) undo();
  else edit("Edit", change);
  await file.sync();
  const after = inodes();
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .sort((a, b) => Number(a > b) - Number(a < b));
}

beforeEach(async () => {
  root = mkdtempSync(join(tmpdir(), "cuewire-project-"));
  for (const [path, contents] of Object.entries(FILES)) write(path, contents);
  const started = await startEditServer({ editor: root, file: new EditedProject(join(root, "game")), port: 0 });
  server = started.server;
  vi.stubGlobal("location", new URL(started.url));
  named = new ServedFiles(() => file.sync());
  const backend = new ProjectBackend((await askWhatIsServed()).file, named);
  const blank = { cuewire: 2, graphs: [] };
  file = new OpenFile({ backend, history: { async write() {} }, held: await backend.read(), blank });
});

afterEach(() => {
  file.close();
  vi.unstubAllGlobals();
  server.closeAllConnections();
  server.close();
  rmSync(root, { recursive: true });
});

test("an edit writes only the part that it changed, and undo gives the same bytes back", async () => {
  expect(await touchedBy((draft) => (draft.levels[0].remember = true))).toEqual([CELLAR]);
  expect(read(CELLAR)).toContain('"../../public/maps/cellar.tmj"');
  expect(await touchedBy(undo)).toEqual([CELLAR]);
  expect(read(CELLAR)).toBe(FILES[CELLAR]);
  expect(await touchedBy((draft) => draft.variables.push({ name: "keys", type: "int" }))).toEqual([
    "game/cuewire.json",
  ]);
  expect(file.status).toBe("saved");
});

test("a new level gets a file, which takes its first name and goes when it does", async () => {
  const [unnamed, keep] = ["game/levels/level.cuewire.json", "game/levels/old-keep.cuewire.json"];
  const indexOf = (name) => page().levels.findIndex((each) => each.name === name);
  expect(await touchedBy((draft) => draft.levels.push({ name: "level" }))).toEqual([unnamed]);
  expect(await touchedBy((draft) => (draft.levels[indexOf("level")].name = "oldKeep"))).toEqual([unnamed, keep]);
  expect(await touchedBy((draft) => (draft.levels[indexOf("oldKeep")].name = "tower"))).toEqual([keep]);
  expect(await touchedBy((draft) => draft.levels.splice(indexOf("tower"), 1))).toEqual([keep]);
  expect(readdirSync(join(root, "game/levels"))).toEqual(["cellar.cuewire.json", "yard.cuewire.json"]);
  expect(await touchedBy(undo)).toEqual([keep]);
  expect(JSON.parse(read(keep)).levels).toEqual([{ name: "tower" }]);
});

test("a part that changes, appears or goes on disk arrives as one step that can be undone", async () => {
  write(YARD, level("garden"));
  write("game/attic.cuewire.json", level("attic"));
  rmSync(join(root, CELLAR));
  await file.sync();
  expect(page().levels.map(({ name }) => name)).toEqual(["attic", "garden"]);
  expect(await touchedBy(undo)).toEqual(["game/attic.cuewire.json", CELLAR, YARD]);
  expect([read(CELLAR), read(YARD)]).toEqual([FILES[CELLAR], FILES[YARD]]);
});

test("nothing is written over a part that is damaged, or that changed along with the page", async () => {
  write(YARD, "<<<<<<< ours");
  expect(await touchedBy((draft) => (draft.name = "Mine"))).toEqual([]);
  expect(file).toMatchObject({ status: "diverged", held: { cause: expect.stringMatching(/^levels\/yard/) } });
  write(YARD, level("garden"));
  await file.sync();
  expect([file.status, read(YARD)]).toEqual(["diverged", level("garden")]);
});

test("the server hands out the named level, its tileset and its picture, and nothing beside them", async () => {
  expect(await textOf("../public/art/tiles.png")).toBe("a picture");
  expect(await textOf("../public/maps/stone.tsj")).toBe(JSON.stringify(tileset));
  for (const path of ["../public/maps/unused.tmj", "../public/art/other.png", "../notes.txt", "cuewire.json"])
    await expect(named.read(path)).rejects.toThrow("once the file that names it has been saved");
});

test("a level is handed out as soon as the page names it, but a file of another kind is not", async () => {
  symlinkSync(join(root, "notes.txt"), join(root, "notes.tmj"));
  const name = (from) => (edit("Name", (draft) => (draft.levels[1].scene = { from })), textOf(from));
  expect(await name("../public/maps/unused.tmj")).toContain('"tilewidth"');
  for (const from of ["../notes.txt", "../notes.tmj", "../package.json"])
    await expect(name(from)).rejects.toThrow("hands out nothing else");
});

test("it notices a named file being saved or removed, and no other", async () => {
  await textOf("../public/art/tiles.png");
  write("public/art/other.png", "repainted");
  expect(await named.refresh()).toBe(false);
  write("public/art/tiles.png", "repainted");
  expect([await named.refresh(), await textOf("../public/art/tiles.png")]).toEqual([true, "repainted"]);
  rmSync(join(root, "public/art/tiles.png"));
  expect([await named.refresh(), await named.read("../public/art/tiles.png")]).toEqual([true, undefined]);
});

test("it offers the levels in the game's folder, and finds a dropped one by its name and size", async () => {
  expect((await named.offers()).map(({ from }) => from)).toEqual(
    ["cellar.tmj", "unused.tmj", "world.ldtk#Cellar", "world.ldtk#Yard"].map((name) => `../public/maps/${name}`),
  );
  const dropped = (path, text) => ({ path, file: new File([text], path) });
  const found = await named.take([dropped("unused.tmj", read("public/maps/unused.tmj")), dropped("cellar.tmj", "{}")]);
  expect(found).toMatchObject([[{ from: "../public/maps/unused.tmj" }], []]);
});
