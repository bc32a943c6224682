/** What the views and the map need of a game's entities. Any runtime will do. */
import type { EntityState } from "../../../runtime/client/cues.ts";
import { entityStates } from "../../../runtime/client/entity-view.ts";
import type { Runtime } from "../../../runtime/engine/runtime.ts";
import type { Entity } from "../../../runtime/values/entity.ts";
import { same, type Vec3 } from "../../../runtime/values/types.ts";
import { PLAYER } from "../../../runtime/world/body.ts";
import { sceneWorld } from "../../../runtime/world/scene.ts";

export interface ShownEntity extends EntityState {
  /** For a player, and for one that was added with a size. The scene has the others'. */
  readonly size?: Vec3;
  readonly runsBehaviour: boolean;
}

export function shownEntity({ engine }: Runtime, entity: Entity): ShownEntity {
  const hasOwnSize = entity.size || entity.tags.includes(PLAYER);
  const half = hasOwnSize ? sceneWorld(engine).halfSize(entity) : undefined;
  const { id, tags, position, angles } = entityStates(engine, [entity])[0]!;
  const size: Vec3 | undefined = half && [2 * half[0], 2 * half[1], 2 * half[2]];
  return { id, tags, position, angles, size, runsBehaviour: Boolean(entity.copy) };
}

function isAlike(a: ShownEntity, b: ShownEntity): boolean {
  return (
    a.id === b.id &&
    a.runsBehaviour === b.runsBehaviour &&
    same(a.position, b.position) &&
    same(a.angles, b.angles) &&
    same(a.tags, b.tags) &&
    same(a.size, b.size)
  );
}

const lastShown = new WeakMap<Runtime, { at: object; entities: readonly ShownEntity[] }>();

/** An entity that has not changed is the same object, and so is the list if none has. It looks once for each moment. */
export function entitiesAt(moment: { readonly game: { readonly server: Runtime } }): readonly ShownEntity[] {
  const runtime = moment.game.server;
  const last = lastShown.get(runtime);
  if (last?.at === moment) return last.entities;
  let isSame = last?.entities.length === runtime.engine.world.entities.size;
  const now = Array.from(runtime.engine.world.entities.values(), (entity, i) => {
    const [before, shown] = [last?.entities[i], shownEntity(runtime, entity)];
    if (before && isAlike(before, shown)) return before;
    isSame = false;
    return shown;
  });
  const entities = isSame ? last!.entities : now;
  lastShown.set(runtime, { at: moment, entities });
  return entities;
}

const indices = new WeakMap<readonly ShownEntity[], ReadonlyMap<string, ShownEntity>>();

export function entitiesById(entities: readonly ShownEntity[]): ReadonlyMap<string, ShownEntity> {
  if (!indices.has(entities)) {
    const byId = new Map<string, ShownEntity>();
    for (const entity of entities) byId.set(entity.id, entity);
    indices.set(entities, byId);
  }
  return indices.get(entities)!;
}
