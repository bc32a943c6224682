import { printsTheSame } from "../../document/print.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { loadVersion, replaceDocument, useDocument } from "../stores/document.ts";
import type { FileBackend, Held } from "./backend.ts";
import type { FileHistory, Work } from "./history.ts";
import { Recorder } from "./recorder.ts";

/**
 * How the page stands to its file.
 * - `untouched`: there is no file yet, and nothing to put in one.
 * - `diverged`: the file has changed in a way that the page cannot just follow, so the designer must choose.
 * - `failed`: the file could not be read or written.
 */
export type Status = "saved" | "saving" | "untouched" | "diverged" | "failed";

/** What there is to open. */
export interface Found {
  readonly backend: FileBackend;
  readonly history: FileHistory;
  readonly held: Held;
  readonly work?: Awaited<ReturnType<FileHistory["readWork"]>>;
  /** What to show if there is nothing else. */
  readonly blank: CuewireDocument;
}

export const CHANGED = { disk: "Changed on disk", browser: "Changed in another tab" };

/**
 * Keeps the page and one file in step. It knows what the file holds, and when the two last agreed. Whichever has changed
 * since then goes to the other, and if both have, it waits. Every version of either goes into the history first.
 */
export class OpenFile {
  readonly backend: FileBackend;
  readonly history: FileHistory;
  readonly recorder: Recorder;
  /** As last read or written. */
  held: Held;
  /** Why that could not be done again. */
  failure: string | undefined;
  /** The revision that the page follows from, and the page as it was then, unless that is still to be written. */
  private agreed: { readonly revision: string; readonly document?: CuewireDocument };
  private readonly blank: CuewireDocument;
  private page = useDocument.getState();
  private stopListening: (() => void) | undefined;
  private queue = Promise.resolve();

  /** Shows the file, from where its editing had got to, unless that was saved and the file has moved on since. */
  constructor({ backend, history, held, work, blank }: Found) {
    this.backend = backend;
    this.history = history;
    this.recorder = new Recorder(history);
    this.held = held;
    this.blank = blank;
    const { isProject } = backend;
    if (work && !(work.isSaved && held.kind === "document" && held.revision !== work.revision)) {
      replaceDocument(work.document, { ...work, isProject });
      this.recorder.know(work.document, work.version);
      this.agreed = { revision: work.revision, document: work.isSaved ? work.document : undefined };
    } else {
      const document = held.kind === "document" ? held.document : blank;
      replaceDocument(document, { isProject });
      this.recorder.note(document, { label: "Opened", isRead: true });
      this.agreed = { revision: held.kind === "unreadable" ? "unread" : held.revision, document };
    }
    this.page = useDocument.getState();
    this.stopListening = useDocument.subscribe((page) => this.noteEdit(page));
    this.meet(held);
  }

  get status(): Status {
    if (this.failure !== undefined) return "failed";
    if (this.held.revision !== this.agreed.revision) return "diverged";
    if (this.hasEdits) return "saving";
    return this.held.kind === "nothing" ? "untouched" : "saved";
  }

  /** The page has changes that have never been written to the file. */
  get hasEdits(): boolean {
    return this.page.document !== this.agreed.document;
  }

  /** Leaving now would leave work out of the file, or lose it altogether. */
  get isAtRisk(): boolean {
    return this.hasEdits || (this.status === "diverged" && !this.recorder.has(this.page.document));
  }

  /** Brings the two into step as far as it can, after any earlier call has finished. Never throws. */
  sync(): Promise<void> {
    // The history does not wait behind a file that is slow to answer.
    void this.record();
    return (this.queue = this.queue.then(async () => {
      try {
        if (this.stopListening) await this.exchange();
        this.failure = undefined;
      } catch (thrown) {
        this.failure = messageOf(thrown);
      }
      await this.record();
    }));
  }

  /** The page is to be written over what the file is now known to hold, even if that is nothing. */
  keepPage(): void {
    this.agreed = { revision: this.held.revision };
  }

  /** The page gives way to what the file holds, and to a blank one if that is nothing. Undo goes back. */
  followFile(): void {
    const { held } = this;
    const document = held.kind === "document" ? held.document : this.blank;
    this.agreed = { revision: held.revision, document };
    loadVersion(held.kind === "document" ? CHANGED[this.backend.place] : "Start afresh", document);
  }

  /** The version on the page begins a new history. */
  async clearHistory(): Promise<void> {
    await this.history.clear();
    this.recorder.note(this.page.document, { label: "History cleared" });
  }

  close(): void {
    this.stopListening?.();
    this.stopListening = undefined;
  }

  private noteEdit(page: typeof this.page): void {
    const before = this.page;
    this.page = page;
    const { document } = page;
    const isNoted =
      this.held.kind === "document" && document === this.held.document && document === this.agreed.document;
    if (document === before.document || isNoted) return;
    const undone = page.future.length > before.future.length ? page.future.at(-1) : undefined;
    const { label, gesture } = undone ? { label: `Undo: ${undone.label}`, gesture: undefined } : page.past.at(-1)!;
    this.recorder.note(document, { label }, gesture);
  }

  /** Brings the history up to date. A file that is untouched has none. Never throws. */
  async record(): Promise<void> {
    if (this.status === "untouched" && this.page.past.length === 0) return;
    await this.recorder.write((): Work => {
      const { document, past, future } = this.page;
      const version = this.recorder.idOf(document)!;
      return { version, past, future, revision: this.agreed.revision, isSaved: !this.hasEdits };
    });
  }

  private async exchange(): Promise<void> {
    const now = await this.backend.read(this.held.revision);
    if (!this.stopListening) return;
    if (now) this.meet(now);
    const { held } = this;
    const { document } = this.page;
    if (held.revision !== this.agreed.revision || !this.hasEdits) return;
    await this.record();
    const revision = await this.backend.write(document, held);
    if (revision === undefined) return this.exchange();
    this.held = { kind: "document", revision, document };
    this.agreed = { revision, document };
  }

  private meet(held: Held): void {
    this.held = held;
    if (held.revision === this.agreed.revision || held.kind !== "document") return;
    const { document } = this.page;
    if (printsTheSame(held.document, document)) {
      this.agreed = { revision: held.revision, document };
      return;
    }
    this.recorder.note(held.document, { label: CHANGED[this.backend.place], isRead: true });
    if (!this.hasEdits) this.followFile();
  }
}
