import { CompileError, formatCause } from "../../document/diagnostics.ts";
import { inFile } from "../../document/files.ts";
import { FILE_LIMITS, MOST_FILE_BYTES } from "../../document/limits.ts";
import { parseDocument } from "../../document/parse.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { comparePaths, joinParts, PROJECT_FILE, withoutFiles } from "../../project/parts.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import type { GivenFile } from "./backend.ts";

/** Throws for a file that is too large, not UTF-8, or not a document. */
export async function readDocument(file: Blob): Promise<CuewireDocument> {
  if (file.size > MOST_FILE_BYTES) throw new Error(`The file is longer than ${FILE_LIMITS.characters} characters.`);
  const bytes = await file.arrayBuffer();
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("It is not UTF-8 text.");
  }
  return parseDocument(text);
}

/** A project's parts are joined into one ordinary document. With no `cuewire.json` among them, it is the first file. */
export async function readGraphFiles(given: readonly GivenFile[]): Promise<CuewireDocument> {
  const [main, ...inner] = given
    .flatMap(({ path }) => (`/${path}`.endsWith(`/${PROJECT_FILE}`) ? path.slice(0, -PROJECT_FILE.length) : []))
    .sort((a, b) => a.length - b.length);
  if (main === undefined) return readDocument(given[0]!.file);
  const own = given.filter(({ path }) => path.startsWith(main) && !inner.some((other) => path.startsWith(other)));
  const parts = own.map(async ({ path: whole, file }) => {
    const path = whole.slice(main.length);
    const document = await readDocument(file).catch((thrown: unknown) => Promise.reject(inFile(path, thrown)));
    return { path, document };
  });
  return withoutFiles(joinParts((await Promise.all(parts)).sort((a, b) => comparePaths(a.path, b.path))));
}

/** The first thing wrong with a file, with its place, as a sentence or two. */
export function whyUnreadable(thrown: unknown): string {
  if (!(thrown instanceof CompileError)) return messageOf(thrown);
  const [first, ...more] = thrown.diagnostics;
  return formatCause(first!) + (more.length > 0 ? ` (${more.length} more.)` : "");
}
