/** Where Tiled draws cells and objects, in each orientation of map. */
import { cornersOfRect, type FlatShape, type Point } from "../model/shapes.ts";
import type { TiledMap, TiledObject } from "./schema.ts";

export interface Grid {
  /** From an object's stored coordinates to the pixels of the picture. */
  project(this: void, point: Point): Point;
  /** The top left of the box round a cell. */
  cellAt(this: void, column: number, row: number): Point;
  readonly cellSize: Point;
  readonly cellOutline: readonly Point[];
  readonly size: Point;
}

/** Both of an object's coordinates are in tile heights. The map's left corner is at x = 0. */
export function isometricProjection(width: number, height: number, rows: number): Grid["project"] {
  return ([x, y]) => [((x - y) / height + rows) * (width / 2), (x + y) / 2];
}

export function gridOf(map: TiledMap): Grid {
  const { orientation, tilewidth: width, tileheight: height, width: columns, height: rows } = map;
  if (orientation === "staggered" || orientation === "hexagonal") return staggeredGrid(map);
  if (orientation === "isometric")
    return {
      project: isometricProjection(width, height, rows),
      cellAt: (column, row) => [((column - row + rows - 1) * width) / 2, ((column + row) * height) / 2],
      cellSize: [width, height],
      cellOutline: hexagon(width, height, 0, 0),
      size: [((columns + rows) * width) / 2, ((columns + rows) * height) / 2],
    };
  const [skewX, skewY] = orientation === "oblique" ? [map.skewx, map.skewy] : [0, 0];
  const project = ([x, y]: Point): Point => [x + (y * skewX) / height, y + (x * skewY) / width];
  return {
    project,
    // A tile stands on its cell's bottom left corner, wherever the skew puts that.
    cellAt: (column, row) => [column * width + (row + 1) * skewX, row * height + column * skewY],
    cellSize: [width, height],
    cellOutline: cornersOfRect(0, 0, width, height)
      .map(project)
      .map(([x, y]) => [x - skewX, y]),
    size: project([columns * width, rows * height]),
  };
}

/** With flat sides of these lengths at the top and bottom, or at the left and right. With neither, a diamond. */
function hexagon(width: number, height: number, across: number, down: number): Point[] {
  const [x, y] = [(width - across) / 2, (height - down) / 2];
  return [
    [x, 0],
    [width - x, 0],
    [width, y],
    [width, height - y],
    [width - x, height],
    [x, height],
    [0, height - y],
    [0, y],
  ];
}

/** Every other row or column is pushed along by half a cell. Objects are in plain pixels. */
function staggeredGrid(map: TiledMap): Grid {
  const [width, height] = [map.tilewidth & ~1, map.tileheight & ~1];
  const side = map.orientation === "hexagonal" ? map.hexsidelength : 0;
  const byColumn = map.staggeraxis === "x";
  const step = Math.floor(((byColumn ? width : height) - side) / 2) + side;
  const pushed = (index: number): number => ((index & 1) === (map.staggerindex === "odd" ? 1 : 0) ? 0.5 : 0);
  return {
    project: (point) => point,
    cellAt: (column, row) =>
      byColumn ? [column * step, (row + pushed(column)) * height] : [(column + pushed(row)) * width, row * step],
    cellSize: [width, height],
    cellOutline: hexagon(width, height, byColumn ? side : 0, byColumn ? 0 : side),
    size: byColumn
      ? [(map.width - 1) * step + width, (map.height + 0.5) * height]
      : [(map.width + 0.5) * width, (map.height - 1) * step + height],
  };
}

/** How a tile object or a text hangs from its position. These are pictures, so a projection moves them and no more. */
export interface Hanging {
  /** From 0 to 1, across and down its box. */
  readonly anchor: Point;
  readonly offset: Point;
}

/** An object is projected, and then turned about its position. */
export function shapeOf(object: TiledObject, project: Grid["project"], hanging?: Hanging): FlatShape {
  const { x, y, width, height, rotation = 0 } = object;
  const origin = project([x, y]);
  const [sin, cos] = [Math.sin((rotation * Math.PI) / 180), Math.cos((rotation * Math.PI) / 180)];
  const turn = (point: Point): Point => {
    const [across, down] = [point[0] - origin[0], point[1] - origin[1]];
    return [origin[0] + across * cos - down * sin, origin[1] + across * sin + down * cos];
  };
  const shape = (kind: FlatShape["kind"], corners: Point[]): FlatShape => ({
    kind,
    corners: corners.map(turn),
    rotation,
  });
  const points = hanging ? undefined : (object.polygon ?? object.polyline);
  if (points?.length)
    return shape(
      object.polygon && points.length > 2 ? "polygon" : "polyline",
      points.map((point) => project([x + point.x, y + point.y])),
    );
  if (object.point || (width === 0 && height === 0)) return shape("point", [origin]);
  if (!hanging) {
    const kind = object.ellipse ? "ellipse" : object.capsule ? "capsule" : "rectangle";
    return { ...shape(kind, cornersOfRect(x, y, width, height).map(project)), proportion: Math.abs(width / height) };
  }
  const { anchor, offset } = hanging;
  const [left, top] = [origin[0] - anchor[0] * width + offset[0], origin[1] - anchor[1] * height + offset[1]];
  return shape("rectangle", cornersOfRect(left, top, width, height));
}
