import type { CompileOptions } from "../api/compile.ts";
import { analyze } from "../compiler/check/analyze.ts";
import { parseDocument } from "../document/parse.ts";
import { printDocument } from "../document/print.ts";
import { createLibrary } from "../nodes/library.ts";
import { EditRefused } from "../refactor/edits/scope.ts";
import { findNamed, RENAMEABLE } from "../refactor/names/find.ts";
import { applyRenaming, planRename } from "../refactor/names/rename.ts";
import { eachFile } from "./shared/each-file.ts";
import { Failure, UsageError } from "./shared/failure.ts";
import { counted, plain, print } from "./shared/terminal.ts";
import { writeWhole } from "./shared/write-file.ts";

export function renameInFile(file: string, kind: string, old: string, wanted: string, { nodes }: CompileOptions): void {
  if (!RENAMEABLE.includes(kind)) throw new UsageError(`The kind must be one of: ${RENAMEABLE.join(", ")}.`);
  const graph = kind === "node" ? old.slice(0, old.indexOf("/") + 1) : "";
  const name = wanted.startsWith(graph) ? wanted.slice(graph.length) : wanted;
  eachFile([file], (text) => {
    const document = parseDocument(text);
    const library = createLibrary(nodes);
    const analysis = analyze(document, library, { references: true });
    const unknown = analysis.diagnostics.find(({ code }) => code === "unknown-node");
    // Its fields may name the thing, and only its definition can say.
    if (unknown) throw new Failure(`${file}: ${unknown.message} Pass its definition with --nodes.`);
    let places = 0;
    try {
      for (const id of findNamed(analysis, kind, old)) {
        const renaming = planRename(document, library, id, name);
        applyRenaming(document, renaming);
        places += renaming.replacements.length;
      }
    } catch (thrown) {
      throw thrown instanceof EditRefused ? new Failure(`${file}: ${thrown.message}`) : thrown;
    }
    writeWhole(file, printDocument(document));
    print(plain(`Renamed the ${kind} "${old}" to "${name}" in ${counted(places, "place")}.`));
  });
}
