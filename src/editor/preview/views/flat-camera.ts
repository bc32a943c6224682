/** Where each player's 2D view is: over the player, inside the level, at a zoom that the wheel changes. */
import { create } from "zustand";
import { clamp } from "../../../adapters/shared/paint/vector.ts";
import { freeSpawn } from "../../../sandbox/spawns.ts";
import type { Moment } from "../../session/session.ts";
import type { Size } from "../../ui/use-size.ts";
import type { Point } from "../scene/boxes.ts";
import type { PlanCamera } from "../scene/camera.ts";
import { viewerAt } from "../scene/entities.ts";
import { sceneAt } from "../scene/shown-scene.ts";

/** About how many paces a square view would show across. */
const PACES_IN_VIEW = 15;
/** The share of the way back to the player that is left after each picture. */
const EASING = 0.75;

interface Hold {
  readonly player: string;
  readonly level: string | null;
  readonly centre: Point;
  readonly isLetGo?: boolean;
}

interface FlatCameras {
  /** How many times the usual zoom has been doubled. */
  readonly doublings: number;
  /** The view in which a player is being dragged stands still, or they would run away from the pointer. */
  readonly held: Hold | null;
}

export const useFlatCameras = create<FlatCameras>(() => ({ doublings: 0, held: null }));

export function zoomViews(by: number): void {
  useFlatCameras.setState(({ doublings }) => ({ doublings: clamp(doublings + by, -3, 2) }));
}

function cameraOver(moment: Moment, player: string, { width, height }: Size): PlanCamera {
  const { scene, space, hall, pace } = sceneAt(moment);
  const { position } = viewerAt(moment, player) ?? freeSpawn(scene, space, []);
  const usual = (Math.sqrt(width * height) / (PACES_IN_VIEW * pace)) * devicePixelRatio;
  // Pixel art is even only at a whole number of the display's pixels.
  const zoom = ((usual > 1 ? Math.round(usual) : usual) * 2 ** useFlatCameras.getState().doublings) / devicePixelRatio;
  const inside = (axis: 0 | 1, length: number): number => {
    const [least, most] = [hall.min[axis] + length / zoom / 2, hall.max[axis] - length / zoom / 2];
    return least > most ? (least + most) / 2 : clamp(position[axis], least, most);
  };
  return { space, width, height, zoom, centre: [inside(0, width), inside(1, height)] };
}

export function flatCamera(moment: Moment, player: string, size: Size): PlanCamera {
  const { held } = useFlatCameras.getState();
  const camera = cameraOver(moment, player, size);
  return held?.player === player && held.level === moment.game.server.level
    ? { ...camera, centre: held.centre }
    : camera;
}

/** Takes a view that has been let go part of the way back to its player. Call it for each picture. */
export function easeCamera(moment: Moment, player: string, size: Size): void {
  const { held } = useFlatCameras.getState();
  if (held?.player !== player || !held.isLetGo) return;
  const { centre, zoom } = cameraOver(moment, player, size);
  const [x, y] = [(held.centre[0] - centre[0]) * EASING, (held.centre[1] - centre[1]) * EASING];
  const isBack = Math.hypot(x, y) * zoom < 12;
  useFlatCameras.setState({ held: isBack ? null : { ...held, centre: [centre[0] + x, centre[1] + y] } });
}
