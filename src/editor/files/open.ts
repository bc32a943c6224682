import { fileOpen } from "browser-fs-access";
import { create } from "zustand";
import { migrate } from "../../document/migrate.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { loadCustomNodes } from "../checking/pipeline.ts";
import { emptyDocument, useDocument } from "../stores/document.ts";
import { dismiss, notify } from "../stores/notices.ts";
import { parameter, setAddress } from "./address.ts";
import { saveNow, switchTo } from "./autosave.ts";
import type { FileBackend } from "./backend.ts";
import { BrowserBackend } from "./browser-backend.ts";
import { DiskBackend } from "./disk-backend.ts";
import { EXAMPLE_NAMES, loadExample } from "./examples.ts";
import { readDocument, whyUnreadable } from "./read.ts";
import { stopOffering, strandedEdits } from "./rescue.ts";
import { wasCancelled } from "./save.ts";
import { askWhatIsServed, fetchFile, type Served, serverUrl } from "./server.ts";
import { readFile, readSavedView, recentFiles } from "./storage.ts";

const NOTICE = "cannot open";

export const useServed = create<Served>(() => ({ hasNodes: false }));

interface Opening {
  readonly document: CuewireDocument;
  readonly backend: FileBackend;
  readonly address: Parameters<typeof setAddress>[0];
}

/** Every file is opened through this. If `load` throws, the designer is told why and the open file stays. Says whether it opened. */
async function open(what: string, load: () => Promise<Opening>): Promise<boolean> {
  try {
    // Save first, since `load` may read the file that is open.
    await saveNow();
    const { document, backend, address } = await load();
    if (!(await switchTo(document, backend, await readSavedView(backend.id).catch(() => undefined)))) return false;
    setAddress(address);
    return true;
  } catch (thrown) {
    notify(`Cannot open ${what}: ${whyUnreadable(thrown)}`, { id: NOTICE, tone: "error", lasting: true });
    return false;
  }
}

export function openNew(): Promise<boolean> {
  const document = emptyDocument();
  return open("a new file", async () => ({ document, backend: new BrowserBackend(document), address: { new: "" } }));
}

export function openExample(name: string): Promise<boolean> {
  return open(`the example "${name}"`, async () => {
    const document = await loadExample(name);
    return { document, backend: new BrowserBackend(document), address: { example: name } };
  });
}

export function openStored(id: string): Promise<boolean> {
  return open("the file", async () => {
    const stored = await readFile(id);
    if (!stored) throw new Error("It is not in this browser's storage.");
    const document = migrate(JSON.parse(stored.json) as CuewireDocument);
    return { document, backend: new BrowserBackend(document, stored), address: { file: id } };
  });
}

export async function openFile(file: File): Promise<void> {
  const load = async (): Promise<Opening> => ({
    document: await readDocument(file),
    backend: new BrowserBackend(undefined),
    address: { new: "" },
  });
  if (!(await open(file.name, load))) return;
  dismiss(NOTICE);
  await saveNow();
}

export function chooseFile(): void {
  fileOpen({ extensions: [".json"], mimeTypes: ["application/json"], description: "Cuewire file" }).then(
    openFile,
    (thrown: unknown) => {
      if (!wasCancelled(thrown)) notify(`Cannot open a file: ${messageOf(thrown)}`, { id: NOTICE, tone: "error" });
    },
  );
}

export async function openServedFile(file: NonNullable<Served["file"]>): Promise<boolean> {
  const opened = await open(file.name, async () => {
    const { contents, revision } = (await fetchFile())!;
    const document =
      contents.size === 0 ? { ...emptyDocument(), name: file.name.split(".")[0] } : await readDocument(contents);
    return { document, backend: new DiskBackend(file, document, revision), address: {} };
  });
  const stranded = opened ? await strandedEdits(file.id, useDocument.getState().document).catch(() => []) : [];
  const [latest] = stranded;
  if (latest) {
    notify(`Some earlier edits to ${file.name} never reached the disk. They are kept in Recent files.`, {
      tone: "warning",
      actions: [
        { label: "Open them", run: () => void openStored(latest.id) },
        { label: "Stop reminding me", run: () => void stopOffering(stranded).catch(() => undefined) },
      ],
      lasting: true,
    });
  }
  return opened;
}

async function connectToServer(): Promise<void> {
  try {
    useServed.setState((await askWhatIsServed()) ?? {});
    if (useServed.getState().hasNodes) await loadCustomNodes(serverUrl("nodes.js"));
  } catch (thrown) {
    notify(`Cannot load what cuewire edit serves: ${messageOf(thrown)}`, { tone: "error", lasting: true });
  }
}

/** Opens the file that the address names, or else the served one, the latest, or the first example. */
export async function openFirst(): Promise<void> {
  await connectToServer();
  const [id, example] = [parameter("file"), parameter("example")];
  const { file } = useServed.getState();
  const openLatest = async (): Promise<boolean> => {
    const [latest] = await recentFiles().catch(() => []);
    return latest ? openStored(latest.id) : openExample(EXAMPLE_NAMES[0]!);
  };
  const opened =
    parameter("new") === null &&
    (await (id !== null
      ? openStored(id)
      : example !== null
        ? openExample(example)
        : file
          ? openServedFile(file)
          : openLatest()));
  if (!opened) await openNew();
}

export function openDroppedFiles(): void {
  window.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  window.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void openFile(file);
  });
}
