/** Paints the entities that a level's own sprites do not show, and names them. */
import { isList, type Vec3 } from "../../../runtime/values/types.ts";
import { PLAYER } from "../../../runtime/world/body.ts";
import { playerColor } from "../../session/player-colours.ts";
import { type Appearance, ROUND_LOOKS } from "../scene/appearance.ts";
import { areaOf } from "../scene/boxes.ts";
import { bearingOf, inView, rectOf, toPixels } from "../scene/camera.ts";
import { isMoving, type ShownEntity } from "../scene/entities.ts";
import { isHighlighted } from "../scene/highlights.ts";
import { onPlan } from "../scene/plan.ts";
import { reliefOf } from "../scene/relief.ts";
import { hasMoved, isOnlyAZone, isScenery } from "../scene/shown-scene.ts";
import { paintBlock, paintWalker, pinAt } from "./figures.ts";
import { appearanceIn, boxOfEntity, entitiesIn, shapeOfEntity } from "./outlines.ts";
import { figureOf } from "./paint-art.ts";
import { HIGHLIGHT, type Painting, pathOf, SMALLEST_SHAPED } from "./painting.ts";

const NAME_COLOR = "#e7e9f0";
/** In pixels. */
const SMALLEST_NAMED = 7;
const SMALLEST_PLAYER = 16;
/** With more than this many in view, each is a plain patch of colour. */
const MOST_DETAILED = 600;
/** And with more than this, which would only hide the level, an even sample of them is painted. */
const MOST_PAINTED = 2000;

/** Those in view, but for any that the map draws itself. */
export function entitiesToPaint({ shown, camera, entities, edited }: Painting): ShownEntity[] {
  const editedIds = new Set(shown.scene.props!.slice(0, edited?.props ?? 0).map(({ id }) => id));
  // A sprite may be larger than its entity's body.
  const near = entitiesIn(shown, entities, inView(camera, 12 + 2 * shown.pace * camera.zoom));
  return near.filter((entity) => !editedIds.has(entity.id) || hasMoved(shown, entity));
}

/** Large things first, so that they hide nothing, and players last. */
export function paintEntities(painting: Painting, near: readonly ShownEntity[]): void {
  const { shown, camera, edited, highlights, labels } = painting;
  const isCrowded = near.length > MOST_DETAILED;
  const stride = Math.ceil(near.length / MOST_PAINTED);
  const ordered = near
    .filter((entity, i) => i % stride === 0 || entity.tags.includes(PLAYER) || isHighlighted(entity, highlights))
    .map((entity) => ({ entity, order: entity.tags.includes(PLAYER) ? -1 : areaOf(boxOfEntity(shown, entity)) }))
    .sort((a, b) => b.order - a.order);
  for (const { entity, order } of ordered)
    if (order >= 0 || !edited) paintEntity(painting, entity, isCrowded && order >= 0);
  const players = ordered.filter(({ order }) => order < 0);
  // A level's own sprite is the same for every player.
  for (const { entity } of players.length > 1 && !edited ? players : []) {
    const { x, y, width } = rectOf(camera, boxOfEntity(shown, entity));
    const above = y - 9 - (shown.pace * camera.zoom) / 3;
    labels.add({ text: entity.id, x: x + width / 2, y: above, color: playerColor(entity.id), rank: 5 });
  }
}

