import type { CuewireDocument } from "../../runtime/document/schema.ts";
import { edit, useDocument } from "../stores/document.ts";
import { dismiss, notify } from "../ui/notices.ts";
import { download, fileOf } from "./export.ts";
import { type Home, SaveHeld } from "./home.ts";
import { readDocument, whyUnreadable } from "./read.ts";
import { type DiskVersion, fetchFile, putFile, type Served } from "./server.ts";
import { forgetFile, keepCopy, newId } from "./storage.ts";

const NOTICE = "changed on disk";
const UNSAVED = "not saved to disk";

/** Keeps the file of `cuewire edit`. A version that the disk does not get goes into the recent files instead. */
export class DiskHome implements Home {
  readonly id: string;
  readonly where: string;
  private readonly name: string;
  /** A version on disk that must not be written over until the designer has chosen. */
  private rival: { revision: string; ask: () => void } | undefined;
  private readonly rescueId: string;
  private rescued: CuewireDocument | undefined;
  private adopted: CuewireDocument | undefined;
  private isOpen = true;

  constructor(
    file: NonNullable<Served["file"]>,
    public saved: CuewireDocument | undefined,
    private revision: string,
  ) {
    this.id = file.id;
    this.rescueId = `${file.id} ${newId()}`;
    this.name = file.name;
    this.where = `to ${file.name}`;
  }

  async save(document: CuewireDocument): Promise<void> {
    try {
      const revision = this.rival ? undefined : await putFile(document, this.revision);
      if (revision === undefined) {
        await this.poll();
        // The question may have been dismissed, and another edit is now at stake.
        if (this.isOpen && this.rescued !== document) this.rival?.ask();
        throw new SaveHeld();
      }
      this.revision = revision;
      this.saved = document;
    } catch (thrown) {
      await this.rescue(document);
      throw thrown;
    }
    await this.dropRescued();
  }

  async poll(): Promise<void> {
    const version = await fetchFile(this.rival?.revision ?? this.revision);
    if (!version || !this.isOpen) return;
    this.rival = undefined;
    dismiss(NOTICE);
    if (version.revision === this.revision) return;
    let theirs: CuewireDocument;
    try {
      theirs = await readDocument(version.contents);
    } catch (thrown) {
      return this.holdForUnreadable(version, thrown);
    }
    // A version that only passed through, as another tab or tool kept saving, needs no copy.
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
      void this.setAside(theirs, "the version on disk", version.contents).then(() => this.overrule(version));
    const useTheirs = (): void => {
      const mine = shown();
      void this.setAside(mine, UNSAVED, fileOf(mine)).then(() => this.dropRescued());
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
    this.rival = { revision, ask: () => this.say(text, "warning", actions) };
    this.rival.ask();
  }

  private say(text: string, tone: "info" | "warning", actions?: { label: string; run: () => void }[]): void {
    notify(text, { id: NOTICE, tone, lasting: true, actions });
  }

  /** The next save writes over this version. */
  private overrule({ revision }: DiskVersion): void {
    this.revision = revision;
    this.rival = this.saved = undefined;
  }

  /** It is an edit like any other, so the view stays and Undo goes back. */
  private adopt({ revision }: DiskVersion, theirs: CuewireDocument): void {
    edit("Load the change on disk", (draft) => {
      for (const key of Object.keys(draft)) delete draft[key];
      Object.assign(draft, theirs);
    });
    this.saved = this.adopted = shown();
    this.revision = revision;
    this.rival = undefined;
  }

  private async setAside(document: CuewireDocument, remark: string, contents: Blob): Promise<void> {
    await keepCopy(document, remark).catch(() => download(contents, this.name));
  }

  private async dropRescued(): Promise<void> {
    if (this.rescued) await forgetFile(this.rescueId).catch(() => undefined);
    this.rescued = undefined;
  }

  private async rescue(document: CuewireDocument): Promise<void> {
    if (this.rescued === document) return;
    // If storage refuses too, the warning about the disk already offers Export.
    this.rescued = await keepCopy(document, UNSAVED, this.rescueId).then(
      () => document,
      () => undefined,
    );
  }
}

function shown(): CuewireDocument {
  return useDocument.getState().document;
}
