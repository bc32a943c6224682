import { Compiled } from "../compiled/Compiled.tsx";
import { debugPanels } from "../debugger/panels.ts";
import { ProblemCount, Problems } from "../problems/Problems.tsx";
import { Outline } from "../sidebar/Outline.tsx";
import { Palette } from "../sidebar/Palette.tsx";
import { Project } from "../sidebar/Project.tsx";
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
