import type { TileDrawing } from "../../../levels/model/drawing.ts";
import type { Entity } from "../../../runtime/values/entity.ts";
import { PLAYER } from "../../../runtime/world/body.ts";
import { shapeCanvas, tintedCopy } from "../flat/canvas.ts";
import { boundsOfDrawing, LevelArt, type Painted } from "../flat/level-art.ts";
import type { Mark, Marks } from "../flat/marks.ts";
import type { Rect } from "../flat/tile-painter.ts";
import { type Shape, SHAPES } from "../paint/shapes.ts";
import type { Pair } from "./entity-objects.ts";
import type { Look, PlacedLook } from "./images.ts";

/** What `import art from "./cuewire.json?art"` gives. It changes in place when a level is saved. */
export interface Art {
  /** By the level's name. The game's own scene is under "". */
  readonly drawings: ReadonlyMap<string, TileDrawing>;
  /** By the name that a drawing has for a picture's file. */
  readonly urls: ReadonlyMap<string, string>;
}

/** Over the ground and under the entities, and then over everything. */
const [DECAL_DEPTH, EFFECT_DEPTH] = [-0.1, 1000];
/** Orders entities by their y, and marks by their turn, with no change to the whole number of a depth. */
const DEPTH_STEP = 1e-6;
/** A player whom the level has no picture for is a dot. */
const DOT = { width: 14, height: 14, color: 0xffd166, isSmooth: true };

const OUTLINE = { gap: 4, thickness: 1.5, color: 0x4cc9f0 };

function whitePixel(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
  canvas.getContext("2d")!.putImageData(new ImageData(new Uint8ClampedArray(4).fill(255), 1), 0, 0);
  return canvas;
}

/** Says how a level, its entities and the effects in it look. */
export class Picture {
  private loaded: { art: LevelArt; bounds: Rect } | undefined;
  private readonly atlas = shapeCanvas();
  private readonly solid: Painted = { canvas: whitePixel(), version: 0 };
  private readonly shapes = new Map<Shape, Painted>();
  private readonly urlOf = (file: string): string | undefined => this.art!.urls.get(file);

  constructor(
    private readonly art: Art | undefined,
    private readonly levelName: () => string | null,
  ) {}

  get level(): { art: LevelArt; bounds: Rect } | undefined {
    const { art } = this;
    const drawing = art?.drawings.get(this.levelName() ?? "") ?? art?.drawings.get("");
    if (drawing !== this.loaded?.art.drawing)
      this.loaded = drawing && { art: new LevelArt(drawing, this.urlOf), bounds: boundsOfDrawing(drawing) };
    return this.loaded;
  }

  canDraw({ id, tags }: Entity): boolean {
    return tags.includes(PLAYER) || this.level?.art.figureOf(id, tags) !== undefined;
  }

  lookOf({ id, tags }: Entity, { y, direction, isMoving }: Pair): Look {
    const figure = this.level?.art.figureOf(id, [...tags, direction, ...(isMoving ? ["moving"] : [])]);
    const look = figure ?? { ...DOT, painted: this.shape("drop"), opacity: Number(tags.includes(PLAYER)), depth: 0 };
    return { ...look, depth: look.depth + (y + look.height / 2) * DEPTH_STEP };
  }

  /** The scenery that is in view, and the effects. */
  backdrop(view: Rect, now: number, { under, over }: Marks): PlacedLook[] {
    const panels = (this.level?.art.update(view, now) ?? []).map((painted): PlacedLook => {
      const { x, y, canvas, depth } = painted;
      return { painted, x: x + canvas.width / 2, y: y + canvas.height / 2, depth };
    });
    const placed = (marks: readonly Mark[], depth: number): PlacedLook[] =>
      marks.map((mark, i) => ({
        ...mark,
        painted: this.shape(mark.shape),
        isSmooth: true,
        depth: depth + i * DEPTH_STEP,
      }));
    return [...panels, ...placed(under, DECAL_DEPTH), ...placed(over, EFFECT_DEPTH)];
  }

  /** Four lines round a box. */
  outline(box: Rect | undefined): PlacedLook[] {
    if (!box) return [];
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const [width, height] = [box.width + 2 * OUTLINE.gap, box.height + 2 * OUTLINE.gap];
    const line = { painted: this.solid, color: OUTLINE.color, depth: EFFECT_DEPTH + 1, x, y };
    return [-0.5, 0.5].flatMap((side) => [
      { ...line, x: x + side * width, width: OUTLINE.thickness, height: height + OUTLINE.thickness },
      { ...line, y: y + side * height, width: width + OUTLINE.thickness, height: OUTLINE.thickness },
    ]);
  }

  private shape(shape: Shape): Painted {
    if (!this.shapes.has(shape))
      this.shapes.set(shape, { canvas: tintedCopy(this.atlas, SHAPES[shape].rect, "#fff"), version: 0 });
    return this.shapes.get(shape)!;
  }
}
