import { create } from "zustand";
import { persist } from "zustand/middleware";
import { scrollOf } from "../../ui/input.ts";
import { onCanvas, panBy, zoomBy } from "../state/camera.ts";

/** What scrolling does. `auto` zooms for a mouse wheel and pans for two fingers. */
export type ScrollMode = "auto" | "zoom" | "pan";

export const useScrollMode = create<{ mode: ScrollMode }>()(
  persist((): { mode: ScrollMode } => ({ mode: "auto" }), { name: "cuewire-scrolling" }),
);

/** Events closer together than this are one stroke, however fast it becomes. */
const STROKE_GAP_MS = 160;
const ZOOM_A_PIXEL = { wheel: 0.002, pinch: 0.01 };

let stroke = { endsAt: 0, fingers: false };

/** A pinch arrives as a wheel event with Ctrl, which would zoom the whole page if it were let through. */
export function onWheel(event: WheelEvent): void {
  event.preventDefault();
  event.stopPropagation();
  const { dx, dy, fingers: seemsFingers } = scrollOf(event);
  const fingers = event.timeStamp < stroke.endsAt ? stroke.fingers : seemsFingers;
  stroke = { endsAt: event.timeStamp + STROKE_GAP_MS, fingers };
  const { mode } = useScrollMode.getState();
  const pinching = event.ctrlKey || event.metaKey;
  if (event.shiftKey && !pinching) panBy([-(dx || dy), 0]);
  else if (!pinching && (mode === "pan" || (mode === "auto" && fingers))) panBy([-dx, -dy]);
  else zoomBy(Math.exp(-dy * (pinching && fingers ? ZOOM_A_PIXEL.pinch : ZOOM_A_PIXEL.wheel)), onCanvas(event));
}
