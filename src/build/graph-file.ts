import { readFileSync, statSync } from "node:fs";
import { CompileError } from "../document/diagnostics.ts";
import { FILE_LIMITS, MOST_FILE_BYTES } from "../document/limits.ts";
import { decodeText } from "../document/parse.ts";

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: "There is no such file.",
  EISDIR: "This is a folder, not a file.",
  EACCES: "You do not have permission to read it.",
};

/** Throws a CompileError if the file cannot be read, so that it is reported like any other problem with it. */
export function readGraphText(file: string): string {
  try {
    if (statSync(file).size > MOST_FILE_BYTES)
      throw new Error(`The file is longer than ${FILE_LIMITS.characters} characters.`);
    return decodeText(readFileSync(file));
  } catch (thrown) {
    if (thrown instanceof CompileError) throw thrown;
    const { code = "", message } = thrown as NodeJS.ErrnoException;
    throw new CompileError([{ severity: "error", code: "unreadable", message: CAUSES[code] ?? message }]);
  }
}
