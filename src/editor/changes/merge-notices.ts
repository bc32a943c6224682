/** Tells the designer of a merge that needs them, and of a clone in which git would merge by lines. */

import { messageOf } from "../../runtime/engine/fault.ts";
import { saveNow, useSaving } from "../files/autosave.ts";
import { setUpGit } from "../files/git.ts";
import type { OpenFile } from "../files/open-file.ts";
import { markersText } from "../files/read.ts";
import { useDocument } from "../stores/document.ts";
import { showDock } from "../stores/layout.ts";
import { dismiss, notify } from "../stores/notices.ts";
import { preferences } from "../stores/preferences.ts";
import { lookAtGit, useBaseline } from "./baseline.ts";
import { showConflict } from "./conflicts.ts";

const MARKERS = "conflict markers";
const SET_UP = "set git up";

export async function setGitUp(): Promise<void> {
  try {
    notify((await setUpGit()).join(" "), { id: SET_UP, tone: "success", lasting: true });
  } catch (thrown) {
    notify(`Git was not set up. ${messageOf(thrown)}`, { id: SET_UP, tone: "error", lasting: true });
  }
  await lookAtGit();
}

async function offerSetUp({ backend }: OpenFile): Promise<void> {
  dismiss(SET_UP);
  await lookAtGit();
  const declined = `cuewire-git-declined ${backend.id}`;
  if (!useBaseline.getState().git?.needsSetUp || preferences.getItem(declined)) return;
  notify("In this clone git merges graphs as plain text, so two people's work will conflict.", {
    id: SET_UP,
    lasting: true,
    actions: [
      { label: "Set git up", run: () => void setGitUp() },
      { label: "Don't ask again", run: () => preferences.setItem(declined, "yes") },
    ],
  });
}

function tellOfMarkers(file: OpenFile, notes: readonly string[]): void {
  const save = (): void => {
    file.keepPage();
    void saveNow();
  };
  notify(markersText(notes, "Your first edit saves it."), {
    id: MARKERS,
    tone: "warning",
    lasting: true,
    actions: [{ label: "Save it now", run: save }],
  });
}

export function startMergeNotices(): void {
  let held: OpenFile["held"] | undefined;
  useSaving.subscribe(({ file }, before) => {
    if (!file || (file.held === held && file === before.file)) return;
    ({ held } = file);
    if (file !== before.file) void offerSetUp(file);
    if (held.kind === "document" && held.mergeNotes && file.status !== "diverged") tellOfMarkers(file, held.mergeNotes);
    else dismiss(MARKERS);
  });
  useDocument.subscribe(({ document, opening }, before) => {
    const first = document.conflicts?.[0];
    if (!first || (opening === before.opening && before.document.conflicts)) return;
    showDock("changes");
    // By then the file has been put back as it was left, and the canvas has been drawn.
    setTimeout(() => requestAnimationFrame(() => showConflict(first)));
  });
}
