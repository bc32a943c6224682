import { type PerspectiveCamera, Group, MathUtils, Mesh, Vector3 } from "three";
import { own } from "../../../runtime/values/types.ts";
import type { VIEW_ANIMATIONS } from "../../../runtime/world/assets.ts";
import { WEAPON_LENGTH } from "./models.ts";

/** How far the weapon is from rest, in its own units and radians. */
interface Pose {
  readonly back?: number;
  readonly down?: number;
  readonly tilt?: number;
  readonly roll?: number;
}

/** Up from 0 to 1 and back over that many seconds. */
const swell = (age: number, seconds: number): number => Math.sin(Math.PI * Math.min(1, age / seconds));
const fading = (age: number, seconds: number): number => Math.max(0, 1 - age / seconds) ** 2;

const POSES: Record<(typeof VIEW_ANIMATIONS)[number], (age: number) => Pose> = {
  idle: () => ({}),
  fire: (age) => ({ back: 3 * fading(age, 0.25), tilt: 0.28 * fading(age, 0.3) }),
  reload: (age) => ({ down: 4 * swell(age, 1.2), tilt: 0.6 * swell(age, 1.2), roll: 0.7 * swell(age, 1.2) }),
  charge: (age) => ({ back: Math.min(2, age * 2), roll: 0.04 * Math.min(1.5, age) * Math.sin(age * 60) }),
  draw: (age) => ({ down: 10 * fading(age, 0.5), tilt: -0.8 * fading(age, 0.5) }),
  throw: (age) => ({ back: -4 * swell(age, 0.5), down: 7 * swell(age, 0.5), tilt: -0.5 * swell(age, 0.5) }),
};

/** Small and close, so that it stays inside the player's box and never pokes through a wall. */
const SCALE = 0.28;
/** How far ahead its grip is, in its own units. */
const REACH = 27;

/** The weapon in the viewer's own hand. */
export class ViewModel {
  readonly object = new Group();
  readonly weapon = new Mesh();

  constructor() {
    this.object.add(this.weapon);
    this.object.scale.setScalar(SCALE);
  }

  /** `stride` is any distance that grows as the player walks, and makes the weapon bob. */
  hold(camera: PerspectiveCamera, animation: { name: string; age: number } | undefined, stride: number): void {
    const pose = animation ? (own(POSES, animation.name) ?? POSES.fire)(animation.age) : {};
    const { back = 0, down = 0, tilt = 0, roll = 0 } = pose;
    this.object.position.copy(camera.position);
    this.object.quaternion.copy(camera.quaternion);
    // The same place on the screen, whatever its shape.
    const edge = REACH * Math.tan(MathUtils.degToRad(camera.fov / 2));
    const right = Math.min(edge * camera.aspect * 0.55, 15) + 0.5 * Math.sin(stride / 40);
    this.weapon.position.set(right, -0.78 * edge - down + 0.4 * Math.sin(stride / 20), back - REACH);
    this.weapon.rotation.set(roll - Math.PI / 2, MathUtils.degToRad(96), tilt + 0.1, "YZX");
  }

  get muzzle(): Vector3 {
    return this.weapon.localToWorld(new Vector3(WEAPON_LENGTH, 0, 0));
  }
}
