import { ChevronDown, FileJson, FolderOpen, GitBranch, GitCommitHorizontal, HistoryIcon } from "lucide-react";
import type { ReactElement } from "react";
import { askForFile } from "../files/open.ts";
import { readDocument, whyUnreadable } from "../files/read.ts";
import { showDialog } from "../stores/layout.ts";
import { notify } from "../stores/notices.ts";
import { Button } from "../ui/Button.tsx";
import { Menu, MenuItem, MenuSeparator } from "../ui/Menu.tsx";
import { compareWith, compareWithBranch, compareWithOpened, useBaseline } from "./baseline.ts";

async function compareWithFile(file: File): Promise<void> {
  try {
    compareWith(file.name, (await readDocument(file)).document);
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
