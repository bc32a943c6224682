/** Paints a level's own tiles and sprites, each in its layer. */
import { directionOf, type Figure } from "../../../adapters/shared/flat/level-art.ts";
import { PLAYER } from "../../../runtime/world/body.ts";
import { inView } from "../scene/camera.ts";
import { isMoving, type ShownEntity } from "../scene/entities.ts";
import type { Art, Patch } from "./art.ts";
import { boxOfEntity } from "./outlines.ts";
import { onThePlan, type Painting, SMALLEST_SHAPED } from "./painting.ts";

/** Between the layers behind the entities, and the entities. */
const FLOOR_DEPTH = -0.1;

/** As in a game, a tile of a class such as "guard moving left" shows one that walks that way. One too small to make out has none. */
export function figureOf({ art, shown, camera, seconds }: Painting, entity: ShownEntity): Figure | undefined {
  const { min, max } = boxOfEntity(shown, entity);
  if (Math.max(shown.pace, max[0] - min[0], max[1] - min[1]) * camera.zoom < SMALLEST_SHAPED) return undefined;
  const { id, tags, heading = 90 } = entity;
  const pose = [directionOf((heading * Math.PI) / 180), ...(isMoving(entity, seconds) ? ["moving"] : [])];
  return art?.level.figureOf(id, [...tags, ...pose]);
}

export function paintArt(painting: Painting, art: Art, entities: readonly ShownEntity[], paintFloor: () => void): void {
  const { camera, seconds, shown } = painting;
  const [view, { hall }] = [inView(camera), shown];
  const [x, y] = [Math.max(view.min[0], hall.min[0]), Math.max(view.min[1], hall.min[1])];
  const [width, height] = [Math.min(view.max[0], hall.max[0]) - x, Math.min(view.max[1], hall.max[1]) - y];
  const patches = width > 0 && height > 0 ? art.patchesIn({ x, y, width, height }, camera.zoom, seconds) : [];
  const parts = [
    ...patches.map((patch) => ({ depth: patch.depth, foot: 0, paint: () => paintPatch(painting, patch) })),
    { depth: FLOOR_DEPTH, foot: 0, paint: paintFloor },
    ...entities.flatMap((entity) => {
      const figure = figureOf(painting, entity);
      if (!figure) return [];
      const foot = entity.position[1] + figure.height / 2;
      return { depth: figure.depth, foot, paint: () => paintFigure(painting, entity, figure) };
    }),
  ];
  for (const { paint } of parts.sort((a, b) => a.depth - b.depth || a.foot - b.foot)) paint();
}

/** It goes on whole pixels of the canvas, so that no seam shows between two. */
function paintPatch(painting: Painting, { canvas, x, y, width, height }: Patch): void {
  const { context } = painting;
  onThePlan(painting, () => {
    const { a: zoom, e: shiftX, f: shiftY } = context.getTransform();
    const [left, top] = [Math.round(x * zoom + shiftX), Math.round(y * zoom + shiftY)];
    const [right, bottom] = [Math.round((x + width) * zoom + shiftX), Math.round((y + height) * zoom + shiftY)];
    context.resetTransform();
    context.imageSmoothingEnabled = width * zoom < canvas.width;
    context.imageSmoothingQuality = "medium";
    context.drawImage(canvas, left, top, right - left, bottom - top);
  });
}

function paintFigure(painting: Painting, { position, angles, tags }: ShownEntity, figure: Figure): void {
  const { context } = painting;
  const { painted, width, height, flipX, flipY, opacity } = figure;
  onThePlan(painting, () => {
    context.imageSmoothingEnabled = width * context.getTransform().a < painted.canvas.width;
    context.translate(position[0], position[1]);
    // A player's yaw is the way that they face, which their picture shows without being turned.
    if (!tags.includes(PLAYER)) context.rotate((angles[1] * Math.PI) / 180);
    context.scale(flipX ? -1 : 1, flipY ? -1 : 1);
    context.globalAlpha = opacity;
    context.drawImage(painted.canvas, -width / 2, -height / 2, width, height);
  });
}
