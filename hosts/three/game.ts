import { createRuntime, localClient, type Snapshot } from "cuewire/runtime";
import { Stage } from "cuewire/three";
import { Vector3, WebGLRenderer } from "three";
import program from "./gems.cuewire.json";
import { camera, HALF_SIZE, hero, scene, showGems } from "./world.ts";

const METRES_PER_SECOND = 6;
const LONGEST_FRAME_SECONDS = 0.1;
const SAVE_KEY = "gems.save";

function start(snapshot?: Snapshot) {
  const started = createRuntime(program, {
    snapshot,
    onOutput(output) {
      if (output.kind === "fault" || output.kind === "warning") console.error(JSON.stringify(output));
    },
  });
  if (!snapshot) started.add("hero", { tags: ["player"], values: { position: [0, 0.9, 5] } });
  return started;
}

let runtime = start();

const positionOf = (id: string) => (runtime.entities().includes(id) ? runtime.get("position", id) : undefined);

const container = document.querySelector("main")!;
const renderer = new WebGLRenderer({ antialias: true, canvas: container.querySelector("canvas")! });
renderer.setSize(1280, 720, false);
const stage = new Stage({ scene, camera, container, up: "y", playerHeight: 1.8, positionOf });

const held = new Set<string>();
addEventListener("keydown", ({ key }) => held.add(key));
addEventListener("keyup", ({ key }) => held.delete(key));
addEventListener("blur", () => held.clear());

// The hero's position is in the runtime too, so a snapshot is the whole saved game.
document
  .querySelector("#save")!
  .addEventListener("click", () => localStorage.setItem(SAVE_KEY, JSON.stringify(runtime.snapshot())));
document.querySelector("#load")!.addEventListener("click", () => {
  const saved = localStorage.getItem(SAVE_KEY);
  if (saved) runtime = start(JSON.parse(saved) as Snapshot);
});

function walk(seconds: number): void {
  const axis = (less: string, more: string): number => Number(held.has(more)) - Number(held.has(less));
  const step = new Vector3(axis("ArrowLeft", "ArrowRight"), 0, axis("ArrowUp", "ArrowDown")).setLength(
    METRES_PER_SECOND * seconds,
  );
  hero.position.fromArray(runtime.get("position", "hero")).add(step).clampScalar(-HALF_SIZE, HALF_SIZE);
  runtime.set("position", hero.position.toArray(), "hero");
  for (const gem of runtime.entities("gem")) {
    if (hero.position.distanceTo(new Vector3(...runtime.get("position", gem))) < 1)
      runtime.emit("touched", { gem }, { who: "hero" });
  }
}

let lastMilliseconds = 0;
renderer.setAnimationLoop((milliseconds) => {
  const seconds = Math.min((milliseconds - lastMilliseconds) / 1000, LONGEST_FRAME_SECONDS);
  lastMilliseconds = milliseconds;
  // A breakpoint in the editor stops the graph, and the hero waits with it.
  if (!runtime.debugging?.isPaused) walk(seconds);
  runtime.tick(seconds);
  const gems = runtime.entities("gem").map((gem) => runtime.get("position", gem));
  showGems(gems, runtime.now);
  document.querySelector("output")!.value = `Score ${String(runtime.get("score"))}, gems ${gems.length}`;
  renderer.render(scene, stage.update(localClient(runtime)!));
});
