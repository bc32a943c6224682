import { existsSync } from "node:fs";
import { resolve, sep } from "node:path";
import { fromHere, locateProject, type ProjectLocation } from "../../build/project-files.ts";
import { CompileError } from "../../document/diagnostics.ts";
import { Failure, UsageError } from "./failure.ts";
import { plain, printDiagnostics, printError } from "./terminal.ts";

/** The projects and lone files that the arguments stand for, each once. */
export async function projectsAmong(args: readonly string[]): Promise<ProjectLocation[]> {
  const found = new Map<string, ProjectLocation>();
  for (const path of (await Promise.all(args.map(expand))).flat()) {
    const location = locateProject(path);
    const key = resolve(location.folder, location.main);
    if (!found.has(key)) found.set(key, location);
  }
  return [...found.values()];
}

export async function oneProject(arg: string): Promise<ProjectLocation> {
  const [first, ...others] = await projectsAmong([arg]);
  if (others.length > 0) throw new UsageError(`"${arg}" matches ${others.length + 1} files, and this takes one.`);
  return first!;
}

/** The shells of Windows leave a pattern as it is. One that matches nothing is reported as a missing file. */
async function expand(arg: string): Promise<string[]> {
  if (existsSync(arg)) return [arg];
  const { glob } = await import("tinyglobby");
  const pattern = arg.split(sep).join("/");
  const paths = await glob(pattern, {
    absolute: resolve(arg) === arg,
    onlyFiles: false,
    expandDirectories: false,
    ignore: pattern.includes("node_modules") ? [] : ["**/node_modules/**"],
  });
  return paths.length > 0 ? paths.sort() : [arg];
}

/** Does some work on a project. If it has errors or cannot be written, that is reported and fails the command. */
export async function attempt(location: ProjectLocation, work: () => void | Promise<void>): Promise<void> {
  try {
    await work();
  } catch (thrown) {
    if (thrown instanceof CompileError) printDiagnostics(fromHere(location, thrown.diagnostics), process.stderr);
    else if (thrown instanceof Failure && !(thrown instanceof UsageError))
      printError(`error: ${plain(thrown.message)}`);
    else throw thrown;
    process.exitCode = 1;
  }
}
