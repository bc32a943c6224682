import { existsSync } from "node:fs";
import { compile, type CompileOptions } from "../api/compile.ts";
import { readGraphText } from "../build/graph-file.ts";
import { fromHere, openProject, type ProjectLocation } from "../build/project-files.ts";
import { compareRuns, type RunDifference } from "../debug/replay/compare-runs.ts";
import type { NodeLibrary } from "../definition/node.ts";
import { CompileError, formatCause, isError } from "../document/diagnostics.ts";
import { parseDocument } from "../document/parse.ts";
import type { CuewireDocument } from "../document/schema.ts";
import { createLibrary } from "../nodes/library.ts";
import { PROJECT_FILE, withoutFiles } from "../project/parts.ts";
import { type Resolved, Resolver } from "../project/resolve.ts";
import { type Change, changeText, compareDocuments } from "../refactor/compare/diff.ts";
import { EMPTY_DOCUMENT } from "../refactor/merge/sides.ts";
import type { Output } from "../runtime/engine/options.ts";
import { Commit } from "./git/commit.ts";
import { Repository } from "./git/repository.ts";
import { oneProject } from "./shared/each-project.ts";
import { UsageError } from "./shared/failure.ts";
import { describeOutput } from "./shared/print-outputs.ts";
import { counted, paint, plain, print } from "./shared/terminal.ts";

export interface DiffOptions extends CompileOptions {
  json?: boolean;
  /** Whether to play the scenarios. */
  run: boolean;
  /** The arguments are those that git gives an external diff. */
  git?: boolean;
}

const MOST_LAYOUT = 10;
const COLOURS = { added: "green", removed: "red", changed: "yellow" } as const;

export async function diff(args: readonly string[], options: DiffOptions): Promise<void> {
  const library = createLibrary(options.nodes);
  if (options.git) return diffForGit(args, library);
  if (args.length !== 2) throw new UsageError("Give OLD and NEW. OLD may also be a branch or a commit.");
  const [old, now] = await openBoth(...(args as [string, string]));
  const { changes, renamed } = compareDocuments(old, now, library);
  const differs = changes.some(({ aspect }) => aspect === "meaning");
  if (differs) process.exitCode = 1;
  const behaviour = differs && options.run ? behaviourOf(renamed(), now, options) : undefined;
  if (options.json) {
    const listed = changes.map(({ aspect, effect, place, text }) => ({ aspect, effect, ...place, text }));
    return print(JSON.stringify({ changes: listed, behaviour }, null, 2));
  }
  printChanges(changes);
  if (!behaviour) return;
  print(`\n${paint("bold", "In play")}\n  ${plain(behaviour.summary)}`);
  const told = (output: Output | undefined): string => (output ? describeOutput(output) : "  nothing more");
  for (const { scenario, before, after } of behaviour.differences)
    print(`  ${plain(scenario)}:\n    was ${told(before)}\n    now ${told(after)}`);
}

/** Each with what its levels and spreadsheets hold. Status 1 says that they differ, so any trouble is status 2. */
async function openBoth(old: string, now: string): Promise<[CuewireDocument, CuewireDocument]> {
  const opened = async (location: ProjectLocation, read: () => Promise<Resolved>, at = ""): Promise<Resolved> => {
    try {
      const resolved = await read();
      if (!resolved.isComplete) throw new CompileError(resolved.diagnostics.filter(isError));
      return resolved;
    } catch (thrown) {
      if (!(thrown instanceof CompileError)) throw thrown;
      throw new UsageError(
        fromHere(location, thrown.diagnostics)
          .map((each) => at + formatCause(each))
          .join("\n"),
      );
    }
  };
  const onDisk = (location: ProjectLocation): Promise<Resolved> =>
    opened(location, async () => (await openProject(location)).resolved);
  const location = await oneProject(now);
  const after = await onDisk(location);
  const repository = existsSync(old) ? undefined : Repository.around(location.folder);
  const id = repository?.commitOf(old);
  if (repository && !id) throw new UsageError(`"${old}" is not a file, a folder, a branch or a commit.`);
  const other = id ? location : await oneProject(old);
  if (
    !id &&
    old !== now &&
    other.main === PROJECT_FILE &&
    other.folder === location.folder &&
    location.main === PROJECT_FILE
  )
    throw new UsageError("Both are parts of one project. Keep the old version outside its folder, or name a commit.");
  const inCommit = (commit: Commit): Promise<Resolved> =>
    new Resolver(commit.filesFrom(location.folder)).resolve(commit.documentOf(location));
  const before = await (id
    ? opened(location, async () => inCommit(new Commit(repository!, id)), `In ${old}: `)
    : onDisk(other));
  const areProjects = other.main === PROJECT_FILE && location.main === PROJECT_FILE;
  return areProjects
    ? [before.document, after.document]
    : [withoutFiles(before.document), withoutFiles(after.document)];
}

