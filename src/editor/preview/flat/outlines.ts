/** The shapes on a plan of a scene's zones and entities, for drawing them and for finding what is under the pointer. */
import type { ZoneDocument } from "../../../document/schema.ts";
import { type Appearance, appearanceOf } from "../scene/appearance.ts";
import { type Box, boxAround, meetOnPlan, type Point } from "../scene/boxes.ts";
import type { ShownEntity } from "../scene/entities.ts";
import { boxOnPlan, onPlan } from "../scene/plan.ts";
import type { ShownScene } from "../scene/shown-scene.ts";
import { footprintOf, zoneBox } from "../scene/zone-form.ts";

interface Outlines {
  readonly zones: readonly { readonly zone: ZoneDocument; readonly box: Box; readonly points: readonly Point[] }[];
  readonly walls: readonly Box[];
}

const known = new WeakMap<ShownScene, Outlines>();

export function outlinesOf(shown: ShownScene): Outlines {
  const { space, scene } = shown;
  const { zones = [], walls = [] } = scene;
  if (!known.has(shown))
    known.set(shown, {
      zones: zones.map((zone) => ({ zone, box: zoneBox(space, zone), points: footprintOf(space, zone) })),
      walls: walls.map((wall) => boxOnPlan(space, wall)),
    });
  return known.get(shown)!;
}

const looks = new WeakMap<ShownScene, WeakMap<ShownEntity, { appearance: Appearance; box: Box }>>();

function lookOf(shown: ShownScene, entity: ShownEntity): { appearance: Appearance; box: Box } {
  const { scene, space, props } = shown;
  const ofScene = looks.get(shown) ?? looks.set(shown, new WeakMap()).get(shown)!;
  let look = ofScene.get(entity);
  if (!look) {
    const appearance = appearanceOf(scene, props.get(entity.id), entity);
    ofScene.set(entity, (look = { appearance, box: boxOnPlan(space, boxAround(entity.position, appearance.size)) }));
  }
  return look;
}

export const appearanceIn = (shown: ShownScene, entity: ShownEntity): Appearance => lookOf(shown, entity).appearance;
export const boxOfEntity = (shown: ShownScene, entity: ShownEntity): Box => lookOf(shown, entity).box;

export function entitiesIn(shown: ShownScene, entities: readonly ShownEntity[], area: Box): ShownEntity[] {
  return entities.filter((entity) => meetOnPlan(boxOfEntity(shown, entity), area));
}

/** A prop's exact shape, where it has one that is not its box. */
export function shapeOfEntity({ space, props }: ShownScene, { id, position }: ShownEntity): Point[] | undefined {
  const shape = props.get(id)?.shape;
  const [x, y] = onPlan(space, position);
  return shape && footprintOf(space, shape).map((point) => [point[0] + x, point[1] + y]);
}
