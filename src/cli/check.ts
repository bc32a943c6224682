import { check, type CompileOptions } from "../api/compile.ts";
import { readGraphText } from "../build/graph-file.ts";
import { CompileError, type Diagnostic, isError } from "../document/diagnostics.ts";
import { lossesAgainst } from "./check-against.ts";
import { UsageError } from "./shared/failure.ts";
import { counted, print, printDiagnostics } from "./shared/terminal.ts";

export interface CheckOptions extends CompileOptions {
  json?: boolean;
  /** An older version of the file, or a saved game. */
  against?: string;
}

export function checkFiles(files: readonly string[], { json, nodes, against }: CheckOptions): void {
  if (against !== undefined && files.length > 1) throw new UsageError("--against compares one file at a time.");
  const found = files.flatMap((file) => {
    const diagnostics = [...diagnose(file, nodes)];
    if (against !== undefined && !diagnostics.some(isError)) diagnostics.push(...lossesAgainst(file, against, nodes));
    if (!json) printDiagnostics(file, diagnostics, process.stdout);
    return diagnostics.map((diagnostic) => ({ file, ...diagnostic }));
  });
  const errors = found.filter(isError).length;
  if (errors > 0) process.exitCode = 1;
  if (json) return print(JSON.stringify(found, null, 2));
  const problems = `${counted(errors, "error")}, ${counted(found.length - errors, "warning")}`;
  print(`Checked ${counted(files.length, "file")}: ${found.length === 0 ? "no problems" : problems}.`);
}

function diagnose(file: string, nodes: CompileOptions["nodes"]): readonly Diagnostic[] {
  try {
    return check(readGraphText(file), { nodes });
  } catch (thrown) {
    if (thrown instanceof CompileError) return thrown.diagnostics;
    throw thrown;
  }
}
