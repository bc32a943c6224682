import type { NodeLibrary } from "../../definition/node.ts";
import type { ConflictChoice } from "../../document/conflicts.ts";
import { asDocument } from "../../document/parse.ts";
import type { Conflict, CuewireDocument } from "../../document/schema.ts";
import { EditRefused } from "../edits/scope.ts";
import { refuseWhileInConflict } from "../names/rename.ts";
import { withKey } from "../versions/data.ts";
import { applyEdits, Finder } from "../versions/edits.ts";
import { readThings } from "../versions/things.ts";

/** The document with some of its conflicts settled one way, and no longer listed. Throws EditRefused if one cannot be. */
export function settleConflicts(
  document: CuewireDocument,
  conflicts: readonly Conflict[],
  choice: ConflictChoice,
  library: NodeLibrary,
): CuewireDocument {
  const edits = conflicts.flatMap((conflict) => {
    const { edits: own } = conflict[choice] ?? {};
    if (!own) throw new EditRefused(`This cannot be settled with "${choice}": ${conflict.text}`);
    return own;
  });
  const settled = new Set(conflicts);
  const left = document.conflicts!.filter((conflict) => !settled.has(conflict));
  const rest = withKey(document, "conflicts", left.length > 0 ? left : undefined) as CuewireDocument;
  for (const { path, name } of edits) {
    const renamed = name === undefined ? undefined : new Finder(readThings(rest, library)).thing(path);
    if (renamed) refuseWhileInConflict(rest, renamed.name);
  }
  // The edits come from a file, which anyone may have changed.
  return asDocument(applyEdits(rest, edits, library));
}
