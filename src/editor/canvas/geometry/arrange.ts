/** Lays out boxes from left to right, one connected piece at a time. It knows nothing of documents or of the DOM. */
import { groupBy } from "../../../document/group-by.ts";
import { between, boundsOf, plus, type Point, roundedUp, shifted } from "./rect.ts";

export interface Box {
  readonly id: string;
  readonly width: number;
  readonly height: number;
  /** The id of the box that it is laid out inside. */
  readonly parent?: string;
  /** Where the boxes inside it begin. */
  readonly inset?: Point;
  /** Links between two such boxes do not order them, so they are stacked: a machine's states read as a list. */
  readonly takesTurns?: boolean;
}

export type Link = readonly [from: string, to: string];

/** Gives each box of one connected piece a column and a lane. Only their order matters. */
export type Grid = (ids: readonly string[], links: readonly Link[]) => Map<string, Point>;

export interface Arrangement {
  readonly places: Map<string, Point>;
  /** The sizes of the boxes that hold others. */
  readonly sizes: Map<string, Point>;
}

const COLUMN_GAP = 80;
const LANE_GAP = 40;
const PIECE_GAP = 60;
const GROUP_PADDING = 40;
/** Pieces are stacked in one column until it is at least this tall. */
const LEAST_STACK_HEIGHT = 2400;

/** Places start at (0, 0). Links come in the order that their ends should be stacked. */
export function arrange(boxes: readonly Box[], links: readonly Link[], grid: Grid): Arrangement {
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const children = groupBy(boxes, ({ parent }) => (parent !== undefined && byId.has(parent) ? parent : undefined));
  const depths = new Map((children.get(undefined) ?? []).map(({ id }) => [id, 0]));
  for (const [id, depth] of depths) for (const child of children.get(id) ?? []) depths.set(child.id, depth + 1);

  // A link between boxes in different groups counts as a link between those groups.
  const lifted: Link[] = [];
  const parentOf = (id: string): string | undefined => (depths.get(id)! > 0 ? byId.get(id)!.parent : undefined);
  for (let [from, to] of links) {
    if (!depths.has(from) || !depths.has(to)) continue;
    while (parentOf(from) !== parentOf(to)) {
      if (depths.get(from)! >= depths.get(to)!) from = parentOf(from)!;
      else to = parentOf(to)!;
    }
    if (from !== to && !(byId.get(from)!.takesTurns && byId.get(to)!.takesTurns)) lifted.push([from, to]);
  }
  const linksWithin = groupBy(lifted, ([from]) => parentOf(from));

  const places = new Map<string, Point>();
  const sizes = new Map<string, Point>();
  const sizeOf = (id: string): Point => sizes.get(id) ?? [byId.get(id)!.width, byId.get(id)!.height];
  for (const parent of [undefined, ...depths.keys()].reverse()) {
    const ids = children.get(parent)?.map(({ id }) => id);
    if (!ids) continue;
    const pieces = piecesOf(ids, linksWithin.get(parent) ?? []).map((piece) =>
      spaceOut(piece.ids.length === 1 ? new Map([[piece.ids[0]!, [0, 0]]]) : grid(piece.ids, piece.links), sizeOf),
    );
    const extent = stack(pieces, sizeOf, places);
    if (parent === undefined) continue;
    const { width, height, inset = [0, 0] } = byId.get(parent)!;
    const [right, bottom] = plus(plus(inset, extent), [GROUP_PADDING, GROUP_PADDING]);
    sizes.set(parent, [roundedUp(Math.max(width, right)), roundedUp(Math.max(height, bottom))]);
  }
  for (const id of depths.keys()) {
    const parent = parentOf(id);
    if (parent !== undefined)
      places.set(id, plus(places.get(id)!, plus(places.get(parent)!, byId.get(parent)!.inset ?? [0, 0])));
  }
  return { places, sizes };
}

function piecesOf(ids: readonly string[], links: readonly Link[]): { ids: string[]; links: Link[] }[] {
  const neighbours = groupBy([...links, ...links.map(([from, to]): Link => [to, from])], ([from]) => from);
  const firstOf = new Map<string, string>();
  for (const first of ids) {
    if (firstOf.has(first)) continue;
    const reached = new Set([first]);
    for (const id of reached) {
      firstOf.set(id, first);
      for (const [, next] of neighbours.get(id) ?? []) reached.add(next);
    }
  }
  const linksOf = groupBy(links, ([from]) => firstOf.get(from));
  return Array.from(
    groupBy(ids, (id) => firstOf.get(id)),
    ([first, members]) => ({ ids: members, links: linksOf.get(first) ?? [] }),
  );
}

/** Each column is as wide, and each lane as tall, as its largest box. Boxes in a lane share their top edge. */
function spaceOut(cells: ReadonlyMap<string, Point>, sizeOf: (id: string) => Point): Map<string, Point> {
  const starts = (axis: 0 | 1, gap: number): Map<number, number> => {
    const extents = new Map<number, number>();
    for (const [id, cell] of cells) extents.set(cell[axis], Math.max(extents.get(cell[axis]) ?? 0, sizeOf(id)[axis]));
    let next = 0;
    return new Map(
      [...extents]
        .sort(([a], [b]) => a - b)
        .map(([index, extent]) => {
          const start = next;
          next = roundedUp(next + extent + gap);
          return [index, start];
        }),
    );
  };
  const [xs, ys] = [starts(0, COLUMN_GAP), starts(1, LANE_GAP)];
  return new Map(Array.from(cells, ([id, [column, lane]]) => [id, [xs.get(column)!, ys.get(lane)!]]));
}

/** Puts pieces one below another, in several columns if there are many. Returns the size of the whole. */
function stack(pieces: Map<string, Point>[], sizeOf: (id: string) => Point, places: Map<string, Point>): Point {
  const extents = pieces.map((piece) =>
    boundsOf(Array.from(piece, ([id, at]) => shifted(between([0, 0], sizeOf(id)), at)))!,
  );
  const area = extents.reduce((sum, { width, height }) => sum + (width + PIECE_GAP) * (height + PIECE_GAP), 0);
  const tallest = Math.max(LEAST_STACK_HEIGHT, Math.sqrt(area / 1.6));
  let [x, y, right, bottom] = [0, 0, 0, 0];
  for (const [index, piece] of pieces.entries()) {
    if (y > tallest) [x, y] = [roundedUp(right + 2 * COLUMN_GAP), 0];
    for (const [id, at] of piece) places.set(id, plus(at, [x, y]));
    const { width, height } = extents[index]!;
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
    y = roundedUp(y + height + PIECE_GAP);
  }
  return [right, bottom];
}
