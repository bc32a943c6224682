import { clouds, noise } from "./random.ts";
import { clamp } from "./vector.ts";

interface ShapeRecipe {
  /** How far it hides what is behind it: 0 only adds light, 1 is paint. */
  readonly cover: number;
  /** Its opacity, and optionally its brightness, at a point. `x` and `y` run from -1 to 1; `r` is from the middle. */
  pixel(x: number, y: number, r: number): number | readonly [opacity: number, brightness: number];
}

const CELL = 64;
const CELLS_A_SIDE = 4;
/** In pixels. */
export const ATLAS_SIDE = CELL * CELLS_A_SIDE;

function smoothstep(value: number, low: number, high: number): number {
  const share = clamp((value - low) / (high - low), 0, 1);
  return share * share * (3 - 2 * share);
}

/** 1 inside the edge, falling to 0 across the softness. */
const within = (r: number, edge: number, softness: number): number => 1 - smoothstep(r, edge - softness, edge);
const lumps = (x: number, y: number, across: number): number => clouds((x + 1) / 2, (y + 1) / 2, across);
const spikes = (x: number, y: number, count: number): number => noise(Math.atan2(y, x) / Math.PI / 2 + 0.5, 0, count);
const falloff = (r: number, power: number): number => Math.max(0, 1 - r) ** power;

const RECIPES = {
  glow: { cover: 0, pixel: (_x, _y, r) => falloff(r, 2.2) },
  flare: {
    cover: 0,
    pixel: (x, y, r) => falloff(r, 3) + falloff(r, 0.8) * Math.exp(-16 * Math.min(Math.abs(x), Math.abs(y))),
  },
  flash: { cover: 0.2, pixel: (x, y, r) => 1.5 * falloff(r / (0.35 + 0.65 * spikes(x, y, 13)), 1.1) },
  ring: { cover: 0, pixel: (_x, _y, r) => Math.exp(-(((r - 0.8) / 0.07) ** 2)) + 0.2 * r * within(r, 0.85, 0.1) },
  band: { cover: 0.25, pixel: (_x, y) => falloff(Math.abs(y), 1.8) },
  spark: { cover: 0.3, pixel: (_x, _y, r) => 1.6 * falloff(r, 1.2) },
  fire: {
    cover: 0.55,
    pixel: (x, y, r) => [within(r + 0.6 * lumps(x, y, 4), 1.2, 0.6), 0.45 + lumps(y, x, 5) - 0.3 * r],
  },
  smoke: {
    cover: 1,
    pixel: (x, y, r) => [within(r + 0.7 * lumps(x, y, 3), 1.25, 0.9), 0.5 + 0.6 * lumps(y, x, 4)],
  },
  drop: { cover: 1, pixel: (_x, _y, r) => within(r, 0.9, 0.3) },
  hole: {
    cover: 1,
    pixel: (x, y, r) => [within(r + 0.4 * spikes(x, y, 11), 1.05, 0.5), smoothstep(r, 0.3, 0.8)],
  },
  scorch: { cover: 1, pixel: (x, y, r) => within(r + 0.25 * spikes(x, y, 29) + 0.25 * lumps(x, y, 5), 1.15, 0.75) },
  splat: {
    cover: 1,
    pixel: (x, y, r) => [within(0.7 * r + lumps(x, y, 6), 0.92, 0.06) * within(r, 0.95, 0.1), 0.6 + 0.4 * r],
  },
  crack: {
    cover: 1,
    pixel: (x, y, r) => within(Math.abs(Math.sin(3.5 * Math.atan2(y, x) + 5 * lumps(x, y, 3))) * r, 0.2 * (1 - r), 0.1),
  },
  solid: { cover: 1, pixel: () => 1 },
} satisfies Record<string, ShapeRecipe>;

/** The pictures that effects are made of. */
export type Shape = keyof typeof RECIPES;

interface ShapeCell {
  readonly cover: number;
  /** Its pixels in the atlas. */
  readonly rect: readonly [x: number, y: number, width: number, height: number];
}

const cornerOf = (index: number): [number, number] => [
  (index % CELLS_A_SIDE) * CELL,
  Math.floor(index / CELLS_A_SIDE) * CELL,
];

/** The place in `SHAPES` of the shape that a pixel of the atlas belongs to, counting along its rows. */
export function shapeIndexAt(pixel: number): number {
  return Math.floor(pixel / ATLAS_SIDE / CELL) * CELLS_A_SIDE + Math.floor((pixel % ATLAS_SIDE) / CELL);
}

function cellOf(name: string, index: number): ShapeCell {
  const [x, y] = cornerOf(index);
  // A shape that fills its cell from side to side is read from the middle, away from its neighbours.
  const insetX = name === "band" || name === "solid" ? CELL / 2 - 1 : 1;
  const insetY = name === "solid" ? CELL / 2 - 1 : 1;
  return {
    cover: RECIPES[name as Shape].cover,
    rect: [x + insetX, y + insetY, CELL - 2 * insetX, CELL - 2 * insetY],
  };
}

export const SHAPES = Object.fromEntries(
  Object.keys(RECIPES).map((name, index) => [name, cellOf(name, index)]),
) as Record<Shape, ShapeCell>;

/** One picture of every shape, in shades of grey, as the bytes of red, green, blue and opacity. */
export function shapeAtlas(): Uint8ClampedArray<ArrayBuffer> {
  const pixels = new Uint8ClampedArray(ATLAS_SIDE ** 2 * 4);
  Object.values<ShapeRecipe>(RECIPES).forEach((recipe, index) => {
    const [left, top] = cornerOf(index);
    for (let row = 0; row < CELL; row++) {
      for (let column = 0; column < CELL; column++) {
        const x = ((column + 0.5) / CELL) * 2 - 1;
        const y = ((row + 0.5) / CELL) * 2 - 1;
        const value = recipe.pixel(x, y, Math.hypot(x, y));
        const isMargin = Math.max(Math.abs(x), Math.abs(y)) > 0.95;
        const at = ((top + row) * ATLAS_SIDE + left + column) * 4;
        pixels.fill(255 * (typeof value === "number" ? 1 : value[1]), at, at + 3);
        pixels[at + 3] = isMargin ? 0 : 255 * (typeof value === "number" ? value : value[0]);
      }
    }
  });
  return pixels;
}
