import type { CompileOptions } from "../api/compile.ts";
import { readGraphText } from "../build/graph-file.ts";
import { advise } from "../compiler/advice/advise.ts";
import { analyze } from "../compiler/check/analyze.ts";
import type { NodeLibrary } from "../definition/node.ts";
import { CompileError, type Diagnostic, isError } from "../document/diagnostics.ts";
import { parseDocument } from "../document/parse.ts";
import { createLibrary } from "../nodes/library.ts";
import { counted, print, printDiagnostics } from "./shared/terminal.ts";

export interface CheckOptions extends CompileOptions {
  json?: boolean;
}

export function checkFiles(files: readonly string[], { json, nodes }: CheckOptions): void {
  const library = createLibrary(nodes);
  const found = files.flatMap((file) => {
    const diagnostics = diagnose(file, library);
    if (!json) printDiagnostics(file, diagnostics, process.stdout);
    return diagnostics.map((diagnostic) => ({ file, ...diagnostic }));
  });
  const errors = found.filter(isError).length;
  if (errors > 0) process.exitCode = 1;
  if (json) return print(JSON.stringify(found, null, 2));
  const problems = `${counted(errors, "error")}, ${counted(found.length - errors, "warning")}`;
  print(`Checked ${counted(files.length, "file")}: ${found.length === 0 ? "no problems" : problems}.`);
}

function diagnose(file: string, library: NodeLibrary): readonly Diagnostic[] {
  try {
    const analysis = analyze(parseDocument(readGraphText(file)), library);
    return [...analysis.diagnostics, ...advise(analysis)];
  } catch (thrown) {
    if (thrown instanceof CompileError) return thrown.diagnostics;
    throw thrown;
  }
}
