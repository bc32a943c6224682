import { Popover } from "radix-ui";
import type { ReactElement, ReactNode } from "react";

/** What opens under a field, within a `Popover.Root`. */
export function Dropdown({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <Popover.Portal>
      <Popover.Content
        className="popup field-dropdown nokey"
        aria-label={label}
        align="start"
        sideOffset={4}
        collisionPadding={8}
      >
        {children}
      </Popover.Content>
    </Popover.Portal>
  );
}
