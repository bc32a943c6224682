import { CompileError, formatCause } from "../../document/diagnostics.ts";
import { inFile } from "../../document/files.ts";
import { hasConflictMarkers } from "../../document/json.ts";
import { FILE_LIMITS, MOST_FILE_BYTES } from "../../document/limits.ts";
import { parseDocument } from "../../document/parse.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { comparePaths, joinParts, PROJECT_FILE, withoutFiles } from "../../project/parts.ts";
import { mergeMarked } from "../../refactor/merge/markers.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { useAnalysis } from "../stores/analysis.ts";
import type { GivenFile } from "./backend.ts";
import { stagesInGit } from "./git.ts";

const MOST_NOTES = 3;

export interface Read {
  readonly document: CuewireDocument;
  /** Only if the file has git's conflict markers, and the document is a merge of its two sides. */
  readonly mergeNotes?: readonly string[];
}

/** `path` is given for a file of `cuewire edit`. Throws for one that is too large, not UTF-8, or not a document. */
export async function readDocument(
  file: Blob | Uint8Array,
  { path, isPart }: { path?: string; isPart?: boolean } = {},
): Promise<Read> {
  if ((file instanceof Blob ? file.size : file.length) > MOST_FILE_BYTES)
    throw new Error(`The file is longer than ${FILE_LIMITS.characters} characters.`);
  const bytes = file instanceof Blob ? await file.arrayBuffer() : file;
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("It is not UTF-8 text.");
  }
  if (!hasConflictMarkers(text)) return { document: parseDocument(text) };
  const stages = path === undefined ? undefined : await stagesInGit(path);
  const { document, notes } = (await mergeMarked(text, useAnalysis.getState().library, { isPart, stages }))!;
  return { document, mergeNotes: notes };
}

/** A project's parts are joined into one ordinary document. With no `cuewire.json` among them, it is the first file. */
export async function readGraphFiles(given: readonly GivenFile[]): Promise<Read> {
  const [main, ...inner] = given
    .flatMap(({ path }) => (`/${path}`.endsWith(`/${PROJECT_FILE}`) ? path.slice(0, -PROJECT_FILE.length) : []))
    .sort((a, b) => a.length - b.length);
  if (main === undefined) return readDocument(given[0]!.file);
  const own = given.filter(({ path }) => path.startsWith(main) && !inner.some((other) => path.startsWith(other)));
  const parts = own.map(async ({ path: whole, file }) => {
    const path = whole.slice(main.length);
    const read = await readDocument(file, { isPart: true }).catch((thrown: unknown) =>
      Promise.reject(inFile(path, thrown)),
    );
    return { path, ...read };
  });
  const read = (await Promise.all(parts)).sort((a, b) => comparePaths(a.path, b.path));
  return { document: withoutFiles(joinParts(read)), mergeNotes: mergeNotesOf(read) };
}

export function mergeNotesOf(parts: readonly Partial<Read>[]): Read["mergeNotes"] {
  return parts.some(({ mergeNotes }) => mergeNotes) ? parts.flatMap(({ mergeNotes = [] }) => mergeNotes) : undefined;
}

/** The first thing wrong with a file, with its place, as a sentence or two. */
export function whyUnreadable(thrown: unknown): string {
  if (!(thrown instanceof CompileError)) return messageOf(thrown);
  const [first, ...more] = thrown.diagnostics;
  return formatCause(first!) + (more.length > 0 ? ` (${more.length} more.)` : "");
}

/** What to say of a file that had conflict markers. `next` says how the merge gets into the file. */
export function markersText(notes: readonly string[], next: string): string {
  const told = notes.slice(0, MOST_NOTES).map((note) => ` ${note}.`);
  return `The file has git's conflict markers, so the page shows its two sides merged. ${next}${told.join("")}`;
}
