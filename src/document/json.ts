import { printParseErrorCode, visit } from "jsonc-parser";
import { isList } from "../runtime/values/types.ts";
import { CompileError } from "./diagnostics.ts";
import { FILE_LIMITS } from "./limits.ts";

const SYNTAX_CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidCommentToken: "JSON cannot hold comments.",
  PropertyNameExpected: "A key in double quotes should come here.",
  ValueExpected: "A value should come here.",
  ColonExpected: "A colon is missing.",
  CommaExpected: "A comma is missing.",
  CloseBraceExpected: "A closing brace is missing.",
  CloseBracketExpected: "A closing bracket is missing.",
  EndOfFileExpected: "There is more text after the end of the document.",
  UnexpectedEndOfString: "This text has no closing quote.",
  InvalidEscapeCharacter: "This text has a backslash that starts no escape.",
  InvalidCharacter: "This text holds a control character, such as a tab.",
};

const CONFLICT_MARKER = /^(<{7,}|={7,}|>{7,})( |$)/m;

export function hasConflictMarkers(text: string): boolean {
  return CONFLICT_MARKER.test(text);
}

/** Reads strict JSON, or throws a CompileError with the line and the cause. A repeated key is an error. */
export function readJson(source: string): unknown {
  const text = source.replace(/^\uFEFF/, "");
  if (text.length <= FILE_LIMITS.characters) {
    try {
      const json: unknown = JSON.parse(text);
      // JSON.parse drops a repeated key in silence, but then the text has more keys than the result.
      if (countKeys(json, FILE_LIMITS.nesting) === countKeysInText(text)) return json;
    } catch {
      // The slower reading below says where and why.
    }
  }
  locateMistake(text);
  return JSON.parse(text);
}

/** NaN if it nests too deeply, or holds a number so large that it may not be the one that was written. */
function countKeys(json: unknown, depthLeft: number): number {
  if (typeof json === "number") return Math.abs(json) < 1e15 ? 0 : NaN;
  if (typeof json !== "object" || json === null) return 0;
  if (depthLeft === 0) return NaN;
  let count = 0;
  if (isList(json)) for (const member of json) count += countKeys(member, depthLeft - 1);
  else for (const key in json) count += 1 + countKeys((json as Record<string, unknown>)[key], depthLeft - 1);
  return count;
}

/** Counts each colon that follows a quote. Text can hold that too, so it may count too many, but never too few. */
function countKeysInText(text: string): number {
  const keyEnd = /"\s*:/g;
  let count = 0;
  while (keyEnd.test(text)) count++;
  return count;
}

function locateMistake(text: string): void {
  const refuse = (offset: number, code: string, message: string, fix?: string): never => {
    const before = text.slice(0, offset);
    const place = { line: before.split("\n").length, column: offset - before.lastIndexOf("\n") };
    throw new CompileError([{ severity: "error", code, message, ...(fix && { fix }), ...place }]);
  };
  if (text.length > FILE_LIMITS.characters)
    refuse(0, "too-large", `The file is longer than ${FILE_LIMITS.characters} characters.`);

  const open: (Set<string> | undefined)[] = [];
  const enter = (offset: number, keys?: Set<string>): void => {
    if (open.push(keys) > FILE_LIMITS.nesting)
      refuse(offset, "too-deep", `The file nests more than ${FILE_LIMITS.nesting} deep.`);
  };
  visit(
    text,
    {
      onObjectBegin: (offset) => enter(offset, new Set()),
      onArrayBegin: (offset) => enter(offset),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty(key, offset) {
        const keys = open[open.length - 1]!;
        if (keys.has(key)) refuse(offset, "repeated-key", `The key "${key}" is given twice.`, "Remove one of them.");
        keys.add(key);
      },
      onLiteralValue(value: unknown, offset, length) {
        const written = text.slice(offset, offset + length);
        if (
          typeof value !== "number" ||
          (Number.isFinite(value) && (!/^-?\d+$/.test(written) || String(value) === written || value === 0))
        )
          return;
        refuse(
          offset,
          "huge-number",
          `The number ${written.slice(0, 30)} is too large to keep exactly.`,
          "If it is an id, put it in quotes.",
        );
      },
      onError: (error, offset, length) => refuse(...explain(text, printParseErrorCode(error), offset, length)),
    },
    { disallowComments: true },
  );
}

function explain(
  text: string,
  error: ReturnType<typeof printParseErrorCode>,
  offset: number,
  length: number,
): [number, string, string, string?] {
  const conflict = CONFLICT_MARKER.exec(text);
  if (conflict)
    return [
      conflict.index,
      "merge-conflict",
      "The file has a git conflict marker.",
      'Run "cuewire merge", or open it in the editor: both keep the work of both sides.',
    ];
  if (text.trim() === "") return [0, "syntax", "The file is empty."];
  if (text.includes("\0")) return [0, "syntax", "The file is not UTF-8 text.", "Save it as UTF-8."];
  const token = text.slice(offset, offset + length);
  const before = text.slice(0, offset).trimEnd();
  if (/^[\]}]$/.test(token) && before.endsWith(","))
    return [before.length - 1, "syntax", "JSON does not allow a trailing comma.", "Remove it."];
  if (couldBeCutShort(error) && before !== "" && text.slice(offset + length).trim() === "")
    return [offset, "syntax", "The file ends too soon.", "It may have been cut short while being saved or copied."];
  const fix =
    error === "InvalidCommentToken" ? 'Move it into a "note" on a node, or a "help" or "description" key.' : undefined;
  return [
    offset,
    "syntax",
    SYNTAX_CAUSES[error] ?? `JSON cannot have ${JSON.stringify(token.slice(0, 20))} here.`,
    fix,
  ];
}

function couldBeCutShort(error: string): boolean {
  return error !== "EndOfFileExpected" && error !== "InvalidCommentToken";
}
