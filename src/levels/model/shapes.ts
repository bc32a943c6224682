/** The shapes of a level's objects. */
import type { Vec3 } from "../../runtime/values/types.ts";

export type Point = readonly [x: number, y: number];

export interface FlatShape {
  readonly kind: "point" | "rectangle" | "ellipse" | "capsule" | "polygon" | "polyline";
  /** A polygon's or a polyline's points, or a point. For the others, the box round it before it was turned, clockwise from the top left. */
  readonly corners: readonly Point[];
  /** Clockwise degrees. The corners have been turned already. */
  readonly rotation: number;
  /** A capsule's width over its height, before it was projected. */
  readonly proportion?: number;
}

/** A place, and three directions from it. They need not be square to each other. */
export interface Basis {
  readonly centre: Vec3;
  readonly axes: readonly [Vec3, Vec3, Vec3];
}

/**
 * Its axes reach from its centre to its sides, and a cylinder's ends are on its y. An empty has no size: its axes are its
 * scale. A circle is upright and has no top or bottom.
 */
export interface DeepShape extends Basis {
  readonly kind: "empty" | "box" | "sphere" | "cylinder" | "circle";
}

export type Shape = FlatShape | DeepShape;

export interface Box {
  readonly min: Vec3;
  readonly max: Vec3;
}

export function eachAxis(part: (axis: 0 | 1 | 2) => number): Vec3 {
  return [part(0), part(1), part(2)];
}

export function scaled(vector: Vec3, by: number): Vec3 {
  return eachAxis((axis) => vector[axis] * by);
}

/** Where a point of a basis's own coordinates is. */
export function pointIn({ centre, axes: [x, y, z] }: Basis, point: Vec3): Vec3 {
  return eachAxis((axis) => centre[axis] + x[axis] * point[0] + y[axis] * point[1] + z[axis] * point[2]);
}

/** The same for a whole basis. */
export function basisIn(outer: Basis, { centre, axes }: Basis): Basis {
  const direction = (axis: Vec3): Vec3 => pointIn({ centre: [0, 0, 0], axes: outer.axes }, axis);
  return { centre: pointIn(outer, centre), axes: [direction(axes[0]), direction(axes[1]), direction(axes[2])] };
}

export function basisOfBox({ min, max }: Box): Basis {
  const half = (axis: number): Vec3 => eachAxis((i) => (i === axis ? (max[i] - min[i]) / 2 : 0));
  return { centre: eachAxis((axis) => (min[axis] + max[axis]) / 2), axes: [half(0), half(1), half(2)] };
}

/** The box along the axes that holds a basis from -1 to 1. */
export function boxRound({ centre, axes }: Basis): Box {
  const reach = eachAxis((i) => Math.abs(axes[0][i]) + Math.abs(axes[1][i]) + Math.abs(axes[2][i]));
  return { min: eachAxis((i) => centre[i] - reach[i]), max: eachAxis((i) => centre[i] + reach[i]) };
}

export function unionOf(boxes: readonly Box[]): Box {
  return {
    min: eachAxis((axis) => boxes.reduce((least, { min }) => Math.min(least, min[axis]), Infinity)),
    max: eachAxis((axis) => boxes.reduce((most, { max }) => Math.max(most, max[axis]), -Infinity)),
  };
}

export function cornersOfRect(left: number, top: number, width: number, height: number): Point[] {
  return [
    [left, top],
    [left + width, top],
    [left + width, top + height],
    [left, top + height],
  ];
}
