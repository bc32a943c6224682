import type { CuewireDocument } from "../../document/schema.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { notify } from "../stores/notices.ts";
import { addressOf, setAddress } from "./address.ts";
import type { FileBackend } from "./backend.ts";
import { newId, type StoredFile, storedFile, writeFile } from "./storage.ts";

/** Keeps a file in the browser's storage. If another tab has written it meanwhile, this tab carries on in a copy. */
export class BrowserBackend implements FileBackend {
  readonly where = "in this browser";
  private stored: Pick<StoredFile, "id" | "remark"> & { revision?: string };
  private isOpen = true;

  /** A document given as `saved` is not written until it changes. */
  constructor(
    public saved: CuewireDocument | undefined,
    stored?: StoredFile,
  ) {
    this.stored = stored ?? { id: newId() };
  }

  get id(): string {
    return this.stored.id;
  }

  get isUnstored(): boolean {
    return this.stored.revision === undefined;
  }

  async save(document: CuewireDocument): Promise<void> {
    const { id, remark, revision } = this.stored;
    let file = storedFile(id, document, remark);
    try {
      if (!(await writeFile(file, revision))) {
        file = storedFile(newId(), document, "edited in two tabs");
        await writeFile(file);
        notify(`"${file.name}" was also changed in another tab. Both versions are kept: this tab now edits a copy.`, {
          tone: "warning",
          lasting: true,
          actions: [{ label: "Open the other version", run: () => window.open(addressOf({ file: id })) }],
        });
      }
    } catch (thrown) {
      const isFull = thrown instanceof DOMException && thrown.name === "QuotaExceededError";
      throw new Error(
        isFull ? "This browser's storage is full." : `This browser's storage refused them (${messageOf(thrown)}).`,
      );
    }
    this.stored = file;
    this.saved = document;
    if (this.isOpen) setAddress({ file: file.id });
  }

  close(): void {
    this.isOpen = false;
  }
}
