import { create } from "zustand";

export type Pane = "canvas" | "preview";
export type SidePane = "Sidebar" | "Inspector" | "Dock";

/** Which panes and tabs are showing. */
interface LayoutState {
  readonly maximised: Pane | null;
  /** The ids of the chosen tabs. */
  readonly sidebar: string;
  readonly dock: string;
  /** This pane opens, if it has been dragged shut, each time the object changes. */
  readonly wanted: { readonly pane: SidePane } | null;
}

export const useLayout = create<LayoutState>(() => ({
  maximised: null,
  sidebar: "nodes",
  dock: "problems",
  wanted: null,
}));

export function toggleMaximised(pane: Pane): void {
  useLayout.setState(({ maximised }) => ({ maximised: maximised === pane ? null : pane }));
}

export function showPane(pane: SidePane): void {
  useLayout.setState({ maximised: null, wanted: { pane } });
}

export function showSidebar(sidebar: string): void {
  useLayout.setState({ sidebar });
  showPane("Sidebar");
}

export function showDock(dock: string): void {
  useLayout.setState({ dock });
  showPane("Dock");
}

export type DialogName = "gallery" | "recent" | "commands" | "find" | "shortcuts";

export const useDialog = create<{ dialog: DialogName | null }>(() => ({ dialog: null }));

export function showDialog(dialog: DialogName): void {
  useDialog.setState({ dialog });
}

export function closeDialog(): void {
  useDialog.setState({ dialog: null });
}
