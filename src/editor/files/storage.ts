import { createStore, del, get, promisifyRequest, set, values } from "idb-keyval";
import { migrate } from "../../document/migrate.ts";
import type { NameId } from "../../document/name-ids.ts";
import type { CuewireDocument, LevelDocument } from "../../document/schema.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import type { Draft } from "../stores/drafts.ts";

/** A file in this browser's storage. */
export interface StoredFile {
  readonly id: string;
  readonly name: string;
  /** Why the first release kept it, if it is a copy of another file. */
  readonly remark?: string;
  readonly savedAt: number;
  /** Differs for every write, so that a tab can tell when another has written. */
  readonly revision: string;
  readonly json: string;
}

/** What was on screen for a file: none of it is part of the file. */
export interface SavedView {
  readonly level?: number | null;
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

/** It is not validated, since the first release could store a value that must be mended in the editor. */
export function storedDocument(json: string, levels: readonly string[] = []): CuewireDocument {
  const document = JSON.parse(json) as CuewireDocument;
  for (const level of levels) document.levels!.push(JSON.parse(level) as LevelDocument);
  return migrate(document);
}

/** Throws a failure of the browser's storage again, in a designer's words. */
export function refuseStorage(thrown: unknown): never {
  const isFull = thrown instanceof DOMException && thrown.name === "QuotaExceededError";
  throw new Error(
    isFull
      ? "This browser's storage is full. Delete some recent files, or clear this one's history."
      : `This browser's storage refused (${messageOf(thrown)}).`,
  );
}

/** Returns the new revision, or undefined, having written nothing, if the stored one is not `over`. No file is at "". */
export function writeFile(id: string, document: CuewireDocument, over: string): Promise<string | undefined> {
  const json = JSON.stringify(document);
  return files("readwrite", async (store) => {
    const stored = await promisifyRequest(store.get(id) as IDBRequest<StoredFile | undefined>);
    if ((stored?.revision ?? "") !== over) return undefined;
    const name = document.name || "Untitled";
    const file: StoredFile = { id, name, remark: stored?.remark, savedAt: Date.now(), revision: newId(), json };
    store.put(file, id);
    await promisifyRequest(store.transaction);
    return file.revision;
  });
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
