/** The parts of Tiled's JSON that are read. XML is brought to the same shape. Lists that can be long are checked a member at a time. */
import { z } from "zod";
import { valueAt } from "../../document/name-ids.ts";
import { isRecord } from "../../runtime/values/types.ts";
import { LEVEL_LIMITS } from "../model/limits.ts";
import { coordinate, count, label } from "../model/text.ts";

const unchecked = z.array(z.unknown()).default([]);
const text = z.string().default("");
const zero = coordinate.default(0);
const pixels = count.default(0);
const gid = z.int().min(0).max(0xffff_ffff);

export const property = z.object({
  name: label,
  type: z.string().optional(),
  propertytype: z.string().optional(),
  /** A project file spells it this way. */
  propertyType: z.string().optional(),
  value: z.unknown().optional(),
});

/** Before version 1.2, properties were a record, with their types in another. */
function withPropertyList(json: unknown): unknown {
  if (!isRecord(json) || !isRecord(json.properties)) return json;
  const properties = Object.entries(json.properties).map(([name, value]) => ({
    name,
    value,
    type: valueAt(json, ["propertytypes", name]),
  }));
  return { ...json, properties };
}

/** And so were a tileset's tiles, with their properties apart. */
function withTileList(json: unknown): unknown {
  if (!isRecord(json) || !(isRecord(json.tiles) || isRecord(json.tileproperties))) return json;
  const ids = new Set([json.tiles, json.tileproperties].filter(isRecord).flatMap((record) => Object.keys(record)));
  const tiles = Array.from(ids, (id) => ({
    ...(valueAt(json, ["tiles", id]) as object | undefined),
    id: Number(id),
    properties: valueAt(json, ["tileproperties", id]),
    propertytypes: valueAt(json, ["tilepropertytypes", id]),
  }));
  return { ...json, tiles };
}

const labelled = { name: label, class: label, properties: z.array(property).default([]) };
const points = z.array(z.object({ x: coordinate, y: coordinate })).optional();
const image = { image: text, imagewidth: pixels, imageheight: pixels, transparentcolor: z.string().optional() };

/** What it leaves out may come from its template. */
export const object = z.preprocess(
  withPropertyList,
  z.object({
    ...labelled,
    id: count.default(0),
    type: label,
    template: text,
    x: zero,
    y: zero,
    width: zero,
    height: zero,
    rotation: coordinate.optional(),
    visible: z.boolean().optional(),
    opacity: z.number().optional(),
    gid: gid.default(0),
    point: z.boolean().optional(),
    ellipse: z.boolean().optional(),
    capsule: z.boolean().optional(),
    polygon: points,
    polyline: points,
    text: z.unknown().optional(),
  }),
);

export const tile = z.preprocess(
  withPropertyList,
  z.object({
    ...labelled,
    ...image,
    id: count,
    type: label,
    x: zero,
    y: zero,
    width: pixels,
    height: pixels,
    objectgroup: z.object({ objects: unchecked }).optional(),
    animation: z.array(z.object({ tileid: count, duration: count })).default([]),
  }),
);

export const tileset = z.preprocess(
  withTileList,
  z.object({
    ...image,
    tilewidth: pixels,
    tileheight: pixels,
    columns: count.default(0),
    margin: zero,
    spacing: zero,
    objectalignment: z.string().default("unspecified"),
    tilerendersize: text,
    fillmode: text,
    tileoffset: z.object({ x: zero, y: zero }).default({ x: 0, y: 0 }),
    grid: z.object({ orientation: text, width: count, height: count }).optional(),
    tiles: unchecked,
  }),
);

export const tilesetUse = z.looseObject({ firstgid: gid.default(1), source: z.string().optional() });

export const template = z.object({ tileset: tilesetUse.optional(), object });

export const chunk = z.object({ x: zero, y: zero, width: count, height: count, data: z.unknown().optional() });

export const layer = z.preprocess(
  withPropertyList,
  z.object({
    ...labelled,
    ...image,
    type: label,
    visible: z.boolean().default(true),
    opacity: z.number().default(1),
    tintcolor: z.string().optional(),
    offsetx: coordinate.optional(),
    offsety: coordinate.optional(),
    x: zero,
    y: zero,
    width: count.optional(),
    height: count.optional(),
    encoding: text,
    compression: text,
    data: z.unknown().optional(),
    chunks: z.array(z.unknown()).optional(),
    draworder: text,
    objects: unchecked,
    layers: unchecked,
    repeatx: z.boolean().default(false),
    repeaty: z.boolean().default(false),
  }),
);

export const map = z.preprocess(
  withPropertyList,
  z.object({
    ...labelled,
    orientation: z.enum(["orthogonal", "isometric", "staggered", "hexagonal", "oblique"]).default("orthogonal"),
    width: count.default(0),
    height: count.default(0),
    tilewidth: count.min(1),
    tileheight: count.min(1),
    staggeraxis: z.enum(["x", "y"]).default("y"),
    staggerindex: z.enum(["odd", "even"]).default("odd"),
    hexsidelength: zero,
    skewx: zero,
    skewy: zero,
    backgroundcolor: z.string().optional(),
    tilesets: z.array(tilesetUse).max(LEVEL_LIMITS.tilesets).default([]),
    layers: unchecked,
  }),
);

const propertyType = z.object({
  name: z.string(),
  type: z.string().default("class"),
  members: z.array(property).optional(),
  /** What `members` is called in a file of object types. */
  properties: z.array(property).optional(),
  values: z.array(z.string()).default([]),
  valuesAsFlags: z.boolean().default(false),
});

/** A project, or the types exported from one. */
export const propertyTypes = z.preprocess(
  (json) => (isRecord(json) ? (json.propertyTypes ?? []) : json),
  z.array(propertyType),
);

export type TiledProperty = z.output<typeof property>;
export type TiledPropertyType = z.output<typeof propertyType>;
export type TiledObject = z.output<typeof object>;
export type TiledTile = z.output<typeof tile>;
export type TiledTileset = z.output<typeof tileset>;
export type TiledTilesetUse = z.output<typeof tilesetUse>;
export type TiledLayer = z.output<typeof layer>;
export type TiledMap = z.output<typeof map>;
