import type { PlayedEffect } from "../../../runtime/effects/records.ts";
import { own } from "../../../runtime/values/types.ts";
import type { SPRITE_NAMES } from "../../../runtime/world/assets.ts";
import { readColor, WHITE } from "../paint/color.ts";
import type { Shape } from "../paint/shapes.ts";
import { type Look, strength } from "./look.ts";

const MUZZLE_FLASH_SECONDS = 0.09;

/** Each sprite's shape, and the radians a second at which it turns. */
const SPRITES: Record<(typeof SPRITE_NAMES)[number], readonly [Shape, number]> = {
  glow: ["glow", 0],
  flare: ["flare", 0],
  ring: ["ring", 0],
  smoke: ["smoke", 0.4],
  fire: ["fire", 2.5],
  star: ["flash", 0.8],
};

export const sprite: Look<PlayedEffect<"sprite">> = (effect, { paint, space, age }) => {
  const fade = strength(effect, age);
  if (fade === 0) return;
  const [shape, spin] = own(SPRITES, effect.sprite) ?? SPRITES.glow;
  const { color, opacity } = readColor(effect.color);
  const position = space.place(effect).addScaledVector(space.point(effect.velocity), age);
  paint.sprite(shape, position, effect.size, color, opacity * fade, spin * age);
  if (shape !== "smoke" && shape !== "ring") paint.sprite("glow", position, effect.size / 2, WHITE, opacity * fade);
};

export const light: Look<PlayedEffect<"light">> = (effect, { paint, space, age }) => {
  const fade = strength(effect, age, 0.8);
  if (fade === 0) return;
  const { color, opacity } = readColor(effect.color);
  paint.light(space.place(effect), effect.radius, color, 1.6 * opacity * fade);
};

export const muzzleFlash: Look<PlayedEffect<"muzzleFlash">> = (effect, { paint, space, age, dice }) => {
  const fade = strength({ life: MUZZLE_FLASH_SECONDS }, age);
  if (fade === 0) return;
  const position = space.muzzle(effect.entity) ?? space.entity(effect.entity);
  if (!position) return;
  const { color, opacity } = readColor(effect.color);
  // The viewer's own weapon is so near that a flash of full size would blind them.
  const size = effect.size * Math.min(1, position.distanceTo(paint.eye) / 36);
  paint.sprite("flash", position, size, color, opacity * fade, dice()(0, 7));
  paint.sprite("glow", position, size * 0.7, WHITE, opacity * fade);
  paint.light(position, 220, color, opacity * fade);
};
