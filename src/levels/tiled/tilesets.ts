/** A map's tilesets and templates, and the tiles that it uses from them. */
import { type Files, folderOf, pathIn } from "../../document/files.ts";
import type { Picture } from "../model/drawing.ts";
import { NO_PROPERTIES, type Tile } from "../model/level.ts";
import { type Budget, refuse } from "../model/limits.ts";
import type { FlatShape, Point } from "../model/shapes.ts";
import { shaped } from "../model/text.ts";
import { withTiledFile } from "./files.ts";
import { type Grid, isometricProjection, shapeOf } from "./grid.ts";
import { colorOf, type PropertyReader } from "./properties.ts";
import * as schema from "./schema.ts";

/** The top four bits of a gid are its flips. */
export const FLIPS_SHIFT = 28;

export interface Tileset extends Omit<schema.TiledTileset, "tiles"> {
  readonly folder: string;
  readonly tiles: ReadonlyMap<number, schema.TiledTile>;
  /** By a tile's id, its index among the level's tiles. */
  readonly indices: Map<number, number>;
}

/** The tilesets that the gids of one file count in, lowest first. */
export type GidRanges = readonly (readonly [firstGid: number, tileset: Tileset])[];

export interface Template {
  readonly object: schema.TiledObject;
  readonly ranges: GidRanges;
}

export function tileOfGid(ranges: GidRanges, gid: number): [Tileset, number] {
  const number = gid % 2 ** FLIPS_SHIFT;
  const [first, tileset] =
    ranges.findLast(([firstGid]) => firstGid <= number) ?? refuse(`The tile ${number} is in none of the tilesets.`);
  return [tileset, number - first];
}

export class Tilesets {
  readonly tiles: Tile[] = [];
  private readonly external = new Map<string, Tileset>();
  private readonly templates = new Map<string, Template>();

  constructor(
    private readonly files: Files,
    private readonly grid: Grid,
    private readonly properties: PropertyReader,
    private readonly budget: Budget,
  ) {}

  async rangesOf(uses: readonly schema.TiledTilesetUse[], folder: string): Promise<GidRanges> {
    const ranges: [number, Tileset][] = [];
    for (const use of uses) {
      const tileset = use.source === undefined ? tilesetOf(use, folder) : await this.read(pathIn(folder, use.source));
      ranges.push([use.firstgid, tileset]);
    }
    return ranges.sort(([a], [b]) => a - b);
  }

  async template(path: string): Promise<Template> {
    if (!this.templates.has(path)) {
      const read = async (json: unknown): Promise<Template> => {
        const { object, tileset } = shaped(schema.template, json);
        return { object, ranges: await this.rangesOf(tileset ? [tileset] : [], folderOf(path)) };
      };
      this.templates.set(path, await withTiledFile(this.files, path, "template", read));
    }
    return this.templates.get(path)!;
  }

  /** Adds the tiles that have a class, which a game may give to an entity although the map has not used them. */
  addClassed(ranges: GidRanges): void {
    for (const [, tileset] of ranges)
      for (const [id, tile] of tileset.tiles) if (tile.class || tile.type) this.indexOf(tileset, id);
  }

  /** A picture that is no tileset's. Returns its index. */
  addPicture(picture: Picture): number {
    this.budget.spend("tiles");
    return this.tiles.push({ name: "", className: "", properties: NO_PROPERTIES, picture, shapes: [] }) - 1;
  }

  /** The index of a tile among the level's. */
  indexOf(tileset: Tileset, id: number): number {
    const known = tileset.indices.get(id);
    if (known !== undefined) return known;
    const index = this.addPicture(this.pictureOf(tileset, id));
    tileset.indices.set(id, index);
    const own = tileset.tiles.get(id);
    if (!own) return index;
    const className = own.class || own.type;
    const { picture } = this.tiles[index]!;
    const animation = own.animation.map(
      ({ tileid, duration }) => [this.addPicture(this.pictureOf(tileset, tileid)), duration / 1000] as const,
    );
    this.tiles[index] = {
      name: "",
      className,
      properties: this.properties.read(className, own.properties),
      picture: animation.length > 0 ? { ...picture, animation } : picture,
      shapes: this.shapesOf(tileset, own, picture),
    };
    return index;
  }

  private async read(path: string): Promise<Tileset> {
    if (!this.external.has(path))
      this.external.set(
        path,
        await withTiledFile(this.files, path, "tileset", (json) => tilesetOf(json, folderOf(path))),
      );
    return this.external.get(path)!;
  }

  private pictureOf(tileset: Tileset, id: number): Picture {
    const { tilewidth, tileheight, margin, spacing, tileoffset } = tileset;
    const own = tileset.tiles.get(id);
    const columns = tileset.columns || Math.floor((tileset.imagewidth - margin + spacing) / (tilewidth + spacing));
    const [column, row] = columns >= 1 && Number.isFinite(columns) ? [id % columns, Math.floor(id / columns)] : [id, 0];
    const rect: Picture["rect"] = own?.image
      ? [own.x, own.y, own.width || own.imagewidth, own.height || own.imageheight]
      : [margin + column * (tilewidth + spacing), margin + row * (tileheight + spacing), tilewidth, tileheight];
    const image = own?.image || tileset.image;
    const natural: Point = [rect[2] || tilewidth || 1, rect[3] || tileheight || 1];
    const box = tileset.tilerendersize === "grid" ? this.grid.cellSize : natural;
    const fit = Math.min(box[0] / natural[0], box[1] / natural[1]);
    const size: Point = tileset.fillmode === "preserve-aspect-fit" ? [natural[0] * fit, natural[1] * fit] : box;
    const shift = (axis: 0 | 1, by: number): number => (by * size[axis]) / natural[axis];
    return {
      file: image ? pathIn(tileset.folder, image) : undefined,
      rect,
      size,
      offset: [shift(0, tileoffset.x) + (box[0] - size[0]) / 2, shift(1, tileoffset.y) - (box[1] - size[1]) / 2],
      transparent: colorOf(tileset.transparentcolor),
    };
  }

  /** What was drawn in Tiled's collision editor. */
  private shapesOf({ grid }: Tileset, tile: schema.TiledTile, { rect, size }: Picture): FlatShape[] {
    const isIsometric = grid?.orientation === "isometric" && grid.height > 0;
    const project = isIsometric ? isometricProjection(grid.width, grid.height, 1) : (point: Point): Point => point;
    const [width, height] = [rect[2] || size[0] || 1, rect[3] || size[1] || 1];
    const down = isIsometric ? height - grid.height : 0;
    return (tile.objectgroup?.objects ?? []).flatMap((json) => {
      const shape = shapeOf(shaped(schema.object, json, `a shape of tile ${tile.id}`), project);
      this.budget.spend("points", shape.corners.length);
      const corners = shape.corners.map(([x, y]): Point => [(x * size[0]) / width, ((y + down) * size[1]) / height]);
      return shape.kind === "point" ? [] : { ...shape, corners };
    });
  }
}

function tilesetOf(json: unknown, folder: string): Tileset {
  const tileset = shaped(schema.tileset, json, "tileset");
  const tiles = tileset.tiles.map((tile) => shaped(schema.tile, tile, "a tile of the tileset"));
  return { ...tileset, folder, tiles: new Map(tiles.map((tile) => [tile.id, tile])), indices: new Map() };
}
