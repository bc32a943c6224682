import { CompileError, formatCause } from "../../document/diagnostics.ts";
import { FILE_LIMITS, MOST_FILE_BYTES } from "../../document/limits.ts";
import { parseDocument } from "../../document/parse.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { messageOf } from "../../runtime/engine/fault.ts";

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

/** The first thing wrong with a file, with its place, as a sentence or two. */
export function whyUnreadable(thrown: unknown): string {
  if (!(thrown instanceof CompileError)) return messageOf(thrown);
  const [first, ...more] = thrown.diagnostics;
  return formatCause(first!) + (more.length > 0 ? ` (${more.length} more.)` : "");
}
