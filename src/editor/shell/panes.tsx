import { PanelBottomClose, PanelBottomOpen, PanelLeftClose } from "lucide-react";
import type { ReactElement } from "react";
import { Changes, ConflictCount } from "../changes/Changes.tsx";
import { Compiled } from "../compiled/Compiled.tsx";
import { debugPanels } from "../debugger/panels.ts";
import { usesNetwork } from "../editing/declaration-kinds.ts";
import { ProblemCount, Problems } from "../problems/Problems.tsx";
import { usePreview } from "../session/session.ts";
import { Outline } from "../sidebar/Outline.tsx";
import { Palette } from "../sidebar/Palette.tsx";
import { Project } from "../sidebar/Project.tsx";
import { useDocument } from "../stores/document.ts";
import { foldPane, showDock, showPane, showSidebar, useLayout } from "../stores/layout.ts";
import { IconButton } from "../ui/Button.tsx";
import { type Tab, Tabs } from "../ui/Tabs.tsx";

const SIDEBAR_TABS: readonly Tab[] = [
  { id: "nodes", title: "Nodes", Component: Palette },
  { id: "outline", title: "Outline", Component: Outline },
  { id: "project", title: "Project", Component: Project },
];

const DOCK_TABS: readonly Tab[] = [
  { id: "problems", title: "Problems", Component: Problems, Badge: ProblemCount },
  { id: "changes", title: "Changes", Component: Changes, Badge: ConflictCount },
  { id: "compiled", title: "Compiled", Component: Compiled },
  ...debugPanels,
];

export function Sidebar(): ReactElement {
  const tab = useLayout((layout) => layout.sidebar);
  return (
    <Tabs label="Sidebar" tabs={SIDEBAR_TABS} value={tab} onChange={showSidebar}>
      <IconButton icon={PanelLeftClose} label="Fold the sidebar" onClick={() => foldPane("Sidebar")} />
    </Tabs>
  );
}

/** Folded, it shows only its tabs, and none of them is chosen. */
export function Dock(): ReactElement {
  const tab = useLayout(({ dock, folded }) => (folded.includes("Dock") ? null : dock));
  const isNetworked = useDocument(({ document }) => usesNetwork(document));
  const hasSeveralPlayers = usePreview(({ players }) => players.length > 1);
  const tabs = DOCK_TABS.filter(({ id }) => id !== "network" || id === tab || isNetworked || hasSeveralPlayers);
  return (
    <Tabs label="Dock" tabs={tabs} value={tab} onChange={showDock}>
      <IconButton
        icon={tab === null ? PanelBottomOpen : PanelBottomClose}
        label={tab === null ? "Show the dock" : "Fold the dock"}
        onClick={() => (tab === null ? showPane : foldPane)("Dock")}
      />
    </Tabs>
  );
}
