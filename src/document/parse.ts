import { z } from "zod";
import { isList } from "../runtime/values/types.ts";
import { CompileError, type Diagnostic, type Place } from "./diagnostics.ts";
import { readJson } from "./json.ts";
import { migrate } from "./migrate.ts";
import { pathText } from "./name-ids.ts";
import { type CuewireDocument, documentSchema, FORMAT_VERSION } from "./schema.ts";

const ISSUES_REPORTED = 50;
const FILE_NAME = /^[^{"\n]{1,1000}\.json$/i;

let compiledSchema: typeof documentSchema | undefined;

/** Throws a CompileError for bytes that are not UTF-8. */
export function decodeText(bytes: Uint8Array | ArrayBuffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new CompileError([
      { severity: "error", code: "unreadable", message: "The file is not UTF-8 text. Save it as UTF-8." },
    ]);
  }
}

/** Reads a file's text. Throws a CompileError if it is not a Cuewire document; mistakes in its graphs are not checked. */
export function parseDocument(text: string): CuewireDocument {
  if (FILE_NAME.test(text))
    refuse("not-cuewire", `"${text}" is a file's name, not its text.`, "Read the file, and pass what it holds.");
  return asDocument(readJson(text));
}

/** The object in today's format, once it is known to have a document's shape. */
export function asDocument(json: unknown): CuewireDocument {
  return migrate(asWritten(json));
}

/** The same object, in whichever format it has. */
export function asWritten(json: unknown): CuewireDocument {
  const version = child(json, "cuewire");
  if (version === undefined)
    refuse(
      "not-cuewire",
      'This is not a Cuewire file: it has no "cuewire" key.',
      `A file starts with { "cuewire": ${FORMAT_VERSION}, … }.`,
    );
  if (typeof version === "number" && version > FORMAT_VERSION) {
    refuse(
      "newer-format",
      `This file has format ${version}, and this Cuewire reads up to ${FORMAT_VERSION}.`,
      "Update Cuewire to open it.",
    );
  }
  if (z.validate((compiledSchema ??= z.compile(documentSchema)), json)) return json as CuewireDocument;
  throw shapeError(json, documentSchema.safeParse(json).error!);
}

/** Says where and how some JSON has failed a schema. */
export function shapeError(json: unknown, { issues }: z.ZodError): CompileError {
  return new CompileError(issues.slice(0, ISSUES_REPORTED).map((issue) => describeIssue(json, issue)));
}

function refuse(code: string, message: string, fix: string): never {
  throw new CompileError([{ severity: "error", code, message, fix }]);
}

function child(parent: unknown, key: PropertyKey): unknown {
  return typeof parent === "object" && parent !== null ? (parent as Record<PropertyKey, unknown>)[key] : undefined;
}

function describeIssue(json: unknown, issue: z.core.$ZodIssue): Diagnostic {
  const at = (length: number): unknown => issue.path.slice(0, length).reduce(child, json);
  const place: Place = { path: pathText(issue.path) };
  const graph = issue.path[0] === "graphs" && child(at(2), "name");
  const node = issue.path[2] === "nodes" && child(at(4), "id");
  if (typeof graph === "string") place.graph = graph;
  if (typeof node === "string") place.node = node;
  const found = at(issue.path.length);
  const isWire = issue.path[2] === "wires" && !(isList(at(4)) && issue.path.length > 5);
  const message =
    found === undefined ? "This is missing." : `This must ${demandOf(issue)}, not ${describeFound(found)}.`;
  return {
    severity: "error",
    code: "shape",
    message,
    ...(isWire && { fix: 'A wire is ["node.output", "node.input"].' }),
    ...place,
  };
}

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
};

function demandOf(issue: z.core.$ZodIssue): string {
  if (issue.code === "invalid_type") return `be ${TYPE_WORDS[issue.expected] ?? "an object"}`;
  if (issue.code === "invalid_value") return `be ${issue.values.map(describeFound).join(" or ")}`;
  if (issue.code !== "too_small" && issue.code !== "too_big") return "be something else";
  const bound = issue.code === "too_small" ? `at least ${issue.minimum}` : `at most ${issue.maximum}`;
  return issue.origin === "number" ? `be ${bound}` : `have a length of ${bound}`;
}

function describeFound(value: unknown): string {
  if (isList(value)) return `a list of ${value.length}`;
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  return typeof value === "object" && value !== null ? "an object" : String(value);
}
