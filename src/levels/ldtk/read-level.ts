import { type Files, folderOf, inFile, pathIn, readNamedFile } from "../../document/files.ts";
import { valueAt } from "../../document/name-ids.ts";
import { notAmong } from "../../document/spelling.ts";
import { isList, isRecord } from "../../runtime/values/types.ts";
import { CELL_LENGTH, FLIP_X, FLIP_Y, type Picture, type Sprite } from "../model/drawing.ts";
import {
  type FlatLevel,
  type Layer,
  type LevelObject,
  type LevelValue,
  NO_PROPERTIES,
  type Properties,
  type Tile,
} from "../model/level.ts";
import { Budget, refuse } from "../model/limits.ts";
import { cornersOfRect, type Point } from "../model/shapes.ts";
import { jsonOf, shaped, textOf } from "../model/text.ts";
import * as schema from "./schema.ts";

/** Each level with what may follow the "#". A name that several worlds use needs its world's before it. */
export function levelsOf({ levels, worlds }: schema.LdtkProject): { names: string[]; level: schema.LdtkLevel }[] {
  return [{ identifier: "", levels }, ...worlds].flatMap((world) =>
    world.levels.map((level) => ({
      names: [level.identifier, world.identifier && `${world.identifier}/${level.identifier}`, level.iid ?? ""].filter(
        Boolean,
      ),
      level,
    })),
  );
}

function chooseLevel(project: schema.LdtkProject, wanted: string | undefined): schema.LdtkLevel {
  const all = levelsOf(project);
  const found = all.filter(({ names }) => wanted === undefined || names.includes(wanted));
  if (found.length === 1) return found[0]!.level;
  if (found.length > 1 && wanted !== undefined)
    refuse(`Several worlds have a level "${wanted}".`, `Write its world first, as in #${found[0]!.names[1]}.`);
  const names = all.map(({ level }) => level.identifier);
  const { fix } = notAmong({ kind: "level", name: wanted ?? "" }, names, "It has none.");
  return refuse(wanted === undefined ? 'Say which level, after a "#".' : `There is no level "${wanted}".`, fix);
}

/** Coordinates are from the level's own corner. */
export async function readLdtkLevel(
  project: schema.LdtkProject,
  path: string,
  wanted: string | undefined,
  files: Files,
): Promise<FlatLevel> {
  const level = chooseLevel(project, wanted);
  const folder = folderOf(path);
  if (level.layerInstances || !level.externalRelPath) return new LevelReader(project, level, folder).read();
  const file = pathIn(folder, level.externalRelPath);
  const bytes = await readNamedFile(files, file, "level");
  try {
    return new LevelReader(project, shaped(schema.level, jsonOf(textOf(bytes))), folder).read();
  } catch (thrown) {
    throw inFile(file, thrown);
  }
}

function byUid<Definition extends { uid: number }>(list: readonly Definition[]): Map<unknown, Definition> {
  return new Map(list.map((definition) => [definition.uid, definition]));
}

class LevelReader {
  private readonly budget = new Budget();
  private readonly objects: LevelObject[] = [];
  private readonly keys = new Set<string>();
  private readonly tiles: Tile[] = [];
  private readonly tileIndices = new Map<string, number>();
  private readonly entities;
  private readonly layers;
  private readonly tilesets;

  constructor(
    { defs }: schema.LdtkProject,
    private readonly level: schema.LdtkLevel,
    private readonly folder: string,
  ) {
    this.entities = byUid(defs.entities);
    this.layers = byUid(defs.layers);
    this.tilesets = byUid(defs.tilesets);
  }

  read(): FlatLevel {
    const { level } = this;
    const given = level.layerInstances ?? [];
    this.budget.spend("objects", given.length);
    // The file lists the top layer first.
    const layers = given.map((json, i) => this.readLayer(shaped(schema.layer, json, `layer ${i + 1}`))).reverse();
    return {
      kind: "tiles",
      properties: this.propertiesOf(level.fieldInstances, [0, 0], 1),
      objects: this.objects,
      layers: [...this.backdrop(), ...layers.flat()],
      tiles: this.tiles,
      size: [level.pxWid, level.pxHei],
      background: level.__bgColor ?? undefined,
    };
  }

