import { selectNodes, useView } from "../stores/view.ts";
import { bringIntoView, surface } from "./camera.ts";
import { currentScene, useCanvas } from "./stores.ts";

export function focusCanvas(): void {
  surface.element?.focus({ preventScroll: true });
}

/** Selects a node, shows it and gives it the keyboard. */
export function goToCard(id: string): void {
  const card = currentScene().cards.get(id);
  if (!card) return;
  selectNodes([id]);
  bringIntoView(card);
  focusCanvas();
  useCanvas.setState({ focusing: id });
}

export function closeOverlay(): void {
  useCanvas.setState({ overlay: null });
}

/** For when an overlay has closed: the keyboard returns to the canvas, unless it has been put somewhere else. */
export function restoreFocus(event: Event): void {
  event.preventDefault();
  if (document.activeElement !== document.body || useCanvas.getState().overlay) return;
  const [only, another] = useView.getState().nodes;
  focusCanvas();
  if (only !== undefined && another === undefined) useCanvas.setState({ focusing: only });
}
