/** Turns the keyboard and mouse, while a view has the focus, into inputs for that player. */
import { keysOf } from "../../../document/keys.ts";
import type { KeyBinding } from "../../../document/schema.ts";
import { same, type Vec3 } from "../../../runtime/values/types.ts";
import { DUCKING } from "../../../runtime/world/body.ts";
import { sceneWorld } from "../../../runtime/world/scene.ts";
import { movePlayer } from "../../../sandbox/movement.ts";
import { type Moment, onMoment, sendInput, usePreview } from "../../session/session.ts";
import { useAnalysis } from "../../stores/analysis.ts";
import { hallOf, wallsAround } from "../room/layout.ts";
import { entitiesAt } from "../scene/entities.ts";

/** By position on the keyboard, so that they suit any layout. */
const MOVES = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA"],
  right: ["KeyD"],
  turnLeft: ["ArrowLeft"],
  turnRight: ["ArrowRight"],
  lookUp: ["PageUp"],
  lookDown: ["PageDown"],
  duck: ["KeyC"],
};

/** The file's keys, as the running version has them. */
const boundKeys = (): readonly KeyBinding[] => keysOf(useAnalysis.getState().lastGood?.document ?? {});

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

const DEGREES_A_PIXEL = 0.14;
const DEGREES_A_SECOND = 130;
/** Limits how far a player moves in one tick, so that they can be steered at high playback speeds. */
const LONGEST_STEP_SECONDS = 0.25;

/** Recorded inputs stay short, and an eighth is exact in binary, so rounding cannot push a player into a wall. */
const rounded = (vector: Vec3): Vec3 => vector.map((part) => Math.round(part * 8) / 8) as unknown as Vec3;

/** Keys that the page keeps even in play: moving the focus, saving, and the function keys. */
function isLeftAlone({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return /^(Tab|F\d+)$/.test(key) || ((ctrlKey || metaKey) && key === "s");
}

/** Returns a function that removes the listeners. */
export function takeControl(view: HTMLElement, player: string): () => void {
  const held = new Set<string>();
  const isHeld = (action: keyof typeof MOVES): boolean => MOVES[action].some((code) => held.has(code));
  const axis = (more: keyof typeof MOVES, less: keyof typeof MOVES): number => +isHeld(more) - +isHeld(less);
  const hasMouse = (): boolean => document.pointerLockElement === view;
  let pressed = new Map<string, KeyBinding>();
  let mouse = { x: 0, y: 0 };
  let lastSeconds = 0;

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
    if (document.activeElement !== view || kind !== "play" || step <= 0 || !usePreview.getState().playing) return;
    const body = entitiesAt(moment).find(({ id }) => id === player);
    if (!body) return;
    const pitch = body.angles[0] + mouse.y * DEGREES_A_PIXEL + axis("lookDown", "lookUp") * DEGREES_A_SECOND * step;
    const yaw = body.angles[1] - mouse.x * DEGREES_A_PIXEL + axis("turnLeft", "turnRight") * DEGREES_A_SECOND * step;
    mouse = { x: 0, y: 0 };
    const angles = rounded([Math.max(-89, Math.min(89, pitch)), yaw % 360, body.angles[2]]);
    const ducking = body.tags.includes(DUCKING);
    const hall = wallsAround(hallOf(moment.document.scene ?? {})).map((wall) => ({
      ...wall,
      material: "",
      entity: null,
    }));
    const world = sceneWorld(game.server.engine);
    const entity = game.server.input.entity(player);
    const next = movePlayer(
      { position: body.position, angles, ducking },
      { forward: axis("forward", "back"), right: axis("right", "left"), duck: isHeld("duck") },
      step,
      [...world.solids(player), ...hall],
      { standing: world.halfSize(entity, false), ducking: world.halfSize(entity, true) },
    );
    const position = rounded(next.position);
    if (next.ducking !== ducking) sendInput({ [next.ducking ? "tag" : "untag"]: DUCKING, of: player });
    if (!same(angles, rounded(body.angles))) sendInput({ set: { angles }, of: player });
    if (!same(position, rounded(body.position))) sendInput({ move: [...position], of: player });
  }

  const listening = new AbortController();
  const on = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
  ) => view.addEventListener(name, (event) => event.target === view && listener(event), { signal: listening.signal });

  on("keydown", (event) => {
    if (isLeftAlone(event)) return;
    event.stopPropagation();
    if (event.key === "Escape") view.blur();
    const isBound = boundKeys().some(({ key }) => key === keyNamed(event.code));
    if (!isBound && !Object.values(MOVES).flat().includes(event.code)) return;
    event.preventDefault();
    setHeld(event.code, true);
  });
  on("keyup", ({ code }) => setHeld(code, false));
  // A browser may refuse, as it does just after Escape. The keyboard still works, and the next click asks again.
  on("click", () => void (hasMouse() || Promise.resolve(view.requestPointerLock()).catch(() => {})));
  on("mousedown", ({ button }) => hasMouse() && setHeld(MOUSE_BUTTONS[button] ?? "", true));
  on("mouseup", ({ button }) => setHeld(MOUSE_BUTTONS[button] ?? "", false));
  on("mousemove", ({ movementX, movementY }) => {
    if (hasMouse() && usePreview.getState().playing) mouse = { x: mouse.x + movementX, y: mouse.y + movementY };
  });
  on("blur", () => {
    for (const code of held) setHeld(code, false);
    if (hasMouse()) document.exitPointerLock();
  });
  document.addEventListener("pointerlockchange", () => hasMouse() || view.blur(), { signal: listening.signal });

  const stopMoving = onMoment(move);
  return () => {
    listening.abort();
    stopMoving();
  };
}
