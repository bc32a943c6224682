import { keysIn } from "../../../document/keys.ts";
import type { KeyBinding } from "../../../document/schema.ts";
import { localClient } from "../../../runtime/client/local-client.ts";
import type { Tables } from "../../../runtime/engine/program.ts";
import type { Runtime } from "../../../runtime/engine/runtime.ts";
import type { Entity } from "../../../runtime/values/entity.ts";
import { PLAYER } from "../../../runtime/world/body.ts";
import { RUN_SPEED, WALK_SPEED, walkFromAbove, walkFromSide } from "../../../runtime/world/flat-movement.ts";
import { inFlatReach } from "../../../runtime/world/flat-reach.ts";
import { sceneWorld } from "../../../runtime/world/scene.ts";
import type { FlatView } from "../paint/space.ts";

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

function declares({ events }: Tables, event: string): boolean {
  return events.some(({ name }) => name === event);
}

function isForThePage({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const isInControl = target instanceof Element && target.closest("input, textarea, select, button, [contenteditable]");
  return Boolean(isInControl) || ctrlKey || metaKey || altKey;
}

/** Walks the first player with the arrows or WASD, and raises the events of the file's `keys` as theirs. */
export class Controls {
  private readonly held = new Set<string>();
  private readonly listening = new AbortController();
  private fall = 0;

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

  /** `speed` is in pixels a second. Seen from the side, the player also jumps and falls. */
  walk(view: FlatView, speed: number, seconds: number): void {
    const { runtime, player } = this;
    const isHeld = (keys: readonly string[]): number => Number(keys.some((key) => this.held.has(key)));
    const [right, down] = [isHeld(RIGHT) - isHeld(LEFT), view === "side" ? 0 : isHeld(DOWN) - isHeld(UP)];
    const isWalking = right !== 0 || down !== 0;
    if (!player || (!isWalking && view === "top")) return;
    const world = sceneWorld(runtime.engine);
    const solids = world.solids(player.id);
    const from = { position: runtime.engine.world.positionOf(player), half: world.halfSize(player) };
    if (isWalking) runtime.set("angles", [0, (Math.atan2(down, right) * 180) / Math.PI, 0], player.id);
    if (view === "top")
      return runtime.move(
        player.id,
        walkFromAbove({ ...from, pace: speed / WALK_SPEED }, { right, down }, seconds, solids),
      );
    const jump = isHeld(this.bound("Space").length > 0 ? UP : [...UP, "Space"]) > 0;
    const next = walkFromSide({ ...from, pace: speed / RUN_SPEED, fall: this.fall }, { right, jump }, seconds, solids);
    this.fall = next.fall;
    runtime.move(player.id, next.position);
  }

  dispose(): void {
    this.listening.abort();
  }

  /** A file that lists no keys has the usual ones, whose events it may not declare. */
  private bound(key: string): KeyBinding[] {
    const { server, client } = this.runtime.engine.whole;
    const isLive = (event = ""): boolean => declares(server.tables, event) || declares(client.tables, event);
    return keysIn(server.tables).filter((each) => each.key === key && (isLive(each.event) || isLive(each.release)));
  }

  private press(key: string, event?: Event): void {
    if (this.isPaused()) return;
    const bindings = this.bound(key);
    // Or the page would scroll.
    if (/^(Arrow|Space)/.test(key) || bindings.length > 0) event?.preventDefault();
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
    if (!player) return;
    if (client && declares(client.engine.tables, event)) client.emit(event);
    if (player.exists && declares(runtime.engine.tables, event))
      runtime.emit(event, {}, { who: player.id, target: aims ? inFlatReach(runtime.engine, player) : null });
  }
}
