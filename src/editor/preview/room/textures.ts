import { DataTexture, LinearFilter, LinearMipmapLinearFilter, LinearMipmapNearestFilter, RepeatWrapping } from "three";
import { cellValue, clouds, noise } from "../../../adapters/shared/paint/random.ts";

const SIDE = 128;

/** How bright a surface is at a point of its tile, around 1. The material's colour tints it. */
type Pattern = (u: number, v: number) => number;

const fraction = (value: number): number => value - Math.floor(value);
const grit = (u: number, v: number): number => cellValue(u * SIDE, v * SIDE) - 0.5;

/** Dark joints between `count` panels, each with a bright lip. */
function joints(along: number, count: number, depth = 0.45): number {
  const texel = fraction(along * count) * (SIDE / count);
  return texel < 1 ? 1 - depth : texel < 2 ? 1.12 : texel >= SIDE / count - 1 ? 1 - depth / 3 : 1;
}

/** A round dent or boss in each corner of `count` panels a side. */
function studs(u: number, v: number, count: number, inset: number, brightness: number): number {
  const from = (along: number): number => (0.5 - Math.abs(fraction(along * count) - 0.5)) * (SIDE / count) - inset;
  return Math.hypot(from(u), from(v)) < 1.6 ? brightness : 1;
}

/** Bricks, planks or tiles, each its own shade, with every other row shifted along. */
function blocks(u: number, v: number, across: number, down: number, shift: number, variety: number): number {
  const row = Math.floor(v * down);
  const along = fraction(u + ((row % 2) * shift) / across);
  const shade = 1 + (cellValue(Math.floor(along * across), row) - 0.5) * variety;
  return shade * joints(along, across) * joints(v, down);
}

const concrete: Pattern = (u, v) =>
  (0.82 + 0.3 * clouds(u, v, 4) + 0.05 * grit(u, v)) * blocks(u, v, 1, 2, 0, 0.06) * studs(u, v, 2, 12, 0.72);

const PATTERNS = {
  concrete,
  floor: (u, v) => (0.85 + 0.25 * clouds(u, v, 4) + 0.04 * grit(u, v)) * blocks(u, v, 2, 2, 0, 0.18),
  ceiling: (u, v) => blocks(u, v, 2, 2, 0, 0.12),
  metal: (u, v) =>
    (0.86 + 0.07 * noise(u, v, 2, 64) + 0.18 * clouds(u, v, 3)) * blocks(u, v, 2, 2, 0, 0.16) * studs(u, v, 2, 6, 1.35),
  wood: (u, v) => (0.78 + 0.25 * noise(u, v, 3, 64) + 0.2 * noise(u, v, 6, 24)) * blocks(u, v, 1, 8, 0.4, 0.3),
  tile: (u, v) => (0.95 + 0.1 * clouds(u, v, 3)) * blocks(u, v, 8, 8, 0, 0.1),
  dirt: (u, v) => 0.65 + 0.6 * clouds(u, v, 6) + 0.2 * grit(u, v),
  glass: (u, v) => (1 + 0.25 * noise(fraction(u + v), 0, 7)) * blocks(u, v, 2, 1, 0, 0),
  flesh: (u, v) => 0.7 + 0.5 * clouds(u, v, 8),
  plain: () => 1,
} satisfies Record<string, Pattern>;

type PatternName = keyof typeof PATTERNS;

/** A material that has no pattern of its own looks like concrete. */
export function patternOf(material: string): PatternName {
  return Object.hasOwn(PATTERNS, material) ? (material as PatternName) : "concrete";
}

export function createPattern(name: PatternName, sharp: boolean): DataTexture {
  const pattern: Pattern = PATTERNS[name];
  const pixels = new Uint8ClampedArray(SIDE * SIDE * 4);
  for (let i = 0; i < SIDE * SIDE; i++)
    pixels.fill(170 * pattern((i % SIDE) / SIDE, Math.floor(i / SIDE) / SIDE), i * 4, i * 4 + 4);
  const texture = new DataTexture(new Uint8Array(pixels.buffer), SIDE, SIDE);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = sharp ? LinearMipmapLinearFilter : LinearMipmapNearestFilter;
  texture.anisotropy = sharp ? 8 : 1;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}
