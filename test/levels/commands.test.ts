import { expect, test } from "vitest";
import { check, compile } from "../../src/index.ts";
import { Resolver } from "../../src/project/resolve.ts";
import { inFolder, jsonLines } from "../cli/programs.ts";
import { file, graph, play, say } from "../runtime/graphs.ts";
import { filesOf, objectLayer, property, TILESET, tmj } from "./support.ts";

const cellar = ({ plate = "plate", opens = 2, mood = "calm" } = {}) =>
  tmj(
    [
      objectLayer([
        {
          name: plate,
          type: "switch",
          x: 32,
          y: 0,
          width: 16,
          height: 16,
          properties: [property("opens", "object", opens)],
        },
        { name: "door", x: 100, y: 0, width: 16, height: 16, properties: [property("mood", "string", mood)] },
        { name: "Start", x: 8, y: 8 },
      ]),
    ],
    { tilesets: [{ firstgid: 1, source: "tiles.tsj" }] },
  );

const RULES = file(
  {
    enums: [{ name: "Mood", values: ["calm", "wary"] }],
    variables: { opens: { type: "entity", per: "entity" }, mood: { type: "Mood", per: "entity" } },
    scene: { from: "../../maps/cellar.tmj", kinds: [{ tag: "player", size: [16, 16, 0] }] },
    scenarios: [
      {
        name: "walk",
        until: 1,
        inputs: [
          { at: 0, add: "hero", tags: ["player"] },
          { at: 0.5, move: [25, 8], of: "hero" },
        ],
      },
    ],
  },
  graph(
    { step: ["zone", { zone: "plate" }], tell: say('${entity("plate").opens} is ${entity("door").mood}') },
    "step.enter > tell",
  ),
);

const gameWith = (map) =>
  inFolder({
    "game/cuewire.json": { cuewire: 2, graphs: [] },
    "game/rooms/cellar.cuewire.json": RULES,
    "maps/cellar.tmj": map,
    "maps/tiles.tsj": TILESET,
  });

test("a project runs on its map, and so does its bundle without the map", () => {
  const { cuewire, read } = gameWith(cellar());
  expect(cuewire("bundle", "game", "-o", "all.json").status).toBe(0);
  expect(check(read("all.json"))).toEqual([]);
  for (const path of ["game", "all.json"])
    expect(jsonLines(cuewire("run", path, "--scenario", "walk", "--json").stdout)).toMatchObject([
      { text: "door is calm" },
    ]);
});

test("check finds what an edit to the map has broken, on the node or in the map", () => {
  const { cuewire } = gameWith(cellar({ plate: "plat", opens: 7, mood: "angry" }));
  const found = JSON.parse(cuewire("check", "--json", "game").stdout).filter(({ severity }) => severity === "error");
  expect(found.map(({ file, node, message }) => [file, node, message])).toEqual([
    ["maps/cellar.tmj", undefined, 'The property "opens" of object 1 ("plat") refers to 7, which is not in the level.'],
    ["maps/cellar.tmj", undefined, expect.stringMatching(/"angry"/)],
    ["game/rooms/cellar.cuewire.json", "step", 'There is no zone "plate".'],
    ["game/rooms/cellar.cuewire.json", "tell", 'No prop, level object, Spawn or scenario has the id "plate".'],
  ]);
});

test("a map that cannot be read is the only problem", () => {
  const { cuewire } = gameWith("<map>\n<layer></map>");
  expect(cuewire("check", "game").stdout).toMatch(
    /^maps\/cellar.tmj: line 2, column \d+: error: The XML is damaged.*\nChecked 2 files: 1 error/,
  );
});

test("rename refuses what the map spells, and writes none of the map into a part", () => {
  const { cuewire, read } = gameWith(cellar());
  const map = read("maps/cellar.tmj");
  for (const [kind, name] of [
    ["variable", "opens"],
    ["prop", "door"],
    ["zone", "plate"],
    ["tag", "switch"],
  ])
    expect(cuewire("rename", "game", kind, name, "other")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("maps/cellar.tmj, which Cuewire never writes"),
    });
  expect(cuewire("rename", "game", "node", "main/step", "trod").status).toBe(0);
  expect([JSON.parse(read("game/rooms/cellar.cuewire.json")).scene, read("maps/cellar.tmj")]).toEqual([
    RULES.scene,
    map,
  ]);
});

