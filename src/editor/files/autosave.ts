import { create } from "zustand";
import type { CuewireDocument } from "../../document/schema.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { replaceDocument, useDocument } from "../stores/document.ts";
import { useDrafts } from "../stores/drafts.ts";
import { type Inspected, useInspected } from "../stores/inspected.ts";
import { useView } from "../stores/view.ts";
import { dismiss, notify } from "../ui/notices.ts";
import { type Home, SaveHeld } from "./backend.ts";
import { exportDocument } from "./export.ts";
import { type Desk, writeDesk } from "./storage.ts";

/** From the first unsaved edit, not the last, so that steady typing is saved as it goes. */
const SAVE_AFTER_MS = 300;
const RESCUE_AFTER_MS = 500;
const POLL_EVERY_MS = 1000;
const WARNING = "not saved";

interface SavingState {
  readonly home: Home | null;
  readonly status: "saved" | "saving" | "failed";
}

export const useSaving = create<SavingState>(() => ({ home: null, status: "saved" }));

let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;
let timer: ReturnType<typeof setTimeout> | undefined;
let deskChanged = false;
let lastFailure: string | undefined;

/** Saves and polls go one at a time. */
function inTurn(job: () => Promise<void>): Promise<void> {
  waiting++;
  const done = queue.then(job).finally(() => waiting--);
  queue = done.catch(() => undefined);
  return done;
}

function isSaved(): boolean {
  const { home } = useSaving.getState();
  return !home || home.saved === useDocument.getState().document;
}

function saveSoon(): void {
  timer ??= setTimeout(() => void saveNow(), SAVE_AFTER_MS);
}

/** Resolves to whether the document, as it is by then, has been saved. */
export async function saveNow(): Promise<boolean> {
  clearTimeout(timer);
  timer = undefined;
  // Timed from here, since the save may wait behind a poll or another save that has stalled.
  const slow = setTimeout(() => void useSaving.getState().home?.rescue?.(), RESCUE_AFTER_MS);
  await inTurn(save);
  clearTimeout(slow);
  return isSaved();
}

async function save(): Promise<void> {
  const { home } = useSaving.getState();
  const { document } = useDocument.getState();
  if (!home) return;
  try {
    // A draft needs a stored file to come back to.
    const holdsDraft = home.isUnstored === true && Object.keys(useDrafts.getState()).length > 0;
    if (home.saved !== document || holdsDraft) await home.save(document);
    lastFailure = undefined;
    dismiss(WARNING);
    useSaving.setState({ status: isSaved() ? "saved" : "saving" });
  } catch (thrown) {
    useSaving.setState({ status: "failed" });
    if (!(thrown instanceof SaveHeld))
      warn(`${messageOf(thrown)} ${home.outlookAfter?.(thrown) ?? "Saving resumes by itself when it can."}`);
  }
  if (deskChanged && !home.isUnstored && home === useSaving.getState().home) await saveDesk(home);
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

async function saveDesk(home: Home): Promise<void> {
  deskChanged = false;
  const { graph, nodes } = useView.getState();
  const { inspected } = useInspected.getState();
  const desk = {
    graph,
    nodes: [...nodes],
    inspected: inspected && { ...inspected, fresh: false },
    drafts: useDrafts.getState(),
  };
  // When storage refuses, it is the document that is worth a warning.
  await writeDesk(home.id, desk).catch(() => undefined);
}

/** Shows another file, once the open one is safe or the designer has agreed to lose it. Says whether it did. */
export async function switchTo(document: CuewireDocument, home: Home, desk?: Desk): Promise<boolean> {
  while (!(await saveNow())) {
    if (useSaving.getState().status !== "failed") continue;
    if (!confirm("The open file could not be saved. Leave it, and lose its latest changes?")) return false;
    break;
  }
  useSaving.getState().home?.close?.();
  useSaving.setState({ home, status: "saved" });
  replaceDocument(document);
  useDrafts.setState(desk?.drafts ?? {}, true);
  if (desk && desk.graph < document.graphs.length) {
    useView.setState({ graph: desk.graph, nodes: new Set(desk.nodes) });
    useInspected.setState({ inspected: desk.inspected as Inspected | null });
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
      deskChanged = true;
      saveSoon();
    });
  }
  setInterval(() => {
    if (waiting > 0) return;
    if (!isSaved() || useSaving.getState().status === "failed") saveSoon();
    // A server that has gone is reported by the next save.
    else if (!document.hidden) inTurn(async () => useSaving.getState().home?.poll?.()).catch(() => undefined);
  }, POLL_EVERY_MS);
  document.addEventListener("visibilitychange", () => void saveNow());
  window.addEventListener("beforeunload", (event) => {
    if (!isSaved() || useSaving.getState().status === "failed") event.preventDefault();
    void saveNow();
  });
}
