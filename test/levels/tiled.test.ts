import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { near, objectLayer, property, rects, sceneOf, TILESET, tmj, tmx } from "./support.ts";

const GIDS = [1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x8000_0006];
const BYTES = Buffer.from(Uint32Array.from(GIDS).buffer);
/** One frame that holds the bytes as a raw block. */
const ZSTD = Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 64, 0x01, 0x02, 0x00]), BYTES]);
const XML_TILESET =
  '<tileset firstgid="1" tilewidth="16" tileheight="16" columns="4"><image source="tiles.png"/></tileset>';

/** Each cell as its place, the corner of its picture in the file, and its flips. */
const cellsOf = ({ layers, pictures }) =>
  layers.flatMap(({ cells, offset }) =>
    Array.from({ length: cells.length / 4 }, (_, i) => {
      const [x, y, picture, flips] = cells.subarray(i * 4);
      return [x + offset[0], y + offset[1], ...pictures[picture].rect.slice(0, 2), flips];
    }),
  );

describe("tile data", () => {
  const CELLS = [
    [0, 0, 0, 0, 0],
    [16, 0, 16, 0, 0],
    [48, 48, 16, 16, 8],
  ];

  test.each([
    ["", BYTES],
    ["zlib", deflateSync(BYTES)],
    ["gzip", gzipSync(BYTES)],
    ["zstd", ZSTD],
  ])("base64 with %j, in JSON and XML", async (compression, bytes) => {
    const data = bytes.toString("base64");
    const json = tmj([{ type: "tilelayer", encoding: "base64", compression, data }], { tilesets: [TILESET] });
    const xml = tmx(
      `${XML_TILESET}<layer><data encoding="base64" compression="${compression}">\n  ${data}\n</data></layer>`,
    );
    for (const map of [json, xml]) expect(cellsOf((await sceneOf({ map })).drawing)).toEqual(CELLS);
  });

  test.each([
    tmj([{ type: "tilelayer", data: GIDS }], { tilesets: [TILESET] }),
    tmx(`${XML_TILESET}<layer><data encoding="csv">\r\n${GIDS.join(",\r\n")}\r\n</data></layer>`),
    tmx(
      `${XML_TILESET}<layer><data>${GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("")}</data></layer>`,
    ),
  ])("a list, CSV and elements (%#)", async (map) => {
    expect(cellsOf((await sceneOf({ map })).drawing)).toEqual(CELLS);
  });

  test("chunks may be at negative places, and an infinite layer may have none", async () => {
    const chunk = '<chunk x="-2" y="-1" width="2" height="1">0,1</chunk>';
    const map = tmx(
      `${XML_TILESET}<layer offsetx="3"><data encoding="csv">${chunk}</data></layer><layer><data encoding="csv"/></layer>`,
    );
    expect(cellsOf((await sceneOf({ map })).drawing)).toEqual([[-13, -16, 0, 0, 0]]);
  });

  test.each([
    [
      { orientation: "isometric", tilewidth: 32 },
      [
        [48, 0],
        [64, 8],
        [48, 48],
      ],
    ],
    [
      { orientation: "staggered", tilewidth: 32 },
      [
        [0, 0],
        [32, 0],
        [112, 24],
      ],
    ],
    [
      { orientation: "hexagonal", hexsidelength: 8, staggeraxis: "x", staggerindex: "even" },
      [
        [0, 8],
        [12, 0],
        [36, 48],
      ],
    ],
    [
      { orientation: "oblique", skewx: 4 },
      [
        [4, 0],
        [20, 0],
        [64, 48],
      ],
    ],
  ])("cells of %j are where Tiled draws them", async (grid, places) => {
    const map = tmj([{ type: "tilelayer", data: GIDS }], { tilesets: [TILESET], ...grid });
    expect(cellsOf((await sceneOf({ map })).drawing).map((cell) => cell.slice(0, 2))).toEqual(places);
  });
});

