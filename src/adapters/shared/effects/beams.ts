import type { PlayedEffect } from "../../../runtime/effects/records.ts";
import { readColor, type Rgb, WHITE } from "../paint/color.ts";
import { clamp, Vector } from "../paint/vector.ts";
import { anyDirection, type Look, type Moment, strength } from "./look.ts";

const SEGMENTS = 24;
const NOISE_CHANGES_A_SECOND = 20;
const TRACER_LENGTH = 140;
/** A shot that starts this near the camera is the viewer's own. */
const OWN_SHOT_DISTANCE = 40;

/** Seen end on, a shot from the viewer's eye would be a dot, so it is drawn from their weapon. */
function startOfShot(start: Vector, viewer: string, { paint, space }: Moment): Vector {
  return (start.distanceTo(paint.eye) < OWN_SHOT_DISTANCE ? space.muzzle(viewer) : undefined) ?? start;
}

function drawGlowing(moment: Moment, points: readonly Vector[], width: number, color: Rgb, opacity: number): void {
  moment.paint.ribbon(points, width * 0.8, WHITE, opacity * 0.6);
  moment.paint.ribbon(points, width * 3.5, color, opacity);
}

export const beam: Look<PlayedEffect<"beam">> = (effect, moment) => {
  const { paint, space, age, dice } = moment;
  const fade = strength(effect, age);
  if (fade === 0) return;
  const { color, opacity } = readColor(effect.color);
  const random = dice(Math.floor(age * NOISE_CHANGES_A_SECOND));
  const crackled = (point: Vector, share: number): Vector =>
    point.addScaledVector(anyDirection(random), effect.noise * share);
  const origin = space.place(effect);

  if (effect.shape === "ring") {
    const grown = age >= effect.life ? 1 : 1 - (1 - age / effect.life) ** 2;
    const points = Array.from({ length: SEGMENTS * 2 }, (_, i) => {
      const turn = (i / SEGMENTS) * Math.PI;
      const [across, along] = [Math.cos(turn), Math.sin(turn)];
      // Lying flat, it would be only a line from the side.
      const spoke = space.axes === "side" ? new Vector(across, 0, along) : new Vector(across, along);
      return crackled(spoke.multiplyScalar(effect.radius * grown).add(origin), 1);
    });
    drawGlowing(moment, [...points, points[0]!], effect.width, color, opacity * fade);
    return;
  }

  const start = startOfShot(origin, effect.client, moment);
  const end = space.entity(effect.endEntity) ?? space.point(effect.end);
  const points = Array.from({ length: SEGMENTS + 1 }, (_, i) =>
    crackled(start.clone().lerp(end, i / SEGMENTS), Math.sqrt(Math.sin((Math.PI * i) / SEGMENTS))),
  );
  drawGlowing(moment, points, effect.width, color, opacity * fade);
  for (const tip of start === origin ? [start, end] : [end])
    paint.sprite("glow", tip, 8 + effect.width * 7, color, opacity * fade);
};

export const tracer: Look<PlayedEffect<"tracer">> = (effect, moment) => {
  const from = moment.space.point(effect.position);
  const end = moment.space.point(effect.end);
  const length = from.distanceTo(end);
  const flown = moment.age * effect.speed;
  if (length === 0 || flown >= length + TRACER_LENGTH / 2) return;
  const start = startOfShot(from, effect.client, moment);
  const at = (distance: number): Vector => start.clone().lerp(end, clamp(distance / length, 0, 1));
  const { color, opacity } = readColor(effect.color);
  const [tail, head] = [at(flown - TRACER_LENGTH / 2), at(flown + TRACER_LENGTH / 2)];
  moment.paint.streak("spark", tail, head, 1.5, WHITE, opacity);
  moment.paint.streak("spark", tail, head, 4, color, opacity);
};
