import { clamp } from "./vector.ts";

/** Linear light, as in three.js's Color. A part may be over 1. */
export interface Rgb {
  readonly r: number;
  readonly g: number;
  readonly b: number;
}

export const WHITE: Rgb = { r: 1, g: 1, b: 1 };

const toLinear = (part: number): number => (part < 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
const toSrgb = (part: number): number => (part < 0.0031308 ? part * 12.92 : 1.055 * part ** (1 / 2.4) - 0.055);
const partOf = (color: string, at: number): number => parseInt(color.slice(at, at + 2) || "ff", 16) / 255;

/** From `#rrggbb`. */
export function rgb(color: string): Rgb {
  return { r: toLinear(partOf(color, 1)), g: toLinear(partOf(color, 3)), b: toLinear(partOf(color, 5)) };
}

/** Splits `#rrggbbaa`. */
export function readColor(color: string): { color: Rgb; opacity: number } {
  return { color: rgb(color), opacity: partOf(color, 7) };
}

/** As 0xrrggbb. */
export function toHex({ r, g, b }: Rgb): number {
  const byte = (part: number): number => Math.round(255 * toSrgb(clamp(part, 0, 1)));
  return (byte(r) << 16) | (byte(g) << 8) | byte(b);
}

export function mixed(from: Rgb, to: Rgb, share: number): Rgb {
  const part = (name: keyof Rgb): number => from[name] + (to[name] - from[name]) * share;
  return { r: part("r"), g: part("g"), b: part("b") };
}

export function brightened({ r, g, b }: Rgb, factor: number): Rgb {
  return { r: r * factor, g: g * factor, b: b * factor };
}
