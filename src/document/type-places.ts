import { z } from "zod";
import type { Path } from "./name-ids.ts";
import { type CuewireDocument, documentSchema, valueType } from "./schema.ts";

type Finder = (value: unknown, path: Path) => [Path, string][];

/** Undefined for a part of the schema that holds no type, so that most of a file is never visited. */
function finderFor(schema: unknown): Finder | undefined {
  if (schema === valueType) return (type, path) => [[path, type as string]];
  if (schema instanceof z.ZodOptional) {
    const find = finderFor(schema.unwrap());
    return find && ((value, path) => (value === undefined ? [] : find(value, path)));
  }
  if (schema instanceof z.ZodArray) {
    const find = finderFor(schema.element);
    return find && ((list, path) => (list as unknown[]).flatMap((member, i) => find(member, [...path, i])));
  }
  if (schema instanceof z.ZodRecord) {
    const find = finderFor(schema.valueType);
    return (
      find &&
      ((record, path) => Object.entries(record as object).flatMap(([key, value]) => find(value, [...path, key])))
    );
  }
  const keys = Object.entries(schema instanceof z.ZodObject ? schema.shape : {}).flatMap(([key, inner]) => {
    const find = finderFor(inner);
    return find ? { key, find } : [];
  });
  if (keys.length === 0) return undefined;
  return (object, path) =>
    keys.flatMap(({ key, find }) => find((object as Record<string, unknown>)[key], [...path, key]));
}

let findAll: Finder | undefined;

/** Each place where a file's declarations state a type, and what they state. */
export function typePlaces(document: CuewireDocument): [Path, string][] {
  return (findAll ??= finderFor(documentSchema)!)(document, []);
}
