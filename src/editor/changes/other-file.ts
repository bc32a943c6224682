/** A file that is picked for comparison may hold less than the open document, or more. */

import { holdersIn, scenesIn } from "../../document/from.ts";
import { type Path, valueAt, withValueAt } from "../../document/name-ids.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { joinParts, type Part } from "../../project/parts.ts";
import { isList } from "../../runtime/values/types.ts";

type Values = Record<string, unknown>;

/** A file with the name of one of a project's parts is another version of that part, and the rest is as it is now. */
export function amongParts(name: string, other: CuewireDocument, parts: readonly Part[]): CuewireDocument {
  const [same, another] = parts.filter(({ path }) => `/${path}`.endsWith(`/${name}`));
  const isExport = scenesIn(other).some(({ value }) => value.readFrom !== undefined);
  if (!same || another || isExport) return other;
  return joinParts(parts.map((part) => (part === same ? { ...part, document: other } : part)));
}

/** An export holds what the open document only names. This names those files again, and takes out what they give. */
export function withoutContents(
  other: CuewireDocument,
  open: CuewireDocument,
  resolved: CuewireDocument,
): CuewireDocument {
  return holdersIn(open).reduce((result, { kind, path, value }) => {
    const at = samePlaceIn(other, open, path);
    const { readFrom, ...held } = ((at && valueAt(other, at)) ?? {}) as Values;
    if (!at || held.from !== undefined || (kind === "scene" && readFrom === undefined)) return result;
    const own = value as Values;
    for (const [key, filled] of Object.entries(valueAt(resolved, path) as Values)) {
      const given = new Set(isList(filled) ? filled.slice((own[key] as unknown[])?.length).map(keyOf) : []);
      const left = kind === "scene" && isList(held[key]) ? held[key].filter((item) => !given.has(keyOf(item))) : [];
      if (left.length > 0) held[key] = left;
      else if (own[key] === undefined || (kind === "scene" && isList(filled))) delete held[key];
    }
    return withValueAt(result, at, { ...held, from: value.from });
  }, other);
}

/** A level or a table is found by its name. */
function samePlaceIn(other: CuewireDocument, open: CuewireDocument, path: Path): Path | undefined {
  const [list, index, ...rest] = path;
  if (list !== "levels" && list !== "tables") return path;
  const found = other[list]?.findIndex(({ name }) => name === open[list]![index as number]!.name) ?? -1;
  return found < 0 ? undefined : [list, found, ...rest];
}

function keyOf(item: unknown): unknown {
  const { uid, id, name } = item as Values;
  return uid ?? id ?? name ?? JSON.stringify(Object.entries(item as Values).sort(([a], [b]) => a.localeCompare(b)));
}
