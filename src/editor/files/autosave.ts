import { create } from "zustand";
import { graphAt } from "../../document/name-ids.ts";
import { settleDrafts } from "../checking/rename.ts";
import { useDocument } from "../stores/document.ts";
import { useDrafts } from "../stores/drafts.ts";
import { type Inspected, useInspected } from "../stores/inspected.ts";
import { noteNamedFilesChanged, useNamedFiles } from "../stores/named-files.ts";
import { selectNodes, showGraph, showLevel, useView } from "../stores/view.ts";
import { setAddress } from "./address.ts";
import { type Found, OpenFile, type Status } from "./open-file.ts";
import { type SavedView, writeSavedView } from "./storage.ts";

/** From the first unsaved edit, not the last, so that steady typing is saved as it goes. */
const SAVE_AFTER_MS = 300;
const LOOK_EVERY_MS = 1000;

/** It is set anew whenever anything about the open file may have changed. */
export const useSaving = create<{ readonly file: OpenFile | null; readonly status: Status }>(() => ({
  file: null,
  status: "untouched",
}));

let timer: ReturnType<typeof setTimeout> | undefined;
let underWay = 0;
let viewChanged = false;

function publish(): void {
  const { file } = useSaving.getState();
  if (!file) return;
  useSaving.setState({ status: file.status });
  if (file.backend.place === "browser" && file.held.kind === "document") setAddress({ file: file.backend.id });
}

function saveSoon(): void {
  timer ??= setTimeout(() => void saveNow(), SAVE_AFTER_MS);
}

/** Resolves once the open file has been looked at, and written if it should be. `useSaving` then says how that went. */
export async function saveNow(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  const { file } = useSaving.getState();
  if (!file) return;
  underWay++;
  // A typed name is stored beside its file, so the file must be stored too.
  if (file.status === "untouched" && Object.keys(useDrafts.getState()).length > 0) file.keepPage();
  await Promise.all([viewChanged && file.status !== "untouched" && saveView(file), file.sync()]);
  underWay--;
  publish();
}

async function saveView({ backend }: OpenFile): Promise<void> {
  viewChanged = false;
  const { level, graph, nodes } = useView.getState();
  const { inspected } = useInspected.getState();
  const view = {
    level,
    graph,
    nodes: [...nodes],
    inspected: inspected && { ...inspected, fresh: false },
    drafts: useDrafts.getState(),
  };
  // If storage refuses this, it refuses the history too, and that gives the warning.
  await writeSavedView(backend.id, view).catch(() => undefined);
}

/** Shows another file, once the open one is safe or the designer has agreed to leave it. Returns it if it did. */
export async function switchTo(found: Found, view?: SavedView): Promise<OpenFile | undefined> {
  const { file: old } = useSaving.getState();
  await settleDrafts();
  do await saveNow();
  while (old?.status === "saving");
  if (old?.isAtRisk && !confirm("The open file's latest changes are not saved. Leave it all the same?"))
    return undefined;
  old?.close();
  useNamedFiles.setState({ files: found.backend.named });
  const file = new OpenFile(found);
  useSaving.setState({ file, status: file.status });
  useDrafts.setState(view?.drafts ?? {}, true);
  const { document } = useDocument.getState();
  if (view && graphAt(document, view.graph)) {
    if (view.level === null || document.levels?.[view.level ?? -1]) showLevel(view.level!);
    showGraph(view.graph);
    selectNodes(view.nodes);
    useInspected.setState({ inspected: view.inspected as Inspected | null });
  }
  return file;
}

let isLooking = false;

/** Takes up the level files and spreadsheets that have been saved again. If it cannot, they stay as they were. */
export async function lookAtNamedFiles(): Promise<void> {
  const { file } = useSaving.getState();
  if (!file || isLooking) return;
  isLooking = true;
  if (await file.backend.named.refresh().catch(() => false)) noteNamedFilesChanged();
  isLooking = false;
}

export function startAutosave(): void {
  useDocument.subscribe(() => {
    // The open file hears of the edit after this does.
    queueMicrotask(publish);
    saveSoon();
  });
  for (const store of [useDrafts, useView, useInspected]) {
    store.subscribe(() => {
      viewChanged = true;
      saveSoon();
    });
  }
  setInterval(() => {
    const isWanted = !document.hidden || useSaving.getState().file?.hasEdits;
    if (isWanted && underWay === 0 && timer === undefined) void saveNow();
    if (!document.hidden) void lookAtNamedFiles();
  }, LOOK_EVERY_MS);
  document.addEventListener("visibilitychange", () => void saveNow());
  window.addEventListener("beforeunload", (event) => {
    if (useSaving.getState().file?.isAtRisk) event.preventDefault();
    void saveNow();
  });
}
