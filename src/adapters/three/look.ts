/** A look of a three.js game's own is given three.js's vectors and colours. */
import { Color } from "three";
import type { Look as AnyLook, Moment as AnyMoment } from "../shared/effects/look.ts";
import { readColor as readAnyColor } from "../shared/paint/color.ts";
import type { Painter } from "./painter.ts";
import type { Space } from "./space.ts";

export interface Moment extends AnyMoment {
  readonly paint: Painter;
  readonly space: Space;
}

export type Look<Effect = never> = AnyLook<Effect, Moment>;

/** Splits `#rrggbbaa`. */
export function readColor(text: string): { color: Color; opacity: number } {
  const { color, opacity } = readAnyColor(text);
  return { color: new Color(color.r, color.g, color.b), opacity };
}
