import type { PointerEvent as ReactPointerEvent } from "react";
import type { Point } from "../scene/boxes.ts";

/** Points are in pixels from the map's top left. */
export interface Drag {
  move(pixel: Point): void;
  /** `pixel` is null if Escape cancelled the drag. */
  end?(pixel: Point | null): void;
}

/** A press that moves fewer pixels than this is a click. */
const SLACK = 3;

export function pixelOf(map: Element, { clientX, clientY }: { clientX: number; clientY: number }): Point {
  const { left, top } = map.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** Follows a press until it is let go. `begin` is given where it started. */
export function startDrag(press: ReactPointerEvent<SVGElement>, begin: (start: Point) => Drag): void {
  press.stopPropagation();
  followDrag(press.currentTarget.ownerSVGElement ?? press.currentTarget, press, begin);
}

/** The same, in pixels from any element's top left. */
export function followDrag(map: Element, press: Parameters<typeof pixelOf>[1], begin: (start: Point) => Drag): void {
  const start = pixelOf(map, press);
  const drag = begin(start);
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let last = start;
  const end = (pixel: Point | null): void => {
    listening.abort();
    drag.end?.(pixel);
  };
  const onMove = (event: PointerEvent): void => {
    const pixel = pixelOf(map, event);
    if (last !== start || Math.hypot(pixel[0] - start[0], pixel[1] - start[1]) > SLACK) drag.move((last = pixel));
  };
  const onKey = (event: KeyboardEvent): void => {
    // Nothing else, such as an undo, may change the scene under a drag.
    event.stopPropagation();
    if (event.key === "Escape") end(null);
  };
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", () => end(last), options);
  addEventListener("pointercancel", () => end(null), options);
  // On a Mac and on Linux the browser's menu opens at the press, and would take the release.
  addEventListener("contextmenu", (event) => event.preventDefault(), options);
  addEventListener("keydown", onKey, options);
}
