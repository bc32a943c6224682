import { type Mesh, PerspectiveCamera } from "three";
import { compile, createRuntime } from "../../src/index.ts";
import { localClient } from "../../src/runtime/client/local-client.ts";
import { MODEL_NAMES, PARTICLE_STYLES, SPRITE_NAMES } from "../../src/runtime/world/assets.ts";
import { file, graph } from "../runtime/graphs.ts";

/** What a client shows after one real effect node has played at time 0. */
export function played(type, fields = {}) {
  const runtime = createRuntime(compile(file({}, graph({ go: ["start"], it: [type, fields] }, "go > it"))));
  runtime.tick(0);
  return localClient(runtime).showing.effects;
}

export const changed = (shown, changes) =>
  shown.map(({ serial, effect }) => ({ serial, effect: { ...effect, ...changes } }));

const position = [0, 0, 40];
/** Every kind of effect that comes to an end. */
export const PASSING = [
  ...PARTICLE_STYLES.map((style) => ["particles", { position, style, direction: [0, 40, 0] }]),
  ...[...SPRITE_NAMES, "constructor"].map((sprite) => ["sprite", { position, sprite }]),
  ...[...MODEL_NAMES, "__proto__"].map((model) => ["tempModel", { position, model, scatter: 50 }]),
  ["beam", { position, noise: 4 }],
  ["beam", { position, shape: "ring" }],
  ["tracer", { position }],
];

export function cameraAt(position = [-300, 0, 64], up = [0, 0, 1]) {
  const camera = new PerspectiveCamera();
  camera.position.fromArray(position);
  camera.up.fromArray(up);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  return camera;
}

/** The corners of every quad that would be drawn: x, y and z in the renderer's space, then how each is painted. */
export function corners(renderer, shown, now, camera = cameraAt()) {
  renderer.draw(shown, now, camera);
  return renderer.painter.object.children.flatMap(({ geometry }: Mesh) => {
    const { array, stride } = geometry.attributes.position.data;
    const [first, count] = [geometry.drawRange.start / 1.5, geometry.drawRange.count / 1.5];
    return Array.from({ length: count }, (_, i) => [...array.subarray((first + i) * stride, (first + i + 1) * stride)]);
  });
}

export const middle = (points) =>
  [0, 1, 2].map((axis) => points.reduce((sum, at) => sum + at[axis], 0) / points.length);
