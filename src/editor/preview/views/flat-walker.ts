/** Walking in 2D, with the keys or by being dragged. A click elsewhere turns the player to face it. */
import { clamp } from "../../../adapters/shared/paint/vector.ts";
import { same, type Vec3 } from "../../../runtime/values/types.ts";
import {
  dragTo,
  type FlatPlayer,
  MOST_PACES,
  walkFromAbove,
  walkFromSide,
} from "../../../runtime/world/flat-movement.ts";
import type { Solid } from "../../../runtime/world/geometry.ts";
import { sceneWorld } from "../../../runtime/world/scene.ts";
import { FLAT_DEPTH } from "../../../runtime/world/space.ts";
import { roundedPlace, solidsNear } from "../../../sandbox/movement.ts";
import { currentMoment, type Moment, sendInput, usePreview } from "../../session/session.ts";
import { scrollOf } from "../../ui/input.ts";
import { followDrag, pixelOf } from "../map/drag.ts";
import type { Point } from "../scene/boxes.ts";
import { type PlanCamera, toPixels, wayBetween, yawBetween } from "../scene/camera.ts";
import { entityAt, type ShownEntity } from "../scene/entities.ts";
import { sceneAt } from "../scene/shown-scene.ts";
import { axisOf, liveKeys, type WalkerMaker } from "./controls.ts";
import { flatCamera, useFlatCameras, zoomViews } from "./flat-camera.ts";

const KEYS = {
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
};

/** In pixels: a player is never harder to take hold of than a disc of this radius. */
const LEAST_GRIP = 12;

/** Takes a player where `go` says, but not out of the level. `reach` is the furthest that may be. */
function move(moment: Moment, id: string, reach: number, go: (player: FlatPlayer, solids: Solid[]) => Vec3): void {
  const { engine } = moment.game.server;
  const entity = engine.world.entities.get(id);
  if (!entity) return;
  const [world, { hall, pace, space }] = [sceneWorld(engine), sceneAt(moment)];
  const [width, height] = world.halfSize(entity);
  const half: Vec3 = [width, height, FLAT_DEPTH];
  const inside = ([x, y, z]: Vec3): Vec3 => [
    clamp(x, hall.min[0] + width, hall.max[0] - width),
    clamp(y, hall.min[1] + height, hall.max[1] - height),
    z,
  ];
  const from = engine.world.positionOf(entity);
  const position = inside(from);
  const below: Solid = { min: [-Infinity, hall.max[1], 0], max: [Infinity, Infinity, 0], material: "", entity: null };
  const solids = [...solidsNear(world, id, position, reach + 4 * pace), below];
  const to = roundedPlace(space, inside(go({ position, half, pace }, solids)), half, solids);
  if (!same(to, from)) sendInput({ move: [...to], of: id });
}

function face(moment: Moment, id: string, yaw: number): void {
  if (entityAt(moment, id)?.angles[1] !== yaw) sendInput({ set: { angles: [0, yaw, 0] }, of: id });
}

/** Where a player is in their view, and whether the pointer is on them. */
interface Sight {
  readonly moment: Moment;
  readonly body: ShownEntity;
  readonly camera: PlanCamera;
  readonly at: Point;
  readonly isOnPlayer: boolean;
}

export const flatWalker: WalkerMaker = (view, player, signal) => {
  let fall = 0;
  const isDragged = (): boolean => {
    const { held } = useFlatCameras.getState();
    return held?.player === player && !held.isLetGo;
  };

  function sight(pixel: Point): Sight | undefined {
    const moment = currentMoment();
    const body = moment && entityAt(moment, player);
    if (!moment || !body || !usePreview.getState().replay?.takesInput) return undefined;
    const camera = flatCamera(moment, player, { width: view.clientWidth, height: view.clientHeight });
    const at = toPixels(camera, body.position);
    const grip = Math.max(LEAST_GRIP, sceneAt(moment).pace * camera.zoom * 0.7);
    return { moment, body, camera, at, isOnPlayer: Math.hypot(pixel[0] - at[0], pixel[1] - at[1]) <= grip };
  }

  function drag(press: PointerEvent): void {
    const seen = sight(pixelOf(view, press));
    if (press.button !== 0 || !seen?.isOnPlayer) return;
    const { camera, body, moment } = seen;
    const { level } = moment.game.server;
    const held = { player, level, centre: camera.centre };
    useFlatCameras.setState({ held });
    followDrag(view, press, (start) => ({
      move([x, y]) {
        if (currentMoment()!.game.server.level !== level) return;
        const [across, down] = wayBetween(camera, start, [clamp(x, 0, camera.width), clamp(y, 0, camera.height)]);
        const goal: Point = [body.position[0] + across, body.position[1] + down];
        const reach = Math.max(camera.width, camera.height) / camera.zoom;
        move(currentMoment()!, player, reach, (from, solids) => dragTo(from, goal, solids));
      },
      end: () => useFlatCameras.setState({ held: { ...held, isLetGo: true } }),
    }));
    fall = 0;
  }

  view.addEventListener("pointerdown", drag, { signal });
  view.addEventListener("wheel", (event) => zoomViews(-scrollOf(event).dy / 400), { signal, passive: true });
  const showGrip = (event: PointerEvent): void =>
    void view.toggleAttribute("data-grip", isDragged() || Boolean(sight(pixelOf(view, event))?.isOnPlayer));
  view.addEventListener("pointermove", showGrip, { signal });

  return {
    codes: Object.values(KEYS).flat(),
    press(event) {
      const pixel = pixelOf(view, event);
      const seen = sight(pixel);
      // The first click only gives the view the keyboard.
      if (!seen || isDragged() || document.activeElement !== view) return false;
      face(seen.moment, player, yawBetween(seen.camera, seen.at, pixel));
      return true;
    },
    step(moment, seconds, held) {
      if (isDragged()) return;
      const { scene, pace } = sceneAt(moment);
      const isSide = scene.view === "side";
      const [right, down] = [axisOf(held, KEYS.right, KEYS.left), isSide ? 0 : axisOf(held, KEYS.down, KEYS.up)];
      if (right !== 0 || down !== 0) face(moment, player, Math.round((Math.atan2(down, right) * 180) / Math.PI));
      else if (!isSide) return;
      const isSpaceFree = !liveKeys(moment.document).some(({ key }) => key === "Space");
      const jump = axisOf(held, KEYS.up) > 0 || (isSpaceFree && held.has("Space"));
      move(moment, player, MOST_PACES * pace * seconds, (from, solids) => {
        if (!isSide) return walkFromAbove(from, { right, down }, seconds, solids);
        const next = walkFromSide({ ...from, fall }, { right, jump }, seconds, solids);
        fall = next.fall;
        return next.position;
      });
    },
  };
};
