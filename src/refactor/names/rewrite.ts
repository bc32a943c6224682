import { type NameLocation, type Path, valueAt } from "../../document/name-ids.ts";

export interface Replacement {
  readonly at: NameLocation;
  readonly text: string;
}

/** Respells names in a document or a draft, and leaves the rest of each text as it is. They must not overlap. */
export function respell(root: object, replacements: readonly Replacement[]): void {
  // Right to left, so that one change never shifts the next.
  for (const { at, text } of replacements.toSorted((a, b) => (b.at.range?.[0] ?? 0) - (a.at.range?.[0] ?? 0))) {
    const { path, isKey, range, isQuoted } = at;
    if (isKey && path.length === 1) {
      // The root cannot be replaced, and the order of its keys means nothing.
      write(root, [text], valueAt(root, path));
      removeAt(root, path);
    } else if (isKey) {
      const entries = Object.entries(valueAt(root, path.slice(0, -1)) as object);
      write(
        root,
        path.slice(0, -1),
        Object.fromEntries(entries.map(([key, value]) => [key === path.at(-1) ? text : key, value])),
      );
    } else {
      const old = valueAt(root, path) as string;
      const [start, end] = range ?? [0, old.length];
      write(root, path, old.slice(0, start) + (isQuoted ? JSON.stringify(text) : text) + old.slice(end));
    }
  }
}

/** Whether the place is a key of a record that has `name` already. */
export function isKeyTaken(root: object, { path, isKey }: NameLocation, name: string): boolean {
  return isKey === true && name !== path.at(-1) && Object.hasOwn(valueAt(root, path.slice(0, -1)) as object, name);
}

export function removeAt(root: object, path: Path): void {
  delete (valueAt(root, path.slice(0, -1)) as Record<string, unknown>)[path.at(-1)!];
}

function write(root: object, path: Path, value: unknown): void {
  (valueAt(root, path.slice(0, -1)) as Record<string, unknown>)[path.at(-1)!] = value;
}
