/** Merges three versions of one file into ours. */

import { basename, dirname, relative } from "node:path";
import { filesFrom, readGraphText } from "../../build/graph-file.ts";
import { projectAround } from "../../build/project-files.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import { CompileError, formatCause } from "../../document/diagnostics.ts";
import { parseDocument } from "../../document/parse.ts";
import { printsTheSame, reprintDocument } from "../../document/print.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { documentAt, type MergedProject, mergeProjects } from "../../project/merge.ts";
import { type Part, PROJECT_FILE } from "../../project/parts.ts";
import { EMPTY_DOCUMENT } from "../../refactor/merge/sides.ts";
import { UsageError } from "../shared/failure.ts";
import { plain, printError } from "../shared/terminal.ts";
import { writeWhole } from "../shared/write-file.ts";
import { mergeCommits, pathsThatDiffer, unlessUnreadable } from "./merge-commits.ts";
import { asVersions, isRebasing, mapSides, operationBehind, type Sides } from "./operation.ts";
import { report } from "./report.ts";
import { Repository } from "./repository.ts";
import { hasHook } from "./setup.ts";

/** `path` is the file that they are versions of, if git gave them. */
export async function mergeThree(files: Sides<string>, path: string | undefined, library: NodeLibrary): Promise<void> {
  const read = (side: keyof typeof files): { text: string; document: CuewireDocument } => {
    try {
      const text = readGraphText(files[side]);
      // That is git's base for a file that both sides have added.
      return { text, document: side === "base" && text === "" ? EMPTY_DOCUMENT : parseDocument(text) };
    } catch (thrown) {
      if (!(thrown instanceof CompileError)) throw thrown;
      const which =
        path === undefined ? files[side] : `${{ base: "The base", ours: "Our", theirs: "Their" }[side]} version`;
      throw new UsageError(
        `${path ?? files.ours} was not merged, and is as it was. ${which} cannot be read: ${formatCause(thrown.diagnostics[0]!)}`,
      );
    }
  };
  const given = { base: read("base"), ours: read("ours"), theirs: read("theirs") };
  const file = path ?? files.ours;
  const repository = path === undefined ? undefined : Repository.around(".");
  const folder = path === undefined ? undefined : projectAround(path);
  const location =
    folder === undefined ? { folder: dirname(file), main: basename(file) } : { folder, main: PROJECT_FILE };
  const own = relative(location.folder, file).replaceAll("\\", "/");

  const commits = repository && operationBehind(repository, path!, files);
  const whole = commits && (await unlessUnreadable(mergeCommits(repository, commits, location, library)));
  const alone = (): Promise<MergedProject> => {
    const disk = filesFrom(location.folder);
    const parts = mapSides(given, ({ document }): Part[] => [{ path: own, document }]);
    // A part does not check without the rest of its project.
    return mergeProjects(
      asVersions(parts, repository),
      folder === undefined ? { mine: disk, theirs: disk, merged: disk } : undefined,
      library,
    );
  };
  const merged = whole && documentAt(whole.parts, own) ? whole : await alone();
  const document = documentAt(merged.parts, own)!;
  const same = [given.ours, given.theirs].find((side) => printsTheSame(side.document, document));
  const text = given.ours.text === given.base.text ? given.theirs.text : same?.text;
  if (text !== given.ours.text) writeWhole([files.ours, text ?? reprintDocument(document, given.ours.text)]);
  report(location, merged, own);

  const others = whole ? pathsThatDiffer(whole.byGit, whole.parts) : [];
  if (others.length === 0 || (!isRebasing(repository!) && hasHook(repository!, "prepare-commit-msg"))) return;
  printError(plain(`${file}: This merge also changes ${others.join(", ")}. Run "cuewire merge" to finish it.`));
  process.exitCode = 1;
}
