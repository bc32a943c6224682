import { fromHere, pathTo, type ProjectLocation } from "../../build/project-files.ts";
import { conflictErrors } from "../../document/conflicts.ts";
import type { MergedProject } from "../../project/merge.ts";
import { comparePaths } from "../../project/parts.ts";
import { plain, printDiagnostics, printError } from "../shared/terminal.ts";

/**
 * Git shows a driver's and a hook's standard error. Returns whether there are conflicts. With `only`, it tells of that
 * part alone. Conflicts are numbered through all the parts, as `check` and `settle` number them.
 */
export function report(location: ProjectLocation, { parts, notes }: MergedProject, only?: string): boolean {
  for (const note of notes) printError(plain(`${pathTo(location, location.main)}: ${note}.`));
  const listed = parts
    .toSorted((a, b) => comparePaths(a.path, b.path))
    .flatMap(({ path, document }) => (document.conflicts ?? []).map((conflict) => ({ path, conflict })));
  const errors = conflictErrors({ conflicts: listed.map(({ conflict }) => conflict) })
    .map((error, i) => ({ ...error, file: listed[i]!.path }))
    .filter(({ file }) => file === (only ?? file));
  printDiagnostics(fromHere(location, errors), process.stderr);
  if (errors.length > 0) process.exitCode = 1;
  return errors.length > 0;
}
