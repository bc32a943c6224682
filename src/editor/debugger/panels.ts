import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";

export interface DebugPanel {
  readonly title: string;
  readonly icon: LucideIcon;
  readonly component: ComponentType;
}

export const debugPanels: readonly DebugPanel[] = [];