function behaviourOf(
  old: CuewireDocument,
  now: CuewireDocument,
  { nodes }: CompileOptions,
): { summary: string; differences: RunDifference[] } | undefined {
  if (!old.scenarios?.length && !now.scenarios?.length) return undefined;
  let which = "old";
  try {
    const runnable = (document: CuewireDocument): Parameters<typeof compareRuns>[0] => {
      const bundle = withoutFiles(document);
      return { program: compile(bundle, { nodes }), scenarios: bundle.scenarios ?? [] };
    };
    const before = runnable(old);
    which = "new";
    const { played, differences } = compareRuns(before, runnable(now));
    const count = differences.length;
    return {
      summary: `${count || "None"} of ${counted(played, "scenario")} ${count > 1 ? "play" : "plays"} differently.`,
      differences,
    };
  } catch (thrown) {
    if (!(thrown instanceof CompileError)) throw thrown;
    return { summary: `Not compared, since the ${which} version has errors.`, differences: [] };
  }
}

function printChanges(changes: readonly Change[]): void {
  const [meaning, words, layout] = ["meaning", "words", "layout"].map((aspect) =>
    changes.filter((change) => change.aspect === aspect),
  ) as [Change[], Change[], Change[]];
  if (meaning.length === 0) print(changes.length === 0 ? "No changes." : "Nothing that the game does has changed.");
  for (const change of meaning) print(paint(COLOURS[change.effect], plain(changeText(change))));
  for (const [title, listed, most] of [
    ["Notes and help", words, Infinity],
    ["Layout", layout, MOST_LAYOUT],
  ] as const) {
    if (listed.length > 0) print(`\n${paint("bold", title)}`);
    for (const change of listed.slice(0, most)) print(`  ${plain(changeText(change))}`);
    if (listed.length > most) print(`  and ${listed.length - most} more`);
  }
}

/** Git gives the path, and then a file, a hash and a mode for each version. It stops at any status but 0. */
function diffForGit(
  [path = "", oldFile, , , newFile, , , newPath = path]: readonly string[],
  library: NodeLibrary,
): void {
  print(paint("bold", plain(`==> ${newPath === path ? path : `${path}, now ${newPath}`} <==`)));
  if (oldFile === undefined || newFile === undefined)
    return print("It has a conflict that git has not been told is settled.\n");
  const [old, now] = [oldFile, newFile].map((file, i) => {
    try {
      return file === "/dev/null" ? EMPTY_DOCUMENT : parseDocument(readGraphText(file));
    } catch (thrown) {
      if (!(thrown instanceof CompileError)) throw thrown;
      const cause = formatCause(thrown.diagnostics[0]!);
      print(
        plain(`The ${i ? "new" : "old"} version cannot be read: ${cause} "git diff --no-ext-diff" shows its lines.`),
      );
      return undefined;
    }
  });
  if (old && now) printChanges(compareDocuments(old, now, library).changes);
  print("");
}
