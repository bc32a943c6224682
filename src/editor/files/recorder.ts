import type { CuewireDocument } from "../../document/schema.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import type { FileHistory, VersionNote, Work } from "./history.ts";
import { newId } from "./storage.ts";

/** While storage refuses them, only the latest are held for another try. */
const MOST_UNWRITTEN = 50;

/** Makes a version of each document that it is told of, and writes those to a file's history when asked. */
export class Recorder {
  /** Why the last write failed. What it could not write waits for the next. */
  failure: string | undefined;
  private readonly ids = new WeakMap<CuewireDocument, string>();
  private readonly unwritten = new Map<string, readonly [VersionNote, CuewireDocument]>();
  private last: { readonly id: string; readonly gesture?: string } | undefined;
  private lastAt = 0;
  private written: Work | undefined;
  private queue = Promise.resolve();

  constructor(private readonly history: FileHistory) {}

  /** The versions of one gesture, such as the typing in one field, replace each other. */
  note(document: CuewireDocument, note: Pick<VersionNote, "label" | "isRead">, gesture?: string): void {
    const id = gesture !== undefined && gesture === this.last?.gesture ? this.last.id : newId();
    this.last = { id, gesture };
    this.lastAt = Math.max(Date.now(), this.lastAt + 1);
    this.ids.set(document, id);
    this.unwritten.set(id, [{ ...note, id, at: this.lastAt }, document]);
    for (const oldest of this.unwritten.keys()) if (this.unwritten.size > MOST_UNWRITTEN) this.unwritten.delete(oldest);
  }

  /** For a document that the history has already. */
  know(document: CuewireDocument, id: string): void {
    this.ids.set(document, id);
  }

  idOf(document: CuewireDocument): string | undefined {
    return this.ids.get(document);
  }

  has(document: CuewireDocument): boolean {
    const id = this.ids.get(document);
    return id !== undefined && !this.unwritten.has(id);
  }

  /** Writes the new versions, with where the editing has got to by then. Never throws. */
  write(workNow: () => Work): Promise<void> {
    return (this.queue = this.queue.then(async () => {
      const [versions, work] = [[...this.unwritten.values()], workNow()];
      const isWritten = (Object.keys(work) as (keyof Work)[]).every((key) => work[key] === this.written?.[key]);
      if (versions.length === 0 && isWritten) return;
      try {
        await this.history.write(versions, work);
        for (const version of versions)
          if (this.unwritten.get(version[0].id) === version) this.unwritten.delete(version[0].id);
        this.written = work;
        this.failure = undefined;
      } catch (thrown) {
        this.failure = messageOf(thrown);
      }
    }));
  }
}
