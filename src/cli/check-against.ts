import { compile } from "../api/compile.ts";
import { readGraphText } from "../build/graph-file.ts";
import { analyze } from "../compiler/check/analyze.ts";
import type { NodeType } from "../definition/node.ts";
import { CompileError, type Diagnostic, formatDiagnostic, isError } from "../document/diagnostics.ts";
import { readJson } from "../document/json.ts";
import { asDocument, parseDocument } from "../document/parse.ts";
import { createLibrary } from "../nodes/library.ts";
import { saveLosses } from "../refactor/compare/save-losses.ts";
import { messageOf } from "../runtime/engine/fault.ts";
import { createRuntime } from "../runtime/engine/runtime.ts";
import type { Snapshot } from "../runtime/engine/snapshot-format.ts";
import { Failure } from "./shared/failure.ts";

/** What saves made with `oldFile`, or the one save in it, would lose or repeat in a graph file that has no errors. */
export function lossesAgainst(file: string, oldFile: string, nodes: readonly NodeType[] | undefined): Diagnostic[] {
  const library = createLibrary(nodes);
  const document = parseDocument(readGraphText(file));
  try {
    const old = readJson(readGraphText(oldFile));
    const isSnapshot = typeof old === "object" && old !== null && "cuewireSnapshot" in old;
    const losses = isSnapshot
      ? createRuntime(compile(document, { nodes }), { snapshot: old as Snapshot }).dropped
      : saveLosses(analyze(asDocument(old), library), analyze(document, library));
    return losses.map((message) => ({ severity: "error", code: "save-loss", message }));
  } catch (thrown) {
    const causes =
      thrown instanceof CompileError ? thrown.diagnostics.filter(isError).map(formatDiagnostic) : [messageOf(thrown)];
    throw new Failure(causes.map((cause) => `${oldFile}: ${cause}`).join("\n"));
  }
}
