import { fileSave } from "browser-fs-access";
import { messageOf } from "../../runtime/engine/fault.ts";
import { useDocument } from "../stores/document.ts";
import { notify } from "../stores/notices.ts";
import { saveNow, useSaving } from "./autosave.ts";
import type { FileBackend } from "./backend.ts";
import { fileNameFor, fileOf } from "./export.ts";
import { OpenFile } from "./open-file.ts";
import { showTrouble } from "./saving-notices.ts";

/** Where each open file was last saved, in a browser that can write to a file again. */
const destinations = new WeakMap<FileBackend, { handle: FileSystemFileHandle; modifiedAt: number }>();

/** Writes the open file to disk: to the file of `cuewire edit`, or else where the designer chooses. */
export async function saveToDisk(): Promise<void> {
  const { file } = useSaving.getState();
  if (!file) return;
  const { backend } = file;
  if (backend.place === "disk") return saveInPlace(file);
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

/** It looks at the disk before it says anything, and creates a file that is not there. */
async function saveInPlace(file: OpenFile): Promise<void> {
  await saveNow();
  if (file.held.kind === "nothing") file.keepPage();
  while (file.status === "saving" && useSaving.getState().file === file) await saveNow();
  showTrouble();
  if (file.status === "saved") notify(`Saved to ${file.backend.name}.`, { tone: "success" });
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
