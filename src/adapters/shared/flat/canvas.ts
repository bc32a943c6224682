import { ATLAS_SIDE, type Shape, shapeAtlas, SHAPES } from "../paint/shapes.ts";
import type { Mark } from "./marks.ts";

const MOST_TINTS = 512;
/** Colours that differ only in the other bits share one tinted picture. */
const TINT_BITS = 0xf0f0f0;

export function contextOfSize(width: number, height: number): CanvasRenderingContext2D {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d")!;
}

/** A part of a picture, multiplied by a CSS colour. */
export function tintedCopy(
  picture: CanvasImageSource,
  [x, y, width, height]: readonly [number, number, number, number],
  color: string,
): HTMLCanvasElement {
  const context = contextOfSize(width, height);
  context.fillStyle = color;
  context.fillRect(0, 0, width, height);
  for (const operation of ["multiply", "destination-in"] as const) {
    context.globalCompositeOperation = operation;
    context.drawImage(picture, -x, -y);
  }
  return context.canvas;
}

/** A new picture of every shape, to make a texture from. `SHAPES` says where each is. */
export function shapeCanvas(): HTMLCanvasElement {
  const context = contextOfSize(ATLAS_SIDE, ATLAS_SIDE);
  context.putImageData(new ImageData(shapeAtlas(), ATLAS_SIDE), 0, 0);
  return context.canvas;
}

/** Draws marks on a 2D canvas, which has no tint of its own. */
export class CanvasMarks {
  private readonly atlas = shapeCanvas();
  private readonly tinted = new Map<string, HTMLCanvasElement>();

  /** The context's transform must be the game's camera. */
  draw(context: CanvasRenderingContext2D, marks: readonly Mark[]): void {
    for (const { shape, x, y, width, height, rotation, color, opacity, shines } of marks) {
      context.save();
      context.translate(x, y);
      context.rotate(rotation);
      context.globalAlpha = opacity;
      context.globalCompositeOperation = shines ? "lighter" : "source-over";
      context.imageSmoothingEnabled = true;
      context.drawImage(this.pictureOf(shape, color & TINT_BITS), -width / 2, -height / 2, width, height);
      context.restore();
    }
  }

  private pictureOf(shape: Shape, color: number): HTMLCanvasElement {
    const key = shape + color;
    const ready = this.tinted.get(key);
    if (ready) return ready;
    const picture = tintedCopy(
      this.atlas,
      SHAPES[shape].rect,
      `#${(color | (color >> 4)).toString(16).padStart(6, "0")}`,
    );
    if (this.tinted.size >= MOST_TINTS) this.tinted.clear();
    this.tinted.set(key, picture);
    return picture;
  }
}
