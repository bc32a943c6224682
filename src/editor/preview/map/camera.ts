import type { Size } from "../../ui/use-size.ts";
import type { Box, Point } from "../room/boxes.ts";

/** Which part of the plan the map shows: the point in the middle, and pixels for each unit. North, which is +Y, is up. */
export interface MapCamera extends Size {
  readonly centre: Point;
  readonly zoom: number;
}

const PADDING = 14;

export function fitCamera({ min, max }: Box, size: Size): MapCamera {
  const zoom = Math.min(
    (size.width - 2 * PADDING) / (max[0] - min[0]),
    (size.height - 2 * PADDING) / (max[1] - min[1]),
  );
  return { ...size, centre: [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2], zoom: clampZoom(zoom) };
}

const clampZoom = (zoom: number): number => Math.max(0.005, Math.min(8, zoom || 0));

export function toPixels({ centre, zoom, width, height }: MapCamera, [x, y]: readonly number[]): Point {
  return [width / 2 + (x! - centre[0]) * zoom, height / 2 - (y! - centre[1]) * zoom];
}

export function toPlan({ centre, zoom, width, height }: MapCamera, [x, y]: Point): Point {
  return [centre[0] + (x - width / 2) / zoom, centre[1] - (y - height / 2) / zoom];
}

/** The attributes of an SVG rectangle, never too thin to see. */
export function rectOf(camera: MapCamera, { min, max }: Box): { x: number; y: number; width: number; height: number } {
  const [x, y] = toPixels(camera, [min[0], max[1]]);
  return {
    x,
    y,
    width: Math.max(2, (max[0] - min[0]) * camera.zoom),
    height: Math.max(2, (max[1] - min[1]) * camera.zoom),
  };
}

/** The camera that puts a point of the plan under a pixel, at a zoom. */
export function pinned(camera: MapCamera, point: Point, pixel: Point, zoom = camera.zoom): MapCamera {
  const zoomed = { ...camera, zoom: clampZoom(zoom) };
  const [x, y] = toPlan(zoomed, pixel);
  return { ...zoomed, centre: [camera.centre[0] + point[0] - x, camera.centre[1] + point[1] - y] };
}
