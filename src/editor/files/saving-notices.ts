/** Tells the designer when the page and its file are not in step, and what can be done about it. */
import { useDocument } from "../stores/document.ts";
import { showDialog } from "../stores/layout.ts";
import { dismiss, type NoticeOptions, notify } from "../stores/notices.ts";
import { saveNow, useSaving } from "./autosave.ts";
import { download, exportSource, fileNameFor, fileOf } from "./export.ts";
import { CHANGED, type OpenFile } from "./open-file.ts";

interface Trouble extends Pick<NoticeOptions, "actions"> {
  readonly text: string;
}

const TROUBLE = "saving";
const FOLLOWED = "followed the file";
const HISTORY = { label: "History", stays: true, run: () => showDialog("history") };
const EXPORT = { label: "Export now", stays: true, run: exportSource };

const nameOf = ({ backend }: OpenFile): string => backend.name ?? "This file";
const whereOf = ({ backend }: OpenFile): string => (backend.place === "disk" ? "on disk" : "in another tab");

export function troubleOf(file: OpenFile): Trouble | undefined {
  const { status, failure, recorder } = file;
  if (status === "diverged") return choiceFor(file);
  if (status === "failed") {
    const kept = file.backend.place === "disk" && file.hasEdits && recorder.failure === undefined;
    const outlook = kept ? " Your edits are kept in this browser, and are saved as soon as they can be." : "";
    return { text: `Changes are not being saved. ${failure}${outlook}`, actions: [EXPORT] };
  }
  return recorder.failure === undefined
    ? undefined
    : { text: `The history is not being kept. ${recorder.failure}`, actions: [HISTORY] };
}

function choiceFor(file: OpenFile): Trouble {
  const { held, recorder } = file;
  const choice = (label: string, choose: () => void) => ({
    label,
    run(): void {
      // What was chosen between may have changed since the notice was drawn.
      if (file.held === held) choose();
      void saveNow();
    },
  });
  const keepPage = (): void => {
    // What the history does not have would be lost, so it is handed over.
    const fileName = file.backend.name ?? fileNameFor(useDocument.getState().document);
    if (held.kind === "unreadable") download(held.contents, `${fileName}.unreadable.txt`);
    if (held.kind === "document" && !recorder.has(held.document)) download(fileOf(held.document), fileName);
    file.keepPage();
  };
  const [name, where] = [nameOf(file), whereOf(file)];
  switch (held.kind) {
    case "nothing":
      return {
        text: `${name} was deleted ${where}. Your version is still here, and is not being saved.`,
        actions: [choice("Save it again", keepPage), choice("Start afresh", () => file.followFile())],
      };
    case "unreadable":
      return {
        text: `${name} cannot be read: ${held.cause} Nothing is saved until it is mended, and then the page follows it.`,
        actions: [choice("Download it and save mine", keepPage)],
      };
    case "document":
      return {
        text: `${name} changed ${where} while you had unsaved edits. Nothing is saved until you choose.`,
        actions: [choice("Keep mine", keepPage), choice("Use theirs", () => file.followFile()), HISTORY],
      };
  }
}

/** Shows what is wrong, even if that has been dismissed. Says whether anything is. */
export function showTrouble(): boolean {
  const { file } = useSaving.getState();
  const trouble = file && troubleOf(file);
  if (trouble) notify(trouble.text, { ...trouble, id: TROUBLE, tone: "warning", lasting: true });
  else dismiss(TROUBLE);
  return Boolean(trouble);
}

export function startSavingNotices(): void {
  let told = "";
  useSaving.subscribe(({ file }, before) => {
    if (file !== before.file) dismiss(FOLLOWED);
    const text = file && troubleOf(file)?.text;
    const trouble = text
      ? JSON.stringify([text, file.backend.id, file.status === "diverged" && file.held.revision])
      : "";
    if (trouble !== told) showTrouble();
    told = trouble;
  });
  useDocument.subscribe(({ past, opening }, before) => {
    const { file } = useSaving.getState();
    const step = past.at(-1);
    const isNew = opening === before.opening && step !== before.future.at(-1) && step !== before.past.at(-2);
    if (file && isNew && step?.label === CHANGED[file.backend.place])
      notify(`${nameOf(file)} changed ${whereOf(file)}, and this is the new version. Undo goes back.`, {
        id: FOLLOWED,
        actions: [HISTORY],
      });
  });
}
