/** Files that are dropped on the page, or picked from the computer. */

import { fileOpen } from "browser-fs-access";
import { RECORDING_ENDING } from "../../debug/recording/file.ts";
import { isError } from "../../document/diagnostics.ts";
import { holdersIn } from "../../document/from.ts";
import { hasEnding, kindOfFile } from "../../levels/kinds.ts";
import type { Offer } from "../../levels/offers.ts";
import { isSkippedFolder, PROJECT_FILE } from "../../project/parts.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { useDocument } from "../stores/document.ts";
import { closeDialog, showDock, useDialog } from "../stores/layout.ts";
import { noteNamedFilesChanged } from "../stores/named-files.ts";
import { dismiss, notify, type Tone } from "../stores/notices.ts";
import { useFills } from "../stores/resolved.ts";
import { until } from "../stores/until.ts";
import { useView } from "../stores/view.ts";
import { saveNow, useSaving } from "./autosave.ts";
import type { GivenFile } from "./backend.ts";
import { openFiles } from "./open.ts";
import { wasCancelled } from "./save.ts";
import { addSources, chooseSource, fileNameOf, kindFor, setSource, type Taker, useChoosing } from "./sources.ts";

const NOTICE = "given files";
const MOST_ENTRIES = 5000;
/** A file whose name does not say what it is, is read to find out, unless it is larger than this. */
const MOST_SNIFFED_BYTES = 64_000_000;

interface HandleItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

/** A recording is no part of a document, so it goes to `openRecording`. */
export function listenForDroppedFiles(openRecording: (file: File) => Promise<void>): void {
  window.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  window.addEventListener("drop", (event) => {
    const { dataTransfer, target } = event;
    if (!dataTransfer?.files[0]) return;
    event.preventDefault();
    const recording = [...dataTransfer.files].find(({ name }) => name.toLowerCase().includes(RECORDING_ENDING));
    if (recording) return void openRecording(recording);
    const isOnMap = target instanceof Element && target.closest('[aria-label="Preview"]');
    const onMap = isOnMap ? { level: useView.getState().level } : undefined;
    void takeFiles(
      filesIn(dataTransfer),
      useDialog.getState().dialog === "source" ? useChoosing.getState().taker : onMap,
    );
  });
}

export function pickFiles(taker: Taker): Promise<void> {
  const picked = fileOpen({ multiple: true });
  return takeFiles(
    picked.then((files) => files.map((file) => ({ path: file.name, file, handle: file.handle }))),
    taker,
  );
}

/** With handles, and with what is in folders, where the browser gives those. */
async function filesIn({ items }: DataTransfer): Promise<GivenFile[]> {
  // The items can be read only while the event is being handled.
  const dropped = [...items].flatMap((item) => {
    const file = item.getAsFile();
    return file ? { file, handle: (item as HandleItem).getAsFileSystemHandle?.() } : [];
  });
  const given: GivenFile[] = [];
  let left = MOST_ENTRIES;
  const add = async (handle: FileSystemHandle, path: string): Promise<void> => {
    if (left-- <= 0) throw new Error(`There are more than ${MOST_ENTRIES}. Drop a smaller folder.`);
    if (handle instanceof FileSystemFileHandle) return void given.push({ path, file: await handle.getFile(), handle });
    for await (const [name, inner] of (handle as FileSystemDirectoryHandle).entries())
      if (!isSkippedFolder(name)) await add(inner, `${path}/${name}`);
  };
  for (const { file, handle } of dropped) {
    const found = await handle?.catch(() => null);
    if (found) await add(found, file.name);
    else given.push({ path: file.name, file });
  }
  return given;
}

async function kindOf({ path, file }: GivenFile): Promise<ReturnType<typeof kindOfFile> | "graphs"> {
  if (`.${path.split("/").at(-1)}`.endsWith(`.${PROJECT_FILE}`)) return "graphs";
  const byName = kindOfFile(path, () => "");
  if (byName || file.size > MOST_SNIFFED_BYTES) return byName;
  const text = await file.text();
  return /^\s*\{\s*"(\$schema|cuewire)"/.test(text) ? "graphs" : kindOfFile(path, () => text);
}

function tell(text: string, tone: Tone = "info"): void {
  notify(text, { id: NOTICE, tone, lasting: tone === "error" });
}

/** Graph files are opened, and the rest are for the open document. Never throws. */
async function takeFiles(coming: Promise<GivenFile[]>, taker: Taker | undefined): Promise<void> {
  try {
    const all = await coming;
    const kinds = await Promise.all(all.map(kindOf));
    const [graphs, named] = [
      all.filter((_, i) => kinds[i] === "graphs"),
      all.filter((_, i) => kinds[i] && kinds[i] !== "graphs"),
    ];
    dismiss(NOTICE);
    if (graphs.length > 0) return await openFiles(graphs, named);
    // Opening JSON of no known kind says what is wrong with it.
    if (named.length === 0 && all.length === 1 && hasEnding(all[0]!.path, [".json"])) return await openFiles(all);
    if (named.length === 0)
      return tell("That is not a graph file, a level file, a tileset, a picture or a CSV file.", "warning");
    // A folder that is dropped for a level's missing tilesets may hold other levels too.
    const isSupply =
      kinds.includes("companion") && [...useFills.getState().fills.values()].some(({ isRead }) => !isRead);
    const { backend } = useSaving.getState().file!;
    const found = await backend.named.take(named);
    noteNamedFilesChanged();
    const lost = named.find((given, i) => kinds[all.indexOf(given)] !== "companion" && found[i]!.length === 0);
    if (found.flat().length > 0 && !(isSupply && backend.place === "browser")) await putToUse(found.flat(), taker);
    else if (backend.place === "browser") tell(`Added ${listOf(named.map(({ path }) => path))} for the levels to use.`);
    else if (!lost) tell("Tilesets and pictures are read from disk, where the level says that they are.");
    if (lost)
      tell(
        `${lost.path} is not in the game's folder. Move it there and drop it again, or type its path in the inspector.`,
        "error",
      );
    await saveNow();
    await showIfUnread();
  } catch (thrown) {
    if (!wasCancelled(thrown)) tell(`Cannot take the files: ${messageOf(thrown)}`, "error");
  }
}

/** Otherwise a drop would seem to have done nothing. */
async function showIfUnread(): Promise<void> {
  await until(useFills, ({ isReading }) => !isReading);
  if (useFills.getState().diagnostics.some(isError)) showDock("problems");
}

/** One goes to `taker`. With none, each that is not in use becomes a new level or table. */
async function putToUse(offers: readonly Offer[], taker: Taker | undefined): Promise<void> {
  const suited = taker ? offers.filter(({ kind }) => kind === kindFor(taker)) : [];
  if (suited.length > 1) return chooseSource(taker!, suited);
  if (useDialog.getState().dialog === "source") closeDialog();
  if (suited.length === 1) return setSource(taker!, suited[0]!.from);
  const used = holdersIn(useDocument.getState().document).map(({ value }) => fileNameOf(value.from));
  const fresh = offers.filter(({ from }) => !used.includes(fileNameOf(from)));
  if (fresh.length > 0) return addSources(fresh);
  tell(`${listOf(offers.map(({ from }) => from))} is in use already, and is up to date.`);
}

function listOf(paths: readonly string[]): string {
  return paths.length > 1 ? `${fileNameOf(paths[0]!)} and ${paths.length - 1} more` : fileNameOf(paths[0]!);
}
