import { create } from "zustand";
import { persist } from "zustand/middleware";
import { onCanvas, panBy, zoomBy } from "../state/camera.ts";

/** What scrolling does. `auto` zooms for a mouse wheel and pans for two fingers. */
export type ScrollMode = "auto" | "zoom" | "pan";

export const useScrollMode = create<{ mode: ScrollMode }>()(
  persist((): { mode: ScrollMode } => ({ mode: "auto" }), { name: "cuewire-scrolling" }),
);

const PIXELS_A_LINE = 33;
/** A wheel's notch is at least this many pixels. A trackpad's first event is smaller. */
const LEAST_NOTCH = 50;
/** Events closer together than this are one stroke, however fast it becomes. */
const STROKE_GAP_MS = 160;
const ZOOM_A_PIXEL = { wheel: 0.002, pinch: 0.01 };

let stroke = { endsAt: 0, fingers: false };

/** A pinch arrives as a wheel event with Ctrl, which would zoom the whole page if it were let through. */
export function onWheel(event: WheelEvent): void {
  event.preventDefault();
  event.stopPropagation();
  const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
  const [dx, dy] = [event.deltaX, event.deltaY].map((delta) => delta * (inPixels ? 1 : PIXELS_A_LINE)) as [
    number,
    number,
  ];
  const fingers =
    event.timeStamp < stroke.endsAt ? stroke.fingers : inPixels && (dx !== 0 || Math.abs(dy) < LEAST_NOTCH);
  stroke = { endsAt: event.timeStamp + STROKE_GAP_MS, fingers };
  const { mode } = useScrollMode.getState();
  const pinching = event.ctrlKey || event.metaKey;
  if (event.shiftKey && !pinching) panBy([-(dx || dy), 0]);
  else if (!pinching && (mode === "pan" || (mode === "auto" && fingers))) panBy([-dx, -dy]);
  else zoomBy(Math.exp(-dy * (pinching && fingers ? ZOOM_A_PIXEL.pinch : ZOOM_A_PIXEL.wheel)), onCanvas(event));
}