describe("objects", () => {
  test("each shape gives a prop, and a zone of that shape", async () => {
    const { prop, zone } = await sceneOf({
      map: tmx(`<group offsetx="100"><objectgroup offsety="10">
        <object id="1" name="box" type="room" x="0" y="0" width="20" height="10"/>
        <object id="2" name="quarter" x="0" y="0" width="20" height="10" rotation="90"/>
        <object id="3" name="turned" x="0" y="0" width="20" height="10" rotation="30"/>
        <object id="4" name="circle" x="0" y="0" width="10" height="10"><ellipse/></object>
        <object id="5" name="oval" x="0" y="0" width="20" height="10"><ellipse/></object>
        <object id="6" name="pill" x="0" y="0" width="40" height="10"><capsule/></object>
        <object id="7" name="wedge" x="5" y="5"><polygon points="0,0 10,0 0,-20"/></object>
        <object id="8" name="line" x="5" y="5"><polyline points="0,0 10,0"/></object>
        <object id="9" name="spot" class="mark" x="5" y="5"/>
      </objectgroup></group>`),
    });
    expect(prop.box).toEqual({
      id: "box",
      uid: "1",
      tags: ["room"],
      values: { position: [110, 15, 0] },
      size: [20, 10, 0],
      solid: false,
    });
    expect(prop.spot).toEqual({ id: "spot", uid: "9", tags: ["mark"], values: { position: [105, 15, 0] } });
    expect(prop.quarter).toMatchObject({ values: { position: [95, 20, 0], angles: [0, 90, 0] }, size: [10, 20, 0] });
    expect(Object.keys(zone)).toEqual(["box", "quarter", "turned", "circle", "oval", "pill", "wedge"]);
    expect(zone.box).toEqual({ name: "box", uid: "1", min: [100, 10, 0], max: [120, 20, 0] });
    expect(zone.quarter).toEqual({ name: "quarter", uid: "2", min: [90, 10, 0], max: [100, 30, 0] });
    expect(zone.turned).toMatchObject({
      min: near([96.16, 14.33, 0]),
      max: near([116.16, 24.33, 0]),
      angles: [0, 30, 0],
    });
    expect(zone.circle).toMatchObject({ center: [105, 15, 0], radius: 5 });
    expect(zone.wedge.points).toEqual([
      [105, 15],
      [115, 15],
      [105, -5],
    ]);
    for (const [x, y] of zone.oval.points) expect(Math.hypot((x - 110) / 10, (y - 15) / 5)).toEqual(near(1));
    for (const [x, y] of zone.pill.points)
      expect(Math.hypot(Math.max(0, Math.abs(x - 120) - 15), y - 15)).toEqual(near(5));
    expect([prop.oval.size, prop.pill.size]).toEqual([
      [20, 10, 0],
      [40, 10, 0],
    ]);
  });

  test.each([
    [{}, {}, [116, 84]],
    [{ objectalignment: "center" }, {}, [100, 100]],
    [{ objectalignment: "topright" }, {}, [84, 116]],
    [{ tileoffset: { x: 1, y: 2 } }, {}, [118, 88]],
    [{}, { orientation: "isometric", tilewidth: 32 }, [64, 84]],
  ])("a stretched tile object with %j in a map with %j", async (tileset, grid, [x, y]) => {
    const objects = objectLayer([{ name: "a", gid: 0x4000_0002, x: 100, y: 100, width: 32, height: 32 }]);
    const { prop, drawing } = await sceneOf({
      map: tmj([objects], { tilesets: [{ ...TILESET, ...tileset }], ...grid }),
    });
    expect(prop.a.values.position).toEqual([x, y, 0]);
    expect(drawing.layers[0].sprites).toMatchObject([
      { prop: "a", flips: 4, corners: { 0: [x - 16, y - 16], 2: [x + 16, y + 16] } },
    ]);
  });

  test("a tile object whose picture has no known size is still placed", async () => {
    const tilesets = [{ firstgid: 1, tileoffset: { x: 1, y: 1 } }];
    const { props } = await sceneOf({ map: tmj([objectLayer([{ gid: 1, width: 8, height: 8 }])], { tilesets }) });
    expect(props[0].values.position).toEqual([5, -3, 0]);
  });

  test("a name is the id only where it is unique, and the identity is always Tiled's", async () => {
    const objects = [
      { name: "door", width: 1, height: 1 },
      { name: "door" },
      { type: "bat" },
      {},
      { name: "mine" },
      { id: 1 },
    ];
    const { props, zones, problems } = await sceneOf({ map: tmj([objectLayer(objects)]) }, { props: [{ id: "mine" }] });
    expect(props.map(({ id, uid }) => [id, uid])).toEqual([
      ["mine", undefined],
      ["door#1", "1"],
      ["door#2", "2"],
      ["bat#3", "3"],
      ["object#4", "4"],
      ["mine#5", "5"],
      ["object#n6", undefined],
    ]);
    expect(zones.map(({ name }) => name)).toEqual(["door#1"]);
    expect(problems).toEqual([
      'warning: The scene lists a "mine" of its own, so the level\'s object 5 is called "mine#5".',
    ]);
  });

  test("an object inherits from its template, its tile and its class, and each path starts at the file that names it", async () => {
    const ints = (values) => Object.entries(values).map(([name, value]) => property(name, "int", value));
    const { prop, drawing, files } = await sceneOf(
      {
        "maps/a.tmj": tmj([objectLayer([{ template: "../kit/bat.tx", x: 0, y: 16, properties: ints({ a: 1 }) }])], {
          tilesets: [{ ...TILESET, tiles: [{ id: 0, type: "wrong" }] }],
        }),
        "kit/bat.tx": `<template><tileset firstgid="1" source="art/bats.tsj"/><object name="boss" gid="1"><properties>
          <property name="a" type="int" value="2"/><property name="b" type="int" value="2"/></properties></object></template>`,
        "kit/art/bats.tsj": {
          tiles: [
            { id: 0, type: "bat", image: "bat.png", imagewidth: 8, imageheight: 6, properties: ints({ b: 3, c: 3 }) },
          ],
        },
        "game.tiled-project": { propertyTypes: [{ name: "bat", type: "class", members: ints({ c: 4, d: 4 }) }] },
      },
      {},
      { a: "int", b: "int", c: "int", d: "int" },
    );
    expect(prop.boss).toMatchObject({
      tags: ["bat"],
      size: [8, 6, 0],
      values: { position: [4, 13, 0], a: 1, b: 2, c: 3, d: 4 },
    });
    // The second has a tile with a class, which may draw an entity that is spawned.
    expect(drawing.files).toEqual(["kit/art/bat.png", "maps/tiles.png"]);
    expect(files).toEqual(["game.tiled-project", "kit/art/bats.tsj", "kit/bat.tx", "maps/a.tmj"]);
  });

  test("the scene can name the file of classes, which may be of the old kind", async () => {
    const types =
      '<objecttypes><objecttype name="bat"><property name="hp" type="int" default="7"/></objecttype></objecttypes>';
    const contents = { map: tmj([objectLayer([{ type: "bat" }])]), "elsewhere/types.xml": types };
    expect((await sceneOf(contents, { classesFrom: "elsewhere/types.xml" }, { hp: "int" })).props[0].values.hp).toBe(7);
  });

  test("JSON from before version 1.2 is read", async () => {
    const map = tmj([objectLayer([{ gid: 2, properties: { hp: "12" } }]), { type: "tilelayer", data: GIDS }], {
      tilesets: [
        {
          ...TILESET,
          columns: undefined,
          imagewidth: 64,
          tiles: { 1: { type: "rock" } },
          tileproperties: { 0: { collides: true } },
        },
      ],
    });
    const { props, walls } = await sceneOf({ map }, {}, { hp: "int" });
    expect([props[0].tags, props[0].values.hp, rects(walls)]).toEqual([["rock"], 12, [[0, 0, 16, 16]]]);
  });
});

