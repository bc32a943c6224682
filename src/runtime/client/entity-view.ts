import type { Engine } from "../engine/engine.ts";
import { ANGLES, POSITION } from "../engine/program.ts";
import type { Entity } from "../values/entity.ts";
import { same } from "../values/types.ts";
import { cuePlayerOf } from "./cue-player.ts";
import type { EntityState } from "./cues.ts";

/** How many entities a client with no view of the world remembers from the events that named them. */
const MOST_REMEMBERED = 1024;

export function entityStates({ world }: Engine, entities: Iterable<Entity> = world.entities.values()): EntityState[] {
  return Array.from(entities, (entity) => ({
    id: entity.id,
    tags: entity.tags,
    position: world.positionOf(entity),
    angles: world.anglesOf(entity),
  }));
}

/**
 * Makes a client's entities match a list, raising the usual events. With `removed` the list is only of those that have
 * changed, and an id in both is a new entity. Returns the ids of those that went.
 */
export function showEntities(engine: Engine, states: readonly EntityState[], removed?: readonly string[]): Set<string> {
  const { world } = engine;
  const gone = new Set(removed?.filter((id) => world.entities.has(id)) ?? world.entities.keys());
  if (!removed) for (const { id } of states) gone.delete(id);
  for (const id of gone) engine.queue(world.remove(world.entities.get(id)!));
  for (const { id, tags, position, angles } of states) {
    const known = world.entities.get(id);
    const entity = known ?? world.create(id, tags);
    world.write(entity, POSITION, position);
    world.write(entity, ANGLES, angles);
    if (!known) engine.queue(world.add(entity));
    else if (!same(entity.tags, tags)) {
      for (const tag of [...entity.tags, ...tags]) world.setTag(entity, tag, tags.includes(tag));
      const base = engine.depth;
      world.announce(entity);
      engine.reverseFrom(base);
    }
  }
  return gone;
}

/**
 * The client's entity for an id that the server sent. One that is not in its view has been removed. A client that is
 * shown no entities at all remembers the ids that it meets, so that per-entity memory works.
 */
export function entityNamed(engine: Engine, id: string): Entity {
  const { world } = engine;
  let entity = world.entities.get(id);
  if (entity) return entity;
  entity = world.create(id, []);
  if (cuePlayerOf(engine)!.hasView) entity.exists = false;
  else {
    const [oldest] = world.entities.values();
    if (world.entities.size >= MOST_REMEMBERED) world.remove(oldest!);
    entity.announced = true;
    world.insert(entity);
  }
  return entity;
}

/** The entity of the player whose graphs a client's engine runs. */
export function localPlayer(engine: Engine): Entity | null {
  const { id, host } = cuePlayerOf(engine)!;
  const player = host.playerId ? host.playerId() : id;
  return player === undefined ? null : entityNamed(engine, player);
}

export function isLocal(engine: Engine, entity: Entity | null): boolean {
  return entity !== null && entity === localPlayer(engine);
}
