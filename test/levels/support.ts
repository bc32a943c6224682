import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { folderOf } from "../../src/document/files.ts";
import { Resolver } from "../../src/project/resolve.ts";

/** Real levels, which are not ours to ship. */
export const DATA = process.env.CUEWIRE_LEVEL_DATA ?? join(import.meta.dirname, "../../../shared/data/levels");
export const HAS_DATA = existsSync(join(DATA, "expected.json"));

export function bytesOf(content) {
  if (content instanceof Uint8Array) return content;
  return new TextEncoder().encode(typeof content === "string" ? content : JSON.stringify(content));
}

/** Files in memory. Objects are JSON. */
export function filesOf(contents) {
  return {
    read: (path) => (Object.hasOwn(contents, path) ? bytesOf(contents[path]) : undefined),
    list: (folder, ending) =>
      Object.keys(contents)
        .filter((path) => folderOf(path) === folder && path.endsWith(ending))
        .map((path) => path.split("/").at(-1)),
  };
}

/** The scene that the first of the files gives. `variables` is `{ name: type }`, for each entity. */
export async function sceneOf(contents, scene = {}, variables = {}) {
  const resolved = await new Resolver(filesOf(contents)).resolve({
    cuewire: 2,
    variables: Object.entries(variables).map(([name, type]) => ({ name, type, per: "entity" })),
    scene: { from: Object.keys(contents)[0], ...scene },
    graphs: [],
  });
  const { props = [], zones = [] } = resolved.document.scene;
  return {
    ...resolved,
    ...resolved.document.scene,
    ...resolved.readings[0]?.details,
    prop: Object.fromEntries(props.map((prop) => [prop.id, prop])),
    zone: Object.fromEntries(zones.map((zone) => [zone.name, zone])),
    problems: resolved.diagnostics.map(({ file, severity, message }) =>
      [file, severity, message].filter(Boolean).join(": "),
    ),
  };
}

/** A Tiled map in JSON, of four by four tiles of 16 pixels. */
export const tmj = (layers, rest = {}) => ({
  type: "map",
  width: 4,
  height: 4,
  tilewidth: 16,
  tileheight: 16,
  layers,
  ...rest,
});
export const objectLayer = (objects, rest = {}) => ({
  type: "objectgroup",
  name: "Things",
  objects: objects.map((object, i) => ({ id: i + 1, ...object })),
  ...rest,
});
export const tmx = (inner, attributes = "") =>
  `<?xml version="1.0"?>\n<map width="4" height="4" tilewidth="16" tileheight="16" ${attributes}>\n${inner}\n</map>`;
export const property = (name, type, value, more = {}) => ({ name, type, value, ...more });
export const TILESET = { firstgid: 1, image: "tiles.png", tilewidth: 16, tileheight: 16, columns: 4 };

export function glb(json) {
  const text = Buffer.from(JSON.stringify(json).padEnd(4 * Math.ceil(JSON.stringify(json).length / 4)));
  const header = new Uint32Array([0x46546c67, 2, 20 + text.length, text.length, 0x4e4f534a]);
  return Buffer.concat([new Uint8Array(header.buffer), text]);
}

/** Numbers, or lists of them to any depth, to within a hundredth. */
export const near = (value) => (Array.isArray(value) ? value.map(near) : expect.closeTo(value, -Math.log10(0.02)));

/** Walls as `[left, top, right, bottom]`. */
export const rects = (walls) => walls.map(({ min, max }) => [min[0], min[1], max[0], max[1]]);
