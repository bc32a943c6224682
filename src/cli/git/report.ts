import { fromHere, pathTo, type ProjectLocation } from "../../build/project-files.ts";
import { conflictErrors } from "../../document/conflicts.ts";
import type { MergedProject } from "../../project/merge.ts";
import { plain, printDiagnostics, printError } from "../shared/terminal.ts";

/** Git shows a driver's and a hook's standard error. Returns whether there are conflicts. */
export function report(location: ProjectLocation, { parts, notes }: MergedProject): boolean {
  for (const note of notes) printError(plain(`${pathTo(location, location.main)}: ${note}.`));
  const errors = parts.flatMap(({ path, document }) =>
    conflictErrors(document).map((each) => ({ ...each, file: path })),
  );
  printDiagnostics(fromHere(location, errors), process.stderr);
  if (errors.length > 0) process.exitCode = 1;
  return errors.length > 0;
}
