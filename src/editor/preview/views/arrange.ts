/** A rectangle of the pane in CSS pixels, from its top left. */
export interface Tile {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

const GAP = 2;
const BEST_ASPECT = 1.45;

/** Splits a pane into that many views, each as near to a screen's shape as it can be. */
export function arrange(count: number, width: number, height: number): Tile[] {
  const oddness = (columns: number): number =>
    Math.abs(Math.log(width / columns / (height / Math.ceil(count / columns)) / BEST_ASPECT));
  const columns = [count, Math.min(count, 2), 1].reduce((best, each) => (oddness(each) < oddness(best) ? each : best));
  const cut = (length: number, parts: number, part: number): number => Math.round(((length + GAP) * part) / parts);
  return Array.from({ length: count }, (_, i) => {
    const [row, rows] = [Math.floor(i / columns), Math.ceil(count / columns)];
    const inRow = Math.min(columns, count - row * columns);
    const [left, top] = [cut(width, inRow, i % columns), cut(height, rows, row)];
    return {
      left,
      top,
      width: cut(width, inRow, (i % columns) + 1) - GAP - left,
      height: cut(height, rows, row + 1) - GAP - top,
    };
  });
}
