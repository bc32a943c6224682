import { MathUtils, PerspectiveCamera } from "three";
import { joltCamera } from "../../../adapters/three/first-person.ts";
import { Space } from "../../../adapters/three/space.ts";
import { DUCKING, viewHeight } from "../../../runtime/world/body.ts";
import { freeSpawn } from "../../../sandbox/spawns.ts";
import type { Moment } from "../../session/session.ts";
import { inRoom, yawInRoom } from "../room/room-space.ts";
import { viewerAt } from "../scene/entities.ts";
import { sceneAt } from "../scene/shown-scene.ts";
import type { ShownEffects } from "./shown-effects.ts";
import type { Viewport } from "./views.ts";

const ACROSS_DEGREES = 92;
const ROOM_SPACE = new Space({});

/** In the room's space. A client with no body, as in a test without players, looks from the first spawn point. */
export function playerCamera(moment: Moment, { player, tile }: Viewport, effects: ShownEffects): PerspectiveCamera {
  const aspect = tile.width / tile.height;
  const halfUp = Math.atan(Math.tan(MathUtils.degToRad(ACROSS_DEGREES / 2)) / aspect);
  const camera = new PerspectiveCamera(MathUtils.clamp(MathUtils.radToDeg(2 * halfUp), 58, 84), aspect, 1.5, 16_384);
  const { scene, space } = sceneAt(moment);
  const body = viewerAt(moment, player);
  const { position, angles: [pitch, yaw] = [0, 0] } = body ?? freeSpawn(scene, space, []);
  camera.position.set(...inRoom(space, position)).z += viewHeight(body?.tags.includes(DUCKING) ?? false);
  camera.rotation.set(MathUtils.degToRad(90 - pitch), 0, MathUtils.degToRad(yawInRoom(space, yaw) - 90), "ZXY");
  if (effects.shake) joltCamera(camera, ROOM_SPACE, effects.shown, effects.shake, moment.seconds);
  camera.updateMatrixWorld();
  return camera;
}
