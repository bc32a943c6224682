import { createStore, del, get, set, update, values } from "idb-keyval";
import type { NameId } from "../../document/name-ids.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import type { Draft } from "../stores/drafts.ts";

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
  readonly drafts: Readonly<Record<NameId, Draft>>;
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

export async function readSavedView(id: string): Promise<SavedView | undefined> {
  const view = await get<SavedView>(id, savedViews);
  return view && { ...view, drafts: Object.fromEntries(Object.entries(view.drafts).map(restoredDraft)) };
}

/** The first release kept a draft's text alone, under its id and its old name. */
function restoredDraft([key, draft]: [string, Draft | string]): [NameId, Draft] {
  if (typeof draft !== "string") return [key, { from: draft.from, text: draft.text }];
  const [, id = "", from = ""] = /^(\w+ \d+(?: \w+ \d+)*(?: value)?) (.*)$/s.exec(key) ?? [];
  return [id, { from, text: draft }];
}

export function writeSavedView(id: string, view: SavedView): Promise<void> {
  return set(id, view, savedViews);
}
