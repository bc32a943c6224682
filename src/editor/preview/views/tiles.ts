/** A rectangle of the pane in CSS pixels, from its top left. */
export interface Tile {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

const GAP = 2;
const BEST_ASPECT = 1.45;

function inColumns(columns: number, count: number, width: number, height: number): Tile[] {
  const cut = (length: number, parts: number, part: number): number => Math.round(((length + GAP) * part) / parts);
  const rows = Math.ceil(count / columns);
  return Array.from({ length: count }, (_, i) => {
    const [row, column] = [Math.floor(i / columns), i % columns];
    const inRow = Math.min(columns, count - row * columns);
    const [left, top] = [cut(width, inRow, column), cut(height, rows, row)];
    return {
      left,
      top,
      width: cut(width, inRow, column + 1) - GAP - left,
      height: cut(height, rows, row + 1) - GAP - top,
    };
  });
}

/** The width and height that some tiles fill. */
export function sizeOfTiles(tiles: readonly Tile[]): [width: number, height: number] {
  return [
    Math.max(...tiles.map(({ left, width }) => left + width)),
    Math.max(...tiles.map(({ top, height }) => top + height)),
  ];
}

/** Splits a pane into that many views, each as near to a screen's shape as it can be. */
export function splitIntoTiles(count: number, width: number, height: number): Tile[] {
  const oddness = (tiles: Tile[]): number =>
    Math.max(...tiles.map((tile) => Math.abs(Math.log(tile.width / tile.height / BEST_ASPECT))));
  return [count, 2, 1]
    .map((columns) => inColumns(columns, count, width, height))
    .reduce((best, each) => (oddness(each) < oddness(best) ? each : best));
}
