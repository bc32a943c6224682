import { readGraphText } from "../../build/graph-file.ts";
import { CompileError } from "../../document/diagnostics.ts";
import { Failure, UsageError } from "./failure.ts";
import { plain, printDiagnostics, printError } from "./terminal.ts";

/** Gives each file's text to `handle`. A file that has errors or cannot be written is reported and fails the command, and the rest go on. */
export function eachFile(files: readonly string[], handle: (text: string, file: string) => void): void {
  for (const file of files) {
    try {
      handle(readGraphText(file), file);
    } catch (thrown) {
      if (thrown instanceof CompileError) printDiagnostics(file, thrown.diagnostics, process.stderr);
      else if (thrown instanceof Failure && !(thrown instanceof UsageError))
        printError(`error: ${plain(thrown.message)}`);
      else throw thrown;
      process.exitCode = 1;
    }
  }
}
