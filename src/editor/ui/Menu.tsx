import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { showKeys } from "./command.ts";

/** The focus goes back to the menu's button a moment after it has closed, unless something has taken it meanwhile. */
function keepTakenFocus(event: Event): void {
  if (document.activeElement !== document.body) event.preventDefault();
}

export function Menu({ trigger, children }: { trigger: ReactElement; children: ReactNode }): ReactElement {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="popup menu"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={keepTakenFocus}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  readonly icon?: LucideIcon;
  readonly keys?: string;
  readonly disabled?: boolean;
  readonly onSelect: () => void;
  readonly children: ReactNode;
}

export function MenuItem({ icon: Icon, keys, children, ...rest }: MenuItemProps): ReactElement {
  return (
    <DropdownMenu.Item className="menu-item" {...rest}>
      {Icon && <Icon size={15} className="soft" aria-hidden />}
      <span className="grow clip">{children}</span>
      {keys && <kbd aria-hidden>{showKeys(keys)}</kbd>}
    </DropdownMenu.Item>
  );
}

export function MenuSeparator(): ReactElement {
  return <DropdownMenu.Separator className="menu-separator" />;
}
