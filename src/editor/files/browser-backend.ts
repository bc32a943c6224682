import type { CuewireDocument } from "../../document/schema.ts";
import type { FileBackend, Held } from "./backend.ts";
import { KeptFiles } from "./kept-files.ts";
import { newId, readFile, refuseStorage, storedDocument, writeFile } from "./storage.ts";

export const NOT_STORED: Held = { kind: "nothing", revision: "" };

/** A file in this browser's storage, which other tabs may have open too. */
export class BrowserBackend implements FileBackend {
  readonly place = "browser";
  readonly named: KeptFiles;

  constructor(readonly id = newId()) {
    this.named = new KeptFiles(id);
  }

  async read(revision?: string): Promise<Held | undefined> {
    const stored = await readFile(this.id).catch(refuseStorage);
    if ((stored ?? NOT_STORED).revision === revision) return undefined;
    return stored ? { kind: "document", revision: stored.revision, document: storedDocument(stored.json) } : NOT_STORED;
  }

  async write(document: CuewireDocument, { revision }: Held): Promise<string | undefined> {
    await this.named.write();
    return writeFile(this.id, document, revision).catch(refuseStorage);
  }
}
