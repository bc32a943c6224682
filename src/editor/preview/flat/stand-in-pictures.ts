/** Plain shapes in place of a level's missing pictures, so that its layout can still be seen. */
import { contextOfSize } from "../../../adapters/shared/flat/canvas.ts";
import { CELL_LENGTH, type Picture, type TileDrawing } from "../../../levels/model/drawing.ts";
import type { Point } from "../scene/boxes.ts";

/** A name that no file has. */
const STAND_IN = "\0";
const SIDE = 32;
const SHADES = 5;
const SQUARE: readonly Point[] = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** The outline runs from 0 to 1 each way. */
function pictureUrl(outline: readonly Point[], hue: number, shade: number): string {
  const context = contextOfSize(SIDE, SIDE);
  for (const [x, y] of outline) context.lineTo(x * SIDE, y * SIDE);
  context.closePath();
  context.fillStyle = `hsl(${hue} 26% ${34 + 4 * shade}% / 0.6)`;
  context.fill();
  context.strokeStyle = "#0b0e1633";
  context.stroke();
  return context.canvas.toDataURL();
}

/**
 * The drawing with a stand-in for each tile whose file has no URL, in a hue for its layer, and their URLs with the rest.
 * Missing sprites are left out, so that their props are drawn as those with none are.
 */
export function withStandIns(
  drawing: TileDrawing,
  found: ReadonlyMap<string, string>,
): { drawing: TileDrawing; urls: ReadonlyMap<string, string> } {
  const isThere = ({ file }: Picture): boolean => file !== undefined && found.has(file);
  const isMissing = drawing.pictures.map((picture) => !isThere(picture));
  const urls = new Map(found);
  const pictures = drawing.pictures.map((picture, i) =>
    isMissing[i] ? { ...picture, className: undefined } : picture,
  );
  const layers = drawing.layers.map((layer, depth) => {
    const { cellSize, cellOutline } = layer;
    const outline = cellOutline.map(([x, y]): Point => [x / cellSize[0], y / cellSize[1]]);
    const standIns = new Map<number, number>();
    const standInFor = (shade: number): number => {
      const file = `${STAND_IN}${depth} ${shade}`;
      urls.set(file, pictureUrl(outline.length > 2 ? outline : SQUARE, 200 + 18 * (depth % 4), shade));
      standIns.set(shade, pictures.push({ file, rect: [0, 0, 0, 0], size: cellSize, offset: [0, 0] }) - 1);
      return pictures.length - 1;
    };
    let { cells } = layer;
    for (let at = 0; at < cells.length; at += CELL_LENGTH) {
      const index = cells[at + 2]!;
      if (!isMissing[index] || pictures[index]!.color) continue;
      if (cells === layer.cells) cells = cells.slice();
      cells[at + 2] = standIns.get(index % SHADES) ?? standInFor(index % SHADES);
      cells[at + 3] = 0;
    }
    return { ...layer, cells, sprites: layer.sprites.filter(({ picture }) => !isMissing[picture]) };
  });
  return { drawing: { ...drawing, pictures, layers }, urls };
}