describe("properties", () => {
  const route = {
    name: "route",
    x: 10,
    y: 10,
    polyline: [
      { x: 0, y: 0 },
      { x: 5, y: 0 },
    ],
  };
  const project = {
    propertyTypes: [
      { name: "Mood", type: "enum", values: ["calm", "wary"] },
      { name: "Traits", type: "enum", values: ["big", "fast", "loud"], valuesAsFlags: true },
      { name: "Stats", type: "class", members: [property("hp", "int", 5), property("foe", "object", 0)] },
    ],
  };
  const read = (properties, variables) =>
    sceneOf(
      { map: tmj([objectLayer([{ name: "a", properties }, route, { x: 7, y: 8 }])]), "p.tiled-project": project },
      {},
      variables,
    );

  test.each([
    ["float", "string", "2.5", 2.5],
    ["int", "float", 3, 3],
    ["bool", "string", "False", false],
    ["text", "int", 3, "3"],
    ["color", "color", "#80ff0000", "#ff000080"],
    ["color", "color", "", undefined],
    ["entity", "object", 3, "object#3"],
    ["entity", "object", 0, undefined],
    ["entity", "string", "route", "route"],
    ["vec3", "object", 3, [7, 8, 0]],
    ["vec3", "string", "1, 2", [1, 2, 0]],
    ["vec3", "class", { x: 1, y: 2 }, [1, 2, 0]],
    ["vec3", "class", { y: 2 }, [0, 2, 0]],
    [
      "vec3[]",
      "object",
      2,
      [
        [10, 10, 0],
        [15, 10, 0],
      ],
    ],
    ["int[]", "string", "1, 2", [1, 2]],
    ["text[]", "string", "Hello, you\nBye", ["Hello, you", "Bye"]],
    ["entity[]", "object", 2, ["route"]],
    [
      "entity[]",
      "list",
      [
        { type: "object", value: 3 },
        { type: "object", value: 0 },
        { type: "object", value: 1 },
      ],
      ["object#3", "a"],
    ],
  ])("a variable of type %s takes a %s of %j", async (declared, type, value, expected) => {
    const { prop, problems } = await read([property("v", type, value)], { v: declared });
    expect([prop.a.values.v, problems]).toEqual([expected, []]);
  });

  test("enums that are stored as numbers get their names, and a class's members are properties too", async () => {
    const { prop } = await read(
      [
        property("mood", "int", 1, { propertytype: "Mood" }),
        property("traits", "int", 5, { propertytype: "Traits" }),
        property("stats", "class", { foe: 2 }, { propertytype: "Stats" }),
      ],
      { mood: "text", traits: "text[]", hp: "int", foe: "entity", path: "vec3[]" },
    );
    expect(prop.a.values).toMatchObject({ mood: "wary", traits: ["big", "loud"], hp: 5, foe: "route" });
    expect(prop.route.values.path).toEqual([
      [10, 10, 0],
      [15, 10, 0],
    ]);
  });

  test("XML's lists, classes and long text", async () => {
    const map = tmx(`<objectgroup><object id="1" name="a"><properties>
      <property name="doors" type="list"><item type="object" value="2"/><item type="object" value="1"/></property>
      <property name="stats" type="class" propertytype="Stats"><properties><property name="hp" type="int" value="3"/></properties></property>
      <property name="line">one &amp;\ntwo</property>
    </properties></object><object id="2" name="b"/></objectgroup>`);
    const { prop } = await sceneOf({ map }, {}, { doors: "entity[]", hp: "int", line: "text" });
    expect(prop.a.values).toMatchObject({ doors: ["b", "a"], hp: 3, line: "one &\ntwo" });
  });

  test.each([
    ["entity", "object", 99, "refers to 99, which is not in the level"],
    ["entity", "string", "rotue", 'refers to "rotue", which is not in the level'],
    ["int", "float", 2.5, "must be a whole number, not 2.5"],
    ["bool", "string", "maybe", 'must be true or false, not "maybe"'],
  ])("a variable of type %s refuses a %s of %j, and names the object", async (declared, type, value, problem) => {
    const { problems, isComplete } = await read([property("v", type, value)], { v: declared });
    expect([problems, isComplete]).toEqual([[`map: error: The property "v" of object 1 ("a") ${problem}.`], true]);
  });

  test("one that nothing declares is left out and listed, and its reference to nothing is a warning", async () => {
    const { prop, undeclared, problems } = await read(
      [
        property("speed", "float", 2),
        property("patrol", "object", 2),
        property("opens", "object", 99),
        property("position", "string", "left"),
      ],
      {},
    );
    expect(prop.a.values).toEqual({ position: [0, 0, 0] });
    expect(undeclared.map(({ name, type }) => [name, type])).toEqual([
      ["speed", "float"],
      ["patrol", "vec3[]"],
      ["opens", "entity"],
    ]);
    expect(problems).toEqual([
      'map: warning: The property "opens" of object 1 ("a") refers to 99, which is not in the level.',
    ]);
  });
});

