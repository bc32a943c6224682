import { type Rgb, toHex } from "../paint/color.ts";
import { FAINTEST, MOST_BOXES, MOST_DECALS, MOST_SPRITES, type Paint } from "../paint/paint.ts";
import { type Shape, SHAPES } from "../paint/shapes.ts";
import type { Space } from "../paint/space.ts";
import type { Point } from "../paint/vector.ts";

/** One of the atlas's shapes, tinted and stretched, in a 2D game's own coordinates. */
export interface Mark {
  readonly shape: Shape;
  /** Its centre. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Radians, clockwise. */
  readonly rotation: number;
  /** 0xrrggbb. */
  readonly color: number;
  readonly opacity: number;
  /** It adds light to what is behind it, and hides nothing. */
  readonly shines: boolean;
}

/** What to draw at one moment, each list from the back to the front. */
export interface Marks {
  /** Decals, which go over the floor and under whoever stands on it. */
  readonly under: readonly Mark[];
  readonly over: readonly Mark[];
}

/** From above, height is shown by moving a thing this much of it up the screen. */
const TILT = 0.6;
/** With no surfaces to fall on, a light is a glow of this opacity. */
const LIGHT_OPACITY = 0.3;
/** In the game's pixels. A thinner line would flicker. */
const THINNEST = 1;

/** Paints one picture of a 2D game, as marks. */
export class FlatPainter implements Paint {
  /** Nothing is near a 2D camera. */
  readonly eye = { x: 0, y: -1e9, z: 1e9 };
  private readonly decals: Mark[] = [];
  private readonly boxes: Mark[] = [];
  private readonly sprites: Mark[] = [];

  constructor(private readonly space: Space) {}

  /** What shines comes last, so that a renderer changes its blend mode only once. */
  marks(): Marks {
    const over = [...this.sprites, ...this.boxes].toReversed();
    return {
      under: this.decals.toReversed(),
      over: [...over.filter(({ shines }) => !shines), ...over.filter(({ shines }) => shines)],
    };
  }

  sprite(shape: Shape, position: Point, size: number, color: Rgb, opacity = 1, turn = 0): void {
    if (this.sprites.length < MOST_SPRITES) this.add(this.sprites, shape, position, size, size, -turn, color, opacity);
  }

  streak(shape: Shape, from: Point, to: Point, width: number, color: Rgb, opacity = 1): void {
    if (this.sprites.length >= MOST_SPRITES) return;
    const [across, down] = [to.x - from.x, this.downOf(to) - this.downOf(from)];
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, z: (from.z + to.z) / 2 };
    this.add(this.sprites, shape, middle, Math.hypot(across, down), width, Math.atan2(down, across), color, opacity);
  }

  ribbon(points: readonly Point[], width: number, color: Rgb, opacity = 1): void {
    for (let i = 1; i < points.length; i++) this.streak("band", points[i - 1]!, points[i]!, width, color, opacity);
  }

  decal(shape: Shape, position: Point, _normal: Point, size: number, color: Rgb, opacity = 1, turn = 0): void {
    if (this.decals.length < MOST_DECALS) this.add(this.decals, shape, position, size, size, -turn, color, opacity);
  }

  box(position: Point, size: Point, rotation: Point, color: Rgb): void {
    if (this.boxes.length < MOST_BOXES) this.add(this.boxes, "solid", position, size.x, size.y, -rotation.z, color, 1);
  }

  light(position: Point, radius: number, color: Rgb, brightness = 1): void {
    this.sprite("glow", position, 2 * radius, color, LIGHT_OPACITY * brightness);
  }

  private downOf({ y, z }: Point): number {
    return this.space.axes === "side" ? -z : -y - TILT * z;
  }

  private add(
    list: Mark[],
    shape: Shape,
    centre: Point,
    width: number,
    height: number,
    rotation: number,
    color: Rgb,
    opacity: number,
  ): void {
    if (!(opacity > FAINTEST && width > 0 && height > 0)) return;
    const { scale } = this.space;
    list.push({
      shape,
      x: centre.x * scale,
      y: this.downOf(centre) * scale,
      width: width * scale,
      height: Math.max(height * scale, THINNEST),
      rotation,
      color: toHex(color),
      opacity: Math.min(opacity, 1),
      shines: SHAPES[shape].cover < 0.5,
    });
  }
}
