/** The effects that move the viewer's own camera and weapon. */
import { type Camera, MathUtils } from "three";
import type { ShakeSample } from "../../runtime/messages/screen/shakes.ts";
import { begunEffects, type Shown } from "../shared/effects/look.ts";
import type { Space } from "./space.ts";

const KICK_SECONDS = 0.4;

/** Adds shake, and the kicks that have not yet worn off, to a camera. */
export function joltCamera(
  camera: Camera,
  space: Space,
  shown: readonly Shown[],
  shake: ShakeSample,
  now: number,
): void {
  const [right, forward, up] = shake.offset;
  camera.translateX(right * space.scale);
  camera.translateY(up * space.scale);
  camera.translateZ(-forward * space.scale);
  camera.rotateZ(MathUtils.degToRad(shake.roll));
  for (const { effect } of begunEffects(shown, "kick", now)) {
    const left = MathUtils.DEG2RAD * Math.max(0, 1 - (now - effect.at) / KICK_SECONDS) ** 2;
    const [pitch, yaw, roll] = effect.angles;
    camera.rotateX(-pitch * left);
    camera.rotateY(yaw * left);
    camera.rotateZ(-roll * left);
  }
  camera.updateMatrixWorld();
}

/** The animation that the viewer's weapon was last told to play, and how many seconds ago. */
export function weaponAnimation(shown: readonly Shown[], now: number): { name: string; age: number } | undefined {
  const effect = begunEffects(shown, "viewAnimation", now).at(-1)?.effect;
  return effect && { name: effect.animation, age: now - effect.at };
}
