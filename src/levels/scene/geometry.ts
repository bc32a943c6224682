/** From the shape of a level's object to a prop's place and a zone's shape. */
import type { Choice, ZoneDocument } from "../../document/schema.ts";
import { dot, magnitude } from "../../runtime/engine/operations.ts";
import type { Vec3 } from "../../runtime/values/types.ts";
import { type Space, toYUp } from "../../runtime/world/space.ts";
import { cross } from "../../runtime/world/volumes.ts";
import {
  type Basis,
  type Box,
  boxRound,
  type DeepShape,
  eachAxis,
  type FlatShape,
  type Point,
  scaled,
  type Shape,
  unionOf,
} from "../model/shapes.ts";

/** Sides of the outline that stands for a round shape. It is inside the curve by at most a 200th of the radius. */
const ROUND_SIDES = 32;
/** A part of a length that is only an exporter's rounding, or a slip of the hand. */
const NEGLIGIBLE = 1e-3;

export type Triple = [number, number, number];

/** To a ten-thousandth, so that a bundle reads well and is the same on every machine. */
export function tidy<Numbers extends readonly number[]>(
  numbers: Numbers,
): { -readonly [Index in keyof Numbers]: number } {
  return numbers.map((number) => Math.round(number * 1e4) / 1e4 + 0) as never;
}

export function isFlat(shape: Shape): shape is FlatShape {
  return "corners" in shape;
}

function between(from: Vec3, to: Vec3): Vec3 {
  return eachAxis((axis) => to[axis] - from[axis]);
}

/** An empty with a volume. Unless the scene says more, it is the cube that Blender draws. */
export function filledOut(shape: Shape, { shape: kind = "box", width = 2 }: Partial<Choice> = {}): Shape {
  if (shape.kind !== "empty") return shape;
  const [x, y, z] = shape.axes.map((axis) => scaled(axis, width / 2));
  return { kind, centre: shape.centre, axes: [x!, y!, z!] };
}

/** Of a rectangle, or the box round an ellipse or a capsule. */
function basisOfCorners({ corners }: FlatShape): Basis {
  const [a, b, c, d] = corners.map(([x, y]): Vec3 => [x / 2, y / 2, 0]) as [Vec3, Vec3, Vec3, Vec3];
  return { centre: eachAxis((axis) => a[axis] + c[axis]), axes: [between(a, b), between(a, d), [0, 0, 0]] };
}

/** Points round a basis from -1 to 1, whose corners are rounded by these parts of its half sizes. */
function roundOutline(at: (x: number, y: number) => Point, roundX = 1, roundY = 1): [number, number][] {
  const quarter = ROUND_SIDES / 4;
  const points = Array.from({ length: 4 * (quarter + 1) }, (_, i) => {
    const corner = Math.floor(i / (quarter + 1));
    const angle = ((i - corner) / ROUND_SIDES) * 2 * Math.PI;
    const [sideX, sideY] = [corner % 3 === 0 ? 1 : -1, corner < 2 ? 1 : -1];
    return tidy(at(sideX * (1 - roundX) + Math.cos(angle) * roundX, sideY * (1 - roundY) + Math.sin(angle) * roundY));
  });
  return points.filter(([x, y], i) => x !== points.at(i - 1)![0] || y !== points.at(i - 1)![1]);
}

export function outlineOf(shape: FlatShape): readonly Point[] {
  if (shape.kind !== "ellipse" && shape.kind !== "capsule") return shape.corners;
  const { centre, axes } = basisOfCorners(shape);
  const proportion = (shape.kind === "capsule" && shape.proportion) || 1;
  const part = (axis: 0 | 1, x: number, y: number): number => centre[axis] + axes[0][axis] * x + axes[1][axis] * y;
  const outline = roundOutline(
    (x, y) => [part(0, x, y), part(1, x, y)],
    Math.min(1, 1 / proportion),
    Math.min(1, proportion),
  );
  return outline.length > 2 ? outline : shape.corners;
}

export function boundsOf(shape: Shape): Box {
  if (shape.kind === "empty") return { min: shape.centre, max: shape.centre };
  if (shape.kind === "box") return boxRound(shape);
  if (isFlat(shape) && shape.kind !== "ellipse")
    return unionOf(outlineOf(shape).map(([x, y]) => ({ min: [x, y, 0], max: [x, y, 0] })));
  const { centre, axes } = isFlat(shape) ? basisOfCorners(shape) : shape;
  const [x, y, z] = axes;
  const reach = eachAxis((i) =>
    shape.kind === "cylinder" ? Math.hypot(x[i], z[i]) + Math.abs(y[i]) : Math.hypot(x[i], y[i], z[i]),
  );
  return { min: eachAxis((i) => centre[i] - reach[i]), max: eachAxis((i) => centre[i] + reach[i]) };
}

export function hasArea(shape: Shape): boolean {
  if (!isFlat(shape)) return shape.kind !== "empty";
  if (shape.kind === "point" || shape.kind === "polyline") return false;
  return shape.kind === "polygon" || magnitude(cross(...(basisOfCorners(shape).axes.slice(0, 2) as [Vec3, Vec3]))) > 0;
}

/** How far a box along the axes sticks out beyond this half of an edge. */
export function slackOf(axis: Vec3): number {
  const length = magnitude(axis);
  const longest = Math.max(...axis.map(Math.abs));
  const slack = length === 0 ? 0 : (longest * Math.sqrt(Math.max(0, length * length - longest * longest))) / length;
  return slack > length * NEGLIGIBLE ? slack : 0;
}

