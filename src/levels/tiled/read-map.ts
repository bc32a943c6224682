import { type Files, folderOf, pathIn } from "../../document/files.ts";
import { valueAt } from "../../document/name-ids.ts";
import { CELL_LENGTH, type Sprite } from "../model/drawing.ts";
import type { FlatLevel, Labelled, Layer, LevelObject } from "../model/level.ts";
import { Budget } from "../model/limits.ts";
import { cornersOfRect, type Point } from "../model/shapes.ts";
import { shaped } from "../model/text.ts";
import { readPropertyTypes } from "./files.ts";
import { type Grid, gridOf, type Hanging, shapeOf } from "./grid.ts";
import { colorOf, PropertyReader } from "./properties.ts";
import * as schema from "./schema.ts";
import { gidsOf } from "./tile-data.ts";
import { FLIPS_SHIFT, type GidRanges, tileOfGid, type Tileset, Tilesets } from "./tilesets.ts";

/** What a layer takes from the groups around it. */
type Inherited = Pick<Layer, "groups" | "offset" | "isVisible" | "opacity" | "tint">;

/** `classes` is the path of the Tiled project, if the scene names one. */
export async function readTiledMap(json: unknown, path: string, files: Files, classes?: string): Promise<FlatLevel> {
  const map = shaped(schema.map, json);
  const budget = new Budget();
  const properties = new PropertyReader(await readPropertyTypes(files, path, classes), budget);
  const grid = gridOf(map);
  const tilesets = new Tilesets(files, grid, properties, budget);
  const folder = folderOf(path);
  const ranges = await tilesets.rangesOf(map.tilesets, folder);
  const reader = new LayerReader(map, folder, grid, ranges, tilesets, properties, budget);
  await reader.readLayers(map.layers, { groups: [], offset: [0, 0], isVisible: true, opacity: 1 });
  tilesets.addClassed(ranges);
  return {
    kind: "tiles",
    properties: properties.read(map.class, map.properties),
    objects: reader.objects,
    layers: reader.layers,
    tiles: tilesets.tiles,
    size: grid.size,
    background: colorOf(map.backgroundcolor),
  };
}

class LayerReader {
  readonly layers: Layer[] = [];
  readonly objects: LevelObject[] = [];
  private readonly keys = new Set<string>();
  /** By a gid without its flips. */
  private readonly tileIndices = new Map<number, number>();

  constructor(
    private readonly map: schema.TiledMap,
    private readonly folder: string,
    private readonly grid: Grid,
    private readonly ranges: GidRanges,
    private readonly tilesets: Tilesets,
    private readonly properties: PropertyReader,
    private readonly budget: Budget,
  ) {}

  async readLayers(list: readonly unknown[], outer: Inherited): Promise<void> {
    this.budget.spend("objects", list.length);
    for (const json of list) {
      const given = shaped(schema.layer, json, `layer ${JSON.stringify(valueAt(json, ["name"]) ?? "")}`);
      const { name, type } = given;
      const labels: Labelled = {
        name,
        className: given.class,
        properties: this.properties.read(given.class, given.properties),
      };
      // An old picture layer has its offset in x and y.
      const [x, y] = type === "imagelayer" ? [given.x, given.y] : [0, 0];
      const inherited: Inherited = {
        groups: outer.groups,
        offset: [outer.offset[0] + (given.offsetx ?? x), outer.offset[1] + (given.offsety ?? y)],
        isVisible: outer.isVisible && given.visible,
        opacity: outer.opacity * given.opacity,
        tint: colorOf(given.tintcolor) ?? outer.tint,
      };
      if (type === "group") {
        await this.readLayers(given.layers, { ...inherited, groups: [...outer.groups, labels] });
        continue;
      }
      const { cellSize, cellOutline } = this.grid;
      const sprites = type === "imagelayer" && given.image ? [this.backdrop(given, inherited.offset)] : [];
      const cells = type === "tilelayer" ? await this.cellsOf(given) : new Float32Array(0);
      const layer: Layer = { ...labels, ...inherited, cellSize, cellOutline, cells, sprites };
      this.layers.push(layer);
      this.budget.spend("objects", given.objects.length);
      for (const object of given.objects) await this.readObject(object, layer, sprites);
      if (given.draworder !== "index") sprites.sort((a, b) => a.corners[3]![1] - b.corners[3]![1]);
    }
  }

  private backdrop(layer: schema.TiledLayer, [left, top]: Point): Sprite {
    const { imagewidth: width, imageheight: height } = layer;
    const picture = this.tilesets.addPicture({
      file: pathIn(this.folder, layer.image),
      rect: [0, 0, width, height],
      size: [width, height],
      offset: [0, 0],
      transparent: colorOf(layer.transparentcolor),
    });
    const corners = cornersOfRect(left, top, width, height);
    return { picture, corners, flips: 0, isVisible: true, opacity: 1, repeats: [layer.repeatx, layer.repeaty] };
  }

