import type { Space } from "../../../runtime/world/space.ts";
import type { Size } from "../../ui/use-size.ts";
import type { Box, Point } from "./boxes.ts";
import { headingOf, northOf } from "./plan.ts";

/** Which part of the plan the map or a 2D view shows: the point in the middle, and pixels for each unit. */
export interface PlanCamera extends Size {
  readonly space: Space;
  readonly centre: Point;
  readonly zoom: number;
}

const PADDING = 14;

export function fitCamera(space: Space, { min, max }: Box, size: Size): PlanCamera {
  const zoom = Math.min(
    (size.width - 2 * PADDING) / (max[0] - min[0]),
    (size.height - 2 * PADDING) / (max[1] - min[1]),
  );
  return { ...size, space, centre: [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2], zoom: clampZoom(space, zoom) };
}

const clampZoom = ({ units }: Space, zoom: number): number => Math.max(0.0005 * units, Math.min(8 * units, zoom || 0));

export function toPixels({ space, centre, zoom, width, height }: PlanCamera, [x, y]: readonly number[]): Point {
  return [width / 2 + (x! - centre[0]) * zoom, height / 2 - (y! - centre[1]) * zoom * northOf(space)];
}

export function toPlan({ space, centre, zoom, width, height }: PlanCamera, [x, y]: Point): Point {
  return [centre[0] + (x - width / 2) / zoom, centre[1] - ((y - height / 2) / zoom) * northOf(space)];
}

/** How far apart two pixels are on the plan. */
export function wayBetween({ space, zoom }: PlanCamera, from: Point, to: Point): Point {
  return [(to[0] - from[0]) / zoom, ((from[1] - to[1]) / zoom) * northOf(space)];
}

/** The way that a yaw faces on the screen, in degrees clockwise from the right. */
export function bearingOf({ space }: PlanCamera, yaw: number): number {
  return -headingOf(space, yaw) * northOf(space);
}

/** The yaw, in whole degrees, of one who looks from a pixel to another. */
export function yawBetween(camera: PlanCamera, from: Point, to: Point): number {
  const [x, y] = wayBetween(camera, from, to);
  return headingOf(camera.space, Math.round((Math.atan2(y, x) * 180) / Math.PI)) + 0;
}

/** The part of the plan that is in view, and this many pixels round it. It has no limit in height. */
export function inView({ centre: [x, y], zoom, width, height }: PlanCamera, margin = 0): Box {
  const [across, down] = [(width / 2 + margin) / zoom, (height / 2 + margin) / zoom];
  return { min: [x - across, y - down, -Infinity], max: [x + across, y + down, Infinity] };
}

/** The attributes of an SVG rectangle, never too thin to see. */
export function rectOf(camera: PlanCamera, { min, max }: Box): { x: number; y: number; width: number; height: number } {
  const [x, y] = toPixels(camera, [min[0], (northOf(camera.space) > 0 ? max : min)[1]]);
  return {
    x,
    y,
    width: Math.max(2, (max[0] - min[0]) * camera.zoom),
    height: Math.max(2, (max[1] - min[1]) * camera.zoom),
  };
}

/** The camera that puts a point of the plan under a pixel, at a zoom. */
export function pinned(camera: PlanCamera, point: Point, pixel: Point, zoom = camera.zoom): PlanCamera {
  const zoomed = { ...camera, zoom: clampZoom(camera.space, zoom) };
  const [x, y] = toPlan(zoomed, pixel);
  return { ...zoomed, centre: [camera.centre[0] + point[0] - x, camera.centre[1] + point[1] - y] };
}
