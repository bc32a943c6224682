import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import { preferences } from "./preferences.ts";

/** A pane that can fill the window. */
export type Pane = "canvas" | "preview";
/** A pane that can be resized and folded. `Column` is the one on the right, which holds the preview and the inspector. */
export type SidePane = "Sidebar" | "Dock" | "Column" | "Inspector";
export type LayoutName = "Build" | "Play" | "Debug";
export type PreviewMode = "views" | "map" | "both";

/** Pixels, or a percentage of the space that the pane shares. */
type Sizes = Readonly<Record<SidePane, number | string>>;

const LAYOUTS: Record<LayoutName, { folded: readonly SidePane[]; sizes: Sizes }> = {
  Build: { folded: ["Dock"], sizes: { Sidebar: 196, Dock: 200, Column: "26%", Inspector: "42%" } },
  Play: {
    folded: ["Sidebar", "Dock", "Inspector"],
    sizes: { Sidebar: 196, Dock: 200, Column: "66%", Inspector: "35%" },
  },
  Debug: { folded: ["Sidebar", "Inspector"], sizes: { Sidebar: 196, Dock: "40%", Column: "42%", Inspector: "35%" } },
};

export const LAYOUT_NAMES = Object.keys(LAYOUTS) as LayoutName[];

/** Which panes and tabs are showing. */
interface LayoutState {
  readonly layout: LayoutName;
  readonly folded: readonly SidePane[];
  /** The sizes that panes have been dragged to, in each layout. */
  readonly dragged: Partial<Record<LayoutName, Partial<Sizes>>>;
  readonly maximised: Pane | null;
  /** The ids of the chosen tabs. */
  readonly sidebar: string;
  readonly dock: string;
  readonly previewMode: PreviewMode;
}

export const useLayout = create<LayoutState>()(
  persist(
    (): LayoutState => ({
      layout: "Build",
      folded: LAYOUTS.Build.folded,
      dragged: {},
      maximised: null,
      sidebar: "nodes",
      dock: "problems",
      previewMode: "views",
    }),
    {
      name: "cuewire-layout",
      storage: createJSONStorage(() => preferences),
      partialize: ({ layout, folded, dragged }) => ({ layout, folded, dragged }),
    },
  ),
);

export function chooseLayout(layout: LayoutName): void {
  useLayout.setState({ layout, folded: LAYOUTS[layout].folded, maximised: null });
  if (layout === "Debug") showDock("why");
}

export function paneSize({ layout, dragged }: LayoutState, pane: SidePane): Sizes[SidePane] {
  return dragged[layout]?.[pane] ?? LAYOUTS[layout].sizes[pane];
}

export function resizePane(pane: SidePane, pixels: number): void {
  useLayout.setState(({ layout, dragged }) => ({
    dragged: { ...dragged, [layout]: { ...dragged[layout], [pane]: pixels } },
  }));
  showPane(pane);
}

export function foldPane(pane: SidePane): void {
  useLayout.setState(({ folded }) => ({ folded: [...new Set([...folded, pane])] }));
}

export function showPane(pane: SidePane): void {
  useLayout.setState(({ folded }) => ({ maximised: null, folded: folded.filter((other) => other !== pane) }));
  if (pane === "Inspector") showPane("Column");
}

export function toggleMaximised(pane: Pane): void {
  useLayout.setState(({ maximised }) => ({ maximised: maximised === pane ? null : pane }));
}

/** Shows a pane if the other one is maximised over it. */
export function uncover(pane: Pane): void {
  if (useLayout.getState().maximised !== pane) useLayout.setState({ maximised: null });
}

export function showSidebar(sidebar: string): void {
  useLayout.setState({ sidebar });
  showPane("Sidebar");
}

export function showDock(dock: string): void {
  useLayout.setState({ dock });
  showPane("Dock");
}

export type DialogName =
  | "behaviour"
  | "gallery"
  | "recent"
  | "history"
  | "manual"
  | "commands"
  | "find"
  | "shortcuts"
  | "source"
  | "table";

export const useDialog = create<{ dialog: DialogName | null }>(() => ({ dialog: null }));

export function showDialog(dialog: DialogName): void {
  useDialog.setState({ dialog });
}

export function closeDialog(): void {
  useDialog.setState({ dialog: null });
}
