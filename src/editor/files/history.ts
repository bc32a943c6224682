/** The versions of each file that a page has shown, and where its editing had got to. They are kept in the browser. */

import { createStore, delMany, get, promisifyRequest, setMany } from "idb-keyval";
import { type CuewireDocument, FORMAT_VERSION } from "../../document/schema.ts";
import type { UndoEntry, UndoSteps } from "../stores/document.ts";
import type { Held } from "./backend.ts";
import { refuseStorage, storedDocument } from "./storage.ts";
import { versionsToDrop } from "./thinning.ts";

export interface VersionNote {
  readonly id: string;
  /** When the page first had it, in milliseconds. */
  readonly at: number;
  /** How it came about, such as "Add Delay". */
  readonly label: string;
  /** It was read from the file, and not made on this page. */
  readonly isRead?: boolean;
}

export interface Version extends VersionNote {
  /** Its JSON, as gzip. The levels are left out of that, and follow it, each as gzip of its own. */
  readonly contents: Blob;
  /** Of each level, in bytes. */
  readonly levelSizes?: readonly number[];
}

/** Where the editing of a file has got to. */
export interface Work extends UndoSteps {
  /** The id of the version on the page. */
  readonly version: string;
  /** The revision of the file that it follows from. */
  readonly revision: string;
  /** It has no edits since then. */
  readonly isSaved: boolean;
}

/** Each method throws an error whose message tells the designer why it could not. */
export interface FileHistory {
  /** Writes them all or none. A version replaces the one with its id. */
  write(versions: readonly (readonly [VersionNote, CuewireDocument])[], work?: Work): Promise<void>;
  /** If the work was saved and `held` is still that, its document is taken from there and not unpacked. */
  readWork(held?: Held): Promise<(Work & { readonly document: CuewireDocument }) | undefined>;
  /** The latest first. */
  versions(): Promise<Version[]>;
  clear(): Promise<void>;
}

type StoredWork = Omit<Work, keyof UndoSteps> & Record<keyof UndoSteps, string[]> & { readonly format: number };

const MOST_UNDO_CHARACTERS = 4_000_000;
const THIN_EVERY = 10;

const store = createStore("cuewire-history", "history");
const stepTexts = new WeakMap<UndoEntry, string>();

/** So that an edit in a large game packs only the level that it changed. */
const packedLevels = new WeakMap<object, Blob>();

export class StoredHistory implements FileHistory {
  private writes = 0;

  constructor(private readonly file: string) {}

  async write(versions: readonly (readonly [VersionNote, CuewireDocument])[], work?: Work): Promise<void> {
    const entries: [IDBValidKey, Version | StoredWork][] = [];
    for (const [note, document] of versions)
      entries.push([this.keyOf(note.id), { ...note, ...(await packed(document)) }]);
    if (work) {
      const steps = { past: nearestSteps(work.past), future: nearestSteps(work.future) };
      entries.push([[this.file, "work"], { ...work, ...steps, format: FORMAT_VERSION }]);
    }
    await setMany(entries, store).catch(refuseStorage);
    if (versions.length === 0 || this.writes++ % THIN_EVERY > 0) return;
    const dropped = versionsToDrop(await this.versions()).filter(({ id }) => id !== work?.version);
    await delMany(
      dropped.map(({ id }) => this.keyOf(id)),
      store,
    ).catch(refuseStorage);
  }

  async readWork(held?: Held): ReturnType<FileHistory["readWork"]> {
    const work = await get<StoredWork>([this.file, "work"], store);
    const version = work && (await get<Version>(this.keyOf(work.version), store));
    if (!version) return undefined;
    // A step is a list of changes at paths, which a migration may have moved.
    const steps = (texts: string[]): UndoEntry[] =>
      work.format === FORMAT_VERSION ? texts.map((text) => JSON.parse(text) as UndoEntry) : [];
    const isHeld = work.isSaved && held?.kind === "document" && held.revision === work.revision;
    const document = isHeld ? held.document : await documentOf(version);
    return { ...work, past: steps(work.past), future: steps(work.future), document };
  }

  async versions(): Promise<Version[]> {
    const range = IDBKeyRange.bound([this.file, "version"], [this.file, "version", []]);
    const all = await store("readonly", (each) => promisifyRequest(each.getAll(range) as IDBRequest<Version[]>));
    return all.sort((a, b) => b.at - a.at);
  }

  async clear(): Promise<void> {
    await store("readwrite", (each) => {
      each.delete(IDBKeyRange.bound([this.file], [this.file, []]));
      return promisifyRequest(each.transaction);
    });
  }

  private keyOf(version: string): IDBValidKey {
    return [this.file, "version", version];
  }
}

async function packed(document: CuewireDocument): Promise<Pick<Version, "contents" | "levelSizes">> {
  const gzip = (json: unknown): Promise<Blob> =>
    new Response(new Response(JSON.stringify(json)).body!.pipeThrough(new CompressionStream("gzip"))).blob();
  const levels: Blob[] = [];
  for (const level of document.levels ?? []) {
    if (!packedLevels.has(level)) packedLevels.set(level, await gzip(level));
    levels.push(packedLevels.get(level)!);
  }
  const rest = await gzip({ ...document, levels: document.levels && [] });
  return { contents: new Blob([rest, ...levels]), levelSizes: levels.map(({ size }) => size) };
}

export async function documentOf({ contents, levelSizes = [] }: Version): Promise<CuewireDocument> {
  let at = 0;
  const [rest, ...levels] = await Promise.all(
    [levelSizes.reduce((left, size) => left - size, contents.size), ...levelSizes].map((size) =>
      new Response(
        contents
          .slice(at, (at += size))
          .stream()
          .pipeThrough(new DecompressionStream("gzip")),
      ).text(),
    ),
  );
  return storedDocument(rest!, levels);
}

/** As many as fit, as text. Each is printed once, and no gesture carries on after a reload. */
function nearestSteps(steps: readonly UndoEntry[]): string[] {
  const texts: string[] = [];
  let left = MOST_UNDO_CHARACTERS;
  for (const step of steps.toReversed()) {
    const text = stepTexts.get(step) ?? JSON.stringify({ ...step, gesture: undefined });
    stepTexts.set(step, text);
    if ((left -= text.length) < 0) break;
    texts.push(text);
  }
  return texts.reverse();
}
