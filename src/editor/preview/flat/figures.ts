/** The shapes of entities that have no picture. The context draws in CSS pixels. */
import type { Point } from "../scene/boxes.ts";

export interface Walker {
  readonly at: Point;
  readonly width: number;
  readonly height: number;
  readonly color: string;
  /** The way that it faces, in degrees clockwise from the right. */
  readonly bearing: number;
  /** In radians. It moves the feet. */
  readonly stride: number;
}

const INK = "#11141d";

function oval(
  context: CanvasRenderingContext2D,
  color: string,
  x: number,
  y: number,
  across: number,
  down = across,
): void {
  context.fillStyle = color;
  context.beginPath();
  context.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  context.fill();
}

export function paintWalker(
  context: CanvasRenderingContext2D,
  { at, width, height, color, bearing, stride }: Walker,
): void {
  const [x, y] = [Math.cos((bearing * Math.PI) / 180), Math.sin((bearing * Math.PI) / 180)];
  const unit = Math.min(width, height);
  const [top, bottom] = [-height / 2, height / 2];
  context.save();
  context.translate(...at);
  oval(context, "#00000045", 0, bottom - unit * 0.06, width * 0.5, unit * 0.14);
  for (const side of [-1, 1]) {
    const lift = Math.max(0, side * Math.sin(stride)) * unit * 0.1;
    oval(context, INK, side * width * 0.2, bottom - unit * 0.09 - lift, unit * 0.15, unit * 0.09);
  }
  const corners = [0.42, 0.42, 0.24, 0.24].map((share) => share * unit);
  context.beginPath();
  context.roundRect(-width * 0.43, top, width * 0.86, height - unit * 0.14, corners);
  context.fillStyle = color;
  context.fill();
  context.strokeStyle = INK;
  context.lineWidth = Math.max(1, unit * 0.06);
  context.stroke();
  oval(context, "#ffffff40", -width * 0.14, top + unit * 0.16, unit * 0.16, unit * 0.08);
  for (const side of [-1, 1]) {
    const [eyeX, eyeY] = [(side * 0.16 + x * 0.11) * unit, top + (0.4 + y * 0.09) * unit];
    oval(context, "#ffffff", eyeX, eyeY, unit * 0.12, unit * 0.14);
    oval(context, INK, eyeX + x * unit * 0.05, eyeY + y * unit * 0.06, unit * 0.065);
  }
  context.restore();
}

/** A thing with a body. `fill` is from 0 to 1, and one that is nearly opaque has a dark edge. */
export function paintBlock(context: CanvasRenderingContext2D, outline: Path2D, color: string, fill: number): void {
  context.fillStyle = color;
  context.globalAlpha = fill;
  context.fill(outline, "evenodd");
  context.globalAlpha = Math.min(1, 0.25 + 2 * fill);
  context.lineWidth = 1;
  context.strokeStyle = fill > 0.8 ? INK : color;
  context.stroke(outline);
  context.globalAlpha = 1;
}

/** The outline of a thing that is only a place. */
export function pinAt([x, y]: Point, radius: number): Path2D {
  return new Path2D(`M${x} ${y - radius} l${radius} ${radius} l${-radius} ${radius} l${-radius} ${-radius} Z`);
}
