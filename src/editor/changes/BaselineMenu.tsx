import { ChevronDown, FileJson, FolderOpen, GitBranch, GitCommitHorizontal, HistoryIcon } from "lucide-react";
import type { ReactElement } from "react";
import { useSaving } from "../files/autosave.ts";
import { askForFile } from "../files/open.ts";
import { ProjectBackend } from "../files/project-backend.ts";
import { readDocument, whyUnreadable } from "../files/read.ts";
import { useDocument } from "../stores/document.ts";
import { showDialog } from "../stores/layout.ts";
import { notify } from "../stores/notices.ts";
import { resolvedDocument } from "../stores/resolved.ts";
import { Button } from "../ui/Button.tsx";
import { Menu, MenuItem, MenuSeparator } from "../ui/Menu.tsx";
import { compareWith, compareWithBranch, compareWithOpened, useBaseline } from "./baseline.ts";
import { amongParts, withoutContents } from "./other-file.ts";

async function compareWithFile(file: File): Promise<void> {
  try {
    const { document } = await readDocument(file);
    const { backend } = useSaving.getState().file!;
    const whole = amongParts(file.name, document, backend instanceof ProjectBackend ? backend.savedParts : []);
    compareWith(file.name, withoutContents(whole, useDocument.getState().document, resolvedDocument()));
  } catch (thrown) {
    notify(`Cannot compare with ${file.name}: ${whyUnreadable(thrown)}`, { tone: "error" });
  }
}

export function BaselineMenu(): ReactElement {
  const { baseline, git } = useBaseline();
  const trigger = (
    <Button className="baseline">
      <span className="soft">Compared with</span> <span className="clip">{baseline?.title ?? "…"}</span>
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {git?.head && (
        <MenuItem icon={GitCommitHorizontal} onSelect={() => void compareWithBranch("")}>
          The last commit
        </MenuItem>
      )}
      <MenuItem icon={FolderOpen} onSelect={compareWithOpened}>
        The file as it was opened
      </MenuItem>
      <MenuItem icon={HistoryIcon} onSelect={() => showDialog("history")}>
        A version from the history…
      </MenuItem>
      <MenuItem icon={FileJson} onSelect={() => askForFile(compareWithFile)}>
        Another file…
      </MenuItem>
      {Boolean(git?.branches.length) && <MenuSeparator />}
      {git?.branches.map(({ name }) => (
        <MenuItem key={name} icon={GitBranch} onSelect={() => void compareWithBranch(name)}>
          {name}
        </MenuItem>
      ))}
    </Menu>
  );
}
