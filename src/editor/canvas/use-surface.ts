import { useReactFlow, type Viewport } from "@xyflow/react";
import { useEffect } from "react";
import { useLayout } from "../stores/layout.ts";
import { useView } from "../stores/view.ts";
import { listenForClipboard } from "./actions/clipboard.ts";
import { unfoldAround } from "./actions/fold.ts";
import { overlaps } from "./geometry/rect.ts";
import { onWheel } from "./gestures/wheel.ts";
import type { Card } from "./model/diagram.ts";
import { cardsOf } from "./model/selection.ts";
import {
  bringIntoView,
  centreOn,
  fit,
  middleOfShown,
  READING_ZOOM,
  reveal,
  surface,
  useCamera,
  visibleRect,
} from "./state/camera.ts";
import { currentDiagram, endGesture, useCanvas, useGesture } from "./state/stores.ts";

/** A graph too large to read whole opens at its top left corner, or at the card nearest to it. */
function showOpening(): void {
  const { bounds, cards } = currentDiagram();
  fit(bounds, READING_ZOOM);
  let nearest: Card | undefined;
  for (const card of cards.values()) if (!nearest || card.x + card.y < nearest.x + nearest.y) nearest = card;
  if (nearest) bringIntoView(nearest);
}

/** Joins the mounted canvas to the camera, the clipboard and the stores. */
export function useSurface(element: HTMLElement | null): void {
  const { setViewport, viewportInitialized } = useReactFlow();
  useEffect(() => {
    if (!element || !viewportInitialized) return undefined;
    const listening = new AbortController();
    const { signal } = listening;
    surface.element = element;
    surface.setViewport = (viewport) => void setViewport(viewport);

    // Each graph of a file keeps its own view.
    const views = new Map<string, Viewport>();
    const measure = (): void => {
      const { clientWidth: width, clientHeight: height } = element;
      if (width > 0) useCamera.setState({ width, height });
    };
    const open = (): void => {
      measure();
      const view = views.get(useCanvas.getState().graphKey);
      if (view) void setViewport(view);
      else showOpening();
    };
    let { maximised } = useLayout.getState();
    const resizes = new ResizeObserver(() => {
      const before = maximised;
      ({ maximised } = useLayout.getState());
      if (useCamera.getState().width === 0) return open();
      const middle = middleOfShown(currentDiagram().bounds);
      const watched = cardsOf(currentDiagram(), useView.getState().nodes).find((card) => overlaps(card, visibleRect()));
      measure();
      if ((maximised === "canvas") !== (before === "canvas")) centreOn(middle);
      // A pane that opens must not hide the selected card.
      else if (watched) bringIntoView(watched);
    });
    resizes.observe(element);
    const subscriptions = [
      useCanvas.subscribe(({ graphKey }, before) => {
        if (graphKey === before.graphKey) return;
        const { x, y, zoom } = useCamera.getState();
        views.set(before.graphKey, { x, y, zoom });
        open();
      }),
      useView.subscribe(({ revealed }, before) => {
        if (!revealed || revealed === before.revealed) return;
        unfoldAround(revealed.node);
        const card = currentDiagram().cards.get(revealed.node);
        if (card) reveal(card);
      }),
    ];

    const wheel = (event: WheelEvent): void => {
      // An overlay scrolls itself, but a pinch over it is still for the canvas.
      if ((event.target as Element).closest(event.ctrlKey ? ".canvas, .canvas-overlay" : ".canvas")) onWheel(event);
    };
    addEventListener("wheel", wheel, { signal, capture: true, passive: false });
    const track = (event: PointerEvent): void => {
      const isOver = useGesture.getState().loose !== undefined || element.contains(event.target as Node);
      surface.pointer = isOver ? event : undefined;
    };
    addEventListener("pointermove", track, { signal, capture: true });
    addEventListener("keydown", ({ key }) => key === "Escape" && useGesture.getState().loose && endGesture(), {
      signal,
    });
    listenForClipboard(signal);
    return () => {
      listening.abort();
      resizes.disconnect();
      for (const unsubscribe of subscriptions) unsubscribe();
      surface.setViewport = undefined;
      useCamera.setState({ width: 0, height: 0 });
    };
  }, [element, viewportInitialized, setViewport]);
}