  private backdrop(): Layer[] {
    const { bgRelPath, __bgPos: place } = this.level;
    if (!bgRelPath || !place) return [];
    const { cropRect: rect, scale, topLeftPx } = place;
    const size: Point = [rect[2] * scale[0], rect[3] * scale[1]];
    const picture = this.tileIndex({ file: pathIn(this.folder, bgRelPath), rect, size, offset: [0, 0] });
    const sprite = { picture, corners: cornersOfRect(...topLeftPx, ...size), flips: 0, isVisible: true, opacity: 1 };
    return [{ ...emptyLayer("", 1), sprites: [sprite] }];
  }

  /** An IntGrid that has tiles is two layers: its values, which are then hidden, and its tiles, which have no name. */
  private readLayer(given: schema.LdtkLayer): Layer[] {
    const sprites: Sprite[] = [];
    const layer: Layer = {
      ...emptyLayer(given.__identifier, given.__gridSize),
      isVisible: given.visible,
      opacity: given.__opacity,
      offset: [given.__pxTotalOffsetX, given.__pxTotalOffsetY],
      sprites,
    };
    this.budget.spend("objects", given.entityInstances.length);
    for (const json of given.entityInstances) this.readEntity(json, layer, sprites);
    const cells = this.tileCells(given);
    if (given.__type !== "IntGrid") return [cells.length > 0 ? { ...layer, cells } : layer];
    const values = { ...layer, cells: this.valueCells(given) };
    return cells.length > 0
      ? [
          { ...values, isVisible: false },
          { ...layer, name: "", cells },
        ]
      : [values];
  }

  private valueCells({ __cWid: columns, __cHei: rows, __gridSize: size, ...layer }: schema.LdtkLayer): Float32Array {
    this.budget.spend("cells", columns * rows);
    const values = layer.intGridCsv ? Uint32Array.from(layer.intGridCsv) : new Uint32Array(columns * rows);
    if (!layer.intGridCsv) for (const { coordId, v } of layer.intGrid ?? []) values[coordId] = v + 1;
    if (values.length !== columns * rows && values.length > 0)
      refuse(`The layer "${layer.__identifier}" is damaged: it should have ${columns * rows} cells.`);
    const defined = new Map(
      this.layers.get(layer.layerDefUid)?.intGridValues.map((each, i) => [each.value ?? i + 1, each]),
    );
    const indices = new Map<number, number>();
    const cells: number[] = [];
    for (const [i, value] of values.entries()) {
      if (value === 0) continue;
      if (!indices.has(value)) {
        const { identifier, color } = defined.get(value) ?? {};
        const picture: Picture = {
          rect: [0, 0, size, size],
          size: [size, size],
          offset: [0, 0],
          color: color ?? undefined,
        };
        const properties = new Map([["value", { type: "Int", value }]]);
        indices.set(value, this.addTile({ name: identifier ?? "", className: "", properties, picture, shapes: [] }));
      }
      cells.push((i % columns) * size, Math.floor(i / columns) * size, indices.get(value)!, 0);
    }
    return Float32Array.from(cells);
  }

  private tileCells(layer: schema.LdtkLayer): Float32Array {
    const list = [...layer.autoLayerTiles, ...layer.gridTiles];
    this.budget.spend("cells", list.length);
    const tileset = this.tilesets.get(layer.__tilesetDefUid);
    const size = tileset?.tileGridSize ?? layer.__gridSize;
    const cells = new Float32Array(list.length * CELL_LENGTH);
    const indices = new Map<string, number>();
    for (const [i, json] of list.entries()) {
      const { px, src, f, a } = shaped(schema.tile, json, `a tile of layer "${layer.__identifier}"`);
      const key = `${src[0]} ${src[1]} ${a}`;
      if (!indices.has(key)) {
        const picture: Picture = {
          file: this.fileOf(layer.__tilesetDefUid),
          rect: [...src, size, size],
          size: [size, size],
          // LDtk hangs a tile from the top of its cell.
          offset: [0, size - layer.__gridSize],
          opacity: a,
        };
        indices.set(key, this.tileIndex(picture, tileset && tagsOf(tileset, src)));
      }
      cells.set([...px, indices.get(key)!, (f & 1 ? FLIP_X : 0) | (f & 2 ? FLIP_Y : 0)], i * CELL_LENGTH);
    }
    return cells;
  }

  private fileOf(tileset: unknown): string | undefined {
    const path = this.tilesets.get(tileset)?.relPath;
    return path ? pathIn(this.folder, path) : undefined;
  }

  private tileIndex(picture: Picture, properties = NO_PROPERTIES): number {
    const key = JSON.stringify(picture);
    if (!this.tileIndices.has(key))
      this.tileIndices.set(key, this.addTile({ name: "", className: "", properties, picture, shapes: [] }));
    return this.tileIndices.get(key)!;
  }

