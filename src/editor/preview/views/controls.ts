/** Turns the keyboard and mouse, while a view has the focus, into inputs for that player. */
import { keysOf } from "../../../document/keys.ts";
import type { CuewireDocument, KeyBinding } from "../../../document/schema.ts";
import { currentMoment, type Moment, onMoment, sendInput, usePreview } from "../../session/session.ts";
import { matchesKeys } from "../../ui/input.ts";

/** How one player is moved, in 2D or in 3D. */
export interface Walker {
  /** The codes of the keys that it uses. They go by position on the keyboard, so that they suit any layout. */
  readonly codes: readonly string[];
  /** Whether a press of a mouse button is one of the file's keys, and not the walker's own. */
  press(event: MouseEvent): boolean;
  /** Moves the player on from a moment, for this many seconds. */
  step(moment: Moment, seconds: number, held: ReadonlySet<string>): void;
}

/** Makes the walker for a view. Its listeners must end with the signal. */
export type WalkerMaker = (view: HTMLElement, player: string, signal: AbortSignal) => Walker;

/** 1, -1 or 0, by which of two sets of keys is held. */
export function axisOf(held: ReadonlySet<string>, more: readonly string[], less: readonly string[] = []): number {
  return +more.some((code) => held.has(code)) - +less.some((code) => held.has(code));
}

/** A key whose event the file does not declare does nothing. */
export function liveKeys(document: Pick<CuewireDocument, "keys" | "events">): KeyBinding[] {
  const { events = [] } = document;
  return keysOf(document).filter(({ event, release }) => events.some(({ name }) => name === event || name === release));
}

/** The file's keys, as the running version has them. */
const boundKeys = (): readonly KeyBinding[] => liveKeys(currentMoment()?.document ?? {});

/** What a key hint shows for each of Source's commands. */
export function keyNames(keys: readonly KeyBinding[]): Record<string, string> {
  const [use, attack] = [keys.find(({ aims }) => aims), keys.find(({ aims }) => !aims)];
  return {
    "+forward": "W",
    "+back": "S",
    "+moveleft": "A",
    "+moveright": "D",
    "+duck": "C",
    ...(use && { "+use": use.key }),
    ...(attack && { "+attack": attack.key }),
  };
}

const MOUSE_BUTTONS = ["Click", "MiddleClick", "RightClick"];

/** What a file calls the key that has this code. */
const keyNamed = (code: string): string => code.replace(/^(Key|Digit)|(?<=^Shift).*/, "");

/** Limits how far a player moves in one tick, so that they can be steered at high playback speeds. */
const LONGEST_STEP_SECONDS = 0.25;

/** Keys that the page keeps even in play: moving the focus, saving, and the function keys. */
function isLeftAlone(event: KeyboardEvent): boolean {
  return /^(Tab|F\d+)$/.test(event.key) || matchesKeys(event, "Mod+S");
}

/** Returns a function that removes the listeners. */
export function takeControl(view: HTMLElement, player: string, makeWalker: WalkerMaker): () => void {
  const listening = new AbortController();
  const walker = makeWalker(view, player, listening.signal);
  const held = new Set<string>();
  let pressed = new Map<string, KeyBinding>();
  let lastSeconds = currentMoment()?.seconds ?? 0;

  function setHeld(code: string, down: boolean): void {
    const before = pressed;
    if (down) held.add(code);
    else held.delete(code);
    const names = Array.from(held, keyNamed);
    // Two keys for one event count as one.
    pressed = new Map(
      boundKeys().flatMap((binding) => (names.includes(binding.key) ? [[binding.event, binding]] : [])),
    );
    for (const [event, { release }] of before)
      if (!pressed.has(event) && release !== undefined) sendInput({ press: release, of: player }, true);
    for (const event of pressed.keys()) if (!before.has(event)) sendInput({ press: event, of: player });
  }

  function move(moment: Moment): void {
    const { game, seconds, kind } = moment;
    const step = Math.min(seconds - lastSeconds, LONGEST_STEP_SECONDS);
    lastSeconds = seconds;
    const { playing, replay } = usePreview.getState();
    const isPlayed = document.activeElement === view && kind === "play" && playing && replay?.takesInput;
    if (isPlayed && step > 0 && game.server.engine.world.entities.has(player)) walker.step(moment, step, held);
  }

  const on = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
  ) => view.addEventListener(name, (event) => event.target === view && listener(event), { signal: listening.signal });

  on("keydown", (event) => {
    if (isLeftAlone(event)) return;
    event.stopPropagation();
    if (event.key === "Escape") view.blur();
    const isBound = boundKeys().some(({ key }) => key === keyNamed(event.code));
    if (!isBound && event.code !== "Space" && !walker.codes.includes(event.code)) return;
    event.preventDefault();
    setHeld(event.code, true);
  });
  on("keyup", ({ code }) => setHeld(code, false));
  on("mousedown", (event) => walker.press(event) && setHeld(MOUSE_BUTTONS[event.button] ?? "", true));
  addEventListener("mouseup", ({ button }) => setHeld(MOUSE_BUTTONS[button] ?? "", false), {
    signal: listening.signal,
  });
  on("contextmenu", (event) => boundKeys().some(({ key }) => key === "RightClick") && event.preventDefault());
  on("blur", () => held.forEach((code) => setHeld(code, false)));

  const stopMoving = onMoment(move);
  return () => {
    listening.abort();
    stopMoving();
  };
}
