import type { ReactElement } from "react";
import { ALL_COMMANDS, COMMAND_GROUPS } from "../commands/all.ts";
import { closeDialog } from "../stores/layout.ts";
import { showKeys } from "../ui/command.ts";
import { Dialog } from "../ui/Dialog.tsx";

interface Shortcut {
  readonly title: string;
  readonly keys?: readonly string[];
}

const GESTURES: readonly Shortcut[] = [
  { title: "Add a node", keys: ["Double-click", "Right-click"] },
  { title: "Add what fits a wire", keys: ["Drop it on the canvas"] },
  { title: "Pan", keys: ["Right-drag", "Space+drag"] },
  { title: "Zoom", keys: ["Wheel", "Pinch"] },
  { title: "Break a port's wires", keys: ["Alt+click"] },
  { title: "Move a port's wires", keys: ["Mod+drag"] },
  { title: "Insert a node", keys: ["Drop it on a wire"] },
  { title: "Reroute a wire", keys: ["Double-click it"] },
];

const ON_CANVAS: readonly Shortcut[] = [
  { title: "Go to the next node", keys: ["Alt+arrows"] },
  { title: "Move the selection", keys: ["Arrows"] },
  { title: "Go through ports and fields", keys: ["Tab"] },
  { title: "Edit a field, or wire a port", keys: ["Enter"] },
];

const IN_FIELDS: readonly Shortcut[] = [
  { title: "List the names", keys: ["Ctrl+Space"] },
  { title: "Complete a name", keys: ["Tab"] },
  { title: "Step a number", keys: ["↑", "↓"] },
  { title: "Leave the field", keys: ["Escape"] },
];

export function ShortcutSheet(): ReactElement {
  const groups: [string, readonly Shortcut[]][] = [
    ["Mouse", GESTURES],
    ...COMMAND_GROUPS.map((group): [string, Shortcut[]] => [
      group,
      ALL_COMMANDS.filter((command) => command.group === group && command.keys?.length),
    ]),
    ["On the canvas", ON_CANVAS],
    ["In a field", IN_FIELDS],
  ];
  return (
    <Dialog
      title="Shortcuts"
      description="None of them fires while you type in a field, except Save, Open, the command palette and the function keys."
      wide
      onClose={closeDialog}
    >
      <div className="shortcuts" tabIndex={0} role="group" aria-label="All shortcuts">
        {groups.map(([group, shortcuts]) => (
          <div key={group}>
            <h3 className="heading">{group}</h3>
            {shortcuts.map(({ title, keys = [] }) => (
              <p key={title} className="hstack">
                <span className="grow">{title}</span>
                {keys.map((key) => (
                  <kbd key={key}>{showKeys(key)}</kbd>
                ))}
              </p>
            ))}
          </div>
        ))}
      </div>
    </Dialog>
  );
}