function paintEntity(painting: Painting, entity: ShownEntity, isPlain: boolean): void {
  const { context, shown, camera, edited, highlights, labels, art } = painting;
  const { id, tags, runsBehaviour } = entity;
  const prop = shown.props.get(id);
  const isPlayer = tags.includes(PLAYER);
  const appearance = appearanceIn(shown, entity);
  const { x, y, width, height } = rectOf(camera, boxOfEntity(shown, entity));
  const hasPicture = figureOf(painting, entity) !== undefined;
  const isBackdrop = isScenery(shown, entity);
  const isSmall = !isPlayer && Math.max(width, height) < SMALLEST_SHAPED;
  const isZone = isOnlyAZone(shown, entity);
  if (isPlayer) labels.avoid({ x, y, width, height });
  // Among a level's pictures, a player sees nothing of an object that only marks a place.
  const isMarker = !edited && art?.lacksPictures === false && prop && !appearance.isSolid && !appearance.hasOwnLook;
  const isHidden = isMarker && !hasPicture && !hasMoved(shown, entity) && (isBackdrop || !runsBehaviour);

  if (!hasPicture && !isHidden && !isZone && !(isBackdrop && isSmall)) {
    context.fillStyle = appearance.color;
    if (isSmall || (isPlain && width * height < 400)) context.fillRect(x, y, width, height);
    else paintShape(painting, entity, appearance, isBackdrop);
  }
  if (edited && !isPlain) paintPath(painting, prop?.values?.path, appearance.color);
  const isNamed = isHighlighted(entity, highlights);
  if (isNamed) {
    context.strokeStyle = HIGHLIGHT;
    context.lineWidth = 2.5;
    context.strokeRect(x - 2, y - 2, width + 4, height + 4);
  }
  const isEvident = isPlayer || isBackdrop || isZone || (hasPicture && (id.includes("#") || !prop));
  if (!isNamed && (isPlain || isHidden || isEvident || Math.max(width, height) < SMALLEST_NAMED)) return;
  if (x >= camera.width || y >= camera.height || x + width <= 0 || y + height <= 0) return;
  labels.add({
    // The number that tells apart those of one class would only crowd the picture.
    text: isNamed ? id : id.replace(/#.*/, ""),
    x: x + width / 2,
    y: y + height + (appearance.hasBody ? 8 : 12),
    color: isNamed ? HIGHLIGHT : NAME_COLOR,
    rank: isNamed ? 4 : runsBehaviour ? 2 : 0,
  });
}

function paintShape(painting: Painting, entity: ShownEntity, appearance: Appearance, isFaint: boolean): void {
  const { context, shown, camera, seconds } = painting;
  const { look, color, hasBody, isSolid, hasOwnLook } = appearance;
  const { position, runsBehaviour, heading = 90 } = entity;
  const box = boxOfEntity(shown, entity);
  const { x, y, width, height } = rectOf(camera, box);
  const at = toPixels(camera, onPlan(shown.space, position));
  const walks = look === "figure" || (!hasOwnLook && !hasBody && runsBehaviour && hasMoved(shown, entity));
  if (walks && shown.space.isFlat) {
    const grown = Math.max(hasBody ? 1 : 1.75, entity.tags.includes(PLAYER) ? SMALLEST_PLAYER / width : 0);
    const stride = isMoving(entity, seconds) ? seconds * 16 : 0;
    const bearing = bearingOf(camera, heading);
    return paintWalker(context, { at, width: width * grown, height: height * grown, color, bearing, stride });
  }
  if (!hasBody) return paintBlock(context, pinAt(at, Math.max(4, Math.min(7, width / 2))), color, 1);
  const shape = shapeOfEntity(shown, entity);
  const outline = shape ? pathOf(camera, shape) : new Path2D();
  if (!shape) outline.roundRect(x, y, width, height, ROUND_LOOKS.includes(look) ? width : Math.min(3, width / 6));
  const isLarge = areaOf(box) > areaOf(inView(camera)) / 30;
  // A model is there to be seen under its props.
  if (reliefOf(shown) && !hasOwnLook) return paintBlock(context, outline, color, isLarge ? 0 : 0.2);
  paintBlock(context, outline, color, isSolid || hasOwnLook ? 0.9 : isFaint || isLarge ? 0.12 : 0.6);
}

function paintPath({ context, camera }: Painting, path: unknown, color: string): void {
  const points = isList(path) ? path.filter(isList).map((point) => onPlan(camera.space, point as Vec3)) : [];
  if (points.length < 2) return;
  context.strokeStyle = color;
  context.lineWidth = 1.25;
  context.setLineDash([2, 3]);
  context.stroke(pathOf(camera, points, false));
  context.setLineDash([]);
}
