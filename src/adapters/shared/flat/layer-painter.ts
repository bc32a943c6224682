import { CELL_LENGTH, type DrawnLayer, FLIP_DIAGONAL, type Sprite } from "../../../levels/model/drawing.ts";
import type { Rect, TilePainter } from "./tile-painter.ts";

/** A layer's cells are found through squares of this side. */
export const SQUARE = 256;

/** A sprite's box before it is turned, and the radians by which it is turned about that box's top left. */
export function placeOfSprite({ corners }: Sprite): Rect & { rotation: number } {
  const [[x, y], [rightX, rightY], [bottomX, bottomY]] = [corners[0]!, corners[1]!, corners[3]!];
  const [width, height] = [Math.hypot(rightX - x, rightY - y), Math.hypot(bottomX - x, bottomY - y)];
  return { x, y, width, height, rotation: Math.atan2(rightY - y, rightX - x) };
}

/** The column and row of each square that an area reaches into. */
export function* squaresOf({ x, y, width, height }: Rect): Iterable<[number, number]> {
  for (let row = Math.floor(y / SQUARE); row * SQUARE < y + height; row++)
    for (let column = Math.floor(x / SQUARE); column * SQUARE < x + width; column++) yield [column, row];
}

/** Where each copy of something begins along one axis, from `from` up to `to`. */
function copiesOf(start: number, length: number, repeats: boolean | undefined, from: number, to: number): number[] {
  if (!repeats || length < 1) return [start];
  const first = start + Math.floor((from - start) / length) * length;
  return Array.from({ length: Math.ceil((to - first) / length) }, (_, i) => first + i * length);
}

/** Paints what never moves in one layer: its cells, and the sprites that belong to no prop. */
export class LayerPainter {
  /** Where each cell that reaches into a square is in the layer's `cells`. */
  private readonly cellsBySquare = new Map<string, number[]>();
  private readonly scenery: readonly Sprite[];

  constructor(
    private readonly layer: DrawnLayer,
    private readonly tiles: TilePainter,
  ) {
    this.scenery = layer.sprites.filter(({ prop, isVisible }) => prop === undefined && isVisible);
    for (let at = 0; at < layer.cells.length; at += CELL_LENGTH) {
      for (const square of squaresOf(this.boxOf(at))) {
        const key = square.join();
        if (!this.cellsBySquare.get(key)?.push(at)) this.cellsBySquare.set(key, [at]);
      }
    }
  }

  /** The pictures that it would paint in one square. */
  picturesIn(column: number, row: number): number[] {
    const cells = this.cellsBySquare.get(`${column},${row}`) ?? [];
    return [
      ...cells.map((at) => this.layer.cells[at + 2]!),
      ...this.sceneryIn(column, row).map(({ picture }) => picture),
    ];
  }

  /** Paints one square as it is at a game time, in the level's coordinates. What overhangs it is not cut off. */
  paint(context: CanvasRenderingContext2D, column: number, row: number, now: number): void {
    const { layer, tiles } = this;
    const { cells, tint, isHexagonal } = layer;
    context.globalAlpha = layer.opacity;
    for (const at of this.cellsBySquare.get(`${column},${row}`) ?? [])
      tiles.paint(context, tiles.frameAt(cells[at + 2]!, now), this.boxOf(at), {
        flips: cells[at + 3],
        isHexagonal,
        tint,
      });
    for (const sprite of this.sceneryIn(column, row)) {
      const { x, y, width, height, rotation } = placeOfSprite(sprite);
      const { picture, flips, repeats, opacity } = sprite;
      for (const top of copiesOf(y, height, repeats?.[1], row * SQUARE, (row + 1) * SQUARE)) {
        for (const left of copiesOf(x, width, repeats?.[0], column * SQUARE, (column + 1) * SQUARE)) {
          context.save();
          context.globalAlpha *= opacity;
          context.translate(left, top);
          context.rotate(rotation);
          tiles.paint(context, tiles.frameAt(picture, now), { x: 0, y: 0, width, height }, { flips, tint });
          context.restore();
        }
      }
    }
  }

  private sceneryIn(column: number, row: number): Sprite[] {
    const reaches = ({ corners, repeats }: Sprite, axis: 0 | 1, start: number): boolean =>
      repeats?.[axis] === true ||
      (corners.some((corner) => corner[axis] > start) && corners.some((corner) => corner[axis] < start + SQUARE));
    return this.scenery.filter((sprite) => reaches(sprite, 0, column * SQUARE) && reaches(sprite, 1, row * SQUARE));
  }

  private boxOf(at: number): Rect {
    const { cells, offset, cellSize, isHexagonal } = this.layer;
    const { size, offset: shift } = this.tiles.pictures[cells[at + 2]!]!;
    const [width, height] = !isHexagonal && cells[at + 3]! & FLIP_DIAGONAL ? [size[1], size[0]] : size;
    return {
      x: cells[at]! + offset[0] + shift[0],
      y: cells[at + 1]! + offset[1] + shift[1] + cellSize[1] - height,
      width,
      height,
    };
  }
}
