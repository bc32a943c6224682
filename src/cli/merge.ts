/** `cuewire merge`: as git's driver, as its hooks, and by hand. */

import { basename, dirname } from "node:path";
import type { CompileOptions } from "../api/compile.ts";
import { readGraphText } from "../build/graph-file.ts";
import { locateProject } from "../build/project-files.ts";
import type { NodeLibrary } from "../definition/node.ts";
import { reprintDocument } from "../document/print.ts";
import { createLibrary } from "../nodes/library.ts";
import { PROJECT_FILE } from "../project/parts.ts";
import { mergeMarked } from "../refactor/merge/markers.ts";
import { mergeThree } from "./git/driver.ts";
import { finish, runHook } from "./git/hooks.ts";
import { operationUnderWay, stagesOf } from "./git/operation.ts";
import { report } from "./git/report.ts";
import { Repository } from "./git/repository.ts";
import type { Hook } from "./git/setup.ts";
import { attempt } from "./shared/each-project.ts";
import { Failure, UsageError } from "./shared/failure.ts";
import { plain, printError } from "./shared/terminal.ts";
import { writeWhole } from "./shared/write-file.ts";

export interface MergeOptions extends CompileOptions {
  /** The file that git's three temporary ones are versions of. */
  path?: string;
  hook?: Hook;
}

export async function merge(files: readonly string[], options: MergeOptions): Promise<void> {
  const library = createLibrary(options.nodes);
  const [base, ours, theirs] = files as [string, string, string];
  if (files.length === 3) return mergeThree({ base, ours, theirs }, options.path, library);
  if (files.length === 1) return mergeMarkedFile(base, library);
  if (files.length > 0) throw new UsageError("Give BASE OURS THEIRS, or one file with conflict markers, or nothing.");
  const repository = Repository.around(".");
  if (repository && options.hook) return runHook(repository, options.hook, options);
  const commits = repository && operationUnderWay(repository);
  if (!commits) throw new UsageError("Git is not in the middle of merging two commits. Name the files to merge.");
  const written = await finish(repository, commits, library);
  if (!process.exitCode)
    printError(written > 0 ? "No conflict is left in them." : "The graph files need nothing more.");
}

async function mergeMarkedFile(file: string, library: NodeLibrary): Promise<void> {
  const location = { folder: dirname(file), main: basename(file) };
  await attempt(location, async () => {
    const text = readGraphText(file);
    const repository = Repository.around(location.folder);
    const stages = repository && stagesOf(repository, repository.pathOf(location.folder, location.main));
    const merged = await mergeMarked(text, library, { stages, isPart: locateProject(file).main === PROJECT_FILE });
    if (!merged) throw new Failure(`${file} has no conflict markers.`);
    writeWhole([file, reprintDocument(merged.document, text)]);
    if (!report(location, { notes: merged.notes, parts: [{ path: location.main, document: merged.document }] }))
      printError(plain(`Merged ${file}, with no conflict left.`));
  });
}
