import { Color, DataTexture, LinearFilter, MathUtils } from "three";
import { type Box, sizeOf } from "../scene/boxes.ts";
import type { Lamp } from "../scene/layout.ts";

const SIDE = 160;
const AMBIENT = [0.29, 0.31, 0.39] as const;
const DAYLIGHT = [0.95, 0.95, 0.98] as const;
/** How far from a wall the floor is darkened. */
const CORNER_REACH = 40;
/** Shadows are kept as the distance that light gets in each of this many directions from a lamp. */
const RAYS = 360;
/** A wall that spans this height casts a shadow. */
const SHADOW_HEIGHT = 72;

function distanceTo({ min, max }: Box, x: number, y: number): number {
  return Math.hypot(Math.max(min[0] - x, 0, x - max[0]), Math.max(min[1] - y, 0, y - max[1]));
}

function reachOf({ position: [x, y], radius }: Lamp, walls: readonly Box[]): Float32Array {
  const near = walls.filter((wall) => distanceTo(wall, x, y) < radius);
  return Float32Array.from({ length: RAYS }, (_, ray) => {
    const turn = ((ray + 0.5) / RAYS) * 2 * Math.PI - Math.PI;
    const [dx, dy] = [Math.cos(turn), Math.sin(turn)];
    let reach = radius;
    for (const { min, max } of near) {
      const enter = Math.max(((dx > 0 ? min : max)[0] - x) / dx, ((dy > 0 ? min : max)[1] - y) / dy);
      const leave = Math.min(((dx > 0 ? max : min)[0] - x) / dx, ((dy > 0 ? max : min)[1] - y) / dy);
      if (enter > 0 && enter <= leave) reach = Math.min(reach, enter);
    }
    return reach;
  });
}

/** The light at each point of the hall's floor plan, at half strength, with the shade near walls in alpha. */
export function bakeLightmap(hall: Box, lamps: readonly Lamp[], walls: readonly Box[], isDay = false): DataTexture {
  const [width, depth] = sizeOf(hall);
  const texels = Float32Array.from({ length: SIDE * SIDE * 4 }, (_, i) => (isDay ? DAYLIGHT : AMBIENT)[i % 4] ?? 1);
  const within = (box: Box, margin: number, visit: (at: number, x: number, y: number) => void): void => {
    const cell = (value: number, axis: 0 | 1): number =>
      MathUtils.clamp(Math.floor(((value - hall.min[axis]) / (axis === 0 ? width : depth)) * SIDE), 0, SIDE - 1);
    const [firstColumn, lastColumn] = [cell(box.min[0] - margin, 0), cell(box.max[0] + margin, 0)];
    for (let row = cell(box.min[1] - margin, 1); row <= cell(box.max[1] + margin, 1); row++) {
      const y = hall.min[1] + ((row + 0.5) / SIDE) * depth;
      for (let column = firstColumn; column <= lastColumn; column++)
        visit((row * SIDE + column) * 4, hall.min[0] + ((column + 0.5) / SIDE) * width, y);
    }
  };

  const tall = walls.filter(({ min, max }) => min[2] < SHADOW_HEIGHT && max[2] > SHADOW_HEIGHT);
  for (const lamp of lamps) {
    const { position, radius } = lamp;
    const { r, g, b } = new Color(lamp.color).convertLinearToSRGB();
    const reach = reachOf(lamp, tall);
    within({ min: position, max: position }, radius, (at, x, y) => {
      const [dx, dy] = [x - position[0], y - position[1]];
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (distance >= radius) return;
      const ray = Math.floor((Math.atan2(dy, dx) / (2 * Math.PI) + 1.5) * RAYS);
      let lit = 0;
      for (let side = -6; side <= 6; side += 2) if (distance < reach[(ray + side) % RAYS]! + 8) lit++;
      const strength = (0.95 * (1 - (distance / radius) ** 1.5) ** 2 * (lit + 1)) / 8;
      texels[at]! += r * strength;
      texels[at + 1]! += g * strength;
      texels[at + 2]! += b * strength;
    });
  }
  for (const wall of walls.filter(({ min }) => min[2] < 8))
    within(wall, CORNER_REACH, (at, x, y) => {
      const nearness = Math.max(0, 1 - distanceTo(wall, x, y) / CORNER_REACH);
      texels[at + 3] = Math.min(texels[at + 3]!, 1 - 0.5 * nearness ** 2);
    });

  const bytes = Uint8Array.from(texels, (value, i) => Math.min(255, value * (i % 4 === 3 ? 255 : 127)));
  const texture = new DataTexture(bytes, SIDE, SIDE);
  texture.magFilter = texture.minFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
