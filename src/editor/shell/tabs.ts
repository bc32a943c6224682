import { Compiled } from "../compiled/Compiled.tsx";
import { debugPanels } from "../debugger/panels.ts";
import { Outline } from "../outline/Outline.tsx";
import { Palette } from "../palette/Palette.tsx";
import { ProblemCount, Problems } from "../problems/Problems.tsx";
import { Project } from "../project/Project.tsx";
import type { Tab } from "../ui/Tabs.tsx";

export const SIDEBAR_TABS: readonly Tab[] = [
  { id: "nodes", title: "Nodes", Component: Palette },
  { id: "outline", title: "Outline", Component: Outline },
  { id: "project", title: "Project", Component: Project },
];

export const DOCK_TABS: readonly Tab[] = [
  { id: "problems", title: "Problems", Component: Problems, Badge: ProblemCount },
  { id: "compiled", title: "Compiled", Component: Compiled },
  ...debugPanels,
];
