/** The geometry of a scene that the views and the map share. It is all on the plan, and needs no three.js. */
import type { PropDocument, SceneDocument } from "../../../document/schema.ts";
import { own, type Vec3 } from "../../../runtime/values/types.ts";
import type { MATERIAL_NAMES } from "../../../runtime/world/assets.ts";
import { PLAYER_SIZE } from "../../../runtime/world/body.ts";
import type { Space } from "../../../runtime/world/space.ts";
import { boundsOf, type Box, boxAround, byAxis, sizeOf } from "./boxes.ts";
import { boxOnPlan, onPlan, spaceOfScene } from "./plan.ts";
import { zoneBox } from "./zone-form.ts";

export interface Lamp {
  readonly position: Vec3;
  readonly color: string;
  readonly radius: number;
}

export const LAMP_COLOR = "#ffe6c4";
/** These lengths are in Half-Life's units. */
export const LAMP_RADIUS = 420;
const SMALLEST_HALL: Box = { min: [-256, -256, 0], max: [256, 256, 176] };
const LOWEST_CEILING = 128;
const HALL_MARGIN = 192;
const LAMP_SPACING = 360;
const MOST_LAMPS_A_SIDE = 8;

const MATERIAL_COLORS: Record<(typeof MATERIAL_NAMES)[number], string> = {
  concrete: "#a6a9ae",
  metal: "#7d8da3",
  wood: "#b9854c",
  glass: "#9fdcf0",
  dirt: "#8a6f50",
  tile: "#c8d6d6",
  flesh: "#c4706a",
};
const ZONE_COLORS = ["#3fd8e8", "#ffb347", "#7be07b", "#ff7ab8", "#b79bff"];

export function materialColor(material = "concrete"): string {
  return own<string>(MATERIAL_COLORS, material) ?? MATERIAL_COLORS.concrete;
}

/** A colour from the file as `#rrggbb`, or the fallback if it is missing or is not one. */
export function colorOr(color: string | undefined, fallback: string): string {
  return /^#[\da-f]{6}/i.exec(color ?? "")?.[0] ?? fallback;
}

export function zoneColor(index: number): string {
  return ZONE_COLORS[index % ZONE_COLORS.length]!;
}

export function positionOf({ values }: PropDocument): Vec3 {
  const position = values?.position;
  return Array.isArray(position) ? byAxis((i) => Number(position[i]) || 0) : [0, 0, 0];
}

/** A size on the plan that is given in Half-Life's units. */
export function sizeIn({ units, isFlat }: Space, size: Vec3): Vec3 {
  return byAxis((i) => (isFlat && i === 2 ? 0 : size[i] / units));
}

/** The box that holds everything in a scene, with what its level file draws, and at least a small room. */
export function extentOf(scene: SceneDocument, drawn?: Box): Box {
  const { walls = [], zones = [], props = [], spawns = [] } = scene;
  const space = spaceOfScene(scene);
  const smallest = { min: sizeIn(space, SMALLEST_HALL.min), max: sizeIn(space, SMALLEST_HALL.max) };
  const boxes: Box[] = [
    ...(drawn ? [drawn] : walls.length < 4 ? [smallest] : []),
    ...walls.map((wall) => boxOnPlan(space, wall)),
    // A zone may reach as high as it likes without raising the roof.
    ...zones.map((zone) => zoneBox(space, zone)).map(({ min, max }): Box => ({ min, max: [max[0], max[1], min[2]] })),
    ...props.map((prop) => boxOnPlan(space, boxAround(positionOf(prop), prop.size ?? [0, 0, 0]))),
    ...spawns.map(({ position }) => boxAround(onPlan(space, position), sizeIn(space, PLAYER_SIZE))),
  ];
  return boundsOf(boxes.flatMap(({ min, max }) => [min, max]));
}

/** The inside of the hall that a scene stands in. A scene with four walls of its own hides all but its ceiling. */
export function hallOf(scene: SceneDocument, { min, max } = extentOf(scene)): Box {
  const { units } = spaceOfScene(scene);
  const { ground = 0 } = scene;
  const margin = HALL_MARGIN / units;
  return {
    min: [min[0] - margin, min[1] - margin, ground],
    max: [max[0] + margin, max[1] + margin, Math.max(max[2], ground + LOWEST_CEILING / units)],
  };
}

export function wallsAround({ min: [west, south, floor], max: [east, north, height] }: Box, thickness = 16): Box[] {
  return [
    { min: [west - thickness, south, floor], max: [west, north, height] },
    { min: [east, south, floor], max: [east + thickness, north, height] },
    { min: [west, south - thickness, floor], max: [east, south, height] },
    { min: [west, north, floor], max: [east, north + thickness, height] },
  ];
}

/** A 3D scene from a level file stands under the sky, and any other in the hall. */
export function isOpenAir(scene: SceneDocument): boolean {
  return scene.readFrom !== undefined && !spaceOfScene(scene).isFlat;
}

/** The scene's lights, or else warm and cool ones in rows along the hall's ceiling. */
export function lampsOf(scene: SceneDocument): Lamp[] {
  const space = spaceOfScene(scene);
  const { units } = space;
  if (scene.lights?.length || isOpenAir(scene))
    return (scene.lights ?? []).map(({ position, color, radius = LAMP_RADIUS / units }) => ({
      position: onPlan(space, position),
      color: colorOr(color, LAMP_COLOR),
      radius,
    }));
  const hall = hallOf(scene);
  const size = sizeOf(hall);
  const counts = byAxis((i) => Math.min(Math.round((size[i] * units) / LAMP_SPACING), MOST_LAMPS_A_SIDE));
  const radius = 1.05 * Math.max(size[0] / counts[0], size[1] / counts[1]);
  return Array.from({ length: counts[0] * counts[1] }, (_, index) => {
    const cell = [index % counts[0], Math.floor(index / counts[0])];
    return {
      position: byAxis((i) =>
        i === 2 ? hall.max[2] - 16 / units : hall.min[i] + (size[i] * (cell[i]! + 0.5)) / counts[i],
      ),
      color: (cell[0]! + cell[1]!) % 2 === 0 ? "#ffdfb5" : "#a9ccff",
      radius,
    };
  });
}
