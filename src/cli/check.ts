import { readGraphText } from "../build/graph-file.ts";
import { check, type CompileOptions } from "../nodes/compile.ts";
import { CompileError, type Diagnostic, isError } from "../runtime/diagnostics.ts";
import { counted, print, printDiagnostics } from "./terminal.ts";

export interface CheckOptions extends CompileOptions {
  json?: boolean;
}

export function checkFiles(files: readonly string[], { json, nodes }: CheckOptions): void {
  const found = files.flatMap((file) => {
    const diagnostics = diagnose(file, { nodes });
    if (!json) printDiagnostics(file, diagnostics, process.stdout);
    return diagnostics.map((diagnostic) => ({ file, ...diagnostic }));
  });
  const errors = found.filter(isError).length;
  if (errors > 0) process.exitCode = 1;
  if (json) return print(JSON.stringify(found, null, 2));
  const problems = `${counted(errors, "error")}, ${counted(found.length - errors, "warning")}`;
  print(`Checked ${counted(files.length, "file")}: ${found.length === 0 ? "no problems" : problems}.`);
}

function diagnose(file: string, options: CompileOptions): readonly Diagnostic[] {
  try {
    return check(readGraphText(file), options);
  } catch (thrown) {
    if (thrown instanceof CompileError) return thrown.diagnostics;
    throw thrown;
  }
}
