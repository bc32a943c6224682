/** Reads the versions back out of a file in which git has left its conflict markers. */
import type { NodeLibrary } from "../../definition/node.ts";
import { CompileError } from "../../document/diagnostics.ts";
import { hasConflictMarkers } from "../../document/json.ts";
import { parseDocument } from "../../document/parse.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { type Merged, mergeDocuments } from "./merge.ts";
import { EMPTY_DOCUMENT, type Versions } from "./sides.ts";

const MARKER = /^(<{7,}|\|{7,}|={7,}|>{7,})(?: (.*?))?\r?$/;

/** Git puts your own work second when it rebases or cherry-picks a commit, or takes a stash back. */
const OWN_WORK = /^(Stashed changes|[0-9a-f]{7,}(\.\.\.| \())/;

/** The lines of the others are left blank in each, so that a mistake is reported at its line in the file. */
function splitAtMarkers(text: string): Versions<string> {
  const versions = { "<": [] as string[], "|": [] as string[], "=": [] as string[] };
  let [within, size, hasBase, isMineSecond]: [keyof typeof versions | undefined, number, boolean, boolean] = [
    undefined,
    0,
    true,
    false,
  ];
  let sawBase = false;
  const lines = text.split("\n");
  for (const [i, line] of lines.entries()) {
    const [, marker = "", label = ""] = MARKER.exec(line) ?? [];
    // A longer marker belongs to an earlier merge, within the base.
    const sign: string | undefined = within === undefined || marker.length === size ? marker[0] : undefined;
    if (sign !== undefined && !{ none: "<", "<": "|=", "|": "=", "=": ">" }[within ?? "none"].includes(sign))
      refuse(i + 1);
    if (sign === "<") [size, sawBase] = [marker.length, false];
    if (sign === "|") sawBase = true;
    if (sign === ">") [hasBase, isMineSecond] = [hasBase && sawBase, OWN_WORK.test(label)];
    if (sign !== undefined) within = sign === ">" ? undefined : (sign as keyof typeof versions);
    for (const [key, own] of Object.entries(versions))
      own.push(sign === undefined && (within ?? key) === key ? line : "");
  }
  if (within !== undefined) refuse(lines.length);
  const [first, second] = [versions["<"].join("\n"), versions["="].join("\n")];
  return {
    base: hasBase ? versions["|"].join("\n") : undefined,
    mine: isMineSecond ? second : first,
    theirs: isMineSecond ? first : second,
  };
}

function refuse(line: number): never {
  const message = "A git conflict marker is missing or out of place, so the two sides cannot be told apart.";
  const fix = '"git checkout --merge FILE" puts them back as they were.';
  throw new CompileError([{ severity: "error", code: "merge-conflict", line, column: 1, message, fix }]);
}

/** Whether nobody has typed into a marked file, so that git's own copies of the sides hold all that it does. */
export function isAsGitLeftIt(text: string, { base = "", mine, theirs }: Versions<string>): boolean {
  const linesOf = (whole: string): string[] => whole.split(/\r?\n/);
  const [known, had] = [new Set([base, mine, theirs].flatMap(linesOf)), new Set(linesOf(text))];
  const inTheirs = new Set(linesOf(theirs));
  return (
    [...had].every((line) => known.has(line) || MARKER.test(line)) &&
    linesOf(mine).every((line) => had.has(line) || !inTheirs.has(line))
  );
}

/** A file as it is, or with markers, my side of it. Throws a CompileError if that is not a document. */
export function parseOwnSide(text: string): CuewireDocument {
  return parseDocument(hasConflictMarkers(text) ? splitAtMarkers(text).mine : text);
}

export interface MarkedOptions {
  /** Git's own copies of the three versions, which say more than its markers do. */
  readonly stages?: Versions<string>;
  /** A part does not check without the rest of its project. */
  readonly isPart?: boolean;
}

/** Undefined for a text with no markers. Throws a CompileError if a side is not a document. */
export async function mergeMarked(
  text: string,
  library: NodeLibrary,
  { stages, isPart }: MarkedOptions = {},
): Promise<Merged | undefined> {
  if (!hasConflictMarkers(text)) return undefined;
  const texts = stages && isAsGitLeftIt(text, stages) ? stages : splitAtMarkers(text);
  const baseText = texts.base ?? stages?.base;
  let base: CuewireDocument | undefined;
  try {
    if (baseText !== undefined) base = baseText === "" ? EMPTY_DOCUMENT : parseDocument(baseText);
  } catch (thrown) {
    if (!(thrown instanceof CompileError)) throw thrown;
  }
  const merged = await mergeDocuments(
    { base, mine: parseDocument(texts.mine), theirs: parseDocument(texts.theirs) },
    library,
    (document) => Promise.resolve(isPart ? undefined : document),
  );
  const note =
    "Git's markers do not say what the file was before, so all that either side has is kept, even if the other removed it";
  return base ? merged : { ...merged, notes: [note, ...merged.notes] };
}
