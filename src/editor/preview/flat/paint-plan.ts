/** Paints a scene and its entities on a 2D canvas, for the map and for the views of a 2D game. */
import { areaOf, meetOnPlan, sizeOf } from "../scene/boxes.ts";
import { inView, rectOf, toPixels } from "../scene/camera.ts";
import { materialColor, zoneColor } from "../scene/layout.ts";
import { reliefOf } from "../scene/relief.ts";
import { isActor } from "../scene/shown-scene.ts";
import { artOf } from "./art.ts";
import { paintBlock } from "./figures.ts";
import { Labels } from "./labels.ts";
import { outlinesOf } from "./outlines.ts";
import { paintArt } from "./paint-art.ts";
import { entitiesToPaint, paintEntities } from "./paint-entities.ts";
import { HIGHLIGHT, onThePlan, type Painting, pathOf, type PlanPicture, SMALLEST_SHAPED } from "./painting.ts";

const FLOOR = "#232836";
const GRID = "#39405a";
const WALL = { plain: "#8390ade0", tint: "#ff4d6d24" };
/** With more walls than this in view, they are too small to make out. */
const MOST_WALLS = 6000;
const MOST_ZONES = 1500;

/** The context must draw in CSS pixels. */
export function paintPlan(context: CanvasRenderingContext2D, picture: PlanPicture): void {
  const { shown, camera, edited, paintEffects } = picture;
  const art = artOf(shown);
  const painting: Painting = { ...picture, context, labels: new Labels(), art };
  const { x, y, width, height } = rectOf(camera, shown.hall);
  context.fillStyle = (art?.lacksPictures === false && shown.tiles?.background) || FLOOR;
  if (shown.tiles || !edited) context.fillRect(x, y, width, height);
  if (shown.tiles && !art) return;
  if (!shown.tiles && !edited) paintGrid(painting);
  paintRelief(painting);
  const paintFloor = (): void => {
    if (shown.space.isFlat) paintFlatWalls(painting, art?.lacksPictures === false);
    else paintDeepWalls(painting);
    onThePlan(painting, () => paintEffects?.("under"));
  };
  const near = entitiesToPaint(painting);
  if (art) paintArt(painting, art, near, paintFloor);
  else paintFloor();
  paintZones(painting);
  paintEntities(painting, near);
  onThePlan(painting, () => paintEffects?.("over"));
  painting.labels.paint(context, camera);
}

function paintRelief(painting: Painting): void {
  const relief = reliefOf(painting.shown);
  if (!relief) return;
  const [{ min }, [width, depth]] = [relief.bounds, sizeOf(relief.bounds)];
  onThePlan(painting, () => painting.context.drawImage(relief.picture, min[0], min[1], width, depth));
}

/** Something to see that one is moving by, on a bare floor. */
function paintGrid({ context, shown, camera }: Painting): void {
  const [view, step] = [inView(camera), 2 * shown.pace];
  const along = (axis: 0 | 1): number[] => {
    const first = Math.ceil(Math.max(view.min[axis], shown.hall.min[axis]) / step);
    const length = Math.floor(Math.min(view.max[axis], shown.hall.max[axis]) / step) - first + 1;
    return step * camera.zoom < 8 ? [] : Array.from({ length }, (_, i) => (first + i) * step);
  };
  context.fillStyle = GRID;
  for (const x of along(0)) for (const y of along(1)) context.fillRect(...toPixels(camera, [x, y]), 2, 2);
}

/** Where pictures show the walls, the views add nothing to them and the map only tints them. */
function paintFlatWalls(painting: Painting, areInPictures: boolean): void {
  const { context, shown, camera, edited } = painting;
  const view = inView(camera, 4);
  const walls = areInPictures && !edited ? shown.ownWalls : outlinesOf(shown).walls;
  const near = walls.filter((wall, i) => i >= (edited?.walls ?? 0) && meetOnPlan(wall, view));
  if (near.length === 0 || near.length > MOST_WALLS) return;
  // One path, so that no seam shows between walls.
  const path = new Path2D();
  for (const { min, max } of near) path.rect(min[0], min[1], max[0] - min[0] || 1, max[1] - min[1] || 1);
  context.fillStyle = areInPictures && edited ? WALL.tint : WALL.plain;
  onThePlan(painting, () => context.fill(path));
}

/** Floors are walls too, so each is see-through and has its own edge. */
function paintDeepWalls({ context, shown, camera, edited }: Painting): void {
  const view = inView(camera);
  for (const [i, wall] of outlinesOf(shown).walls.entries()) {
    if (i < (edited?.walls ?? 0) || !meetOnPlan(wall, view)) continue;
    const { x, y, width, height } = rectOf(camera, wall);
    const outline = new Path2D();
    outline.rect(x, y, width, height);
    const isFloor = wall.max[2] - wall.min[2] < Math.min(width, height) / camera.zoom / 4;
    paintBlock(context, outline, materialColor(shown.scene.walls![i]!.material), isFloor ? 0.05 : 0.6);
  }
}

function paintZones({ context, shown, camera, entities, edited, highlights, labels }: Painting): void {
  const view = inView(camera);
  const actors = new Set(entities.filter((entity) => isActor(shown, entity)).map(({ id }) => id));
  let painted = 0;
  for (const [i, { zone, box, points }] of outlinesOf(shown).zones.entries()) {
    if (i < (edited?.zones ?? 0) || !meetOnPlan(box, view)) continue;
    const isNamed = highlights.zones.has(zone.name);
    const { x, y, width, height } = rectOf(camera, box);
    if (!isNamed && (actors.has(zone.name) || Math.max(width, height) < SMALLEST_SHAPED || ++painted > MOST_ZONES))
      continue;
    const color = isNamed ? HIGHLIGHT : zoneColor(i);
    const path = pathOf(camera, points);
    context.fillStyle = context.strokeStyle = color;
    // One that fills the picture would only tint it.
    context.globalAlpha = isNamed ? 0.22 : 0.1;
    if (isNamed || areaOf(box) < areaOf(view) / 4) context.fill(path, "evenodd");
    context.globalAlpha = 0.9;
    context.lineWidth = isNamed ? 2.5 : 1.25;
    context.setLineDash(isNamed || width + height > 8000 ? [] : [5, 3]);
    context.stroke(path);
    const middle = (Math.max(x, 0) + Math.min(x + width, camera.width)) / 2;
    const text = isNamed ? zone.name : zone.name.replace(/#.*/, "");
    if (isNamed || Math.max(width, height) >= 3 * SMALLEST_SHAPED)
      labels.add({ text, x: middle, y: y - 8, color, rank: isNamed ? 4 : 1 });
  }
  context.setLineDash([]);
  context.globalAlpha = 1;
}
