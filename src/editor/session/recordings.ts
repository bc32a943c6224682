/** Shows a real game in the preview's place. */
import { fileOpen } from "browser-fs-access";
import { checkFileSize, RECORDING_ENDING } from "../../debug/recording/file.ts";
import { readRecording } from "../../debug/recording/recording.ts";
import type { PreviewReplay } from "../../debug/replay/preview-replay.ts";
import { recordingOf } from "../../debug/replay/recorded-scenario.ts";
import { RecordingReplay } from "../../debug/replay/recording-replay.ts";
import type { Bookmark } from "../../debug/replay/replay.ts";
import type { TracedProgram } from "../../debug/trace/traced-program.ts";
import type { Scenario } from "../../document/schema.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { wasCancelled } from "../files/save.ts";
import { chooseLayout, type PreviewMode, useLayout } from "../stores/layout.ts";
import { dismiss, notify } from "../stores/notices.ts";
import { goTo, pendingTarget } from "./clock.ts";
import { asPreview, asRecording, setReplay, show, usePreview } from "./session.ts";

const NOTICE = "recording";

/** The preview as it was left, for when the recording is closed. */
let setAside: { replay: PreviewReplay; target: number | Bookmark; previewMode: PreviewMode } | undefined;

/** Shows a recording or a live game, paused at its start. The preview is kept. */
export function showRecording(replay: RecordingReplay): void {
  const preview = asPreview(usePreview.getState().replay);
  const { previewMode } = useLayout.getState();
  if (preview) setAside = { replay: preview, target: pendingTarget() ?? preview.bookmark, previewMode };
  usePreview.setState({ playing: false });
  setReplay(replay, null);
  replay.seek(replay.start);
  show("seek");
}

/** Goes back to the preview, with any edits made since. */
export function closeRecording(): void {
  const shown = asRecording(usePreview.getState().replay);
  if (!shown || !setAside) return;
  const { replay, target, previewMode } = setAside;
  setAside = undefined;
  if (replay.traced !== shown.traced) replay.load(shown.traced);
  usePreview.setState({ playing: false });
  useLayout.setState({ previewMode });
  setReplay(replay, null);
  goTo(target);
}

/** If `open` throws, the designer is told why, and what was shown stays. */
function tryToShow(name: string, open: (traced: TracedProgram) => RecordingReplay): RecordingReplay | undefined {
  try {
    const traced = usePreview.getState().replay?.traced;
    if (!traced) throw new Error("Open the game's own file or project first, and mend its errors.");
    const replay = open(traced);
    showRecording(replay);
    dismiss(NOTICE);
    return replay;
  } catch (thrown) {
    refuse(name, thrown);
    return undefined;
  }
}

function refuse(name: string, thrown: unknown): void {
  notify(`Cannot open ${name}: ${messageOf(thrown)}`, { id: NOTICE, tone: "error", lasting: true });
}

/** Plays a `.cuerec` file with the open graph, and stops at its end, which is when it was saved. */
export async function openRecording(file: File): Promise<void> {
  try {
    checkFileSize(file.size);
    const recording = readRecording(new Uint8Array(await file.arrayBuffer()));
    if (!tryToShow(file.name, (traced) => new RecordingReplay(traced, recording, file.name))) return;
    chooseLayout("Debug");
    useLayout.setState({ previewMode: "map" });
    goTo(recording.end);
  } catch (thrown) {
    refuse(file.name, thrown);
  }
}

export function chooseRecording(): void {
  fileOpen({ extensions: [RECORDING_ENDING], description: "Cuewire recording" }).then(
    openRecording,
    (thrown: unknown) => wasCancelled(thrown) || refuse("a recording", thrown),
  );
}

/** Shows the recording that a test holds, at the first tick that ends at or after a time. */
export function openRecordedScenario(scenario: Scenario, micros: number): void {
  const replay = tryToShow(
    scenario.name,
    (traced) => new RecordingReplay(traced, recordingOf(scenario), scenario.name),
  );
  if (replay && micros > replay.start) goTo(replay.source.tickAfter(micros - 1));
}
