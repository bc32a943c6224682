import { Columns2, Eye, Map as MapIcon } from "lucide-react";
import type { ReactElement } from "react";
import { IconButton } from "../ui/Button.tsx";

const CHOICES = [
  { id: "views", icon: Eye, label: "First-person views" },
  { id: "map", icon: MapIcon, label: "Map" },
  { id: "both", icon: Columns2, label: "Both, side by side" },
] as const;

export type Shown = (typeof CHOICES)[number]["id"];

export function ViewSwitch({ shown, onChange }: { shown: Shown; onChange: (shown: Shown) => void }): ReactElement {
  return (
    <div className="preview-group">
      {CHOICES.map(({ id, icon, label }) => (
        <IconButton key={id} icon={icon} label={label} pressed={shown === id} onClick={() => onChange(id)} />
      ))}
    </div>
  );
}
