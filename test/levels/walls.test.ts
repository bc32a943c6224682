import { expect, test } from "vitest";
import { seededInts } from "../runtime/seeded.ts";
import { objectLayer, property, rects, sceneOf, TILESET, tmj } from "./support.ts";

const CORNER = [1, 1, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 2];
const tiles = (name, rest = {}) => ({ type: "tilelayer", name, data: CORNER, ...rest });
const wallsOf = async (layers, scene = {}, tileset = {}) =>
  rects((await sceneOf({ map: tmj(layers, { tilesets: [{ ...TILESET, ...tileset }] }) }, scene)).walls);
const ALL = [
  [0, 0, 48, 16],
  [0, 16, 16, 48],
  [48, 48, 64, 64],
];
const holds = (walls, x, y) =>
  walls.filter(([left, top, right, bottom]) => x > left && x < right && y > top && y < bottom).length;

test.each([
  [tiles("Walls"), ALL],
  [tiles("collision_layer 2"), ALL],
  [tiles("Rocks", { properties: [property("collides", "bool", true)] }), ALL],
  [{ type: "group", name: "Solid", layers: [tiles("Rocks")] }, ALL],
  [tiles("Walls", { properties: [property("solid", "bool", false)] }), []],
  [tiles("Ground"), []],
  [tiles("Wall shadows"), []],
])("a layer is solid by its name or a property (%#)", async (layer, walls) => {
  expect(await wallsOf([layer])).toEqual(walls);
});

test("a tile is solid by a property or by its own shapes, which flip with it", async () => {
  expect(
    await wallsOf([tiles("Ground")], {}, { tiles: [{ id: 1, properties: [property("solid", "bool", true)] }] }),
  ).toEqual([ALL[2]]);
  const ledge = { tiles: [{ id: 0, objectgroup: { objects: [{ x: 0, y: 0, width: 10, height: 4 }] } }] };
  const flipped = (flips) =>
    wallsOf([tiles("Ground", { width: 1, height: 1, data: [flips * 2 ** 28 + 1] })], {}, ledge);
  expect(await Promise.all([0, 8, 4, 2, 10].map(flipped))).toEqual([
    [[0, 0, 10, 4]],
    [[6, 0, 16, 4]],
    [[0, 12, 10, 16]],
    [[0, 0, 4, 10]],
    [[12, 0, 16, 10]],
  ]);
});

test("what the scene states replaces the defaults, and a pattern that matches nothing is a warning", async () => {
  const layers = [tiles("Walls", { offsetx: 1000 }), { type: "group", name: "Cave", layers: [tiles("Rocks")] }];
  for (const match of ["rocks", "Cave", "Cave/R*s"]) expect(await wallsOf(layers, { solidFrom: [match] })).toEqual(ALL);
  const water = { tiles: [{ id: 1, properties: [property("kind", "string", "water")] }] };
  expect(await wallsOf([tiles("Ground")], { solidFrom: ["kind=water"] }, water)).toEqual([ALL[2]]);
  const { walls, diagnostics } = await sceneOf({ map: tmj(layers, { tilesets: [TILESET] }) }, { solidFrom: ["Rock"] });
  expect([walls, diagnostics]).toMatchObject([[], [{ code: "no-match", path: "scene.from" }]]);
});

test("a solid object is a wall, unless it is a thing that could move or go", async () => {
  const box = { x: 0, y: 0, width: 10, height: 10 };
  const objects = [box, { ...box, x: 10, type: "wall" }, { ...box, x: 50, name: "gate" }];
  const own = { min: [-9, -9, 0], max: [-8, -8, 0] };
  const { walls, props } = await sceneOf(
    { map: tmj([objectLayer(objects, { name: "Collisions" })]) },
    { walls: [own] },
  );
  expect(rects(walls)).toEqual([
    [-9, -9, -8, -8],
    [0, 0, 20, 10],
  ]);
  expect(props.map(({ solid }) => solid)).toEqual([false, false, true]);
});

test("an outline of straight corners is followed exactly, and a slope in steps", async () => {
  const shaped = (key, ...points) =>
    wallsOf([objectLayer([{ [key]: points.map(([x, y]) => ({ x, y })) }], { name: "Solid" })]);
  expect(await shaped("polygon", [0, 0], [30, 0], [30, 7], [5, 7], [5, 50], [0, 50])).toEqual([
    [0, 0, 30, 7],
    [0, 7, 5, 50],
  ]);
  const slope = await shaped("polygon", [0, 0], [64, 64], [0, 64]);
  expect([holds(slope, 27, 33), holds(slope, 36, 30)]).toEqual([1, 0]);
  expect(await shaped("polyline", [0, 0], [100, 0], [108, 8])).toEqual([
    [0, 0, 100, 0],
    [100, 0, 104, 4],
    [104, 4, 108, 8],
  ]);
});

test("merged walls cover each solid cell once and no other, with far fewer boxes", async () => {
  const random = seededInts("walls");
  for (let round = 0; round < 20; round++) {
    const data = Array.from({ length: 400 }, () => Number(random(10) < 8));
    const chunks = [0, 1, 2, 3].map((i) => ({
      x: (i % 2) * 10 - 10,
      y: (i >> 1) * 10,
      width: 10,
      height: 10,
      data: data.slice(i * 100, i * 100 + 100),
    }));
    const walls = await wallsOf([tiles("Walls", { chunks })]);
    const covered = chunks.flatMap(({ x, y }) =>
      Array.from({ length: 100 }, (_, i) => holds(walls, (x + (i % 10)) * 16 + 8, (y + Math.floor(i / 10)) * 16 + 8)),
    );
    expect(covered).toEqual(data);
    expect(walls.length).toBeLessThan(100);
  }
});

test("an isometric cell is a diamond", async () => {
  const map = tmj([tiles("Walls", { width: 1, height: 1, data: [1] })], {
    tilesets: [TILESET],
    orientation: "isometric",
    height: 1,
    tilewidth: 64,
    tileheight: 32,
  });
  const walls = rects((await sceneOf({ map })).walls);
  expect([holds(walls, 32, 1), holds(walls, 5, 15), holds(walls, 5, 3), holds(walls, 60, 29)]).toEqual([1, 1, 0, 0]);
});
