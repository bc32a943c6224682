import { DropdownMenu } from "radix-ui";
import { Fragment, type ReactElement } from "react";
import { MenuItem, MenuSeparator } from "../../ui/Menu.tsx";
import type { Point } from "../geometry/rect.ts";
import { contextCommands } from "../gestures/commands.ts";
import { restoreFocus } from "../state/focus.ts";
import { useCanvas } from "../state/stores.ts";
import { usePinned } from "./Floating.tsx";
import { SettingItems } from "./SettingItems.tsx";

/** An item may have opened another overlay by the time the menu closes. */
function closeMenu(): void {
  useCanvas.setState(({ overlay }) => (overlay?.kind === "menu" ? { overlay: null } : {}));
}

/** What can be done to the selection, or with `settingsOf`, the variables that that node could set. */
export function ContextMenu({ at, settingsOf }: { at: Point; settingsOf?: string }): ReactElement {
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={closeMenu}>
      <DropdownMenu.Trigger className="canvas-anchor" style={usePinned(at)} tabIndex={-1} aria-label="Selection" />
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="popup menu"
          side="right"
          align="start"
          collisionPadding={8}
          onCloseAutoFocus={restoreFocus}
        >
          {settingsOf === undefined ? <CommandItems /> : <SettingItems node={settingsOf} />}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function CommandItems(): ReactElement[] {
  const sections = contextCommands
    .map((commands) => commands.filter((command) => command.enabled?.() !== false))
    .filter((commands) => commands.length > 0);
  return sections.map((commands, index) => (
    <Fragment key={index}>
      {index > 0 && <MenuSeparator />}
      {commands.map((command) => (
        <MenuItem key={command.title} keys={command.keys?.[0]} onSelect={() => command.run()}>
          {command.title}
        </MenuItem>
      ))}
    </Fragment>
  ));
}
