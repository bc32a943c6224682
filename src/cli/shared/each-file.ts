import { readGraphText } from "../../build/graph-file.ts";
import { CompileError } from "../../document/diagnostics.ts";
import { printDiagnostics } from "./terminal.ts";

/** Gives each file's text to `handle`. A file with errors is reported and fails the command, and the rest go on. */
export function eachFile(files: readonly string[], handle: (text: string, file: string) => void): void {
  for (const file of files) {
    try {
      handle(readGraphText(file), file);
    } catch (thrown) {
      if (!(thrown instanceof CompileError)) throw thrown;
      printDiagnostics(file, thrown.diagnostics, process.stderr);
      process.exitCode = 1;
    }
  }
}
