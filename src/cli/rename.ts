import type { CompileOptions } from "../api/compile.ts";
import { openProject, pathTo } from "../build/project-files.ts";
import { analyze } from "../compiler/check/analyze.ts";
import { CompileError, isError } from "../document/diagnostics.ts";
import { reprintDocument } from "../document/print.ts";
import { createLibrary } from "../nodes/library.ts";
import { changedParts } from "../project/parts.ts";
import { withFile } from "../project/places.ts";
import { refuseRenamingElsewhere } from "../project/rename.ts";
import { EditRefused } from "../refactor/edits/scope.ts";
import { findNamed, RENAMEABLE } from "../refactor/names/find.ts";
import { applyRenaming, planRename, planRenameIn } from "../refactor/names/rename.ts";
import { copyJson } from "../runtime/values/types.ts";
import { attempt, oneProject } from "./shared/each-project.ts";
import { Failure, UsageError } from "./shared/failure.ts";
import { counted, plain, print } from "./shared/terminal.ts";
import { writeWhole } from "./shared/write-file.ts";

export async function renameInProject(
  path: string,
  kind: string,
  old: string,
  wanted: string,
  { nodes }: CompileOptions,
): Promise<void> {
  if (!RENAMEABLE.includes(kind)) throw new UsageError(`The kind must be one of: ${RENAMEABLE.join(", ")}.`);
  const graph = kind === "tag" ? "" : old.slice(0, old.lastIndexOf("/") + 1);
  const name = wanted.startsWith(graph) ? wanted.slice(graph.length) : wanted;
  const location = await oneProject(path);
  await attempt(location, async () => {
    const project = await openProject(location);
    const { diagnostics, isComplete } = project.resolved;
    // What could not be read may spell the name too.
    if (!isComplete) throw new CompileError(diagnostics.filter(isError).map((each) => withFile(project, each)));
    const [bundle, document] = [copyJson(project.bundle), copyJson(project.document)];
    const library = createLibrary(nodes);
    const analysis = analyze(bundle, library, { references: true });
    const unknown = analysis.diagnostics.find(({ code }) => code === "unknown-node");
    // Its fields may name the thing, and only its definition can say.
    if (unknown) {
      const file = pathTo(location, withFile(project, unknown).file!);
      throw new Failure(`${file}: ${unknown.message} Pass its definition with --nodes.`);
    }
    let places = 0;
    try {
      for (const [i, id] of findNamed(analysis, kind, old).entries()) {
        const renaming = i === 0 ? planRenameIn(analysis, library, id, name) : planRename(bundle, library, id, name);
        refuseRenamingElsewhere(document, renaming);
        for (const draft of [bundle, document]) applyRenaming(draft, renaming);
        places += renaming.replacements.length;
      }
    } catch (thrown) {
      throw thrown instanceof EditRefused ? new Failure(`${path}: ${thrown.message}`) : thrown;
    }
    const changed = changedParts(document, project.parts);
    writeWhole(
      ...changed.map(
        (part) => [pathTo(location, part.path), reprintDocument(part.document, project.texts.get(part.path)!)] as const,
      ),
    );
    const files = project.parts.length > 1 ? `, in ${counted(changed.length, "file")}` : "";
    print(plain(`Renamed the ${kind} "${old}" to "${name}" in ${counted(places, "place")}${files}.`));
  });
}