  private async cellsOf(layer: schema.TiledLayer): Promise<Float32Array> {
    const { x, y, width = this.map.width, height = this.map.height, data } = layer;
    const chunks = layer.chunks?.map((chunk) => shaped(schema.chunk, chunk, `a chunk of layer "${layer.name}"`));
    const pieces = chunks ?? [{ x, y, width, height, data }];
    // A chunk is as much work as Tiled's usual 16 by 16, however small it is.
    for (const piece of pieces) this.budget.spend("cells", Math.max(piece.width * piece.height, 256));
    const gids: Uint32Array[] = [];
    for (const piece of pieces) gids.push(await gidsOf(piece.data, piece.width * piece.height, layer));
    let filled = 0;
    for (const list of gids) for (let i = 0; i < list.length; i++) if (list[i]! << 4 !== 0) filled++;
    const cells = new Float32Array(filled * CELL_LENGTH);
    let at = 0;
    for (const [n, piece] of pieces.entries()) {
      const list = gids[n]!;
      for (let i = 0; i < list.length; i++) {
        const number = (list[i]! << 4) >>> 4;
        if (number === 0) continue;
        const corner = this.grid.cellAt(piece.x + (i % piece.width), piece.y + Math.floor(i / piece.width));
        cells[at++] = corner[0];
        cells[at++] = corner[1];
        cells[at++] = this.tileIndices.get(number) ?? this.addTile(number);
        cells[at++] = list[i]! >>> FLIPS_SHIFT;
      }
    }
    return cells;
  }

  private addTile(number: number): number {
    const index = this.tilesets.indexOf(...tileOfGid(this.ranges, number));
    this.tileIndices.set(number, index);
    return index;
  }

  private async readObject(json: unknown, layer: Layer, sprites: Sprite[]): Promise<void> {
    const own = shaped(schema.object, json, `object ${JSON.stringify(valueAt(json, ["id"]) ?? 0)}`);
    const template = own.template ? await this.tilesets.template(pathIn(this.folder, own.template)) : undefined;
    let object = template ? withTemplate(own, template.object) : own;
    const [tileset, id = 0] = object.gid ? tileOfGid(own.gid ? this.ranges : template!.ranges, object.gid) : [];
    const tile = tileset?.tiles.get(id);
    const picture = tileset && this.tilesets.indexOf(tileset, id);
    let hanging: Hanging | undefined = object.text ? { anchor: [0, 0], offset: [0, 0] } : undefined;
    if (tileset) {
      const { rect } = this.tilesets.tiles[picture!]!.picture;
      const [width, height] = [rect[2] || tileset.tilewidth, rect[3] || tileset.tileheight];
      object = { ...object, width: object.width || width, height: object.height || height };
      const { x, y } = tileset.tileoffset;
      const offset: Point = [x * (width ? object.width / width : 1), y * (height ? object.height / height : 1)];
      hanging = { anchor: this.anchorOf(tileset), offset };
    }
    const { offset } = layer;
    const project = (point: Point): Point => {
      const [x, y] = this.grid.project(point);
      return [x + offset[0], y + offset[1]];
    };
    this.budget.spend("points", (object.polygon ?? object.polyline)?.length ?? 0);
    const shape = shapeOf(object, project, hanging);
    const className = object.class || object.type || tile?.class || tile?.type || "";
    // Maps from before Tiled had ids, and some that were merged by hand, have none to tell an object by.
    const uid = own.id > 0 && !this.keys.has(String(own.id)) ? String(own.id) : undefined;
    const key = uid ?? `n${this.objects.length + 1}`;
    this.keys.add(key);
    this.objects.push({
      key,
      uid,
      suffix: key,
      label: own.id > 0 ? `object ${own.id}` : `an object at ${own.x}, ${own.y}`,
      name: object.name,
      className,
      properties: this.properties.read(
        className,
        tile?.properties ?? [],
        template?.object.properties ?? [],
        own.properties,
      ),
      layer,
      shape,
      isProp: true,
      isZone: object.name !== "",
      isMovable: object.name !== "" || className !== "",
    });
    if (picture === undefined || shape.kind === "point") return;
    const { visible: isVisible = true, opacity = 1 } = object;
    sprites.push({ picture, corners: shape.corners, flips: object.gid >>> FLIPS_SHIFT, isVisible, opacity, prop: key });
  }

  private anchorOf({ objectalignment }: Tileset): Point {
    const usual = this.map.orientation === "isometric" ? "bottom" : "bottomleft";
    const alignment = objectalignment === "unspecified" ? usual : objectalignment;
    const part = (low: string, high: string): number =>
      alignment.includes(low) ? 0 : alignment.includes(high) ? 1 : 0.5;
    return [part("left", "right"), part("top", "bottom")];
  }
}

/** An object has what it does not state from its template. Its shape and its size each come whole. */
function withTemplate(own: schema.TiledObject, base: schema.TiledObject): schema.TiledObject {
  const { point, ellipse, capsule, polygon, polyline, text } =
    own.point || own.ellipse || own.capsule || own.polygon || own.polyline || own.text ? own : base;
  const { width, height } = own.width > 0 && own.height > 0 ? own : base;
  return {
    ...own,
    point,
    ellipse,
    capsule,
    polygon,
    polyline,
    text,
    width,
    height,
    name: own.name || base.name,
    class: own.class || own.type || base.class || base.type,
    gid: own.gid || base.gid,
    rotation: own.rotation ?? base.rotation,
    visible: own.visible ?? base.visible,
    opacity: own.opacity ?? base.opacity,
  };
}
