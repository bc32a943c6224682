import { focusCanvas } from "../canvas/state/focus.ts";
import type { Command } from "../ui/command.ts";
import { matchesKeys } from "../ui/input.ts";

const TYPING = 'input, textarea, select, [contenteditable="true"], [role="textbox"], [role="combobox"]';
/** These have no typing to undo, so Undo in them is the document's. */
const NOT_TEXT = 'input:is([type="checkbox"], [type="range"], [type="color"], [data-applied]), select, button';
const OVERLAY = '[role="dialog"], [role="menu"]';
const USES_PLAIN_KEYS = 'button, a, summary, [role="slider"], [role="separator"]';
const PLAIN_KEY = /^( |Enter|Home|End|Arrow\w+)$/;
/** These work on a focused button too, since a button keeps the focus after a click. */
const NOT_FOR_BUTTONS = /^(Home|Shift\+Space)$/;
/** The browser turns these into copy, cut and paste events. */
const CLIPBOARD = /^Mod\+[CXV]$/;
/** No field has a use for these, and the browser's own would get in the way. */
const ALSO_IN_FIELDS = /^(Mod\+[SOK])$/;

/** On the map and in the settings of its things, these never mean the nodes that are selected on the canvas. */
const DELETES = /^(Delete|Backspace)$/;
const MAP = ".map, .map-details";

/** No field or list has a use for these either. Shift+F10 opens a field's own menu. */
const FUNCTION_KEY = /^(?!Shift\+F10)(\w+\+)*F\d+$/;

function isMeantForFocus(event: KeyboardEvent, keys: string): boolean {
  const target = event.target as Element;
  if (FUNCTION_KEY.test(keys)) return target.closest(".dialog") !== null;
  if (target.closest(OVERLAY) || (DELETES.test(event.key) && target.closest(MAP))) return true;
  if (target.closest(TYPING))
    return !ALSO_IN_FIELDS.test(keys) && !(target.matches(NOT_TEXT) && /^Mod\+(Shift\+)?[ZY]$/.test(keys));
  if (target.matches("button") && NOT_FOR_BUTTONS.test(keys)) return false;
  return PLAIN_KEY.test(event.key) && target.matches(USES_PLAIN_KEYS);
}

/** Runs each command when its keys are pressed, unless they are being typed into something. Escape leaves a field. */
export function listenForShortcuts(commands: readonly Command[]): void {
  // Enter, Escape and the arrows belong to an input method while it is composing, so nothing else hears them.
  window.addEventListener("keydown", (event) => event.isComposing && event.stopImmediatePropagation(), true);
  window.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || !event.key) return;
    const target = event.target as Element;
    if (event.key === "Escape" && target.closest(TYPING) && !target.closest(OVERLAY)) return focusCanvas();
    const isPressed = (keys: string): boolean =>
      matchesKeys(event, keys) && !CLIPBOARD.test(keys) && !isMeantForFocus(event, keys);
    const command = commands.find((candidate) => candidate.keys?.some(isPressed) && candidate.enabled?.() !== false);
    if (!command) return;
    event.preventDefault();
    command.run();
  });
}
