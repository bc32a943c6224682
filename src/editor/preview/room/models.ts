import type { BufferGeometry } from "three";
import { own, type Vec3 } from "../../../runtime/values/types.ts";
import type { PROP_LOOKS } from "../../../runtime/world/assets.ts";
import { ball, block, darker, drum, GLOWING, merged } from "./parts.ts";

const STEEL = "#4a5262";
const DARK = "#262a33";
const SIDES = [-1, 1];

/** Parts that fill a box of this size, centred on the origin and facing along X. */
type Model = (size: Vec3, color: string) => BufferGeometry[];

/** Drawn in a unit cube, then stretched. */
const stretched =
  (parts: (color: string) => BufferGeometry[]): Model =>
  (size, color) =>
    parts(color).map((part) => part.scale(...size));

/** The twelve edges of a box. */
function boxEdges([x, y, z]: Vec3, beam: number, color: string): BufferGeometry[] {
  const [dx, dy, dz] = [(x - beam) / 2, (y - beam) / 2, (z - beam) / 2];
  return SIDES.flatMap((a) =>
    SIDES.flatMap((b) => [
      block([0, a * dy, b * dz], [x - 2 * beam, beam, beam], color),
      block([a * dx, 0, b * dz], [beam, y - 2 * beam, beam], color),
      block([a * dx, b * dy, 0], [beam, beam, z], color),
    ]),
  );
}

const MODELS: Record<(typeof PROP_LOOKS)[number], Model> = {
  box: (size, color) => [block([0, 0, 0], size, color)],
  crate: ([x, y, z], color) => [
    block([0, 0, 0], [x - 2, y - 2, z - 2], color),
    ...boxEdges([x, y, z], Math.min(x, y, z) / 8, darker(color, 0.68)),
  ],
  barrel: stretched((color) => [
    drum([0, 0, 0], [0.94, 0.94, 0.98], color, 0.15),
    drum([0, 0, 0], [0.96, 0.96, 0.16], "#ffcf4a", 0.35),
    ...[-0.47, -0.2, 0.2, 0.47].map((z) => drum([0, 0, z], [1, 1, 0.06], darker(color, 0.55))),
  ]),
  door: ([x, y, z], color) => {
    const stripe = (height: number, thickness: number, paint: string, glow: number): BufferGeometry =>
      block([0, 0, height], [x - 1, y - 1, thickness], paint, glow);
    return [
      block([0, 0, 0], [x - 2, y - 2, z - 2], color),
      ...boxEdges([x, y, z], Math.min(5, x / 2, y / 2), STEEL),
      stripe(z * 0.12, 3, "#8fe9ff", GLOWING),
      ...[0.3, 0.38].map((share) => stripe(-z * share, z * 0.04, "#ffc233", 0.35)),
    ];
  },
  button: stretched((color) => [
    block([0, 0, -0.46], [1, 1, 0.08], DARK),
    block([0, 0, -0.1], [0.6, 0.6, 0.7], STEEL),
    block([0, 0, 0.32], [1, 1, 0.16], STEEL),
    block([0, 0, 0.32], [1.02, 1.02, 0.03], color, GLOWING),
    drum([0, 0, 0.45], [0.62, 0.62, 0.1], color, GLOWING),
  ]),
  lamp: stretched((color) => [
    drum([0, 0, 0], [0.8, 0.8, 0.7], color, GLOWING),
    ...SIDES.map((side) => drum([0, 0, side * 0.42], [1, 1, 0.16], DARK)),
  ]),
  orb: stretched((color) => [ball([0, 0, 0], [1, 1, 1], darker(color, 1.1), 0.85)]),
  pad: stretched((color) => [
    drum([0, 0, -0.15], [1, 1, 0.7], STEEL),
    drum([0, 0, 0.05], [0.86, 0.86, 0.7], color, GLOWING),
    drum([0, 0, 0.15], [0.76, 0.76, 0.7], DARK),
  ]),
  figure: stretched((color) => [
    block([0, 0, 0.16], [0.42, 0.56, 0.26], color, 0.25),
    block([0, 0, -0.02], [0.34, 0.44, 0.12], DARK),
    block([-0.28, 0, 0.17], [0.18, 0.42, 0.22], STEEL),
    block([0.21, 0, 0.2], [0.03, 0.16, 0.04], "#ffffff", GLOWING),
    ball([0, 0, 0.4], [0.46, 0.44, 0.2], "#dfe3ea", 0.15),
    block([0.15, 0, 0.405], [0.18, 0.3, 0.05], color, GLOWING),
    ...SIDES.flatMap((side) => [
      block([0, side * 0.14, -0.17], [0.26, 0.22, 0.22], darker(color, 0.7), 0.15),
      block([0, side * 0.14, -0.36], [0.22, 0.19, 0.2], STEEL),
      block([0.05, side * 0.14, -0.47], [0.36, 0.22, 0.06], DARK),
      ball([0, side * 0.36, 0.25], [0.32, 0.28, 0.13], "#dfe3ea", 0.15),
      block([0, side * 0.37, 0.14], [0.17, 0.16, 0.16], STEEL),
      block([0.18, side * 0.33, 0.08], [0.46, 0.15, 0.06], color, 0.25),
    ]),
  ]),
};

/** A look that has no model is a box. */
export function buildModel(look: string, size: Vec3, color: string): BufferGeometry {
  return merged((own(MODELS, look) ?? MODELS.box)(size, color));
}

/** How far the tip of the weapon is in front of its grip. */
export const WEAPON_LENGTH = 15;

/** A pistol that points along X, with its barrel on the axis. */
export function buildWeapon(color: string): BufferGeometry {
  const grip = (part: BufferGeometry): BufferGeometry => part.rotateY(0.25);
  return merged([
    block([6, 0, 0.2], [15, 2.3, 2.1], "#8591a6"),
    block([6, 0, 1.35], [14, 1.2, 0.4], "#79839a"),
    block([6.5, 0, -1.4], [13, 2, 1.3], STEEL),
    block([14, 0, 0], [2, 1.3, 1.3], DARK),
    block([7.5, 0, 0.1], [8, 2.4, 0.35], color, GLOWING),
    ...[0, 0.9, 1.8].map((x) => block([x - 0.6, 0, 0.2], [0.35, 2.45, 1.7], STEEL)),
    block([12.6, 0, 1.8], [0.6, 0.35, 0.7], color, GLOWING),
    ...SIDES.map((side) => block([-0.8, side * 0.55, 1.8], [0.7, 0.45, 0.7], DARK)),
    grip(block([1.4, 0, -4], [3.2, 2, 6], DARK)),
    grip(ball([1, -0.2, -4.4], [6, 4.4, 5], "#596274")),
    block([-7, -0.8, -5.6], [11, 3.6, 3.6], darker(color, 0.8)),
  ]);
}
