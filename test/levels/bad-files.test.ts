import { readFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { MOST_NAMED_FILE_BYTES } from "../../src/document/limits.ts";
import { check, printDocument } from "../../src/index.ts";
import { LEVEL_LIMITS } from "../../src/levels/model/limits.ts";
import { seededInts } from "../runtime/seeded.ts";
import { CELLAR, MODEL, WORLD } from "./samples.ts";
import { bytesOf, glb, objectLayer, property, sceneOf, TILESET, tmj, tmx } from "./support.ts";

const packed = (compression, bytes, size = {}) =>
  tmj(
    [
      {
        type: "tilelayer",
        name: "Floor",
        encoding: "base64",
        compression,
        data: Buffer.from(bytes).toString("base64"),
        ...size,
      },
    ],
    { tilesets: [TILESET] },
  );
const nested = (depth, wrap, inner) => Array.from({ length: depth }).reduce(wrap, inner);

/** Each of its blocks is 4 bytes that stand for 128 KB. */
const ZSTD_BOMB = Buffer.from(`28b52ffd0058${"02001000".repeat(80_000)}03001000`, "hex");
/** Members that each unpack to 10 MB, one after another. */
const GZIP_BOMB = Buffer.concat(Array(500).fill(gzipSync(Buffer.alloc(1e7))));
const CORRUPT = deflateSync(Buffer.alloc(64), { level: 0 }).fill(1, 20, 21);
const CLASS_BOMB = Array.from({ length: 40 }, (_, i) => ({
  name: `c${i}`,
  members: ["a", "b"].map((name) => property(name, "class", {}, { propertyType: `c${i + 1}` })),
}));

test.each([
  ["no level", { other: "" }, /^error: The level "map" cannot be read. There is no such file/],
  [
    "no tileset",
    { map: tmj([], { tilesets: [{ source: "art/a.tsx" }] }) },
    /^map: error: The tileset "art\/a.tsx" cannot be read. There is no/,
  ],
  ["no template", { map: tmj([objectLayer([{ template: "a.tx" }])]) }, /^map: error: The template "a.tx" cannot/],
  [
    "a template's lost tileset",
    { map: tmj([objectLayer([{ template: "a.tj" }])]), "a.tj": { object: {}, tileset: { source: "b.tsj" } } },
    /^a.tj: error: The tileset "b.tsj"/,
  ],
  [
    "a damaged tileset",
    { map: tmj([], { tilesets: [{ source: "a.tsx" }] }), "a.tsx": "<tileset><tile></tileset>" },
    /^a.tsx: error: The XML is damaged/,
  ],
  [
    "a map as its own tileset",
    { map: tmj([], { tilesets: [{ source: "map" }] }) },
    /should be a tileset, but it is a "map"/,
  ],
  ["a tileset as a level", { map: '<tileset name="a"/>' }, /not a Tiled map, an LDtk project or a glTF file/],
  ["an LDtk level alone", { map: CELLAR }, /one level of an LDtk project/],
  ["a picture", { map: Uint8Array.of(0x89, 0x50, 0x4e, 0x47) }, /not UTF-8/],
  ["a Git LFS pointer", { map: "version https://git-lfs.github.com/spec/v1\n" }, /Git LFS/],
  ["cut JSON", { map: JSON.stringify(tmj([])).slice(0, -3) }, /ends too soon/],
  ["a cut GLB", { map: glb(MODEL).subarray(0, 100) }, /ends too soon/],
  ["glTF 1", { map: { asset: { version: "1.0" }, nodes: {} } }, /version 1.0 of glTF/],
  ["a loop of nodes", { map: { ...MODEL, scenes: [{ nodes: [0] }], nodes: [{ children: [0] }] } }, /its own ancestor/],
  ["a lost shape", { map: { ...MODEL, extensions: {} } }, /uses shape 0, and has no such shape/],
  [
    "a place that is no number",
    { map: tmx('<objectgroup><object id="7" x="left"/></objectgroup>') },
    /must be a number, not "left"/,
  ],
  [
    "too few tiles",
    { map: tmj([{ type: "tilelayer", name: "Floor", data: [1] }]) },
    /"Floor" are damaged: there should be 16/,
  ],
  ["a tile of no tileset", { map: tmj([objectLayer([{ gid: 5 }])]) }, /The tile 5 is in none of the tilesets/],
  ["a wrong checksum", { map: packed("zlib", CORRUPT) }, /zlib data does not unpack/],
  ["an unknown compression", { map: packed("lzma", [1]) }, /"lzma" is no compression/],
  ["a gzip bomb", { map: packed("gzip", GZIP_BOMB) }, /gzip data does not unpack to 16 tiles/],
  ["a zstd bomb", { map: packed("zstd", ZSTD_BOMB) }, /zstd data does not unpack to 16 tiles/],
  [
    "a bomb that says its size",
    { map: packed("zstd", ZSTD_BOMB, { width: 50_000, height: 50_000 }) },
    /more than 16000000 cells/,
  ],
  [
    "XML entities",
    { map: `<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><map class="&b;"/>` },
    /The XML is damaged/,
  ],
  ["deep XML", { map: tmx(`${"<group>".repeat(100_000)}${"</group>".repeat(100_000)}`) }, /nests more than/],
  ["deep JSON", { map: tmj([nested(200, (inner) => ({ type: "group", layers: [inner] }), {})]) }, /nests more than/],
  [
    "classes that double",
    { map: tmj([objectLayer([{ type: "c0" }])]), "a.tiled-project": { propertyTypes: CLASS_BOMB } },
    /more than 1000000 properties/,
  ],
  ["too many objects", { map: tmj([objectLayer(Array(100_001).fill({}))]) }, /more than 100000 objects/],
  [
    "a huge template, used often",
    {
      map: tmj([objectLayer(Array(200).fill({ template: "t" }))]),
      t: { object: { polygon: Array(10_000).fill({ x: 0, y: 0 }) } },
    },
    /more than 1000000 points/,
  ],
  ["a huge file", { map: new Uint8Array(LEVEL_LIMITS.bytes + 1) }, /larger than 64000000 bytes/],
])("%s is refused with its cause", async (_, contents, cause) => {
  const { problems, isComplete, files, document } = await sceneOf(contents, { from: "map", hint: "kept" });
  expect([problems[0], isComplete, document.scene]).toEqual([expect.stringMatching(cause), false, { hint: "kept" }]);
  expect(files).toContain("map");
});

test("the manual's table of limits has the limits", () => {
  const stated = Array.from(readFileSync("docs/levels.md", "utf8").matchAll(/\| ([\d,]+) +\|/g), ([, number]) =>
    Number(number.replaceAll(",", "")),
  );
  expect(new Set(stated)).toEqual(new Set([...Object.values(LEVEL_LIMITS), MOST_NAMED_FILE_BYTES]));
});

const RUNS = Number(process.env.CUEWIRE_RUNS ?? 400);
const VARIABLES = {
  v: "entity[]",
  w: "vec3[]",
  path: "vec3[]",
  opens: "entity[]",
  patrol: "vec3[]",
  tint: "color",
  post: "vec3",
  patience: "int",
};
const POINTS = [
  { x: 0, y: 0 },
  { x: 30, y: 5 },
  { x: 4, y: 20 },
];
const OBJECTS = [
  {
    name: "a",
    type: "bat",
    gid: 2,
    width: 8,
    height: 8,
    rotation: 10,
    properties: [property("v", "list", [{ type: "object", value: 2 }]), property("w", "object", 2)],
  },
  { name: "b", x: 3, y: 4, polygon: POINTS },
  { name: "c", capsule: true, width: 20, height: 5, rotation: 45 },
  {
    name: "start",
    ellipse: true,
    width: 20,
    height: 5,
    properties: [property("s", "class", { v: 1 }, { propertytype: "bat" })],
  },
  { polyline: POINTS },
];
const SEEDS = {
  JSON: tmj(
    [
      objectLayer(OBJECTS, { name: "Solid" }),
      { type: "group", offsetx: 2, layers: [{ type: "tilelayer", name: "Walls", width: 2, height: 1, data: [1, 2] }] },
    ],
    {
      orientation: "isometric",
      tilesets: [
        {
          ...TILESET,
          grid: { orientation: "isometric", width: 16, height: 8 },
          tileoffset: { x: 1, y: 1 },
          tiles: [{ id: 0, objectgroup: { objects: OBJECTS } }],
        },
      ],
    },
  ),
  LDtk: { ...WORLD, levels: [CELLAR] },
  glTF: MODEL,
};
const BYTE_SEEDS = {
  XML: tmx(
    `<tileset firstgid="1" tilewidth="16" tileheight="16" columns="2"><image source="a.png"/><tile id="0" type="t"><animation><frame tileid="1" duration="9"/></animation></tile></tileset>
    <layer name="Walls"><data encoding="base64" compression="zlib">${deflateSync(Buffer.from(new Uint32Array(16).fill(1).buffer)).toString("base64")}</data></layer>
    <layer><data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,2</chunk></data></layer>
    <objectgroup><object id="1" name="a" x="10" y="20"><properties><property name="v" type="list"><item type="object" value="1"/></property></properties><polygon points="0,0 9,1 2,8"/></object></objectgroup>`,
    'orientation="hexagonal" hexsidelength="8"',
  ),
  GLB: glb(MODEL),
};

/** Whatever the file, it is refused with a cause, or gives a scene that survives being written and has no mistakes. */
async function survives(map) {
  const { document, isComplete, problems } = await sceneOf({ map }, {}, VARIABLES);
  if (!isComplete) return expect(problems[0]).toMatch(/^map: error: \w|^map: error: "/) ?? false;
  expect(check(printDocument(document)), Buffer.from(bytesOf(map)).toString()).toEqual([]);
  return true;
}

test.each(Object.entries(SEEDS))("%s with values changed at random", async (name, seed) => {
  const random = seededInts(name);
  const odd = [
    0,
    -1,
    1,
    2,
    1e-9,
    0.5,
    1e9,
    -1e9,
    1e300,
    "",
    "a",
    "__proto__",
    "#",
    null,
    true,
    [],
    {},
    [0, 0, 0],
    [[]],
    undefined,
  ];
  let read = 0;
  for (let run = 0; run < RUNS; run++) {
    const map = JSON.parse(JSON.stringify(seed));
    const places = [];
    const visit = (holder) =>
      Object.entries(holder).forEach(
        ([key, value]) => (places.push([holder, key]), value instanceof Object && visit(value)),
      );
    visit(map);
    for (let changes = 1 + random(3); changes > 0; changes--) {
      const [[holder, key], [otherHolder, otherKey]] = [places[random(places.length)], places[random(places.length)]];
      holder[key] = structuredClone(random(5) ? odd[random(odd.length)] : otherHolder[otherKey]);
    }
    if (await survives(map)) read++;
  }
  expect(read).toBeGreaterThan(RUNS / 10);
});

test.each(Object.entries(BYTE_SEEDS))("%s with bytes changed at random", async (name, seed) => {
  const random = seededInts(name);
  let read = 0;
  for (let run = 0; run < RUNS; run++) {
    const bytes = Uint8Array.from(bytesOf(seed));
    for (let changes = 1 + random(2); changes > 0; changes--)
      bytes[random(bytes.length)] = random(3) ? "0189-e.ax".charCodeAt(random(9)) : random(256);
    if (await survives(random(20) ? bytes : bytes.subarray(0, random(bytes.length)))) read++;
  }
  expect(read).toBeGreaterThan(RUNS / 20);
});
