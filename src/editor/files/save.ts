import { fileSave } from "browser-fs-access";
import { messageOf } from "../../runtime/engine/fault.ts";
import { useDocument } from "../stores/document.ts";
import { notify } from "../stores/notices.ts";
import { saveNow, useSaving } from "./autosave.ts";
import type { FileBackend } from "./backend.ts";
import { DiskBackend } from "./disk-backend.ts";
import { fileNameFor, fileOf } from "./export.ts";

/** Where each open file was last saved, in a browser that can write to a file again. */
const destinations = new WeakMap<FileBackend, { handle: FileSystemFileHandle; modifiedAt: number }>();

/** Writes the open file to disk: to the file of `cuewire edit`, or else where the designer chooses. */
export async function saveToDisk(): Promise<void> {
  const { backend } = useSaving.getState();
  if (!backend) return;
  if (backend instanceof DiskBackend) {
    if (await saveNow()) notify(`Saved ${backend.where}.`, { tone: "success" });
    return;
  }
  const { document } = useDocument.getState();
  try {
    const options = { fileName: fileNameFor(document), extensions: [".json"], description: "Cuewire file" };
    const handle = await fileSave(fileOf(document), options, await untouchedDestination(backend));
    if (!handle) return;
    destinations.set(backend, { handle, modifiedAt: (await handle.getFile()).lastModified });
    notify(`Saved to ${handle.name}.`, { tone: "success" });
  } catch (thrown) {
    if (!wasCancelled(thrown))
      notify(`Cannot save: ${messageOf(thrown)} Export still works.`, { tone: "error", lasting: true });
  }
}

/** The designer closed a file picker without choosing. */
export function wasCancelled(thrown: unknown): boolean {
  return thrown instanceof DOMException && thrown.name === "AbortError";
}

async function untouchedDestination(backend: FileBackend): Promise<FileSystemFileHandle | undefined> {
  const destination = destinations.get(backend);
  const file = await destination?.handle.getFile().catch(() => undefined);
  if (file?.lastModified === destination?.modifiedAt) return destination?.handle;
  notify("The file changed on disk since you saved it, so choose where this version goes.", { tone: "warning" });
  return undefined;
}
