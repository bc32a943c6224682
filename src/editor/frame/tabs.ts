import { debugPanels } from "../debugger/panels.ts";
import { Palette } from "../palette/Palette.tsx";
import type { Tab } from "../ui/Tabs.tsx";

export const SIDEBAR_TABS: readonly Tab[] = [{ id: "nodes", title: "Nodes", Component: Palette }];

export const DOCK_TABS: readonly Tab[] = [...debugPanels];
