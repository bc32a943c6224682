/** The part of a merge that git's driver cannot do: what one side's change means for a file that only the other changed. */
import { existsSync, mkdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { filesFrom, readGraphText } from "../../build/graph-file.ts";
import { locateProject, partPaths, pathTo, type ProjectLocation } from "../../build/project-files.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import { inFile } from "../../document/files.ts";
import { hasConflictMarkers } from "../../document/json.ts";
import { parseDocument } from "../../document/parse.ts";
import { reprintDocument } from "../../document/print.ts";
import { documentAt, type MergedProject, mergeProjects } from "../../project/merge.ts";
import { PART_ENDING, type Part, PROJECT_FILE } from "../../project/parts.ts";
import { isAsGitLeftIt, mergeMarked } from "../../refactor/merge/markers.ts";
import { writeWhole } from "../shared/write-file.ts";
import type { Commit } from "./commit.ts";
import { mergeCommits, pathsThatDiffer } from "./merge-commits.ts";
import { type Sides, stagesOf } from "./operation.ts";
import type { Repository } from "./repository.ts";

export interface Finished extends MergedProject {
  /** The parts that were written or removed. */
  readonly written: readonly string[];
}

/** The projects and lone graph files in which either side has changed something, from where the command was run. */
export function projectsChangedIn(repository: Repository, { base, ours, theirs }: Sides<Commit>): ProjectLocation[] {
  const found = new Map<string, ProjectLocation>();
  for (const path of new Set([...ours.entries.keys(), ...theirs.entries.keys()])) {
    const isGraphFile = path.endsWith(PART_ENDING) || `/${path}`.endsWith(`/${PROJECT_FILE}`);
    if (!isGraphFile || [ours, theirs].every((side) => side.blobAt(path) === base.blobAt(path))) continue;
    const file = relative(".", join(repository.top, path));
    const location = locateProject(file);
    if (existsSync(file)) found.set(pathTo(location, location.main), location);
  }
  return [...found.values()];
}

/** Brings the working files to the whole merge, and keeps whatever has been done to them since git wrote them. */
export async function finishProject(
  repository: Repository,
  commits: Sides<Commit>,
  location: ProjectLocation,
  library: NodeLibrary,
): Promise<Finished> {
  const whole = await mergeCommits(repository, commits, location, library);
  // A file whose conflict has been settled has had its share of the whole merge.
  const settled = new Set(
    repository.ask("ls-files", "-z", "--resolve-undo").map((entry) => entry.replace(/^.*?\t/, "")),
  );
  const byGit = whole.byGit.map(({ path, document }) => {
    const own = settled.has(repository.pathOf(location.folder, path)) ? documentAt(whole.parts, path) : undefined;
    return { path, document: own ?? document };
  });
  const texts = new Map<string, string>();
  const working: Part[] = [];
  for (const path of partPaths(location)) {
    try {
      const text = readGraphText(pathTo(location, path));
      texts.set(path, text);
      const stages = hasConflictMarkers(text)
        ? stagesOf(repository, repository.pathOf(location.folder, path))
        : undefined;
      const untouched = stages && isAsGitLeftIt(text, stages) ? documentAt(byGit, path) : undefined;
      const document = untouched ?? (await mergeMarked(text, library, { stages }))?.document ?? parseDocument(text);
      working.push({ path, document });
    } catch (thrown) {
      throw inFile(path, thrown);
    }
  }
  const disk = filesFrom(location.folder);
  let { parts } = whole;
  if (pathsThatDiffer(byGit, parts).length === 0) parts = working;
  else if (pathsThatDiffer(byGit, working).length > 0) {
    const files = { mine: disk, theirs: disk, merged: disk };
    ({ parts } = await mergeProjects({ base: byGit, mine: working, theirs: parts }, files, library));
  }
  const marked = [...texts].flatMap(([path, text]) => (hasConflictMarkers(text) ? path : []));
  const written = [...new Set([...marked, ...pathsThatDiffer(working, parts)])];
  writeParts(location, parts, written, texts);
  return { parts, notes: whole.notes, written };
}

/** Writes those at some paths, with the line ends of their old texts. A path that no part has is removed. */
export function writeParts(
  location: ProjectLocation,
  parts: readonly Part[],
  paths: readonly string[],
  texts: ReadonlyMap<string, string>,
): void {
  for (const path of paths) mkdirSync(dirname(pathTo(location, path)), { recursive: true });
  writeWhole(
    ...paths.map((path) => {
      const document = documentAt(parts, path);
      return [pathTo(location, path), document ? reprintDocument(document, texts.get(path) ?? "") : null] as const;
    }),
  );
}

/** Tells git that a file is merged, or is in conflict. */
export function stage(repository: Repository, commits: Sides<Commit>, path: string, hasConflicts: boolean): void {
  if (!hasConflicts) return void repository.run(["add", "--all", "--", path]);
  const lines = [commits.base, commits.ours, commits.theirs].flatMap((commit, i) => {
    const entry = commit.entries.get(path);
    return entry ? `${entry.mode} ${entry.blob} ${i + 1}` : [];
  });
  const removal = `0 ${"0".repeat(commits.ours.id.length)} 0`;
  repository.run(
    ["update-index", "-z", "--index-info"],
    [removal, ...lines].map((line) => `${line}\t${path}\0`).join(""),
  );
}
