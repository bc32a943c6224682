import { CompileError } from "../../document/diagnostics.ts";

/** What one level may hold, with its tilesets and templates. Past one of these it is refused. */
export const LEVEL_LIMITS = {
  /** In one file of text, or in the JSON of a GLB. */
  bytes: 64_000_000,
  /** XML's elements, or JSON's lists and objects, in one file. */
  elements: 3_000_000,
  nesting: 128,
  /** Characters in a name or a class. */
  name: 1000,
  cells: 16_000_000,
  objects: 100_000,
  tilesets: 1000,
  tiles: 100_000,
  points: 1_000_000,
  properties: 1_000_000,
  walls: 200_000,
} as const;

const COUNTED = {
  bytes: "characters in the values of its props",
  cells: "cells in its layers",
  objects: "objects and layers",
  tiles: "different tiles",
  points: "points in its shapes",
  properties: "properties, counting those that are inherited",
  walls: 'pieces of wall. Name fewer things in "solidFrom"',
};

export function refuse(message: string, fix?: string, code = "bad-level"): never {
  throw new CompileError([{ severity: "error", code, message, ...(fix && { fix }) }]);
}

/** Counts what a level makes before it is made, for a small file can ask for a great deal. */
export class Budget {
  private readonly spent = new Map<string, number>();

  spend(what: keyof typeof COUNTED, count = 1): void {
    const total = (this.spent.get(what) ?? 0) + count;
    if (total > LEVEL_LIMITS[what])
      refuse(`The level has more than ${LEVEL_LIMITS[what]} ${COUNTED[what]}.`, undefined, "too-large");
    this.spent.set(what, total);
  }
}
