import { fileSave } from "browser-fs-access";
import { messageOf } from "../../runtime/engine/fault.ts";
import { useDocument } from "../stores/document.ts";
import { notify } from "../ui/notices.ts";
import { saveNow, useSaving } from "./autosave.ts";
import type { Home } from "./backend.ts";
import { DiskHome } from "./disk-backend.ts";
import { fileNameFor, fileOf } from "./export.ts";

/** Where each open file was last saved, in a browser that can write to a file again. */
const destinations = new WeakMap<Home, { handle: FileSystemFileHandle; modifiedAt: number }>();

/** Writes the open file to disk: to the file of `cuewire edit`, or else where the designer chooses. */
export async function saveToDisk(): Promise<void> {
  const { home } = useSaving.getState();
  if (!home) return;
  if (home instanceof DiskHome) {
    if (await saveNow()) notify(`Saved ${home.where}.`, { tone: "success" });
    return;
  }
  const { document } = useDocument.getState();
  try {
    const options = { fileName: fileNameFor(document), extensions: [".json"], description: "Cuewire file" };
    const handle = await fileSave(fileOf(document), options, await untouchedDestination(home));
    if (!handle) return;
    destinations.set(home, { handle, modifiedAt: (await handle.getFile()).lastModified });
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

async function untouchedDestination(home: Home): Promise<FileSystemFileHandle | undefined> {
  const destination = destinations.get(home);
  const file = await destination?.handle.getFile().catch(() => undefined);
  if (file?.lastModified === destination?.modifiedAt) return destination?.handle;
  notify("The file changed on disk since you saved it, so choose where this version goes.", { tone: "warning" });
  return undefined;
}
