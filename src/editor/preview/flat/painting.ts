import type { Vec3 } from "../../../runtime/values/types.ts";
import type { Point } from "../scene/boxes.ts";
import { type PlanCamera, toPixels } from "../scene/camera.ts";
import type { ShownEntity } from "../scene/entities.ts";
import type { Highlights } from "../scene/highlights.ts";
import { northOf } from "../scene/plan.ts";
import type { ShownScene } from "../scene/shown-scene.ts";
import type { Art } from "./art.ts";
import type { Labels } from "./labels.ts";

/** What one picture of a plan shows. */
export interface PlanPicture {
  readonly shown: ShownScene;
  readonly camera: PlanCamera;
  readonly entities: readonly ShownEntity[];
  readonly seconds: number;
  readonly highlights: Highlights;
  /** Paints the effects that lie on the floor, and those over everything, in the plan's coordinates. */
  readonly paintEffects?: (layer: "under" | "over") => void;
  /** For the map: how many at the start of each list it draws itself, so that they can be edited. */
  readonly edited?: Readonly<Record<"walls" | "zones" | "props", number>>;
}

/** That picture as it is being painted. The context draws in CSS pixels. */
export interface Painting extends PlanPicture {
  readonly context: CanvasRenderingContext2D;
  readonly labels: Labels;
  readonly art: Art | undefined;
}

export const HIGHLIGHT = "#ffd166";
/** In pixels. Anything smaller is at most a dot. */
export const SMALLEST_SHAPED = 4;

/** Runs `paint` with the context set to draw in the plan's coordinates. */
export function onThePlan({ context, camera }: Pick<Painting, "context" | "camera">, paint: () => void): void {
  context.save();
  context.translate(...toPixels(camera, [0, 0]));
  context.scale(camera.zoom, -northOf(camera.space) * camera.zoom);
  paint();
  context.restore();
}

/** A line through points of the plan, in pixels. */
export function pathOf(camera: PlanCamera, points: readonly (Point | Vec3)[], isClosed = true): Path2D {
  const path = new Path2D();
  for (const point of points) path.lineTo(...toPixels(camera, point));
  if (isClosed) path.closePath();
  return path;
}
