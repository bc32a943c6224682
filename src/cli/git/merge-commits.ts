/** A project's merge from three commits, beside what git makes of it one file at a time. */

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ProjectLocation } from "../../build/project-files.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import { CompileError } from "../../document/diagnostics.ts";
import type { Files } from "../../document/files.ts";
import { documentAt, type MergedProject, mergeProjects, pathsAmong } from "../../project/merge.ts";
import type { Part } from "../../project/parts.ts";
import { isSameData } from "../../refactor/versions/data.ts";
import type { Commit } from "./commit.ts";
import { asVersions, mapSides, type Sides } from "./operation.ts";
import type { Repository } from "./repository.ts";

export interface MergedCommits extends MergedProject {
  /** Git takes a file that only one side has changed as it is, and calls the driver for the rest. */
  readonly byGit: readonly Part[];
}

/** Throws a CompileError if a part of some version is not a document. */
export async function mergeCommits(
  repository: Repository,
  commits: Sides<Commit>,
  location: ProjectLocation,
  library: NodeLibrary,
): Promise<MergedCommits> {
  const parts = mapSides(commits, (commit) => commit.partsOf(location));
  const files = mapSides(commits, (commit) => commit.filesFrom(location.folder));
  const merged = await mergeProjects(
    asVersions(parts, repository),
    { ...asVersions(files, repository), merged: mergedFiles(repository, files) },
    library,
  );
  const byGit = pathsAmong(parts.ours, parts.theirs, merged.parts).flatMap((path) => {
    const { base, ours, theirs } = mapSides(parts, (each) => documentAt(each, path));
    const isTheirs = isSameData(base, ours) || isSameData(ours, theirs);
    const document = isTheirs ? theirs : isSameData(base, theirs) ? ours : documentAt(merged.parts, path);
    return document ? { path, document } : [];
  });
  return { ...merged, byGit };
}

/** The parts that one version has and the other lacks or has otherwise. */
export function pathsThatDiffer(a: readonly Part[], b: readonly Part[]): string[] {
  return pathsAmong(a, b).filter((path) => !isSameData(documentAt(a, path), documentAt(b, path)));
}

/** The levels and spreadsheets as git will merge them. One that it cannot merge cannot be read. */
function mergedFiles(repository: Repository, files: Sides<Required<Files>>): Files {
  const isSame = (a?: Uint8Array, b?: Uint8Array): boolean => (a && b ? Buffer.compare(a, b) === 0 : a === b);
  return {
    async read(path) {
      const [base, ours, theirs] = await Promise.all(
        [files.base, files.ours, files.theirs].map(async (each) => each.read(path)),
      );
      if (isSame(base, ours) || isSame(ours, theirs)) return theirs;
      if (isSame(base, theirs)) return ours;
      const folder = mkdtempSync(join(tmpdir(), "cuewire-"));
      try {
        const names = [ours, base, theirs].map((bytes, i) => {
          writeFileSync(join(folder, `${i}`), bytes ?? "");
          return join(folder, `${i}`);
        });
        repository.run(["merge-file", ...names]);
        return readFileSync(names[0]!);
      } finally {
        rmSync(folder, { recursive: true });
      }
    },
    async list(folder, ending) {
      const lists = await Promise.all([files.ours, files.theirs].map(async (each) => each.list(folder, ending)));
      return [...new Set(lists.flat())].sort();
    },
  };
}

/** Undefined if some part is not a document. */
export async function unlessUnreadable<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (thrown) {
    if (thrown instanceof CompileError) return undefined;
    throw thrown;
  }
}
