import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactElement, type ReactNode, useState } from "react";
import { Button } from "./Button.tsx";

interface DialogProps {
  readonly title: string;
  readonly description?: string;
  readonly wide?: boolean;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Open for as long as it is mounted. */
export function Dialog({ title, description, wide, onClose, children }: DialogProps): ReactElement {
  const [opener] = useState(document.activeElement);
  const returnFocus = (event: Event): void => {
    event.preventDefault();
    // A command that the dialog ran may have moved the focus, and then it stays there.
    if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
  };
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="dialog-overlay" />
        <Radix.Content
          className={`popup dialog ${wide ? "wide" : ""}`}
          onCloseAutoFocus={returnFocus}
          {...(!description && { "aria-describedby": undefined })}
        >
          <div>
            <Radix.Title>{title}</Radix.Title>
            {description && <Radix.Description className="soft">{description}</Radix.Description>}
          </div>
          <div className="dialog-body vstack">{children}</div>
          <Button variant="quiet" className="icon dialog-close" icon={X} aria-label="Close" onClick={onClose} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
