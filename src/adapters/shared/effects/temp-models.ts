import type { PlayedEffect } from "../../../runtime/effects/records.ts";
import { own } from "../../../runtime/values/types.ts";
import type { MODEL_NAMES } from "../../../runtime/world/assets.ts";
import { rgb, type Rgb } from "../paint/color.ts";
import type { Random } from "../paint/random.ts";
import type { Space } from "../paint/space.ts";
import { Vector } from "../paint/vector.ts";
import { anyDirection, GRAVITY, type Look, strength } from "./look.ts";

const MOST_PIECES = 48;
const BOUNCES = 4;
/** The share of its speed that a piece keeps at each bounce. */
const RESTITUTION = 0.42;

const MODELS: Record<(typeof MODEL_NAMES)[number], { size: Vector; color: Rgb; variety: number }> = {
  shell: { size: new Vector(2.2, 0.9, 0.9), color: rgb("#f0c04a"), variety: 0 },
  shotgunShell: { size: new Vector(3.2, 1.3, 1.3), color: rgb("#d33a2c"), variety: 0 },
  debris: { size: new Vector(6, 5, 3.5), color: rgb("#8b8a88"), variety: 0.5 },
  splinter: { size: new Vector(14, 2.5, 1), color: rgb("#b07d45"), variety: 0.5 },
  shard: { size: new Vector(7, 4, 0.4), color: rgb("#b5e6f5"), variety: 0.5 },
  grenade: { size: new Vector(7, 4.5, 4.5), color: rgb("#5f7a45"), variety: 0 },
};

export interface Flight {
  readonly position: Vector;
  /** The seconds that it has spent moving. */
  readonly moving: number;
  /** When and where it has struck the ground so far. */
  readonly bounces: readonly { age: number; position: Vector }[];
}

/** Follows one piece from its throw to an age, a whole arc at a time. */
export function flight(effect: PlayedEffect<"tempModel">, space: Space, random: Random, age: number): Flight {
  const position = space.point(effect.position);
  const velocity = space.point(effect.velocity).addScaledVector(anyDirection(random), effect.scatter * random(0.3, 1));
  const ground = Math.min(position.z, space.groundUnder(effect.position) + 1);
  const bounces = [];
  let moving = 0;
  while (bounces.length < BOUNCES) {
    const landingSpeed = Math.sqrt(velocity.z ** 2 + 2 * GRAVITY * Math.max(0, position.z - ground));
    const arc = (velocity.z + landingSpeed) / GRAVITY;
    const seconds = Math.min(arc, age - moving);
    position.addScaledVector(velocity, seconds).z -= (GRAVITY * seconds ** 2) / 2;
    moving += seconds;
    if (seconds < arc) break;
    velocity.z = landingSpeed;
    velocity.multiplyScalar(RESTITUTION);
    bounces.push({ age: moving, position: position.clone() });
  }
  return { position, moving, bounces };
}

export const tempModel: Look<PlayedEffect<"tempModel">> = (effect, { paint, space, age, dice }) => {
  const shrink = strength(effect, age, 0.1);
  if (shrink === 0) return;
  const { size, color, variety } = own(MODELS, effect.model) ?? MODELS.debris;
  for (let piece = 0; piece < Math.min(effect.count, MOST_PIECES); piece++) {
    const random = dice(piece);
    const { position, moving, bounces } = flight(effect, space, random, age);
    const tumble = bounces.length < BOUNCES ? moving : 0;
    const rotation = new Vector(random(-14, 14) * tumble, random(-14, 14) * tumble, random(0, 7) + 6 * moving);
    paint.box(position, size.clone().multiplyScalar(shrink * random(1 - variety, 1 + variety)), rotation, color);
  }
};
