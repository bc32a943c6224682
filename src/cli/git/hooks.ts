/** Finishing a merge for every project in a repository, on request or as git is about to commit it. */

import { appendFileSync, readFileSync } from "node:fs";
import { text as readAll } from "node:stream/consumers";
import { check, type CompileOptions } from "../../api/compile.ts";
import { openProject, pathTo, type ProjectLocation } from "../../build/project-files.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import { isError } from "../../document/diagnostics.ts";
import { createLibrary } from "../../nodes/library.ts";
import { documentAt } from "../../project/merge.ts";
import { attempt } from "../shared/each-project.ts";
import { plain, printError } from "../shared/terminal.ts";
import type { Commit } from "./commit.ts";
import { finishProject, projectsChangedIn, stage } from "./finish.ts";
import { unlessUnreadable } from "./merge-commits.ts";
import { isRebasing, operationUnderWay, type Sides, wholeRebase } from "./operation.ts";
import { report } from "./report.ts";
import { Repository } from "./repository.ts";
import type { Hook } from "./setup.ts";

/** Returns how many files it wrote. With `isCommitted` it leaves the index alone. */
export async function finish(
  repository: Repository,
  commits: Sides<Commit>,
  library: NodeLibrary,
  locations = projectsChangedIn(repository, commits),
  isCommitted = false,
): Promise<number> {
  // Edits that were never staged are not this merge's to stage.
  const unstaged = new Set(repository.ask("diff-files", "-z", "--name-only"));
  for (const path of repository.ask("diff-files", "-z", "--name-only", "--diff-filter=U")) unstaged.delete(path);
  let count = 0;
  for (const location of locations)
    await attempt(location, async () => {
      const { parts, notes, written } = await finishProject(repository, commits, location, library);
      report(location, { parts, notes: written.length > 0 ? notes : [] });
      for (const path of written) {
        const staged = repository.pathOf(location.folder, path);
        if (!isCommitted && !unstaged.has(staged))
          stage(repository, commits, staged, documentAt(parts, path)?.conflicts !== undefined);
        printError(plain(`Merged ${pathTo(location, path)} by meaning.`));
      }
      count += written.length;
    });
  return count;
}

const DONE = "# Cuewire has merged the graph files as a whole.";

/** A hook cannot change the commit that git is about to make, so where the files had to change it stops git. */
export async function runHook(repository: Repository, hook: Hook, { nodes }: CompileOptions): Promise<void> {
  const library = createLibrary(nodes);
  if (hook === "post-rewrite") {
    const commits = wholeRebase(repository, (await readAll(process.stdin)).split(" ")[0]!);
    const broken: ProjectLocation[] = [];
    for (const location of commits ? projectsChangedIn(repository, commits) : []) {
      const project = await unlessUnreadable(openProject(location));
      if (project && check(project.bundle, { nodes }).some(isError)) broken.push(location);
    }
    if ((await finish(repository, commits!, library, broken, true)) > 0)
      printError("The rebased commits do not work without these changes. Settle any conflict, and commit them.");
    return;
  }
  // Git's message for a merge lasts as long as the merge, so it can say that this has been done.
  const message = repository.stateFile("MERGE_MSG");
  if (!message || isRebasing(repository) || readFileSync(message, "utf8").includes(DONE)) return;
  const commits = operationUnderWay(repository);
  const written = commits ? await finish(repository, commits, library) : 0;
  const next = process.exitCode ? 'Settle the conflicts, "git add" the files, and run' : "They are merged now, so run";
  process.exitCode = written > 0 ? 1 : 0;
  if (written === 0) return;
  appendFileSync(message, `\n${DONE}\n`);
  printError(`One side's changes reach into the other's files. ${next} "git commit" to finish.`);
}
