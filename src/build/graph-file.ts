import { readdirSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { CompileError } from "../document/diagnostics.ts";
import type { Files } from "../document/files.ts";
import { FILE_LIMITS, MOST_FILE_BYTES, MOST_NAMED_FILE_BYTES } from "../document/limits.ts";
import { decodeText } from "../document/parse.ts";

const NO_FILE = "There is no such file.";
const CAUSES: Partial<Record<string, string>> = {
  ENOENT: NO_FILE,
  ENOTDIR: NO_FILE,
  EISDIR: "This is a folder, not a file.",
  EACCES: "You do not have permission to read it.",
};

export function causeOf(thrown: unknown): string {
  const { code = "", message } = thrown as NodeJS.ErrnoException;
  return CAUSES[code] ?? message;
}

/** Throws a CompileError if the file cannot be read, so that it is reported like any other problem with it. */
export function readGraphText(file: string): string {
  try {
    if (statSync(file).size > MOST_FILE_BYTES)
      throw new Error(`The file is longer than ${FILE_LIMITS.characters} characters.`);
    return decodeText(readFileSync(file));
  } catch (thrown) {
    if (thrown instanceof CompileError) throw thrown;
    throw new CompileError([{ severity: "error", code: "unreadable", message: causeOf(thrown) }]);
  }
}

/** The files on disk, for a graph file or project in this folder. */
export function filesFrom(folder: string): Required<Files> {
  return {
    read(path) {
      const file = resolve(folder, path);
      try {
        const stats = statSync(file);
        if (stats.size > MOST_NAMED_FILE_BYTES) throw new Error(`It is larger than ${MOST_NAMED_FILE_BYTES} bytes.`);
        // A pipe or a device may never end.
        if (!stats.isFile() && !stats.isDirectory()) throw new Error("It is not an ordinary file.");
        return readFileSync(file);
      } catch (thrown) {
        if (causeOf(thrown) === NO_FILE) return undefined;
        throw new Error(causeOf(thrown));
      }
    },
    list(path, ending) {
      try {
        return readdirSync(resolve(folder, path))
          .filter((name) => name.endsWith(ending))
          .sort();
      } catch {
        // Nothing named this folder, so one that is closed to us just has nothing to offer.
        return [];
      }
    },
  };
}
