/** The names by which a built module imports from `cuewire/runtime`. The package's build exports them. */
import { createRequire } from "node:module";

export const { version: VERSION } = createRequire(import.meta.url)("../../package.json") as { version: string };

/** It holds the version, so that a module built by another Cuewire fails to link instead of misbehaving. */
export const LOAD_SIDE = `rebuildUnlessCuewireIs_${VERSION.replace(/\W/g, "_")}`;

/** A node's export in the registry, kept apart from the operations' names. */
export function nodeLogicName(exported: string): string {
  return `node$${exported}`;
}
