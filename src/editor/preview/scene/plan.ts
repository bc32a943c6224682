/**
 * A scene's plan: its coordinates in the order east, the other level axis, and height. Lengths stay the game's. Where y
 * is up, that swaps y and z.
 */
import type { SceneDocument } from "../../../document/schema.ts";
import { SPACES } from "../../../document/space.ts";
import type { Vec3 } from "../../../runtime/values/types.ts";
import type { Space } from "../../../runtime/world/space.ts";
import type { Box } from "./boxes.ts";

export function spaceOfScene({ space = "z-up" }: SceneDocument): Space {
  return SPACES[space];
}

/** From the game's coordinates to the plan's, or back. */
export function onPlan({ up }: Space, vector: Vec3): Vec3 {
  return up === 1 ? [vector[0], vector[2], vector[1]] : vector;
}

export function boxOnPlan(space: Space, { min, max }: Box): Box {
  return { min: onPlan(space, min), max: onPlan(space, max) };
}

/** 1 if the plan's second axis runs up the screen, and -1 if it runs down. */
export function northOf({ up, isFlat }: Space): 1 | -1 {
  return up === 1 || isFlat ? -1 : 1;
}

/** How far a yaw turns a shape, in degrees from the plan's first axis towards its second, or back. */
export function turnOf({ up }: Space, yaw: number): number {
  return up === 1 ? 0 - yaw : yaw;
}

/** The same for the way that something faces. */
export function headingOf({ up }: Space, yaw: number): number {
  return up === 1 ? 90 - yaw : yaw;
}

/** What edits snap to: 16 of Half-Life's units, 8 pixels or half a metre. */
export function gridOf({ units }: Space): number {
  return 2 ** Math.round(Math.log2(16 / units));
}
