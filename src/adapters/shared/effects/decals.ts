import type { PlayedEffect } from "../../../runtime/effects/records.ts";
import { own } from "../../../runtime/values/types.ts";
import type { DECAL_NAMES } from "../../../runtime/world/assets.ts";
import { rgb, type Rgb } from "../paint/color.ts";
import type { Shape } from "../paint/shapes.ts";
import type { Look } from "./look.ts";

const DECALS: Record<(typeof DECAL_NAMES)[number], readonly [Shape, Rgb]> = {
  bulletHole: ["hole", rgb("#3a3835")],
  scorch: ["scorch", rgb("#0b0a0a")],
  blood: ["splat", rgb("#8a0f14")],
  crack: ["crack", rgb("#121214")],
};

export const decal: Look<PlayedEffect<"decal">> = (effect, { paint, space, dice }) => {
  const [shape, color] = own(DECALS, effect.decal) ?? DECALS.scorch;
  const normal = space.point(effect.normal).normalize();
  paint.decal(shape, space.point(effect.position), normal, effect.size, color, 0.92, dice()(0, 7));
};
