import type { CuewireDocument } from "../../document/schema.ts";
import type { FileBackend, FileStore, Held } from "./backend.ts";
import { readDocument, whyUnreadable } from "./read.ts";
import { request, type ServedFile } from "./server.ts";

/** The file of `cuewire edit`. */
export class DiskBackend implements FileBackend {
  readonly place = "disk";
  readonly id: string;
  readonly name: string;

  constructor(
    { id, name }: ServedFile,
    readonly named: FileStore,
  ) {
    this.id = id;
    this.name = name;
  }

  async read(known = '"none"'): Promise<Held | undefined> {
    const response = await request("file", { headers: { "If-None-Match": known } });
    if (!response.ok) return undefined;
    const [revision, contents] = [response.headers.get("ETag")!, await response.blob()];
    if (contents.size === 0) return { kind: "nothing", revision };
    try {
      return { kind: "document", revision, ...(await readDocument(contents, { path: this.name })) };
    } catch (thrown) {
      return { kind: "unreadable", revision, cause: whyUnreadable(thrown), contents };
    }
  }

  async write(document: CuewireDocument, { revision }: Held): Promise<string | undefined> {
    const body = JSON.stringify(document);
    const response = await request("file", { method: "PUT", headers: { "If-Match": revision }, body });
    return response.ok ? response.headers.get("ETag")! : undefined;
  }
}
