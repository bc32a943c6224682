import { Popover } from "radix-ui";
import type { KeyboardEvent, ReactElement, ReactNode } from "react";
import type { Point } from "../geometry/rect.ts";
import { screenPoint, useCamera } from "../state/camera.ts";
import { closeOverlay, leaveOverlay, restoreFocus } from "../state/focus.ts";

/** The style that pins an element to a point of the graph, or to the nearest edge of the view. */
export function usePinned(at: Point): { left: number; top: number } {
  const camera = useCamera();
  const [left, top] = screenPoint(at, camera);
  return { left: Math.max(0, Math.min(left, camera.width)), top: Math.max(0, Math.min(top, camera.height)) };
}

interface FloatingProps {
  readonly at: Point;
  readonly label: string;
  readonly className: string;
  readonly onKeyDownCapture?: (event: KeyboardEvent) => void;
  readonly children: ReactNode;
}

const FIRST_INPUT = '[data-first] :is(input, textarea, select, button:not(.property-reset), [role="textbox"])';

const COMPLETIONS = ".cm-tooltip-autocomplete";

/** Whether one of an expression's completions has been chosen, for Enter to accept. */
export function isCompleting(): boolean {
  return document.querySelector(`${COMPLETIONS} [aria-selected]`) !== null;
}

/** A small dialog at a point of the graph. It keeps its size at any zoom, and stays open if its card scrolls out of view. */
export function Floating({ at, label, className, onKeyDownCapture, children }: FloatingProps): ReactElement {
  const onOpen = (event: Event): void => {
    const first = (event.target as Element).querySelector<HTMLElement>(FIRST_INPUT);
    if (!first) return;
    event.preventDefault();
    first.focus();
    if (first instanceof HTMLTextAreaElement) first.select();
  };
  return (
    <Popover.Root open onOpenChange={closeOverlay}>
      <Popover.Anchor className="canvas-anchor" style={usePinned(at)} />
      <Popover.Portal>
        <Popover.Content
          className={`popup canvas-overlay ${className}`}
          aria-label={label}
          align="start"
          collisionPadding={8}
          updatePositionStrategy="always"
          onKeyDownCapture={onKeyDownCapture}
          onEscapeKeyDown={leaveOverlay}
          onInteractOutside={(event) => (event.target as Element).closest(COMPLETIONS) && event.preventDefault()}
          onOpenAutoFocus={onOpen}
          onCloseAutoFocus={restoreFocus}
        >
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
