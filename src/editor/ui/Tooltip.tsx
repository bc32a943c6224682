import { Tooltip as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { showKeys } from "./command.ts";

interface TooltipProps {
  readonly text: ReactNode;
  readonly keys?: string;
  readonly children: ReactElement;
}

export function Tooltip({ text, keys, children }: TooltipProps): ReactElement {
  if (!text) return children;
  return (
    <Radix.Root>
      <Radix.Trigger asChild>{children}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className="popup tooltip" sideOffset={6} collisionPadding={8}>
          {text}
          {keys && <kbd>{showKeys(keys)}</kbd>}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
