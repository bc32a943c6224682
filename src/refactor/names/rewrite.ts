import { groupBy } from "../../document/group-by.ts";
import { type NameLocation, type Path, valueAt } from "../../document/name-ids.ts";

export interface Replacement {
  readonly at: NameLocation;
  readonly text: string;
}

/** Respells names in a document or a draft, and leaves the rest of each text as it is. They must not overlap. */
export function respell(root: object, replacements: readonly Replacement[]): void {
  // Right to left, so that one change never shifts the next.
  const texts = replacements
    .filter(({ at }) => !at.isKey)
    .sort((a, b) => (b.at.range?.[0] ?? 0) - (a.at.range?.[0] ?? 0));
  for (const { at, text } of texts) {
    const old = valueAt(root, at.path) as string;
    const [start, end] = at.range ?? [0, old.length];
    write(root, at.path, old.slice(0, start) + (at.isQuoted ? JSON.stringify(text) : text) + old.slice(end));
  }
  // Innermost first, so that every path still leads somewhere, and a record's keys together, so that two can swap.
  const keys = replacements.filter(({ at }) => at.isKey).sort((a, b) => b.at.path.length - a.at.path.length);
  for (const group of groupBy(keys, ({ at }) => JSON.stringify(at.path.slice(0, -1))).values()) {
    const path = group[0]!.at.path.slice(0, -1);
    const names = new Map(group.map(({ at, text }) => [at.path.at(-1) as string, text]));
    const entries = Object.entries(valueAt(root, path) as Record<string, unknown>);
    if (path.length > 0)
      write(root, path, Object.fromEntries(entries.map(([key, value]) => [names.get(key) ?? key, value])));
    // The root cannot be replaced, and the order of its keys means nothing.
    for (const [key, value] of path.length > 0 ? [] : entries.filter(([key]) => names.has(key))) {
      removeAt(root, [key]);
      write(root, [names.get(key)!], value);
    }
  }
}

/** Whether the place is a key of a record that has `name` already. */
export function isKeyTaken(root: object, { path, isKey }: NameLocation, name: string): boolean {
  return isKey === true && name !== path.at(-1) && Object.hasOwn(valueAt(root, path.slice(0, -1)) as object, name);
}

export function removeAt(root: object, path: Path): void {
  const holder = valueAt(root, path.slice(0, -1)) as Record<string, unknown> | unknown[];
  if (Array.isArray(holder)) holder.splice(path.at(-1) as number, 1);
  else delete holder[path.at(-1)!];
}

function write(root: object, path: Path, value: unknown): void {
  (valueAt(root, path.slice(0, -1)) as Record<string, unknown>)[path.at(-1)!] = value;
}
