import type { CuewireDocument } from "../../document/schema.ts";
import { edit, useDocument } from "../stores/document.ts";
import { dismiss, notify } from "../stores/notices.ts";
import { type FileBackend, SaveHeld } from "./backend.ts";
import { download, fileOf } from "./export.ts";
import { readDocument, whyUnreadable } from "./read.ts";
import { RescueCopy, UNSAVED } from "./rescue.ts";
import { AddressExpired, type DiskVersion, fetchFile, putFile, type Served } from "./server.ts";
import { keepCopy } from "./storage.ts";

const NOTICE = "changed on disk";
const ON_DISK = "the version on disk";

/** Keeps the file of `cuewire edit`. A version that the disk does not get goes into the recent files instead. */
export class DiskBackend implements FileBackend {
  readonly id: string;
  readonly where: string;
  private readonly name: string;
  /** A version on disk that must not be written over until the designer has chosen. */
  private conflict: { revision: string; ask: () => void } | undefined;
  private readonly rescueCopy: RescueCopy;
  private askedAbout: CuewireDocument | undefined;
  /** The versions loaded from disk, by the undo step that loaded each. */
  private readonly adoptions = new Map<unknown, CuewireDocument>();
  private adopted: CuewireDocument | undefined;
  private isOpen = true;

  constructor(
    file: NonNullable<Served["file"]>,
    public saved: CuewireDocument | undefined,
    private revision: string,
  ) {
    this.id = file.id;
    this.rescueCopy = new RescueCopy(file.id);
    this.name = file.name;
    this.where = `to ${file.name}`;
  }

  async save(document: CuewireDocument): Promise<void> {
    await this.keepUndoneAdoptions();
    try {
      const revision = this.conflict ? undefined : await putFile(document, this.revision);
      if (revision === undefined) {
        await this.poll();
        // Ask again after each new edit, since the notice may have been dismissed.
        if (this.isOpen && this.askedAbout !== document) this.conflict?.ask();
        this.askedAbout = document;
        throw new SaveHeld();
      }
      this.revision = revision;
      this.saved = document;
    } catch (thrown) {
      await this.rescue();
      throw thrown;
    }
    // The copy may hold edits that were made during this save.
    if (shown() === document) await this.rescueCopy.drop();
  }

  async rescue(): Promise<void> {
    if (this.isOpen && shown() !== this.saved) await this.rescueCopy.keep(shown());
  }

  outlookAfter(thrown: unknown): string {
    if (!(thrown instanceof AddressExpired)) return "Saving resumes by itself, unless cuewire edit is restarted.";
    return `This page cannot save again${this.rescueCopy.isKept ? ", but your edits are kept in Recent files" : ""}.`;
  }

  async poll(): Promise<void> {
    const version = await fetchFile(this.conflict?.revision ?? this.revision);
    if (!version || !this.isOpen) return;
    this.conflict = undefined;
    dismiss(NOTICE);
    if (version.revision === this.revision) return;
    let theirs: CuewireDocument;
    try {
      theirs = await readDocument(version.contents);
    } catch (thrown) {
      return this.holdForUnreadable(version, thrown);
    }
    // A version that was loaded from disk and never edited here needs no copy.
    const needsCopy = shown() === this.saved && shown() !== this.adopted;
    const isKept = !needsCopy || (await keepCopy(shown(), "before a change on disk").then(Boolean, () => false));
    if (!this.isOpen) return;
    if (!isKept || shown() !== this.saved) return this.holdForChoice(version, theirs);
    this.adopt(version, theirs);
    this.say(
      `${this.name} changed on disk, and this is the new version. Yours is kept in Recent files, and Undo goes back.`,
      "info",
    );
  }

  close(): void {
    this.isOpen = false;
    dismiss(NOTICE);
  }

  private holdForChoice(version: DiskVersion, theirs: CuewireDocument): void {
    const keepMine = (): void =>
      void this.setAside(theirs, ON_DISK, version.contents).then(() => this.overrule(version));
    const useTheirs = (): void => {
      const mine = shown();
      void this.setAside(mine, UNSAVED, fileOf(mine)).then(() => this.rescueCopy.drop());
      this.adopt(version, theirs);
    };
    this.hold(
      version,
      `${this.name} changed on disk while you had unsaved edits. Choose which goes on; the other is kept in Recent files.`,
      [
        { label: "Keep mine", run: keepMine },
        { label: "Use the one on disk", run: useTheirs },
      ],
    );
  }

  private holdForUnreadable(version: DiskVersion, thrown: unknown): void {
    const isGone = version.contents.size === 0;
    const run = (): void => {
      if (!isGone) download(version.contents, `${this.name}.unreadable.txt`);
      this.overrule(version);
    };
    const cause = isGone
      ? "was deleted or emptied on disk."
      : `changed on disk and cannot be read: ${whyUnreadable(thrown)}`;
    this.hold(version, `${this.name} ${cause} Your version is still open, and is not being written.`, [
      { label: isGone ? "Write mine" : "Download it and write mine", run },
    ]);
  }

  private hold({ revision }: DiskVersion, text: string, actions: { label: string; run: () => void }[]): void {
    this.conflict = { revision, ask: () => this.say(text, "warning", actions) };
    this.conflict.ask();
  }

  private say(text: string, tone: "info" | "warning", actions?: { label: string; run: () => void }[]): void {
    notify(text, { id: NOTICE, tone, lasting: true, actions });
  }

  /** The next save writes over this version. */
  private overrule({ revision }: DiskVersion): void {
    this.revision = revision;
    this.conflict = this.saved = undefined;
  }

  /** It is an edit like any other, so the view stays and Undo goes back. */
  private adopt({ revision }: DiskVersion, theirs: CuewireDocument): void {
    edit("Load the change on disk", (draft) => {
      for (const key of Object.keys(draft)) delete draft[key];
      Object.assign(draft, theirs);
    });
    this.saved = this.adopted = shown();
    this.takeAdoptionsOutOfHistory();
    this.adoptions.set(useDocument.getState().past.at(-1), shown());
    this.revision = revision;
    this.conflict = undefined;
  }

  private async setAside(document: CuewireDocument, remark: string, contents: Blob): Promise<void> {
    await keepCopy(document, remark).catch(() => download(contents, this.name));
  }

  /** Once Undo has gone back past a version from disk, a save writes over it and the next edit clears Redo. */
  private async keepUndoneAdoptions(): Promise<void> {
    for (const theirs of this.takeAdoptionsOutOfHistory()) await this.setAside(theirs, ON_DISK, fileOf(theirs));
  }

  private takeAdoptionsOutOfHistory(): CuewireDocument[] {
    const past = new Set<unknown>(useDocument.getState().past);
    const gone = [...this.adoptions].filter(([entry]) => !past.has(entry));
    for (const [entry] of gone) this.adoptions.delete(entry);
    return gone.map(([, theirs]) => theirs);
  }
}

function shown(): CuewireDocument {
  return useDocument.getState().document;
}
