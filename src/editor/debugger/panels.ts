import type { Tab } from "../ui/Tabs.tsx";

export const debugPanels: readonly Tab[] = [];
