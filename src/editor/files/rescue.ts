import { migrate } from "../../document/migrate.ts";
import { printDocument } from "../../document/print.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { forgetFile, keepCopy, newId, recentFiles, type StoredFile } from "./storage.ts";

export const UNSAVED = "not saved to disk";

/** One recent file that holds the edits which the disk has not yet got. Its id starts with the served file's. */
export class RescueCopy {
  private readonly id: string;
  private held: CuewireDocument | undefined;
  /** The last write succeeded. If storage refuses, the warning about the disk already offers Export. */
  isKept = false;
  private writing: Promise<boolean> | undefined;

  constructor(fileId: string) {
    this.id = `${fileId} ${newId()}`;
  }

  async keep(document: CuewireDocument): Promise<void> {
    if (this.held !== document) this.writing = keepCopy(document, UNSAVED, this.id).then(Boolean, () => false);
    this.held = document;
    this.isKept = (await this.writing) === true;
    if (!this.isKept) this.held = undefined;
  }

  async drop(): Promise<void> {
    if (!this.writing) return;
    this.held = this.writing = undefined;
    await forgetFile(this.id).catch(() => undefined);
  }
}

/** The rescue copies of a served file, the latest first, except any whose slow save reached the disk after all. */
export async function strandedEdits(fileId: string, onDisk: CuewireDocument): Promise<StoredFile[]> {
  const copies = (await recentFiles()).filter(({ id }) => id.startsWith(`${fileId} `));
  return copies.filter(
    ({ json }) => printDocument(migrate(JSON.parse(json) as CuewireDocument)) !== printDocument(onDisk),
  );
}

/** They stay in the recent files, as ordinary ones. */
export async function stopOffering(copies: readonly StoredFile[]): Promise<void> {
  for (const { id, json } of copies.toReversed()) {
    await keepCopy(migrate(JSON.parse(json) as CuewireDocument), UNSAVED);
    await forgetFile(id);
  }
}
