import type { Engine } from "../engine/engine.ts";
import type { Vec3 } from "../values/types.ts";

/** What a game's coordinates mean. The compiler puts it in the tables, unless it is `Z_UP`. */
export interface Space {
  /** The axis that points up. */
  readonly up: 1 | 2;
  /** How many of Half-Life's units make one of its own. */
  readonly units: number;
  /** It is 2D: there is no ground, and z keeps nothing apart. */
  readonly isFlat?: boolean;
}

export const Z_UP: Space = { up: 2, units: 1 };

export function spaceOf({ tables }: Engine): Space {
  return (tables.shared.space?.[0] as Space | undefined) ?? Z_UP;
}

/** Forward, left and up are x, y and z where z is up, and z, x and y where y is, as in glTF. */
export function toYUp<Part>([x, y, z]: readonly [Part, Part, Part]): [Part, Part, Part] {
  return [y, z, x];
}

/** In 2D a body is this deep either way, so that it meets everything whatever its z. Infinity would make NaN. */
export const FLAT_DEPTH = 1e30;

/** Half of a box that is given in Half-Life's units with z up, in a space. */
export function halfIn({ up, units, isFlat }: Space, half: Vec3): Vec3 {
  const [x, y, z] = up === 1 ? toYUp(half) : half;
  return [x / units, y / units, isFlat ? FLAT_DEPTH : z / units];
}