  private addTile(tile: Tile): number {
    this.budget.spend("tiles");
    return this.tiles.push(tile) - 1;
  }

  private readEntity(json: unknown, layer: Layer, sprites: Sprite[]): void {
    const entity = shaped(schema.entity, json, `entity ${JSON.stringify(valueAt(json, ["iid"]) ?? "")}`);
    const { __identifier: className, __tile: tile, px } = entity;
    const definition = this.entities.get(entity.defUid);
    const { width = definition?.width ?? 0, height = definition?.height ?? 0 } = entity;
    const pivot = entity.__pivot ?? [definition?.pivotX ?? 0, definition?.pivotY ?? 0];
    const { offset, cellSize } = layer;
    const corners = cornersOfRect(
      px[0] + offset[0] - pivot[0] * width,
      px[1] + offset[1] - pivot[1] * height,
      width,
      height,
    );
    const properties = this.propertiesOf(entity.fieldInstances, offset, cellSize[0]);
    // An entity has no name of its own, unless a field gives it one.
    const name = [...properties].find(
      ([field, { value }]) => /^(name|id)$/i.test(field) && typeof value === "string" && value,
    )?.[1].value as string | undefined;
    const uid = entity.iid && !this.keys.has(entity.iid) ? entity.iid : undefined;
    const key = uid ?? `n${this.objects.length + 1}`;
    this.keys.add(key);
    this.objects.push({
      key,
      uid,
      suffix: key.slice(0, 8),
      label: uid ? `entity ${uid}` : `an entity at ${px.join(", ")}`,
      name: name ?? className,
      className,
      properties,
      layer,
      shape: { kind: definition?.renderMode === "Ellipse" ? "ellipse" : "rectangle", corners, rotation: 0 },
      isProp: true,
      isZone: name !== undefined || definition?.resizableX === true || definition?.resizableY === true,
      isMovable: true,
    });
    const picture = this.tileIndex({
      file: this.fileOf(tile?.tilesetUid),
      rect: tile?.srcRect ?? [tile?.x ?? 0, tile?.y ?? 0, tile?.w ?? 0, tile?.h ?? 0],
      size: [tile?.w ?? 0, tile?.h ?? 0],
      offset: [0, 0],
      color: entity.__smartColor ?? definition?.color ?? undefined,
    });
    sprites.push({ picture, corners, flips: 0, isVisible: true, opacity: 1, prop: key });
  }

  /** A point is the centre of its cell. */
  private propertiesOf(fields: readonly schema.LdtkField[], [left, top]: Point, cell: number): Properties {
    const valueOf = (value: unknown): LevelValue => {
      this.budget.spend("properties");
      if (isList(value)) return value.map(valueOf);
      if (!isRecord(value)) return (value ?? null) as LevelValue;
      const { cx, cy, entityIid, levelIid } = value;
      if (typeof entityIid === "string")
        return { reference: entityIid, isElsewhere: typeof levelIid === "string" && levelIid !== this.level.iid };
      if (typeof cx !== "number" || typeof cy !== "number") return null;
      return { point: [left + (cx + 0.5) * cell, top + (cy + 0.5) * cell, 0] };
    };
    return new Map(fields.map((field) => [field.__identifier, { type: field.__type, value: valueOf(field.__value) }]));
  }
}

function emptyLayer(name: string, cell: number): Layer {
  return {
    name,
    className: "",
    properties: NO_PROPERTIES,
    groups: [],
    isVisible: true,
    opacity: 1,
    offset: [0, 0],
    cellSize: [cell, cell],
    cellOutline: cornersOfRect(0, 0, cell, cell),
    cells: new Float32Array(0),
    sprites: [],
  };
}

/** The enum values that a tileset's tile is marked with, as properties that are true. */
function tagsOf(tileset: schema.LdtkProject["defs"]["tilesets"][number], [x, y]: Point): Properties {
  const { tileGridSize, spacing, padding, pxWid, enumTags } = tileset;
  const step = tileGridSize + spacing;
  const id = (x - padding) / step + ((y - padding) / step) * Math.ceil((pxWid - 2 * padding) / step);
  const tags = enumTags.filter(({ tileIds }) => tileIds.has(id));
  return new Map(tags.map(({ enumValueId }) => [enumValueId, { type: "Bool", value: true }]));
}
