import { z } from "zod";
import { isList } from "../runtime/values/types.ts";
import { type CuewireDocument, documentSchema } from "./schema.ts";

/** The keys of the document, or of a level, whose members are spread over several lines. */
const SPREAD = new Set(["tables", "graphs", "levels", "scenarios", "scene", "conflicts"]);

/** Canonical text: known keys in a fixed order, and one node, wire or input a line, so that diffs read well. */
export function printDocument(document: CuewireDocument): string {
  return `${block(document, documentSchema, "", true)}\n`;
}

/** The same with the line ends of the text that it replaces, which git may have changed. */
export function reprintDocument(document: CuewireDocument, old: string): string {
  const text = printDocument(document);
  return old[old.indexOf("\n") - 1] === "\r" ? text.replaceAll("\n", "\r\n") : text;
}

/** Whether two documents have the same canonical text. It skips whatever they share. */
export function printsTheSame(a: unknown, b: unknown, schema: unknown = documentSchema): boolean {
  if (a === b || typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  if (isList(a) !== isList(b)) return false;
  const [ours, theirs] = [orderedEntries(a, schema), orderedEntries(b, schema)];
  const isSame = ([key, value]: [string, unknown], i: number): boolean =>
    key === theirs[i]![0] &&
    (value === theirs[i]![1] ||
      printsTheSame(value, theirs[i]![1], schemaWithin(schema, isList(a) ? undefined : key) ?? null));
  return ours.length === theirs.length && ours.every(isSame);
}

/** The schema of a list's members or an object's key, where there is one. */
export function schemaWithin(schema: unknown, key?: string): unknown {
  if (schema instanceof z.ZodOptional) return schemaWithin(schema.unwrap(), key);
  if (key === undefined) return schema instanceof z.ZodArray ? schema.element : undefined;
  return knownKeys(schema).includes(key) ? (schema as z.ZodObject).shape[key] : undefined;
}

export function knownKeys(schema: unknown): string[] {
  if (schema instanceof z.ZodOptional) return knownKeys(schema.unwrap());
  return schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
}

function orderedEntries(object: object, schema: unknown): [string, unknown][] {
  const known = knownKeys(schema);
  const rank = (key: string): number => (known.includes(key) ? known.indexOf(key) : known.length);
  return Object.entries(object)
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => rank(a) - rank(b));
}

function block(object: object, schema: unknown, indent: string, isRoot = false): string {
  const inner = `${indent}  `;
  const lines = orderedEntries(object, schema).map(([key, value]) => {
    const within = schemaWithin(schema, key);
    const spread = isRoot && SPREAD.has(key);
    const print = (member: unknown, memberSchema: unknown, at: string): string =>
      spread ? block(member as object, memberSchema, at, key === "levels") : line(member, memberSchema);
    const oneALine = isList(value) && value.some((member) => typeof member === "object");
    const text = oneALine
      ? `[\n${value.map((member) => `${inner}  ${print(member, schemaWithin(within), `${inner}  `)}`).join(",\n")}\n${inner}]`
      : isList(value)
        ? line(value, within)
        : print(value, within, inner);
    return `${inner}${JSON.stringify(key)}: ${text}`;
  });
  return lines.length === 0 ? "{}" : `{\n${lines.join(",\n")}\n${indent}}`;
}

function line(value: unknown, schema: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  if (isList(value)) return `[${value.map((member) => line(member, schema && schemaWithin(schema))).join(", ")}]`;
  const members = orderedEntries(value, schema).map(
    ([key, member]) =>
      `${JSON.stringify(key)}: ${line(member, typeof member === "object" && schemaWithin(schema, key))}`,
  );
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}
