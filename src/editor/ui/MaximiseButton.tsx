import { Maximize2, Minimize2 } from "lucide-react";
import type { ReactElement } from "react";
import { type Pane, toggleMaximised, useLayout } from "../stores/layout.ts";
import { IconButton } from "./Button.tsx";

export function MaximiseButton({ pane }: { pane: Pane }): ReactElement {
  const maximised = useLayout((layout) => layout.maximised === pane);
  return (
    <IconButton
      icon={maximised ? Minimize2 : Maximize2}
      label={maximised ? "Show all panes" : `Maximise the ${pane}`}
      onClick={() => toggleMaximised(pane)}
    />
  );
}
