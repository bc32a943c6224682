import { keysIn } from "../../../document/keys.ts";
import { localClient } from "../../../runtime/client/local-client.ts";
import type { Runtime } from "../../../runtime/engine/runtime.ts";
import type { Entity } from "../../../runtime/values/entity.ts";
import { PLAYER } from "../../../runtime/world/body.ts";
import { inFlatReach, walkFlat } from "../../../runtime/world/flat.ts";

const MOUSE_KEYS = ["Click", "", "RightClick"];
const [LEFT, RIGHT, UP, DOWN] = [
  ["A", "ArrowLeft"],
  ["D", "ArrowRight"],
  ["W", "ArrowUp"],
  ["S", "ArrowDown"],
] as const;

/** As a file's `keys` spell it. */
function keyOf({ code }: KeyboardEvent): string {
  return code.replace(/^(Key|Digit)/, "").replace(/^Shift.*/, "Shift");
}

function isForThePage({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const isInControl = target instanceof Element && target.closest("input, textarea, select, button, [contenteditable]");
  return Boolean(isInControl) || ctrlKey || metaKey || altKey;
}

/** Walks the first player with the arrows or WASD, and raises the events of the file's `keys` as theirs. */
export class Controls {
  private readonly held = new Set<string>();
  private readonly listening = new AbortController();

  constructor(
    private readonly runtime: Runtime,
    canvas: HTMLCanvasElement,
    private readonly isPaused: () => boolean,
  ) {
    const { signal } = this.listening;
    addEventListener("keydown", (event) => !isForThePage(event) && this.press(keyOf(event), event), { signal });
    addEventListener("keyup", (event) => this.release(keyOf(event)), { signal });
    canvas.addEventListener("pointerdown", ({ button }) => this.press(MOUSE_KEYS[button] ?? ""), { signal });
    canvas.addEventListener("contextmenu", (event) => this.bound("RightClick")[0] && event.preventDefault(), {
      signal,
    });
    addEventListener("pointerup", ({ button }) => this.release(MOUSE_KEYS[button] ?? ""), { signal });
    addEventListener("blur", () => this.held.forEach((key) => this.release(key)), { signal });
  }

  get player(): Entity | undefined {
    return this.runtime.engine.world.tagged(PLAYER)[0];
  }

  /** Takes the player this many pixels the way that the keys point. */
  walk(distance: number): void {
    const { runtime, player } = this;
    const isHeld = (keys: readonly string[]): number => Number(keys.some((key) => this.held.has(key)));
    const [across, down] = [isHeld(RIGHT) - isHeld(LEFT), isHeld(DOWN) - isHeld(UP)];
    if (!player || (across === 0 && down === 0)) return;
    const scale = distance / Math.hypot(across, down);
    runtime.move(player.id, walkFlat(runtime.engine, player, [across * scale, down * scale]));
    runtime.set("angles", [0, (Math.atan2(down, across) * 180) / Math.PI, 0], player.id);
  }

  dispose(): void {
    this.listening.abort();
  }

  private bound(key: string): ReturnType<typeof keysIn> {
    return keysIn(this.runtime.engine.tables).filter((binding) => binding.key === key);
  }

  private press(key: string, event?: Event): void {
    if (this.isPaused()) return;
    const bindings = this.bound(key);
    // Or the page would scroll.
    if (key.startsWith("Arrow") || bindings.length > 0) event?.preventDefault();
    if (this.held.has(key)) return;
    this.held.add(key);
    for (const { event: name, aims } of bindings) this.raise(name, aims);
  }

  private release(key: string): void {
    if (this.held.delete(key)) for (const { release } of this.bound(key)) if (release) this.raise(release);
  }

  private raise(event: string, aims = false): void {
    const { runtime, player } = this;
    const client = localClient(runtime);
    const declares = ({ engine }: Runtime): boolean => engine.tables.events.some(({ name }) => name === event);
    if (!player) return;
    if (client && declares(client.runtime)) client.emit(event);
    if (player.exists && declares(runtime))
      runtime.emit(event, {}, { who: player.id, target: aims ? inFlatReach(runtime.engine, player) : null });
  }
}
