import type { Point } from "../geometry/rect.ts";
import { type ClientPoint, graphPoint, onCanvas, panBy, surface, useCamera } from "../state/camera.ts";
import { currentDiagram, endGesture } from "../state/stores.ts";

/** In pixels. Less than this is a click. */
const DRAG_THRESHOLD = 4;
const EDGE_ZONE = 24;
const MOST_PAN_A_FRAME = 18;

export interface Drag {
  /** `at` is in the graph's coordinates. */
  readonly move?: (at: Point, event: PointerEvent) => void;
  readonly drop?: () => void;
  /** The pointer was released without having moved. */
  readonly click?: () => void;
  /** It changes nothing, so the pointer is not captured and the view does not pan. */
  readonly passive?: boolean;
}

/** Follows a press to its end. The view pans when the pointer nears its edge, and Escape cancels. */
export function followDrag(press: ClientPoint, drag: Drag): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const diagram = currentDiagram();
  const pressed = onCanvas(press);
  const corner: Point = [press.clientX - pressed[0], press.clientY - pressed[1]];
  let latest: PointerEvent | undefined;

  const panAtEdge = (): void => {
    if (listening.signal.aborted) return;
    const { width, height } = useCamera.getState();
    const [x, y] = [latest!.clientX - corner[0], latest!.clientY - corner[1]];
    const step: Point = [edgePush(x, width), edgePush(y, height)];
    if (step[0] !== 0 || step[1] !== 0) {
      panBy(step);
      drag.move?.(graphPoint(latest!), latest!);
    }
    requestAnimationFrame(panAtEdge);
  };
  const finish = (completed: boolean): void => {
    listening.abort();
    // After an undo in mid-drag, the gesture refers to an old diagram and is dropped.
    if (completed && diagram === currentDiagram()) (latest ? drag.drop : drag.click)?.();
    endGesture();
  };

  const onMove = (event: PointerEvent): void => {
    if (!latest && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DRAG_THRESHOLD) return;
    if (!latest && !drag.passive) {
      // With the pointer captured, the browser does no hit-testing or hover styling.
      surface.element!.setPointerCapture(event.pointerId);
      requestAnimationFrame(panAtEdge);
    }
    latest = event;
    drag.move?.(graphPoint(event), event);
  };
  const onUp = (release: PointerEvent): void => {
    if (latest) swallowClick(release);
    finish(true);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    finish(false);
  };
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", onUp, options);
  addEventListener("pointercancel", () => finish(false), options);
  addEventListener("keydown", onKey, options);
}

function edgePush(position: number, size: number): number {
  const depth = Math.max(0, EDGE_ZONE - position) - Math.max(0, position - size + EDGE_ZONE);
  return Math.max(-MOST_PAN_A_FRAME, Math.min(MOST_PAN_A_FRAME, depth / 3));
}

/** A card can be dragged by one of its buttons, which then must not be pressed. */
function swallowClick(release: PointerEvent): void {
  const stop = (click: Event): void => {
    if (click.timeStamp === release.timeStamp) click.stopPropagation();
  };
  addEventListener("click", stop, { capture: true, once: true });
}
