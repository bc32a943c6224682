/** With no server, the level files, tilesets, pictures and spreadsheets of a document are copies in this browser. */
import { createStore, promisifyRequest, setMany } from "idb-keyval";
import { MOST_NAMED_FILE_BYTES } from "../../document/limits.ts";
import { type Offer, offersOf } from "../../levels/offers.ts";
import type { FileStore, GivenFile } from "./backend.ts";
import { newId, refuseStorage } from "./storage.ts";

interface Kept {
  /** As much of it as the browser told: the name, or the path from a folder that was given. */
  readonly path: string;
  readonly contents: Blob;
  /** Differs for each copy. */
  readonly stamp: string;
  readonly modifiedAt: number;
  /** Where the browser can look at the original again. */
  readonly handle?: FileSystemFileHandle;
}

interface Permitting {
  queryPermission(): Promise<PermissionState>;
  requestPermission(): Promise<PermissionState>;
}

const store = createStore("cuewire-named", "files");

function rangeOf(owner: string): IDBKeyRange {
  return IDBKeyRange.bound([owner], [owner, []]);
}

export async function forgetKeptFiles(owner: string): Promise<void> {
  await store("readwrite", (each) => promisifyRequest(each.delete(rangeOf(owner))));
}

/** How many steps two paths have in common at their ends. */
function sharedEnd(a: string, b: string): number {
  const [ours, theirs] = [a.split("/").reverse(), b.split("/").reverse()];
  const differs = ours.findIndex((step, i) => step !== theirs[i]);
  return differs < 0 ? ours.length : differs;
}

export class KeptFiles implements FileStore {
  /** The originals that the browser will look at again only once the designer says so. */
  locked: readonly FileSystemFileHandle[] = [];
  private readonly kept = new Map<string, Kept>();
  /** Those that storage does not have yet. */
  private readonly unwritten = new Set<string>();
  private readonly bytes = new Map<string, Promise<Uint8Array>>();
  private isStored = false;
  private loading: Promise<unknown> | undefined;

  constructor(private readonly owner: string) {}

  async read(path: string): Promise<Uint8Array> {
    await this.loaded();
    const kept = this.nearest(path);
    if (!kept) throw new Error("This browser has no copy of it. Drop it, or its folder, on the window.");
    if (!this.bytes.has(kept.stamp))
      this.bytes.set(
        kept.stamp,
        kept.contents.arrayBuffer().then((buffer) => new Uint8Array(buffer)),
      );
    return this.bytes.get(kept.stamp)!;
  }

  async list(_folder: string, ending: string): Promise<string[]> {
    await this.loaded();
    return [...this.kept.keys()].flatMap((path) => (path.endsWith(ending) ? path.split("/").at(-1)! : [])).sort();
  }

  /** It takes up what other tabs have added, and the originals that have been saved again. */
  async refresh(): Promise<boolean> {
    const stamps = (): string[] => Array.from(this.kept.values(), ({ stamp }) => stamp).sort();
    await this.loaded();
    const before = stamps();
    await this.load();
    const locked: FileSystemFileHandle[] = [];
    for (const { path, handle, modifiedAt } of this.kept.values()) {
      if (!handle) continue;
      const isOpen = (await (handle as unknown as Permitting).queryPermission()) === "granted";
      if (!isOpen) locked.push(handle);
      // The copy does for an original that has gone, or that is being written.
      const file = isOpen ? await handle.getFile().catch(() => undefined) : undefined;
      if (file && file.lastModified !== modifiedAt) await this.add([{ path, file, handle }]).catch(() => undefined);
    }
    // The originals' new versions are kept too, once the document has been stored.
    if (this.isStored) await this.write().catch(() => undefined);
    const hasChanged = String(before) !== String(stamps()) || locked.length !== this.locked.length;
    this.locked = locked;
    for (const stamp of before) if (!stamps().includes(stamp)) this.bytes.delete(stamp);
    return hasChanged;
  }

  /** Call when the designer presses something. */
  async unlock(): Promise<void> {
    for (const handle of this.locked) await (handle as unknown as Permitting).requestPermission();
  }

  async offers(): Promise<Offer[]> {
    await this.loaded();
    return (await Promise.all(Array.from(this.kept.keys(), (path) => this.offersAt(path)))).flat();
  }

  async take(given: readonly GivenFile[]): Promise<Offer[][]> {
    await this.loaded();
    return Promise.all((await this.add(given)).map((path) => this.offersAt(path)));
  }

  /** The copies are stored when their document is. */
  async write(): Promise<void> {
    this.isStored = true;
    const written = Array.from(this.unwritten, (path) => this.kept.get(path)!);
    if (written.length === 0) return;
    await setMany(
      written.map((kept) => [[this.owner, kept.path], kept]),
      store,
    ).catch(refuseStorage);
    for (const kept of written) if (this.kept.get(kept.path) === kept) this.unwritten.delete(kept.path);
  }

  /** A file takes the place of the one copy whose path its own could be. Returns the path that each is kept under. */
  private async add(given: readonly GivenFile[]): Promise<string[]> {
    const old = [...this.kept.keys()];
    const added: Kept[] = [];
    for (const { path: told, file, handle } of given) {
      if (file.size > MOST_NAMED_FILE_BYTES) throw new Error(`${told} is larger than ${MOST_NAMED_FILE_BYTES} bytes.`);
      const like = old.filter((other) => `/${other}`.endsWith(`/${told}`));
      const path = like.length === 1 ? like[0]! : told;
      // A File can no longer be read once its original changes.
      const contents = new Blob([await file.arrayBuffer()]);
      added.push({ path, contents, stamp: newId(), modifiedAt: file.lastModified, handle });
    }
    for (const kept of added) {
      this.kept.set(kept.path, kept);
      this.unwritten.add(kept.path);
    }
    return added.map(({ path }) => path);
  }

  /** The copy with that name, and of several, the one whose folders agree best, and then the latest. */
  private nearest(path: string): Kept | undefined {
    const score = (kept: Kept): number => sharedEnd(kept.path, path);
    const named = [...this.kept.values()].filter((kept) => score(kept) > 0);
    return named.sort((a, b) => score(b) - score(a) || b.modifiedAt - a.modifiedAt)[0];
  }

  private async offersAt(path: string): Promise<Offer[]> {
    const bytes = await this.read(path);
    return offersOf(path, bytes.length, () => bytes);
  }

  private loaded(): Promise<unknown> {
    return (this.loading ??= this.load());
  }

  private async load(): Promise<void> {
    const stored = await store("readonly", (each) =>
      promisifyRequest(each.getAll(rangeOf(this.owner)) as IDBRequest<Kept[]>),
    ).catch(() => []);
    this.isStored ||= stored.length > 0;
    for (const kept of stored) if (!this.unwritten.has(kept.path)) this.kept.set(kept.path, kept);
  }
}
