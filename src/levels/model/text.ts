/** From a level's bytes to data of a known shape. Each of these throws a CompileError that names the cause. */
import { z } from "zod";
import { CompileError } from "../../document/diagnostics.ts";
import { readJson } from "../../document/json.ts";
import { decodeText, shapeError } from "../../document/parse.ts";
import { isList } from "../../runtime/values/types.ts";
import { LEVEL_LIMITS, refuse } from "./limits.ts";

/** Small enough that no sum or product of a few can overflow. */
export const coordinate = z.number().min(-1e9).max(1e9);
export const count = z.int().min(0).max(1e9);
export const label = z.string().max(LEVEL_LIMITS.name).default("");

export function textOf(bytes: Uint8Array): string {
  if (bytes.length > LEVEL_LIMITS.bytes)
    refuse(`The file is larger than ${LEVEL_LIMITS.bytes} bytes.`, undefined, "too-large");
  return decodeText(bytes);
}

export function isXml(text: string): boolean {
  return text.trimStart().startsWith("<");
}

/** Counts what begins an element, before any is made. */
export function limitElements(text: string, beginning: RegExp): void {
  for (let elements = 0; beginning.test(text);)
    if (++elements > LEVEL_LIMITS.elements) {
      refuse(`The file has more than ${LEVEL_LIMITS.elements} elements.`, undefined, "too-large");
    }
}

export function refuseNesting(): never {
  return refuse(`The file nests more than ${LEVEL_LIMITS.nesting} deep.`, undefined, "too-deep");
}

/** It allows what a graph file may not have, such as a repeated key, because a level is never written back. */
export function jsonOf(text: string): unknown {
  limitElements(text, /[[{]/g);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    // This says where and why.
    return readJson(text);
  }
  const measure = (value: object, depth: number): void => {
    if (depth > LEVEL_LIMITS.nesting) refuseNesting();
    for (const inner of isList(value) ? value : (Object.values(value) as unknown[]))
      if (typeof inner === "object" && inner !== null) measure(inner, depth + 1);
  };
  if (typeof json === "object" && json !== null) measure(json, 1);
  return json;
}

/** `what` is the thing that the JSON should be, such as `layer "Ground"`. */
export function shaped<Schema extends z.ZodType>(schema: Schema, json: unknown, what = ""): z.output<Schema> {
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  const { diagnostics } = shapeError(json, error);
  throw new CompileError(diagnostics.map((each) => ({ ...each, path: [what, each.path].filter(Boolean).join(", ") })));
}
