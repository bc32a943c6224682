/** Reads keys, presses and the wheel, which differ between systems and between keyboards. */
import { detectPlatform, matchesKeyboardEvent, parseHotkey } from "@tanstack/hotkeys";

export const IS_MAC = detectPlatform() === "mac";

/** `keys` is such as "Mod+Shift+Z". A key goes by what it types, or by its place if it types in another alphabet. */
export function matchesKeys(event: KeyboardEvent, keys: string): boolean {
  const chord = parseHotkey(keys);
  // Many Mac keyboards type symbols such as [ with Option.
  const isTypedWithOption = IS_MAC && event.altKey && event.key === keys && /^\W$/.test(keys);
  return matchesKeyboardEvent(event, isTypedWithOption ? { ...chord, alt: true } : chord);
}

/** A right-click, or on a Mac a click with Ctrl. */
export function isMenuPress({ button, ctrlKey }: Pick<MouseEvent, "button" | "ctrlKey">): boolean {
  return button === 2 || (IS_MAC && button === 0 && ctrlKey);
}

/** A wheel event in pixels, in which a notch is worth much the same on every system. */
export interface Scroll {
  readonly dx: number;
  readonly dy: number;
  /** It looks like a trackpad's. The first event of a stroke tells best. */
  readonly fingers: boolean;
}

const PIXELS_A_LINE = 33;
/** Outside a Mac, a wheel's notch is at least this many pixels, and a trackpad's first event is smaller. */
const LEAST_NOTCH = 50;

/** Of the page or of the screen, which differ when the page is zoomed. */
function isWholePixels(delta: number): boolean {
  return [delta, delta * devicePixelRatio].some((pixels) => Math.abs(pixels - Math.round(pixels)) < 1e-4);
}

export function scrollOf(event: WheelEvent): Scroll {
  // Firefox reports a wheel in lines only if the mode is read first.
  const { deltaMode, deltaX: dx, deltaY: dy, ctrlKey } = event;
  if (deltaMode !== WheelEvent.DOM_DELTA_PIXEL)
    return { dx: dx * PIXELS_A_LINE, dy: dy * PIXELS_A_LINE, fingers: false };
  // A pinch comes with Ctrl, and in fractions.
  if (!IS_MAC || ctrlKey) return { dx, dy, fingers: dx !== 0 || Math.abs(dy) < LEAST_NOTCH };
  // A Mac's notch is 4.0002 pixels and grows with speed, so size tells nothing. Its trackpad moves by whole pixels.
  if (isWholePixels(dx) && isWholePixels(dy)) return { dx, dy, fingers: true };
  const notch = (delta: number): number => Math.sign(delta) * Math.max(Math.abs(delta), LEAST_NOTCH);
  return { dx: notch(dx), dy: notch(dy), fingers: false };
}
