import { type ComponentType, createElement, type ReactElement } from "react";
import { type DialogName, useDialog } from "../stores/layout.ts";
import "./dialogs.css";
import { CommandPalette } from "./CommandPalette.tsx";
import { Find } from "./Find.tsx";
import { Gallery } from "./Gallery.tsx";
import { History } from "./History.tsx";
import { Manual } from "./Manual.tsx";
import { NewBehaviour } from "./NewBehaviour.tsx";
import { RecentFiles } from "./RecentFiles.tsx";
import { ShortcutSheet } from "./ShortcutSheet.tsx";
import { SourceDialog } from "./SourceDialog.tsx";
import { TableDialog } from "./TableDialog.tsx";

const DIALOGS: Record<DialogName, ComponentType> = {
  behaviour: NewBehaviour,
  commands: CommandPalette,
  find: Find,
  gallery: Gallery,
  history: History,
  manual: Manual,
  recent: RecentFiles,
  shortcuts: ShortcutSheet,
  source: SourceDialog,
  table: TableDialog,
};

export function Dialogs(): ReactElement | null {
  const dialog = useDialog((state) => state.dialog);
  return dialog && createElement(DIALOGS[dialog]);
}
