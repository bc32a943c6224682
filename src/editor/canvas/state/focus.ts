import { selectNodes, useView } from "../../stores/view.ts";
import { bringIntoView, surface } from "./camera.ts";
import { currentDiagram, useCanvas } from "./stores.ts";

export function focusCanvas(): void {
  surface.element?.focus({ preventScroll: true });
}

/** Selects a node, brings it into view and focuses its card. */
export function goToCard(id: string): void {
  const card = currentDiagram().cards.get(id);
  if (!card) return;
  selectNodes([id]);
  bringIntoView(card);
  focusCanvas();
  useCanvas.setState({ focusing: id });
}

export function closeOverlay(): void {
  useCanvas.setState({ overlay: null });
}

/** Closes the overlay, and at once gives the focus back to the selected card or to the canvas. */
export function leaveOverlay(): void {
  const [only, another] = useView.getState().nodes;
  focusCanvas();
  useCanvas.setState({ overlay: null, focusing: another === undefined ? (only ?? null) : null });
}

/** For an overlay that closed some other way, and may have left the focus on the page's body. */
export function restoreFocus(event: Event): void {
  event.preventDefault();
  if (document.activeElement === document.body && !useCanvas.getState().overlay) leaveOverlay();
}
