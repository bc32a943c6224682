import type { CuewireDocument } from "../document/schema.ts";
import { EditRefused } from "../refactor/edits/scope.ts";
import type { Renaming } from "../refactor/names/rename.ts";
import { fromBehind } from "./places.ts";

/**
 * A renaming that was planned on the resolved document fits the one that still has its `from`s, unless a file that they
 * name spells the name too. Then this throws EditRefused, for those files are never written.
 */
export function refuseRenamingElsewhere(document: CuewireDocument, { replacements }: Renaming): void {
  for (const { at } of replacements) {
    const from = fromBehind(document, at.path);
    if (from !== undefined)
      throw new EditRefused(
        `That name is also in ${from}, which Cuewire never writes. Change it there first, and a check will show what must follow.`,
      );
  }
}
