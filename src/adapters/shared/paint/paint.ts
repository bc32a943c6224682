import type { Rgb } from "./color.ts";
import type { Shape } from "./shapes.ts";
import type { Point } from "./vector.ts";

/** The most sprites and pieces of line in one picture. */
export const MOST_SPRITES = 4096;
export const MOST_DECALS = 512;
export const MOST_BOXES = 256;
/** Anything fainter is not drawn. */
export const FAINTEST = 0.004;

/**
 * What an effect draws with. Everything is drawn afresh for each picture. Its space has Z up, and a player is 72 units
 * tall. What is drawn first lies on top. It keeps none of the points and colours that it is given.
 */
export interface Paint {
  /** Where the camera is. */
  readonly eye: Point;
  /** A shape that faces the camera, turned by that many radians. */
  sprite(shape: Shape, position: Point, size: number, color: Rgb, opacity?: number, turn?: number): void;
  /** A shape stretched between two points, with its flat side to the camera. */
  streak(shape: Shape, from: Point, to: Point, width: number, color: Rgb, opacity?: number): void;
  /** An unbroken band of light through the points. */
  ribbon(points: readonly Point[], width: number, color: Rgb, opacity?: number): void;
  /** A shape that lies on a surface. */
  decal(shape: Shape, position: Point, normal: Point, size: number, color: Rgb, opacity?: number, turn?: number): void;
  /** A solid box, turned by radians about each axis. */
  box(position: Point, size: Point, rotation: Point, color: Rgb): void;
  light(position: Point, radius: number, color: Rgb, brightness?: number): void;
}
