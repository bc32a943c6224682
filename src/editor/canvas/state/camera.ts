import { getViewportForBounds, type Viewport } from "@xyflow/react";
import { create } from "zustand";
import { centreOf, encloses, grown, type Point, type Rect } from "../geometry/rect.ts";

export const MIN_ZOOM = 0.002;
export const MAX_ZOOM = 2;
/** Below this zoom a card's fields cannot be read, and its summary is drawn larger. */
export const DISTANT_ZOOM = 0.6;
/** The least zoom at which all of a card is comfortable to read. A graph opens at no less. */
export const READING_ZOOM = 0.8;
const MARGIN = 20;
/** The toolbar lies along the bottom. */
const FIT_PADDING = { x: `${MARGIN}px`, top: `${MARGIN}px`, bottom: "44px" } as const;

/** React Flow's viewport, with the canvas's size in pixels. */
export interface Camera extends Viewport {
  readonly width: number;
  readonly height: number;
}

export const useCamera = create<Camera>(() => ({ x: 0, y: 0, zoom: 1, width: 0, height: 0 }));

/** The mounted canvas, and where the pointer is while it is over it. */
export const surface: {
  element?: HTMLElement;
  setViewport?: (viewport: Viewport) => void;
  pointer?: ClientPoint;
} = {};

export interface ClientPoint {
  readonly clientX: number;
  readonly clientY: number;
}

export function visibleRect({ x, y, zoom, width, height }: Camera = useCamera.getState()): Rect {
  return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
}

/** Pixels from the canvas's top left corner. */
export function onCanvas({ clientX, clientY }: ClientPoint): Point {
  const { left, top } = surface.element!.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

export function graphPoint(client: ClientPoint): Point {
  const { x, y, zoom } = useCamera.getState();
  const [left, top] = onCanvas(client);
  return [(left - x) / zoom, (top - y) / zoom];
}

export function screenPoint([x, y]: Point, camera: Camera): Point {
  return [x * camera.zoom + camera.x, y * camera.zoom + camera.y];
}

export function panBy([dx, dy]: Point): void {
  const { x, y, zoom } = useCamera.getState();
  surface.setViewport?.({ x: x + dx, y: y + dy, zoom });
}

/** Keeps the point under `pivot`, by default the middle of the canvas, where it is. */
export function zoomBy(factor: number, pivot?: Point): void {
  const { x, y, zoom: old, width, height } = useCamera.getState();
  const [left, top] = pivot ?? [width / 2, height / 2];
  const zoom = Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, old * factor));
  surface.setViewport?.({ x: left - ((left - x) * zoom) / old, y: top - ((top - y) * zoom) / old, zoom });
}

export function centreOn([x, y]: Point, zoom = useCamera.getState().zoom): void {
  const { width, height } = useCamera.getState();
  surface.setViewport?.({ x: width / 2 - x * zoom, y: height / 2 - y * zoom, zoom });
}

/** The middle of the part of a rectangle that is in view, or else of the view. */
export function middleOfShown(rect: Rect | undefined): Point {
  const view = visibleRect();
  if (!rect) return centreOf(view);
  const [left, right] = [Math.max(rect.x, view.x), Math.min(rect.x + rect.width, view.x + view.width)];
  const [top, bottom] = [Math.max(rect.y, view.y), Math.min(rect.y + rect.height, view.y + view.height)];
  return left < right && top < bottom ? [(left + right) / 2, (top + bottom) / 2] : centreOf(view);
}

/** If the rectangle is too large for `leastZoom`, this shows its top left corner. */
export function fit(rect: Rect | undefined, leastZoom = MIN_ZOOM): void {
  const { width, height } = useCamera.getState();
  if (!rect || width === 0) return surface.setViewport?.({ x: 40, y: 40, zoom: 1 });
  const { x, y, zoom } = getViewportForBounds(rect, width, height, leastZoom, 1, FIT_PADDING);

  surface.setViewport?.(
    zoom > leastZoom ? { x, y, zoom } : { x: MARGIN - rect.x * zoom, y: MARGIN - rect.y * zoom, zoom },
  );
}

/** Pans no further than it must. */
export function bringIntoView(rect: Rect): void {
  const { zoom } = useCamera.getState();
  const view = grown(visibleRect(), -16 / zoom);
  if (encloses(view, rect)) return;
  const overshoot = (start: number, size: number, viewStart: number, viewSize: number): number =>
    Math.min(start - viewStart, Math.max(0, start + size - viewStart - viewSize));
  panBy([
    -zoom * overshoot(rect.x, rect.width, view.x, view.width),
    -zoom * overshoot(rect.y, rect.height, view.y, view.height),
  ]);
}

/** Leaves the view alone if the rectangle can already be read. */
export function reveal(rect: Rect): void {
  const { zoom } = useCamera.getState();
  if (zoom < DISTANT_ZOOM) centreOn(centreOf(rect), 1);
  else if (!encloses(visibleRect(), rect)) centreOn(centreOf(rect));
}
