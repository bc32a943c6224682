import { type Space, Z_UP } from "../runtime/world/space.ts";
import { scenesIn } from "./from.ts";
import type { CuewireDocument, SpaceName } from "./schema.ts";

/** A player is 1.8 metres tall, or 16 pixels wide. */
export const SPACES: Readonly<Record<SpaceName, Space>> = {
  "z-up": Z_UP,
  "y-down": { up: 2, units: 2, isFlat: true },
  "y-up": { up: 1, units: 40 },
  "z-up-metres": { up: 2, units: 40 },
};

/** A game has one space, because its behaviours run in every level. Any one of its scenes can state it. */
export function statedSpace(document: CuewireDocument): SpaceName | undefined {
  return scenesIn(document).find(({ value }) => value.space)?.value.space;
}

export function spaceIn(document: CuewireDocument): Space {
  return SPACES[statedSpace(document) ?? "z-up"];
}
