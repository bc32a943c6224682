/** Solid tiles and shapes as walls, which are boxes along the axes. What slants becomes steps. */
import type { SceneDocument } from "../../document/schema.ts";
import { CELL_LENGTH, FLIP_DIAGONAL, FLIP_X, FLIP_Y } from "../model/drawing.ts";
import type { Layer, Tile } from "../model/level.ts";
import { Budget } from "../model/limits.ts";
import { type Basis, type Box, boxRound, eachAxis, type Point, pointIn, scaled, type Shape } from "../model/shapes.ts";
import { boundsOf, isFlat, outlineOf, slackOf, tidy, type Triple } from "./geometry.ts";

/** The height of a step in pixels, and the most steps in one shape. */
const FLAT_STEP = 4;
const MOST_FLAT_STEPS = 32;
/** An outline with more level edges than this is followed only as closely as a slanting one. */
const MOST_LEVEL_EDGES = 256;
/** How far in metres the steps of a turned box stick out, unless that takes more than so many along one edge. */
const DEEP_SLACK = 0.5;
const MOST_DEEP_STEPS = 12;

interface Wall {
  min: Triple;
  max: Triple;
}

export class Walls {
  private readonly walls: Wall[] = [];
  private readonly budget = new Budget();

  addShape(shape: Shape): void {
    for (const box of boxesOf(shape)) this.add(box);
  }

  /** A tile fills its cell, unless it has solid shapes of its own. */
  addCells(layer: Layer, tiles: readonly Tile[], isSolid: (tile: Tile) => boolean): void {
    const { cells, offset } = layer;
    const known = new Map<number, Box[]>();
    for (let at = 0; at < cells.length; at += CELL_LENGTH) {
      const [index, flips] = [cells[at + 2]!, cells[at + 3]!];
      let boxes = known.get(index * 16 + flips);
      if (!boxes) {
        const tile = tiles[index]!;
        known.set(index * 16 + flips, (boxes = isSolid(tile) ? [...this.boxesOfTile(tile, flips, layer)] : []));
      }
      this.budget.spend("cells", boxes.length);
      for (const box of boxes) this.add(box, cells[at]! + offset[0], cells[at + 1]! + offset[1]);
    }
  }

  /** With any two that make a box joined. */
  merged(): NonNullable<SceneDocument["walls"]> {
    return [0, 1, 2, 0].reduce(mergeAlong, this.walls) as NonNullable<SceneDocument["walls"]>;
  }

  /** From the top left of its cell. */
  private *boxesOfTile({ shapes, picture }: Tile, flips: number, { cellOutline, cellSize }: Layer): Iterable<Box> {
    if (shapes.length === 0) yield* stripsOf(cellOutline);
    const { size, offset } = picture;
    const [width, height] = flips & FLIP_DIAGONAL ? [size[1], size[0]] : size;
    const place = (point: Point): Point => {
      const [x, y] = flips & FLIP_DIAGONAL ? [point[1], point[0]] : point;
      return [
        offset[0] + (flips & FLIP_X ? width - x : x),
        offset[1] + cellSize[1] - height + (flips & FLIP_Y ? height - y : y),
      ];
    };
    for (const shape of shapes) {
      this.budget.spend("points", shape.corners.length);
      yield* boxesOf({ ...shape, corners: shape.corners.map(place) });
    }
  }

  private add({ min, max }: Box, x = 0, y = 0): void {
    const wall = {
      min: tidy([min[0] + x, min[1] + y, min[2]] as const),
      max: tidy([max[0] + x, max[1] + y, max[2]] as const),
    };
    const last = this.walls.at(-1);
    if (last && absorbs(last, wall, 0)) return;
    this.budget.spend("walls");
    this.walls.push(wall);
  }
}

/** Makes a wall longer to take in one that carries on from it along an axis, if that is so. */
function absorbs(wall: Wall, next: Wall, along: number): boolean {
  for (let axis = 0; axis < 3; axis++)
    if (axis !== along && (wall.min[axis] !== next.min[axis] || wall.max[axis] !== next.max[axis])) return false;
  if (next.min[along]! < wall.min[along]! || next.min[along]! > wall.max[along]!) return false;
  wall.max[along] = Math.max(wall.max[along]!, next.max[along]!);
  return true;
}

