import { Columns2, Eye, Map as MapIcon } from "lucide-react";
import type { ReactElement } from "react";
import { useLayout } from "../stores/layout.ts";
import { IconButton } from "../ui/Button.tsx";

const CHOICES = [
  { id: "views", icon: Eye, label: "Players' views" },
  { id: "map", icon: MapIcon, label: "Map" },
  { id: "both", icon: Columns2, label: "Both, side by side" },
] as const;

export function ViewSwitch(): ReactElement {
  const mode = useLayout(({ previewMode }) => previewMode);
  return (
    <div className="preview-group">
      {CHOICES.map(({ id, icon, label }) => (
        <IconButton
          key={id}
          icon={icon}
          label={label}
          pressed={mode === id}
          onClick={() => useLayout.setState({ previewMode: id })}
        />
      ))}
    </div>
  );
}
