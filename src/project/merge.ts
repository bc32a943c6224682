/** Merges two versions of a project as one document, and gives back its parts. A lone file is a project of one part. */
import type { NodeLibrary } from "../definition/node.ts";
import type { Files } from "../document/files.ts";
import { type Conflict, type CuewireDocument, FILE } from "../document/schema.ts";
import type { Fill, Version } from "../refactor/merge/breakage.ts";
import { mergeDocuments } from "../refactor/merge/merge.ts";
import { EMPTY_DOCUMENT, type Versions } from "../refactor/merge/sides.ts";
import { isSameData } from "../refactor/versions/data.ts";
import { changedParts, inPathOrder, isEmptyPart, isFilesOwn, joinParts, type Part, withoutFiles } from "./parts.ts";
import { Resolver } from "./resolve.ts";

export interface MergedProject {
  /** Each lists the conflicts in what it holds. */
  readonly parts: readonly Part[];
  readonly notes: readonly string[];
}

export function documentAt(parts: readonly Part[] | undefined, path: string): CuewireDocument | undefined {
  return parts?.find((part) => part.path === path)?.document;
}

/** The paths that any of these versions has, in order. */
export function pathsAmong(...versions: (readonly Part[])[]): string[] {
  return inPathOrder(new Set(versions.flat().map(({ path }) => path)));
}

/**
 * `files` has the levels and spreadsheets of each version. Without it, the result is not checked. Throws a CompileError
 * if a version's parts do not join.
 */
export async function mergeProjects(
  { base, mine, theirs }: Versions<readonly Part[]>,
  files: Readonly<Record<Version, Files>> | undefined,
  library: NodeLibrary,
): Promise<MergedProject> {
  const joined = (parts: readonly Part[]): CuewireDocument => (parts.length > 0 ? joinParts(parts) : EMPTY_DOCUMENT);
  const fill: Fill = async (document, version) => {
    const resolved = files && (await new Resolver(files[version]).resolve(document));
    return resolved?.isComplete ? withoutFiles(resolved.document) : undefined;
  };
  const { document, notes } = await mergeDocuments(
    { base: base && joined(base), mine: joined(mine), theirs: joined(theirs) },
    library,
    fill,
  );
  // What the joined document leaves out is merged file by file.
  const conflicts: Conflict[] = [];
  const removed = new Set<string>();
  const before = pathsAmong(mine, theirs).map((path, i): Part => {
    const [was, a, b] = [base, mine, theirs].map((parts) => documentAt(parts, path));
    if (was && !(a && b)) removed.add(path);
    const start = (isSameData(was, a) ? b : a) ?? a ?? b!;
    if (i === 0 || !a || !b) return { path, document: start };
    const own = Object.keys({ ...a, ...b })
      .filter(isFilesOwn)
      .map((key) => {
        if (isSameData(was?.[key], a[key])) return [key, b[key]];
        if (!isSameData(was?.[key], b[key]) && !isSameData(a[key], b[key]))
          conflicts.push(ownConflict(path, key, a, b));
        return [key, a[key]];
      });
    return { path, document: { ...start, ...Object.fromEntries(own) } as CuewireDocument };
  });
  const whole =
    conflicts.length > 0 ? { ...document, conflicts: [...(document.conflicts ?? []), ...conflicts] } : document;
  const changed = changedParts(whole, before);
  const parts = pathsAmong(before, changed)
    .map((path) => ({ path, document: documentAt(changed, path) ?? documentAt(before, path)! }))
    .filter((part) => !removed.has(part.path) || holdsAnything(part));
  return { parts, notes };
}

/** No edit can reach what only describes a part, so their text is there to be read, and cannot be chosen. */
function ownConflict(path: string, key: string, mine: CuewireDocument, theirs: CuewireDocument): Conflict {
  const changes = (document: CuewireDocument): string[] => [`it is now ${JSON.stringify(document[key]) ?? "gone"}`];
  return {
    text: `Both sides changed the "${key}" of ${path}. To have theirs, type it into that file.`,
    mine: { changes: changes(mine), edits: [] },
    theirs: { changes: changes(theirs) },
    [FILE]: path,
  };
}

/** Besides what only describes the file. */
function holdsAnything({ path, document }: Part): boolean {
  const rest = Object.fromEntries(Object.entries(document).filter(([key]) => !isFilesOwn(key)));
  return !isEmptyPart({ path, document: rest as CuewireDocument });
}
