import {
  ChevronDown,
  BookOpen,
  Command as CommandIcon,
  Download,
  FilePlus,
  Files,
  Film,
  FolderOpen,
  HardDrive,
  History,
  Keyboard,
  LayoutGrid,
  Lightbulb,
  type LucideIcon,
  Moon,
  Redo2,
  Save,
  Search,
  Sun,
  Undo2,
} from "lucide-react";
import type { ReactElement } from "react";
import { commands, layoutCommand } from "../commands/all.ts";
import { useSaving } from "../files/autosave.ts";
import { openServedFile, useServed } from "../files/open.ts";
import { OPEN_RECORDING } from "../session/commands.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { useDocument } from "../stores/document.ts";
import { useDrafts } from "../stores/drafts.ts";
import { LAYOUT_NAMES, useLayout } from "../stores/layout.ts";
import { useTheme } from "../stores/theme.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import type { Command } from "../ui/command.ts";
import { Menu, MenuItem, MenuSeparator } from "../ui/Menu.tsx";
import { Tooltip } from "../ui/Tooltip.tsx";
import logo from "./logo.svg";
import { SaveStatus } from "./SaveStatus.tsx";

export function Toolbar(): ReactElement {
  const opening = useDocument((state) => state.opening);
  const description = useDocument(({ document }) => document.description);
  const toUndo = useDocument(({ past }) => past.at(-1)?.label);
  const toRedo = useDocument(({ future }) => future.at(-1)?.label);
  const checking = useAnalysis((analysis) => analysis.checking);
  const checkingRest = useAnalysis((analysis) => analysis.checkingRest);
  const renaming = useDrafts((drafts) => Object.values(drafts).some(({ isPending }) => isPending));
  const dark = useTheme((theme) => theme.dark);
  return (
    <header
      className="toolbar hstack"
      data-checking={checking || renaming}
      data-checking-rest={checkingRest}
      data-opening={opening}
    >
      <h1>
        <img src={logo} alt="Cuewire" width={22} height={22} />
      </h1>
      <FileMenu />
      <SaveStatus />
      <CommandButton icon={Undo2} command={commands.undo} label={toUndo && `Undo: ${toUndo}`} disabled={!toUndo} />
      <CommandButton icon={Redo2} command={commands.redo} label={toRedo && `Redo: ${toRedo}`} disabled={!toRedo} />
      <p className="toolbar-description hstack grow" title={description}>
        {description && <Lightbulb size={14} aria-hidden />}
        <span>{description}</span>
      </p>
      <LayoutSwitch />
      <CommandButton icon={Search} command={commands.find} />
      <CommandButton icon={CommandIcon} command={commands.palette} />
      <CommandButton icon={BookOpen} command={commands.manual} />
      <CommandButton icon={Keyboard} command={commands.shortcuts} />
      <CommandButton icon={dark ? Sun : Moon} command={commands.theme} />
      <Button icon={LayoutGrid} onClick={commands.examples.run}>
        Examples
      </Button>
      <Button icon={Download} variant="primary" onClick={commands.export.run}>
        Export
      </Button>
    </header>
  );
}

function LayoutSwitch(): ReactElement {
  const chosen = useLayout(({ layout }) => layout);
  return (
    <div className="layout-switch" role="group" aria-label="Layout">
      {LAYOUT_NAMES.map((name) => {
        const command = layoutCommand(name);
        return (
          <Tooltip key={name} text={command.title} keys={command.keys![0]}>
            <Button
              variant="quiet"
              aria-label={command.title}
              aria-pressed={name === chosen}
              onClick={() => command.run()}
            >
              {name}
            </Button>
          </Tooltip>
        );
      })}
    </div>
  );
}

interface CommandProps {
  readonly icon: LucideIcon;
  readonly command: Command;
}

function CommandButton({
  icon,
  command,
  label,
  disabled,
}: CommandProps & { label?: string; disabled?: boolean }): ReactElement {
  return (
    <IconButton
      icon={icon}
      label={label ?? command.title}
      keys={command.keys?.[0]}
      disabled={disabled}
      onClick={() => command.run()}
    />
  );
}

function CommandItem({ icon, command }: CommandProps): ReactElement {
  return (
    <MenuItem icon={icon} keys={command.keys?.[0]} onSelect={() => command.run()}>
      {command.title}
    </MenuItem>
  );
}

function FileMenu(): ReactElement {
  const name = useDocument(({ document }) => document.name) || "Untitled";
  const served = useServed(({ file }) => file);
  const isServedOpen = useSaving(({ file }) => file?.backend.id === served?.id);
  const trigger = (
    <Button variant="quiet" className="toolbar-file" aria-label={`File: ${name}`}>
      <title>{`${name} · Cuewire`}</title>
      <span className="soft">File</span>
      <span className="clip">{name}</span>
      <ChevronDown size={13} aria-hidden />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {served && !isServedOpen && (
        <MenuItem icon={HardDrive} onSelect={() => void openServedFile(served)}>
          Back to {served.name}
        </MenuItem>
      )}
      <CommandItem icon={FilePlus} command={commands.new} />
      <CommandItem icon={FolderOpen} command={commands.open} />
      <CommandItem icon={Film} command={OPEN_RECORDING} />
      <CommandItem icon={Files} command={commands.recent} />
      <CommandItem icon={LayoutGrid} command={commands.examples} />
      <MenuSeparator />
      <CommandItem icon={Save} command={commands.save} />
      <CommandItem icon={History} command={commands.history} />
      <CommandItem icon={Download} command={commands.export} />
    </Menu>
  );
}
