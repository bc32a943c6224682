import type { Tab } from "../ui/Tabs.tsx";
import { BreakpointsPanel } from "./BreakpointsPanel.tsx";
import { NetworkPanel } from "./NetworkPanel.tsx";
import { PendingPanel } from "./PendingPanel.tsx";
import { TestsPanel } from "./tests/TestsPanel.tsx";
import { WhyPanel } from "./WhyPanel.tsx";

export const debugPanels: readonly Tab[] = [
  { id: "why", title: "Why", Component: WhyPanel },
  { id: "pending", title: "Pending", Component: PendingPanel },
  { id: "breakpoints", title: "Breakpoints", Component: BreakpointsPanel },
  { id: "network", title: "Network", Component: NetworkPanel },
  { id: "tests", title: "Tests", Component: TestsPanel },
];
