import { create } from "zustand";
import type { CuewireDocument } from "../../document/schema.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { replaceDocument, useDocument } from "../stores/document.ts";
import { useDrafts } from "../stores/drafts.ts";
import { type Inspected, useInspected } from "../stores/inspected.ts";
import { dismiss, notify } from "../stores/notices.ts";
import { useView } from "../stores/view.ts";
import { type FileBackend, SaveHeld } from "./backend.ts";
import { exportDocument } from "./export.ts";
import { type SavedView, writeSavedView } from "./storage.ts";

/** From the first unsaved edit, not the last, so that steady typing is saved as it goes. */
const SAVE_AFTER_MS = 300;
const RESCUE_AFTER_MS = 500;
const POLL_EVERY_MS = 1000;
const WARNING = "not saved";

interface SavingState {
  readonly backend: FileBackend | null;
  readonly status: "saved" | "saving" | "failed";
}

export const useSaving = create<SavingState>(() => ({ backend: null, status: "saved" }));

let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;
let timer: ReturnType<typeof setTimeout> | undefined;
let viewChanged = false;
let lastFailure: string | undefined;

/** Saves and polls go one at a time. */
function inTurn(job: () => Promise<void>): Promise<void> {
  waiting++;
  const done = queue.then(job).finally(() => waiting--);
  queue = done.catch(() => undefined);
  return done;
}

function isSaved(): boolean {
  const { backend } = useSaving.getState();
  return !backend || backend.saved === useDocument.getState().document;
}

function saveSoon(): void {
  timer ??= setTimeout(() => void saveNow(), SAVE_AFTER_MS);
}

/** Resolves to whether the document, as it is by then, has been saved. */
export async function saveNow(): Promise<boolean> {
  clearTimeout(timer);
  timer = undefined;
  // Timed from here, since the save may wait behind a poll or another save that has stalled.
  const slow = setTimeout(() => void useSaving.getState().backend?.rescue?.(), RESCUE_AFTER_MS);
  await inTurn(save);
  clearTimeout(slow);
  return isSaved();
}

async function save(): Promise<void> {
  const { backend } = useSaving.getState();
  const { document } = useDocument.getState();
  if (!backend) return;
  try {
    // A typed name is stored beside its file, so the file must be stored too.
    const holdsDraft = backend.isUnstored === true && Object.keys(useDrafts.getState()).length > 0;
    if (backend.saved !== document || holdsDraft) await backend.save(document);
    lastFailure = undefined;
    dismiss(WARNING);
    useSaving.setState({ status: isSaved() ? "saved" : "saving" });
  } catch (thrown) {
    useSaving.setState({ status: "failed" });
    if (!(thrown instanceof SaveHeld))
      warn(`${messageOf(thrown)} ${backend.outlookAfter?.(thrown) ?? "Saving resumes by itself when it can."}`);
  }
  if (viewChanged && !backend.isUnstored && backend === useSaving.getState().backend) await saveView(backend);
}

function warn(cause: string): void {
  if (cause === lastFailure) return;
  lastFailure = cause;
  notify(`Your changes are not being saved. ${cause}`, {
    id: WARNING,
    tone: "warning",
    lasting: true,
    actions: [{ label: "Export now", stays: true, run: exportDocument }],
  });
}

async function saveView(backend: FileBackend): Promise<void> {
  viewChanged = false;
  const { graph, nodes } = useView.getState();
  const { inspected } = useInspected.getState();
  const view = {
    graph,
    nodes: [...nodes],
    inspected: inspected && { ...inspected, fresh: false },
    drafts: useDrafts.getState(),
  };
  // If storage refuses this, it refuses the document too, and that gives the warning.
  await writeSavedView(backend.id, view).catch(() => undefined);
}

/** Shows another file, once the open one is safe or the designer has agreed to lose it. Says whether it did. */
export async function switchTo(document: CuewireDocument, backend: FileBackend, view?: SavedView): Promise<boolean> {
  while (!(await saveNow())) {
    if (useSaving.getState().status !== "failed") continue;
    if (!confirm("The open file could not be saved. Leave it, and lose its latest changes?")) return false;
    break;
  }
  useSaving.getState().backend?.close?.();
  useSaving.setState({ backend, status: "saved" });
  replaceDocument(document);
  useDrafts.setState(view?.drafts ?? {}, true);
  if (view && view.graph < document.graphs.length) {
    useView.setState({ graph: view.graph, nodes: new Set(view.nodes) });
    useInspected.setState({ inspected: view.inspected as Inspected | null });
  }
  return true;
}

export function startAutosave(): void {
  useDocument.subscribe(() => {
    if (useSaving.getState().status === "saved" && !isSaved()) useSaving.setState({ status: "saving" });
    saveSoon();
  });
  for (const store of [useDrafts, useView, useInspected]) {
    store.subscribe(() => {
      viewChanged = true;
      saveSoon();
    });
  }
  setInterval(() => {
    if (waiting > 0) return;
    if (!isSaved() || useSaving.getState().status === "failed") saveSoon();
    // A failed poll is ignored. The next save reports a server that has stopped.
    else if (!document.hidden) inTurn(async () => useSaving.getState().backend?.poll?.()).catch(() => undefined);
  }, POLL_EVERY_MS);
  document.addEventListener("visibilitychange", () => void saveNow());
  window.addEventListener("beforeunload", (event) => {
    if (!isSaved() || useSaving.getState().status === "failed") event.preventDefault();
    void saveNow();
  });
}
