import { check, type CompileOptions } from "../api/compile.ts";
import { fromHere, openProject, type ProjectLocation, withBundle } from "../build/project-files.ts";
import { CompileError, type Diagnostic, isError } from "../document/diagnostics.ts";
import { lossesAgainst } from "./check-against.ts";
import { oneProject, projectsAmong } from "./shared/each-project.ts";
import { UsageError } from "./shared/failure.ts";
import { counted, print, printDiagnostics } from "./shared/terminal.ts";

export interface CheckOptions extends CompileOptions {
  json?: boolean;
  /** An older version of the file or project, or a saved game. */
  against?: string;
}

export async function checkFiles(paths: readonly string[], options: CheckOptions): Promise<void> {
  const { json, against } = options;
  const locations = await projectsAmong(paths);
  if (against !== undefined && locations.length > 1) throw new UsageError("--against compares one file at a time.");
  const found: Diagnostic[] = [];
  let files = 0;
  for (const location of locations) {
    const { parts, diagnostics } = await diagnose(location, options);
    const placed = fromHere(location, diagnostics);
    if (!json) printDiagnostics(placed, process.stdout);
    for (const diagnostic of placed) found.push(diagnostic);
    files += parts;
  }
  const errors = found.filter(isError).length;
  if (errors > 0) process.exitCode = 1;
  if (json) return print(JSON.stringify(found, null, 2));
  const problems = `${counted(errors, "error")}, ${counted(found.length - errors, "warning")}`;
  print(`Checked ${counted(files, "file")}: ${found.length === 0 ? "no problems" : problems}.`);
}

async function diagnose(
  location: ProjectLocation,
  { nodes, against }: CheckOptions,
): Promise<{ parts: number; diagnostics: readonly Diagnostic[] }> {
  let parts: number | undefined;
  try {
    const project = await openProject(location);
    parts = project.parts.length;
    const { warnings } = withBundle(project, (bundle) => ({ warnings: check(bundle, { nodes }) }));
    if (against === undefined) return { parts, diagnostics: warnings };
    const losses = await lossesAgainst(location, project.bundle, await oneProject(against), nodes);
    return { parts, diagnostics: [...warnings, ...losses] };
  } catch (thrown) {
    if (!(thrown instanceof CompileError)) throw thrown;
    const { diagnostics } = thrown;
    return { parts: parts ?? new Set(diagnostics.map(({ file }) => file)).size, diagnostics };
  }
}
