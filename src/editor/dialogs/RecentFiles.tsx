import { FileJson, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { messageOf } from "../../runtime/engine/fault.ts";
import { saveNow, useSaving } from "../files/autosave.ts";
import { StoredHistory } from "../files/history.ts";
import { forgetKeptFiles } from "../files/kept-files.ts";
import { openStored } from "../files/open.ts";
import { forgetFile, recentFiles, type StoredFile } from "../files/storage.ts";
import { closeDialog } from "../stores/layout.ts";
import { notify } from "../stores/notices.ts";
import { IconButton } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Empty } from "../ui/Empty.tsx";
import { useLoaded } from "./use-loaded.ts";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

async function loadRecent(): Promise<StoredFile[]> {
  await saveNow();
  return recentFiles();
}

export function RecentFiles(): ReactElement {
  const { result: files, failure, reload } = useLoaded(loadRecent);
  const openId = useSaving(({ file }) => file?.backend.id);
  const open = ({ id }: StoredFile): void => {
    closeDialog();
    if (id !== openId) void openStored(id);
  };
  const forget = ({ id, name }: StoredFile): void => {
    if (confirm(`Delete "${name}" and its history from this browser? This cannot be undone.`))
      Promise.all([forgetFile(id), forgetKeptFiles(id), new StoredHistory(id).clear()]).then(
        reload,
        (thrown: unknown) => notify(messageOf(thrown), { tone: "error" }),
      );
  };
  return (
    <Dialog
      title="Recent files"
      description="Kept in this browser. Save or export a file to have it on disk."
      onClose={closeDialog}
    >
      {failure && <p role="alert">This browser's storage cannot be read: {failure}</p>}
      {files?.length === 0 && <Empty icon={FileJson}>A file appears here once you edit it.</Empty>}
      <ul className="recent">
        {files?.map((file) => (
          <li key={file.id} className="hstack">
            <button type="button" className="list-row" aria-current={file.id === openId} onClick={() => open(file)}>
              <FileJson size={15} className="soft" aria-hidden />
              <span className="clip">{file.name}</span> {file.remark && <span className="badge">{file.remark}</span>}
              <span className="grow" />
              <time className="soft">{WHEN.format(file.savedAt)}</time>
            </button>
            <IconButton
              icon={Trash2}
              label={`Delete ${file.name}`}
              disabled={file.id === openId}
              onClick={() => forget(file)}
            />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
