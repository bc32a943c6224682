import { MathUtils, PerspectiveCamera } from "three";
import type { Shown } from "../../../adapters/shared/effects/look.ts";
import { joltCamera } from "../../../adapters/three/first-person.ts";
import { Space } from "../../../adapters/three/space.ts";
import type { EntityState } from "../../../runtime/client/cues.ts";
import { sampleScreen } from "../../../runtime/messages/screen/sample.ts";
import { DUCKING, viewHeight } from "../../../runtime/world/body.ts";
import { Z_UP } from "../../../runtime/world/space.ts";
import { freeSpawn } from "../../../sandbox/spawns.ts";
import type { Moment } from "../../session/session.ts";
import type { Tile } from "./tiles.ts";

const ACROSS_DEGREES = 92;
const SPACE = new Space({});
/** An effect with no `life` has stopped moving after this long. */
const SETTLED_SECONDS = 10;

/** One player's camera, with the effects that their client shows. */
export class PlayerCamera {
  readonly camera = new PerspectiveCamera(70, 1, 1.5, 16_384);
  shown: readonly Shown[] = [];

  constructor(
    readonly player: string,
    readonly tile: Tile,
  ) {
    const { camera } = this;
    camera.aspect = tile.width / tile.height;
    const halfUp = Math.atan(Math.tan(MathUtils.degToRad(ACROSS_DEGREES / 2)) / camera.aspect);
    camera.fov = MathUtils.clamp(MathUtils.radToDeg(2 * halfUp), 58, 84);
    camera.updateProjectionMatrix();
  }

  /** A client with no body, as in a test without players, looks from the first spawn point. */
  follow({ game, document, seconds }: Moment, entities: readonly EntityState[]): void {
    const body = entities.find(({ id }) => id === this.player);
    const { position, angles: [pitch, yaw] = [0, 0] } = body ?? freeSpawn(document.scene ?? {}, Z_UP, []);
    this.camera.position.set(...position).z += viewHeight(body?.tags.includes(DUCKING) ?? false);
    this.camera.rotation.set(MathUtils.degToRad(90 - pitch), 0, MathUtils.degToRad(yaw - 90), "ZXY");
    const client = game.clients.get(this.player);
    this.shown = client?.showing.effects ?? [];
    if (client) joltCamera(this.camera, SPACE, this.shown, sampleScreen(client.screen, seconds).shake, seconds);
  }

  /** Text that is the same for any two moments that look the same, given the same world. */
  fingerprint(now: number): string {
    const visible = this.shown.filter(({ effect }) => effect.name !== "sound");
    const isMoving = visible.some(
      ({ effect: { name, key, at, life } }) =>
        name !== "decal" && (key !== null || now - at < Math.max(SETTLED_SECONDS, Number(life) || 0)),
    );
    return [isMoving && now, visible.length, visible.at(-1)?.serial, this.camera.matrixWorld.elements].join();
  }
}
