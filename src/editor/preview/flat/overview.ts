/** A whole level with one colour for each cell, which is quick to make however many there are. */
import { contextOfSize } from "../../../adapters/shared/flat/canvas.ts";
import type { Rect, TilePainter } from "../../../adapters/shared/flat/tile-painter.ts";
import { CELL_LENGTH, type TileDrawing } from "../../../levels/model/drawing.ts";

const LONGEST_SIDE = 2048;
/** A picture's colour is the mean of this many pixels each way. */
const SAMPLES = 4;

/** For each picture that is in a cell: red, green and blue times opacity, and opacity from 0 to 1. */
function meanColors({ layers, pictures }: TileDrawing, tiles: TilePainter): Float32Array {
  const isUsed = new Uint8Array(pictures.length);
  for (const { cells } of layers) for (let at = 2; at < cells.length; at += CELL_LENGTH) isUsed[cells[at]!] = 1;
  const columns = Math.ceil(Math.sqrt(pictures.length + 1));
  const side = columns * SAMPLES;
  const context = contextOfSize(side, side);
  isUsed.forEach((used, i) => {
    const [x, y] = [(i % columns) * SAMPLES, Math.floor(i / columns) * SAMPLES];
    if (used) tiles.paint(context, i, { x, y, width: SAMPLES, height: SAMPLES }, {});
  });
  const { data } = context.getImageData(0, 0, side, side);
  const colors = new Float32Array(4 * columns * columns);
  for (let pixel = 0; pixel < side * side; pixel++) {
    const at = 4 * (Math.floor(pixel / side / SAMPLES) * columns + Math.floor((pixel % side) / SAMPLES));
    const share = data[4 * pixel + 3]! / 255 / SAMPLES ** 2;
    for (let part = 0; part < 4; part++) colors[at + part]! += share * (part < 3 ? data[4 * pixel + part]! : 1);
  }
  return colors;
}

/** It covers `bounds`. `cell` is the side of a cell, in the level's pixels. */
export function overviewOf(drawing: TileDrawing, tiles: TilePainter, bounds: Rect, cell: number): HTMLCanvasElement {
  const scale = Math.min(1 / cell, LONGEST_SIDE / Math.max(bounds.width, bounds.height));
  const [width, height] = [
    Math.max(1, Math.round(bounds.width * scale)),
    Math.max(1, Math.round(bounds.height * scale)),
  ];
  const colors = meanColors(drawing, tiles);
  const image = new ImageData(width, height);
  const { data } = image;
  for (const { cells, offset, cellSize, opacity } of drawing.layers.filter(({ isVisible }) => isVisible)) {
    const [across, down] = [Math.ceil(cellSize[0] * scale), Math.ceil(cellSize[1] * scale)];
    for (let at = 0; at < cells.length; at += CELL_LENGTH) {
      const left = Math.round((cells[at]! + offset[0] - bounds.x) * scale);
      const top = Math.round((cells[at + 1]! + offset[1] - bounds.y) * scale);
      const color = 4 * cells[at + 2]!;
      const cover = colors[color + 3]! * opacity;
      for (let row = top; cover > 0 && row < Math.min(height, top + down); row++)
        for (let column = left; column < Math.min(width, left + across); column++) {
          const pixel = 4 * (row * width + column);
          const under = (data[pixel + 3]! / 255) * (1 - cover);
          for (let part = 0; part < 3; part++)
            data[pixel + part] = (colors[color + part]! * opacity + data[pixel + part]! * under) / (cover + under);
          data[pixel + 3] = 255 * (cover + under);
        }
    }
  }
  const context = contextOfSize(width, height);
  context.putImageData(image, 0, 0);
  return context.canvas;
}