function mergeAlong(walls: readonly Wall[], along: number): Wall[] {
  const [one, other] = [(along + 1) % 3, (along + 2) % 3];
  const sorted = walls.toSorted(
    (a, b) =>
      a.min[one]! - b.min[one]! ||
      a.max[one]! - b.max[one]! ||
      a.min[other]! - b.min[other]! ||
      a.max[other]! - b.max[other]! ||
      a.min[along]! - b.min[along]!,
  );
  const merged: Wall[] = [];
  for (const wall of sorted) if (merged.length === 0 || !absorbs(merged.at(-1)!, wall, along)) merged.push(wall);
  return merged;
}

function* boxesOf(shape: Shape): Iterable<Box> {
  if (shape.kind === "point" || shape.kind === "empty") return;
  if (shape.kind === "polyline")
    for (let i = 1; i < shape.corners.length; i++) yield* stepsAlong(shape.corners[i - 1]!, shape.corners[i]!);
  else if (isFlat(shape)) yield* stripsOf(outlineOf(shape));
  else if (shape.kind === "box") yield* piecesOf(shape);
  else yield boundsOf(shape);
}

function stepsIn(length: number): number {
  return Math.max(1, Math.min(MOST_FLAT_STEPS, Math.ceil(length / FLAT_STEP)));
}

function* stepsAlong(from: Point, to: Point): Iterable<Box> {
  const steps = stepsIn(Math.min(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])));
  const at = (step: number): Point => [
    from[0] + ((to[0] - from[0]) * step) / steps,
    from[1] + ((to[1] - from[1]) * step) / steps,
  ];
  for (let step = 0; step < steps; step++)
    yield boundsOf({ kind: "polyline", corners: [at(step), at(step + 1)], rotation: 0 });
}

/** Level strips, each as wide as the outline is at its middle. An outline of level and upright edges is followed exactly. */
function* stripsOf(exact: readonly Point[]): Iterable<Box> {
  const outline = exact.map(tidy);
  const edges = outline.map((point, i) => [outline.at(i - 1)!, point] as const);
  const { min, max } = boundsOf({ kind: "polygon", corners: outline, rotation: 0 });
  if (min[0] === max[0] || min[1] === max[1]) {
    yield { min, max };
    return;
  }
  const steps = edges.every(([a, b]) => a[0] === b[0] || a[1] === b[1]) ? 1 : stepsIn(max[1] - min[1]);
  const even = (count: number): number[] =>
    Array.from({ length: count + 1 }, (_, i) => min[1] + ((max[1] - min[1]) * i) / count);
  const levels = edges.flatMap(([a, b]) => (a[1] === b[1] ? a[1] : []));
  const wanted = levels.length > MOST_LEVEL_EDGES ? even(MOST_LEVEL_EDGES) : [...even(steps), ...levels];
  const heights = [...new Set(tidy(wanted))].sort((a, b) => a - b);
  for (let i = 1; i < heights.length; i++) {
    const [top, bottom] = [heights[i - 1]!, heights[i]!];
    const y = (top + bottom) / 2;
    const sides = edges
      .filter(([a, b]) => a[1] > y !== b[1] > y)
      .map(([a, b]) => a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]))
      .sort((a, b) => a - b);
    for (let side = 1; side < sides.length; side += 2)
      yield { min: [sides[side - 1]!, top, 0], max: [sides[side]!, bottom, 0] };
  }
}

/** A turned box is cut along its edges, and each piece gets the box round it. */
function* piecesOf(box: Basis): Iterable<Box> {
  const counts = eachAxis((i) =>
    Math.max(1, Math.min(MOST_DEEP_STEPS, Math.ceil((2 * slackOf(box.axes[i])) / DEEP_SLACK))),
  );
  const [x, y, z] = box.axes.map((axis, i) => scaled(axis, 1 / counts[i]!));
  for (let piece = 0; piece < counts[0] * counts[1] * counts[2]; piece++) {
    const place = [piece, Math.floor(piece / counts[0]), Math.floor(piece / counts[0] / counts[1])];
    const centre = pointIn(
      box,
      eachAxis((i) => (2 * (place[i]! % counts[i]) + 1) / counts[i] - 1),
    );
    yield boxRound({ centre, axes: [x!, y!, z!] });
  }
}
