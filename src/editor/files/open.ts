import { fileOpen } from "browser-fs-access";
import { create } from "zustand";
import type { CuewireDocument } from "../../document/schema.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { loadCustomNodes } from "../checking/pipeline.ts";
import { emptyDocument, useDocument } from "../stores/document.ts";
import { useLayout } from "../stores/layout.ts";
import { dismiss, notify } from "../stores/notices.ts";
import { parameter, setAddress } from "./address.ts";
import { saveNow, switchTo } from "./autosave.ts";
import type { GivenFile } from "./backend.ts";
import { BrowserBackend, NOT_STORED } from "./browser-backend.ts";
import { DiskBackend } from "./disk-backend.ts";
import { EXAMPLE_NAMES, filesOfExample, loadExample } from "./examples.ts";
import { StoredHistory } from "./history.ts";
import type { Found, OpenFile } from "./open-file.ts";
import { ProjectBackend } from "./project-backend.ts";
import { markersText, readGraphFiles, whyUnreadable } from "./read.ts";
import { wasCancelled } from "./save.ts";
import { ServedFiles } from "./served-files.ts";
import { askWhatIsServed, type Served, type ServedFile, serverUrl } from "./server.ts";
import { readSavedView, recentFiles } from "./storage.ts";

const NOTICE = "cannot open";

export const useServed = create<Served>(() => ({ hasNodes: false }));

interface Opening extends Omit<Found, "history" | "work" | "blank"> {
  readonly blank?: CuewireDocument;
  readonly address: Parameters<typeof setAddress>[0];
}

/** Every file is opened through this. If `load` throws, the designer is told why and the open file stays. */
async function open(what: string, load: () => Promise<Opening>): Promise<OpenFile | undefined> {
  try {
    const { backend, held, blank = emptyDocument(), address } = await load();
    const history = new StoredHistory(backend.id);
    // A file opens even where storage is blocked.
    const [work, view] = await Promise.all([
      history.readWork(held).catch(() => undefined),
      readSavedView(backend.id).catch(() => undefined),
    ]);
    const file = await switchTo({ backend, history, held, work, blank }, view);
    if (file) setAddress(address);
    if (file && useDocument.getState().document.levels?.length) useLayout.setState({ sidebar: "project" });
    if (file?.status === "saving") notify("Your last edits had not been saved. Here they are.");
    return file;
  } catch (thrown) {
    notify(`Cannot open ${what}: ${whyUnreadable(thrown)}`, { id: NOTICE, tone: "error", lasting: true });
    return undefined;
  }
}

/** It is stored in the browser from its first edit. */
async function copyOf(
  blank: CuewireDocument,
  named: readonly GivenFile[] = [],
  address: Opening["address"] = { new: "" },
): Promise<Opening> {
  const backend = new BrowserBackend();
  if (named.length > 0) await backend.named.take(named);
  return { backend, held: NOT_STORED, blank, address };
}

export function openNew(): Promise<OpenFile | undefined> {
  return open("a new file", () => copyOf(emptyDocument()));
}

export function openExample(name: string): Promise<OpenFile | undefined> {
  return open(`the example "${name}"`, async () =>
    copyOf(await loadExample(name), await filesOfExample(name), { example: name }),
  );
}

export function openStored(id: string): Promise<OpenFile | undefined> {
  return open("the file", async () => {
    const backend = new BrowserBackend(id);
    const held = (await backend.read())!;
    if (held.kind === "nothing") throw new Error("It is not in this browser's storage.");
    return { backend, held, address: { file: id } };
  });
}

/** The first graph file, or the project if one of them is its `cuewire.json`, with the files that it may name. */
export async function openFiles(graphs: readonly GivenFile[], named: readonly GivenFile[] = []): Promise<void> {
  if (graphs.length === 0) return;
  const reading = readGraphFiles(graphs);
  const opened = await open(graphs[0]!.path, async () => copyOf((await reading).document, named));
  if (!opened) return;
  dismiss(NOTICE);
  const { mergeNotes } = await reading;
  if (mergeNotes) notify(markersText(mergeNotes, "Export it over that file."), { tone: "warning", lasting: true });
  opened.keepPage();
  await saveNow();
}

export function chooseFile(): void {
  askForFile((file) => openFiles([{ path: file.name, file }]));
}

export function askForFile(use: (file: File) => Promise<void>): void {
  fileOpen({ extensions: [".json"], mimeTypes: ["application/json"], description: "Cuewire file" }).then(
    use,
    (thrown: unknown) => {
      if (!wasCancelled(thrown)) notify(`Cannot open a file: ${messageOf(thrown)}`, { id: NOTICE, tone: "error" });
    },
  );
}

export function openServedFile(file: ServedFile): Promise<OpenFile | undefined> {
  return open(file.name, async () => {
    const backend = new (file.isProject ? ProjectBackend : DiskBackend)(file, new ServedFiles(saveNow));
    const blank = { ...emptyDocument(), name: file.name.split(".")[0] };
    return { backend, held: (await backend.read())!, blank, address: {} };
  });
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
  const openLatest = async (): Promise<OpenFile | undefined> => {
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