/** Whether the box along the axes that holds it is a fair body for it. */
export function isUpright(shape: Shape): boolean {
  if (shape.kind === "polygon" || !hasArea(shape)) return false;
  return (
    shape.kind === "sphere" || (isFlat(shape) ? basisOfCorners(shape) : shape).axes.every((axis) => slackOf(axis) === 0)
  );
}

/** Unit directions that are square to each other and right-handed, and as near to the axes as that allows. */
function squaredAxes({ axes }: Basis): [Vec3, Vec3, Vec3] {
  const unit = (...tries: Vec3[]): Vec3 => {
    const vector = tries.find((each) => magnitude(each) > 1e-12)!;
    return scaled(vector, 1 / magnitude(vector));
  };
  // The front and the top are kept, so a mirrored thing has its side turned round.
  const z = unit(axes[2], cross(axes[0], axes[1]), [0, 0, 1]);
  const x = unit(cross(axes[1], z), cross(cross(z, axes[0]), z), cross([0, 1, 0], z), [1, 0, 0]);
  return [x, cross(z, x), z];
}

/** Pitch, yaw and roll in degrees. */
export function anglesOf(shape: Shape, { up }: Space): Triple {
  if (isFlat(shape)) return tidy([0, shape.rotation, 0] as const);
  const fromYUp = <Part>(parts: readonly [Part, Part, Part]): [Part, Part, Part] => toYUp(toYUp(parts));
  const own = squaredAxes(shape);
  const [ahead, left, above] = up === 1 ? fromYUp(own).map(fromYUp) : own;
  const level = Math.hypot(ahead![0], ahead![1]);
  // Facing straight up or down, a yaw and a roll are the same turn.
  const [yaw, roll] =
    level < 1e-6
      ? [Math.atan2(-left![0], left![1]), 0]
      : [Math.atan2(ahead![1], ahead![0]), Math.atan2(left![2], above![2])];
  return tidy(scaled([Math.atan2(-ahead![2], level), yaw, roll], 180 / Math.PI));
}

type ZoneKeys = Partial<ZoneDocument>;

/** For a shape that has an area. */
export function zoneKeysOf(shape: Shape, space: Space): ZoneKeys {
  return isFlat(shape) ? flatZone(shape) : deepZone(shape, space);
}

/** A prop's `shape`, measured from its position, unless that would be only its box. */
export function shapeKeyOf(shape: Shape, position: Vec3, space: Space): { shape?: ZoneKeys } {
  const moved: Shape = isFlat(shape)
    ? { ...shape, corners: shape.corners.map(([x, y]) => [x - position[0], y - position[1]]) }
    : { ...shape, centre: between(position, shape.centre) };
  const keys = zoneKeysOf(moved, space);
  return keys.min && !keys.angles ? {} : { shape: keys };
}

function isSimilar(a: number, b: number): boolean {
  return Math.abs(a - b) <= Math.max(a, b) * NEGLIGIBLE;
}

function isSquare(a: Vec3, b: Vec3): boolean {
  return Math.abs(dot(a, b)) <= magnitude(a) * magnitude(b) * NEGLIGIBLE;
}

function tidyBox({ min, max }: Box): { min: Triple; max: Triple } {
  return { min: tidy(min), max: tidy(max) };
}

function turnedBox(centre: Vec3, half: Vec3, angles: Triple): ZoneKeys {
  return { ...tidyBox({ min: between(half, centre), max: eachAxis((i) => centre[i] + half[i]) }), angles };
}

function flatZone(shape: FlatShape): ZoneKeys {
  if (shape.kind === "rectangle" && isUpright(shape)) return tidyBox(boundsOf(shape));
  if (shape.kind !== "polygon") {
    const { centre, axes } = basisOfCorners(shape);
    const [across, down] = axes;
    const half = eachAxis((axis) => magnitude(axes[axis]));
    if (isSquare(across, down) && shape.kind === "rectangle")
      return turnedBox(centre, half, tidy([0, (Math.atan2(across[1], across[0]) * 180) / Math.PI, 0] as const));
    if (isSquare(across, down) && isSimilar(half[0], half[1])) return { center: tidy(centre), radius: tidy(half)[0] };
  }
  return { points: outlineOf(shape).map(tidy) };
}

function deepZone(shape: DeepShape, space: Space): ZoneKeys {
  const { kind, centre, axes } = shape;
  const [x, y, z] = axes;
  const radius = magnitude(x);
  const isBall =
    isSimilar(radius, magnitude(y)) &&
    isSimilar(radius, magnitude(z)) &&
    isSquare(x, y) &&
    isSquare(x, z) &&
    isSquare(y, z);
  if (kind === "sphere" && isBall) return { center: tidy(centre), radius: tidy([radius])[0] };
  const { up } = space;
  const across = up === 1 ? 2 : 1;
  if (kind === "circle")
    return { points: roundOutline((a, b) => [centre[0] + a * radius, centre[across] + b * radius]) };
  if (kind !== "box" && isSimilar(Math.abs(y[up]), magnitude(y)) && isSquare(x, y) && isSquare(y, z)) {
    const points = roundOutline((a, b) => [
      centre[0] + x[0] * a + z[0] * b,
      centre[across] + x[across] * a + z[across] * b,
    ]);
    const [bottom, top] = tidy([centre[up] - magnitude(y), centre[up] + magnitude(y)]);
    if (points.length > 2) return { points, bottom, top };
  }
  // No zone has the shape of anything else that is round, or of a sheared box, so they get the box round them.
  if (axes.every((axis) => slackOf(axis) === 0)) return tidyBox(boxRound(shape));
  const own = squaredAxes(shape);
  const half = eachAxis((i) => axes.reduce((sum, axis) => sum + Math.abs(dot(axis, own[i])), 0));
  return turnedBox(centre, half, anglesOf(shape, space));
}
