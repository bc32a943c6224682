import type { Patch } from "immer";
import { z } from "zod";
import { FILE_LIMITS } from "../../document/limits.ts";
import { schemaWithin } from "../../document/print.ts";
import { type CuewireDocument, documentSchema } from "../../document/schema.ts";

const compiled = new Map<z.ZodType, z.ZodType>();

/**
 * The place in an edited document that would stop its file from being read back as it is, if there is one. Only what
 * the patches touch is looked at, so the cost follows the size of the edit and not of the file.
 */
export function unreadablePlace(document: CuewireDocument, patches: readonly Patch[]): string | undefined {
  return patches.find(({ path }) => !isReadable(document, documentSchema, path, 0))?.path.join(" › ");
}

/** Follows the path as far as the schema describes it, and checks all that lies there. */
function isReadable(value: unknown, schema: z.ZodType, path: Patch["path"], depth: number): boolean {
  const key = path[depth];
  const inner =
    key !== undefined && isContainer(value) && schemaWithin(schema, Array.isArray(value) ? undefined : String(key));
  if (inner) {
    const isRemovedMember = Array.isArray(value) && !(Number(key) < value.length);
    return isRemovedMember || isReadable(value[key], inner as z.ZodType, path, depth + 1);
  }
  if (!compiled.has(schema)) compiled.set(schema, z.compile(schema));
  return z.validate(compiled.get(schema)!, value) && survivesAsJson(value, FILE_LIMITS.nesting - depth);
}

function isContainer(value: unknown): value is Record<string | number, unknown> {
  return typeof value === "object" && value !== null;
}

/** JSON writes NaN and infinity as null, and the schema takes any value in a field. */
function survivesAsJson(value: unknown, depthLeft: number): boolean {
  if (!isContainer(value)) return typeof value !== "number" || Number.isFinite(value);
  return depthLeft > 0 && Object.values(value).every((member) => survivesAsJson(member, depthLeft - 1));
}