test("the drawing has layers from the back, with what their groups give them, and is plain data", async () => {
  const tileset = { ...TILESET, margin: 1, spacing: 2, tiles: [{ id: 0, animation: [{ tileid: 5, duration: 250 }] }] };
  const sky = { type: "imagelayer", name: "Sky", image: "../sky.png", imagewidth: 9, imageheight: 7, repeatx: true };
  const group = {
    type: "group",
    opacity: 0.5,
    visible: false,
    layers: [{ type: "tilelayer", name: "Top", opacity: 0.5, data: GIDS }],
  };
  const { drawing, document } = await sceneOf({
    "maps/a.tmj": tmj([sky, group], { tilesets: [tileset], backgroundcolor: "#102030" }),
  });
  expect(structuredClone(drawing)).toEqual(drawing);
  expect(drawing).toMatchObject({
    size: [64, 64],
    background: "#102030ff",
    files: ["sky.png", "maps/tiles.png"],
    layers: [
      { name: "Sky", sprites: [{ repeats: [true, false] }] },
      { name: "Top", opacity: 0.25, isVisible: false },
    ],
  });
  const [[picture, seconds]] = drawing.pictures[drawing.layers[1].cells[2]].animation;
  expect([drawing.pictures[picture].rect, seconds]).toEqual([[19, 19, 16, 16], 0.25]);
  expect(JSON.stringify(document)).not.toContain("png");
});
