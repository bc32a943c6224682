import { createStore, del, get, set, update, values } from "idb-keyval";
import type { CuewireDocument } from "../../document/schema.ts";

/** A file in this browser's storage. */
export interface StoredFile {
  readonly id: string;
  readonly name: string;
  /** Why it was kept, if it is a copy made so that nothing would be lost. */
  readonly remark?: string;
  readonly savedAt: number;
  /** Differs for every write, so that a tab can tell when another has written. */
  readonly revision: string;
  readonly json: string;
}

/** What was on screen for a file: none of it is part of the file. */
export interface SavedView {
  readonly graph: number;
  readonly nodes: readonly string[];
  readonly inspected: unknown;
  readonly drafts: Readonly<Record<string, string>>;
}

const files = createStore("cuewire-files", "files");
const savedViews = createStore("cuewire-desks", "desks");

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("");
}

export function storedFile(id: string, document: CuewireDocument, remark?: string): StoredFile {
  return {
    id,
    name: document.name || "Untitled",
    remark,
    savedAt: Date.now(),
    revision: newId(),
    json: JSON.stringify(document),
  };
}

/** Writes the file only if the stored one is absent or still at `revision`, and says whether it did. */
export async function writeFile(file: StoredFile, revision?: string): Promise<boolean> {
  let isCurrent = false;
  await update<StoredFile>(
    file.id,
    (stored) => {
      isCurrent = !stored || stored.revision === revision;
      return isCurrent ? file : stored!;
    },
    files,
  );
  return isCurrent;
}

/** Adds a version to the recent files, and returns its id. */
export async function keepCopy(document: CuewireDocument, remark: string, id = newId()): Promise<string> {
  await set(id, storedFile(id, document, remark), files);
  return id;
}

export function readFile(id: string): Promise<StoredFile | undefined> {
  return get(id, files);
}

/** The latest first. */
export async function recentFiles(): Promise<StoredFile[]> {
  return (await values<StoredFile>(files)).sort((a, b) => b.savedAt - a.savedAt);
}

export async function forgetFile(id: string): Promise<void> {
  await Promise.all([del(id, files), del(id, savedViews)]);
}

export function readSavedView(id: string): Promise<SavedView | undefined> {
  return get(id, savedViews);
}

export function writeSavedView(id: string, view: SavedView): Promise<void> {
  return set(id, view, savedViews);
}
