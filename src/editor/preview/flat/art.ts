/** A 2D level's tiles and sprites, at any zoom. */
import { contextOfSize } from "../../../adapters/shared/flat/canvas.ts";
import { SQUARE, squaresOf } from "../../../adapters/shared/flat/layer-painter.ts";
import { boundsOfDrawing, LevelArt } from "../../../adapters/shared/flat/level-art.ts";
import type { Rect } from "../../../adapters/shared/flat/tile-painter.ts";
import type { TileDrawing } from "../../../levels/model/drawing.ts";
import { noteArtChanged, type Urls, urlsOf } from "../scene/drawn-files.ts";
import type { ShownScene } from "../scene/shown-scene.ts";
import { overviewOf } from "./overview.ts";
import { withStandIns } from "./stand-in-pictures.ts";

/** A piece of scenery, in the level's coordinates. Those with a depth below 0 go behind the entities. */
export interface Patch extends Rect {
  readonly canvas: HTMLCanvasElement;
  readonly depth: number;
}

/** With more squares than this in view, smaller copies that each hold several are drawn. */
const MOST_IN_VIEW = 64;
const MOST_COPIES = 400;
/** Where a cell is fewer pixels than this, it is only a colour. */
const SMALLEST_CELL = 4;
const BEHIND = -1e9;
/** A picture spends about this long on smaller copies, and leaves the rest for the next. */
const BUDGET_MS = 12;

/** All the layers of `span` by `span` squares, in one. */
interface Copy {
  readonly context: CanvasRenderingContext2D;
  /** The squares that it has yet to be given. */
  readonly left: [number, number][];
}

export class Art {
  readonly level: LevelArt;
  /** Some of its tiles have no picture, so the pictures may not show where the walls are. */
  readonly lacksPictures: boolean;
  readonly isAnimated: boolean;
  /** The side of a cell, or 0 if it has none. */
  private readonly cell: number;
  private readonly copies = new Map<string, Copy>();
  private overviewPatch: Patch | undefined;

  constructor(
    readonly source: TileDrawing,
    readonly urls: Urls,
  ) {
    const { drawing, urls: all } = withStandIns(source, urls);
    const onLoad = (): void => {
      this.copies.clear();
      this.overviewPatch = undefined;
      noteArtChanged();
    };
    // The map and every player's view share it.
    this.level = new LevelArt(drawing, (file) => all.get(file), onLoad, 2 * MOST_IN_VIEW);
    this.lacksPictures = urls.size === 0 || all.size > urls.size;
    this.cell = drawing.layers.find(({ cells }) => cells.length > 0)?.cellSize[1] ?? 0;
    this.isAnimated = drawing.pictures.some(({ animation }) => animation);
  }

  /** The scenery in a part of the level, from the back to the front. */
  patchesIn(view: Rect, zoom: number, seconds: number): Patch[] {
    let span = 1;
    const countAt = (side: number): number => (view.width / side + 1) * (view.height / side + 1);
    while (countAt(span * SQUARE) > MOST_IN_VIEW) span *= 2;
    if (span === 1)
      return this.level.update(view, seconds).map((panel) => ({ ...panel, width: SQUARE, height: SQUARE }));
    if (this.cell > 0 && this.cell * zoom < SMALLEST_CELL) return [this.overview()];
    const deadline = performance.now() + BUDGET_MS;
    const shrunk = { x: view.x / span, y: view.y / span, width: view.width / span, height: view.height / span };
    const patches = Array.from(squaresOf(shrunk), ([column, row]): Patch => {
      const side = span * SQUARE;
      const [x, y] = [column * side, row * side];
      const { context, left } = this.copyOf(x, y, span);
      while (left.length > 0 && performance.now() < deadline) {
        const [across, down] = left.pop()!;
        const square = { x: across * SQUARE, y: down * SQUARE, width: SQUARE, height: SQUARE };
        for (const panel of this.level.update(square, 0)) context.drawImage(panel.canvas, panel.x, panel.y);
      }
      return { canvas: context.canvas, x, y, width: side, height: side, depth: BEHIND };
    });
    if (performance.now() < deadline) return patches;
    requestAnimationFrame(noteArtChanged);
    return this.cell > 0 ? [this.overview(), ...patches] : patches;
  }

  private overview(): Patch {
    if (this.overviewPatch) return this.overviewPatch;
    const { drawing, tiles } = this.level;
    const bounds = boundsOfDrawing(drawing);
    return (this.overviewPatch = { ...bounds, canvas: overviewOf(drawing, tiles, bounds, this.cell), depth: BEHIND });
  }

  private copyOf(x: number, y: number, span: number): Copy {
    const { copies } = this;
    const key = `${x} ${y} ${span}`;
    if (copies.has(key)) return copies.get(key)!;
    const context = contextOfSize(SQUARE, SQUARE);
    context.imageSmoothingQuality = "medium";
    context.setTransform(1 / span, 0, 0, 1 / span, -x / span, -y / span);
    const copy = { context, left: [...squaresOf({ x, y, width: span * SQUARE, height: span * SQUARE })].reverse() };
    if (copies.set(key, copy).size > MOST_COPIES) copies.delete(copies.keys().next().value!);
    return copy;
  }
}

/** The views may be on one level and the map on another. */
let recent: Art[] = [];

/** Undefined if the scene has no tiles, and until their files have been read. */
export function artOf({ tiles }: ShownScene): Art | undefined {
  const urls = tiles && urlsOf(tiles);
  if (!tiles || !urls) return undefined;
  const art = recent.find((each) => each.source === tiles && each.urls === urls) ?? new Art(tiles, urls);
  recent = [art, ...recent.filter(({ source }) => source !== tiles)].slice(0, 2);
  return art;
}
