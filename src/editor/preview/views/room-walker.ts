/** Walking in first person: the mouse looks, once a click has locked it to the view. */
import { same, type Vec3 } from "../../../runtime/values/types.ts";
import { DUCKING } from "../../../runtime/world/body.ts";
import type { Solid } from "../../../runtime/world/geometry.ts";
import { sceneWorld } from "../../../runtime/world/scene.ts";
import { hullsOf, MOST_SPEED, movePlayerIn, roundedPlace, solidsNear, STEP_HEIGHT } from "../../../sandbox/movement.ts";
import { type Moment, sendInput, usePreview } from "../../session/session.ts";
import { entityAt } from "../scene/entities.ts";
import { isOpenAir, wallsAround } from "../scene/layout.ts";
import { boxOnPlan, onPlan } from "../scene/plan.ts";
import { reliefOf } from "../scene/relief.ts";
import { hasMoved, sceneAt } from "../scene/shown-scene.ts";
import { axisOf, type WalkerMaker } from "./controls.ts";

const KEYS = {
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

const DEGREES_A_PIXEL = 0.14;
const DEGREES_A_SECOND = 130;

/** So that recorded inputs stay short. */
const rounded = (angles: Vec3): Vec3 => angles.map((part) => Math.round(part * 8) / 8) as unknown as Vec3;

/**
 * The floor of a level's model that a player stands on, though the game's scene may have no wall there: the highest that
 * they can step onto, or else one that they have sunk into.
 */
function floorUnder(moment: Moment, position: Vec3, half: Vec3): Solid[] {
  const shown = sceneAt(moment);
  const { space } = shown;
  const [x, y, middle] = onPlan(space, position);
  const feet = middle - half[space.up];
  const isInPlace = (prop: string | undefined): boolean => {
    const entity = prop === undefined ? undefined : entityAt(moment, prop);
    return prop === undefined || (entity !== undefined && !hasMoved(shown, entity));
  };
  const heights = (reliefOf(shown)?.floorsAt(x, y) ?? [])
    .filter(({ prop }) => isInPlace(prop))
    .map(({ height }) => height);
  const low = heights.filter((height) => height <= feet + (2 * STEP_HEIGHT) / space.units);
  const height = low.length > 0 ? Math.max(...low) : Math.min(...heights);
  if (height > middle + half[space.up]) return [];
  const floor = boxOnPlan(space, { min: [-Infinity, -Infinity, -Infinity], max: [Infinity, Infinity, height] });
  return [{ ...floor, material: "", entity: null }];
}

export const roomWalker: WalkerMaker = (view, player, signal) => {
  const hasMouse = (): boolean => document.pointerLockElement === view;
  let mouse = { x: 0, y: 0 };
  // A browser may refuse, as it does just after Escape. The keyboard still works, and the next click asks again.
  const lock = ({ target }: Event): void =>
    void (target !== view || hasMouse() || Promise.resolve(view.requestPointerLock()).catch(() => {}));
  const look = ({ movementX, movementY }: MouseEvent): void => {
    if (hasMouse() && usePreview.getState().playing) mouse = { x: mouse.x + movementX, y: mouse.y + movementY };
  };
  view.addEventListener("click", lock, { signal });
  view.addEventListener("mousemove", look, { signal });
  view.addEventListener("blur", () => hasMouse() && document.exitPointerLock(), { signal });
  document.addEventListener("pointerlockchange", () => hasMouse() || view.blur(), { signal });

  return {
    codes: Object.values(KEYS).flat(),
    press: hasMouse,
    step(moment, seconds, held) {
      const { engine, input } = moment.game.server;
      const [world, entity, { scene, space, hall }] = [sceneWorld(engine), input.entity(player), sceneAt(moment)];
      const [from, facing] = [engine.world.positionOf(entity), engine.world.anglesOf(entity)];
      const turn = DEGREES_A_SECOND * seconds;
      const pitch = facing[0] + mouse.y * DEGREES_A_PIXEL + axisOf(held, KEYS.lookDown, KEYS.lookUp) * turn;
      const yaw = facing[1] - mouse.x * DEGREES_A_PIXEL + axisOf(held, KEYS.turnLeft, KEYS.turnRight) * turn;
      mouse = { x: 0, y: 0 };
      const angles = rounded([Math.max(-89, Math.min(89, pitch)), yaw % 360, facing[2]]);
      const ducking = entity.tags.includes(DUCKING);
      const hulls = hullsOf(world, entity);
      const hallWalls = (isOpenAir(scene) ? [] : wallsAround(hall, 16 / space.units)).map((wall) => {
        return { ...boxOnPlan(space, wall), material: "", entity: null };
      });
      const reach = (MOST_SPEED * seconds + STEP_HEIGHT) / space.units + 2 * Math.max(...hulls.standing);
      const solids = [
        ...solidsNear(world, player, from, reach),
        ...hallWalls,
        ...floorUnder(moment, from, ducking ? hulls.ducking : hulls.standing),
      ];
      const controls = {
        forward: axisOf(held, KEYS.forward, KEYS.back),
        right: axisOf(held, KEYS.right, KEYS.left),
        duck: axisOf(held, KEYS.duck) > 0,
      };
      const next = movePlayerIn(space, { position: from, angles, ducking }, controls, seconds, solids, hulls);
      const half = next.ducking ? hulls.ducking : hulls.standing;
      const position = roundedPlace(space, next.position, half, solids);
      if (next.ducking !== ducking) sendInput({ [next.ducking ? "tag" : "untag"]: DUCKING, of: player });
      if (!same(angles, rounded(facing))) sendInput({ set: { angles }, of: player });
      if (!same(position, roundedPlace(space, from, half, solids))) sendInput({ move: [...position], of: player });
    },
  };
};
