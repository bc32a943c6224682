import { resolve } from "node:path";
import { compile } from "../api/compile.ts";
import { readGraphText } from "../build/graph-file.ts";
import { fromHere, openProject, pathTo, type ProjectLocation, withBundle } from "../build/project-files.ts";
import { analyze } from "../compiler/check/analyze.ts";
import type { NodeType } from "../definition/node.ts";
import { CompileError, type Diagnostic, formatCause, isError } from "../document/diagnostics.ts";
import { readJson } from "../document/json.ts";
import type { CuewireDocument } from "../document/schema.ts";
import { createLibrary } from "../nodes/library.ts";
import { PROJECT_FILE } from "../project/parts.ts";
import { saveLosses } from "../refactor/compare/save-losses.ts";
import { messageOf } from "../runtime/engine/fault.ts";
import { createRuntime } from "../runtime/engine/runtime.ts";
import type { Snapshot } from "../runtime/engine/snapshot-format.ts";
import { Failure, UsageError } from "./shared/failure.ts";

/** What saves made with `old`, or the one save that it is, would lose or repeat in a document that has no errors. */
export async function lossesAgainst(
  location: ProjectLocation,
  document: CuewireDocument,
  old: ProjectLocation,
  nodes: readonly NodeType[] | undefined,
): Promise<Diagnostic[]> {
  const oldFile = pathTo(old, old.main);
  if (old.main === PROJECT_FILE && resolve(oldFile) === resolve(location.folder, location.main))
    throw new UsageError("--against names a part of the same project. Keep the old version outside its folder.");
  const library = createLibrary(nodes);
  try {
    const json = readJson(readGraphText(oldFile));
    const isSnapshot = typeof json === "object" && json !== null && "cuewireSnapshot" in json;
    const losses = isSnapshot
      ? createRuntime(compile(document, { nodes }), { snapshot: json as Snapshot }).dropped
      : withBundle(await openProject(old), (bundle) => ({
          warnings: [],
          losses: saveLosses(analyze(bundle, library), analyze(document, library)),
        })).losses;
    return losses.map((message) => ({ severity: "error", code: "save-loss", message }));
  } catch (thrown) {
    if (!(thrown instanceof CompileError)) throw new Failure(`${oldFile}: ${messageOf(thrown)}`);
    throw new Failure(fromHere(old, thrown.diagnostics.filter(isError)).map(formatCause).join("\n"));
  }
}
