/** The places in a document that can take their contents `from` another file. */
import type { Diagnostic } from "./diagnostics.ts";
import type { Files } from "./files.ts";
import type { Path } from "./name-ids.ts";
import type { CuewireDocument, SceneDocument } from "./schema.ts";

export type FromKind = "scene" | "table";

export interface Holder<Value = { from?: string }> {
  readonly kind: FromKind;
  readonly path: Path;
  readonly value: Value;
}

/** The keys of a holder that name a file. */
export const FILE_KEYS = ["from", "classesFrom"] as const;

/** The game's own scene, and then each level's. */
export function scenesIn({ scene, levels = [] }: CuewireDocument): Holder<SceneDocument>[] {
  const all = [
    { path: ["scene"], value: scene },
    ...levels.map((level, i) => ({ path: ["levels", i, "scene"], value: level.scene })),
  ];
  return all.flatMap(({ path, value }) => (value ? { kind: "scene", path, value } : []));
}

/** Those that have a `from`. */
export function holdersIn(document: CuewireDocument): Holder<{ from: string }>[] {
  const tables = (document.tables ?? []).map((value, i): Holder => ({ kind: "table", path: ["tables", i], value }));
  const all: Holder[] = [...scenesIn(document), ...tables];
  return all.filter((holder): holder is Holder<{ from: string }> => holder.value.from !== undefined);
}

/**
 * Fills in a holder, which is given without its `from`. Whatever it lists already must keep its place. Throws a
 * CompileError if the file cannot be read. `details` are for the editor, and never reach a game.
 */
export type FromReader<Value, Details> = (
  from: string,
  holder: Value,
  context: FromContext,
) => Promise<{ value: Value; details: Details }>;

export interface FromContext {
  readonly document: CuewireDocument;
  /** Of the holder. */
  readonly path: Path;
  /** The way to files. `load` runs again only for a new key, or once something that it read has changed. */
  cached<Result>(this: void, key: string, load: (files: Files) => Promise<Result>): Promise<Result>;
  /** A problem with no `file` is placed at the `from`. */
  report(this: void, diagnostic: Diagnostic): void;
}