test("a saved game survives an object being renamed and moved, but not its loss", () => {
  const level = (objects) => tmj([objectLayer(objects)]);
  const game = (from) => ({ cuewire: 2, scene: { from }, graphs: [] });
  const { cuewire } = inFolder({
    old: game("old.tmj"),
    renamed: game("renamed.tmj"),
    lost: game("lost.tmj"),
    "old.tmj": level([{ name: "door" }]),
    "renamed.tmj": level([{ id: 9 }, { id: 1, name: "gate", x: 5 }]),
    "lost.tmj": level([{ id: 2, name: "door" }]),
  });
  expect(["renamed", "lost"].map((name) => cuewire("check", name, "--against", "old").status)).toEqual([0, 1]);
});

test("compile reads no file", () => {
  expect(() => compile(RULES)).toThrow(
    /^scene.from: error: "..\/..\/maps\/cellar.tmj" has not been read.*cuewire bundle/,
  );
});

test("a resolver parses a level again only when one of its files has changed, and follows the variables at once", async () => {
  const contents = { "a.tmj": cellar(), "tiles.tsj": TILESET };
  const resolver = new Resolver(filesOf(contents));
  const document = { cuewire: 2, scene: { from: "a.tmj" }, graphs: [] };
  const drawingOf = ({ readings }) => readings[0].details.drawing;
  const first = await resolver.resolve(document);
  const declared = await resolver.resolve({
    ...document,
    variables: [{ name: "opens", type: "entity", per: "entity" }],
  });
  expect([declared.document.scene.props[0].values.opens, declared.files]).toEqual(["door", ["a.tmj", "tiles.tsj"]]);
  expect(drawingOf(declared)).toBe(drawingOf(first));
  contents["tiles.tsj"] = { ...TILESET, columns: 5 };
  const changed = await resolver.resolve(document);
  expect(drawingOf(changed)).not.toBe(drawingOf(first));
  contents["new.tiled-project"] = {};
  expect((await resolver.resolve(document)).files).toContain("new.tiled-project");
});

test("each level has its own map, whose properties set its behaviours' variables, and whose shapes they sense with", async () => {
  const wedge = [
    { x: 0, y: 0 },
    { x: 100, y: 0 },
    { x: 0, y: 100 },
  ];
  const mapWith = (heat) =>
    tmj([objectLayer([{ name: "pool", type: "lava", polygon: wedge, properties: [property("heat", "int", heat)] }])]);
  const lava = graph(
    { touch: ["zone", { for: "" }], tell: say("${self} burns ${who} by ${heat}") },
    "touch.enter > tell",
  );
  const levels = ["a", "b"].map((name) => ({ name, scene: { from: `${name}.tmj` } }));
  const { document } = await new Resolver(filesOf({ "a.tmj": mapWith(1), "b.tmj": mapWith(2) })).resolve(
    file({ levels }, { ...lava, for: "lava", variables: [{ name: "heat", type: "int" }] }),
  );
  const inputs = [
    { at: 0, level: "a" },
    { at: 0, add: "hero", values: { position: [80, 80, 5] } },
    { at: 1, move: [20, 20], of: "hero" },
    { at: 2, level: "b" },
  ];
  expect(play(document, 3, inputs)).toEqual([
    "0 level a",
    "1 pool burns hero by 1",
    "2 level b",
    "2 pool burns hero by 2",
  ]);
});

test("a level's graph cannot name what only another level's map has, and the problem names the level's part", () => {
  const part = (name) => ({
    cuewire: 2,
    graphs: [],
    levels: [
      {
        name,
        scene: { from: `${name}.tmj` },
        graphs: [graph({ go: ["start"], tell: say('${entity("lever")}') }, "go > tell")],
      },
    ],
  });
  const { cuewire } = inFolder({
    "cuewire.json": { cuewire: 2, graphs: [] },
    "rooms/a.cuewire.json": part("a"),
    "rooms/b.cuewire.json": part("b"),
    "rooms/a.tmj": tmj([objectLayer([{ name: "lever" }])]),
    "rooms/b.tmj": tmj([objectLayer([{ name: "switch" }])]),
  });
  expect(JSON.parse(cuewire("check", ".", "--json").stdout)).toMatchObject([
    { file: "rooms/b.cuewire.json", level: "b", node: "tell", severity: "error", code: "unknown-entity" },
  ]);
  expect(cuewire("build", ".", "-o", "dist/game.js")).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/level "b".*warning.*"lever"/),
  });
  expect(cuewire("rename", ".", "node", "b/main/tell", "speak").stdout).toMatch(/in 1 file\.\n$/);
});
