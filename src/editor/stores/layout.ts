import { create } from "zustand";

export type Pane = "canvas" | "preview";

/** Which panes and tabs are showing. */
interface LayoutState {
  readonly maximised: Pane | null;
  /** The ids of the chosen tabs. */
  readonly sidebar: string;
  readonly dock: string;
}

export const useLayout = create<LayoutState>(() => ({ maximised: null, sidebar: "nodes", dock: "problems" }));

export function toggleMaximised(pane: Pane): void {
  useLayout.setState(({ maximised }) => ({ maximised: maximised === pane ? null : pane }));
}

export function showSidebar(sidebar: string): void {
  useLayout.setState({ sidebar, maximised: null });
}

export function showDock(dock: string): void {
  useLayout.setState({ dock, maximised: null });
}
