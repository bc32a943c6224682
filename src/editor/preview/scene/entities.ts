/** What the views and the map need of a game's entities. Any runtime will do. */
import type { EntityState } from "../../../runtime/client/cues.ts";
import { LOCAL } from "../../../runtime/client/local-playback.ts";
import type { Engine } from "../../../runtime/engine/engine.ts";
import type { Entity } from "../../../runtime/values/entity.ts";
import { same, type Vec3 } from "../../../runtime/values/types.ts";
import { PLAYER } from "../../../runtime/world/body.ts";
import { sceneWorld } from "../../../runtime/world/scene.ts";
import type { Moment } from "../../session/session.ts";

export interface ShownEntity extends EntityState {
  /** For a player, and for one that was added with a size. The scene has the others'. */
  readonly size?: Vec3;
  readonly runsBehaviour: boolean;
  /** When it was last seen to move. */
  readonly movedAt?: number;
  /** In 2D, the way that it last moved or turned, as a yaw. */
  readonly heading?: number;
}

/** Steps come a tick apart, so one who has stood for longer than this has stopped. */
const STEP_SECONDS = 0.1;

export function isMoving({ movedAt = -Infinity }: ShownEntity, seconds: number): boolean {
  return seconds - movedAt < STEP_SECONDS;
}

const differ = (a: Vec3, b: Vec3): boolean => a[0] !== b[0] || a[1] !== b[1] || a[2] !== b[2];

function shownEntity(engine: Engine, entity: Entity, seconds: number, before: ShownEntity | undefined): ShownEntity {
  const { id, tags } = entity;
  const [position, angles] = [engine.world.positionOf(entity), engine.world.anglesOf(entity)];
  const half = entity.size || tags.includes(PLAYER) ? sceneWorld(engine).halfSize(entity) : undefined;
  const size: Vec3 | undefined = half && [2 * half[0], 2 * half[1], 2 * half[2]];
  const runsBehaviour = Boolean(entity.copy);
  if (!before) return { id, tags, position, angles, size, runsBehaviour, heading: angles[1] || undefined };
  const [hasMoved, hasTurned] = [differ(position, before.position), differ(angles, before.angles)];
  const isAlike =
    runsBehaviour === before.runsBehaviour &&
    (tags === before.tags || same(tags, before.tags)) &&
    same(size, before.size);
  if (isAlike && !hasMoved && !hasTurned) return before;
  const way = (Math.atan2(position[1] - before.position[1], position[0] - before.position[0]) * 180) / Math.PI;
  // A player faces where they are told to, even while they fall or slide along a wall.
  const heading = hasTurned || tags.includes(PLAYER) ? angles[1] : hasMoved ? way : before.heading;
  return { id, tags, position, angles, size, runsBehaviour, heading, movedAt: hasMoved ? seconds : before.movedAt };
}

interface Seen {
  at: object;
  entities: readonly ShownEntity[];
  readonly each: WeakMap<Entity, ShownEntity>;
}

const lastSeen = new WeakMap<Engine, Seen>();

/** An entity that has not changed is the same object, and so is the list if none has. It looks once for each moment. */
export function entitiesAt(moment: Pick<Moment, "game" | "seconds">): readonly ShownEntity[] {
  const { engine } = moment.game.server;
  const seen = lastSeen.get(engine) ?? { at: {}, entities: [], each: new WeakMap() };
  if (seen.at === moment) return seen.entities;
  const now = Array.from(engine.world.entities.values(), (entity) => {
    const before = seen.each.get(entity);
    const shown = shownEntity(engine, entity, moment.seconds, before);
    if (shown !== before) seen.each.set(entity, shown);
    return shown;
  });
  const isSame = now.length === seen.entities.length && now.every((entity, i) => entity === seen.entities[i]);
  lastSeen.set(engine, Object.assign(seen, { at: moment, entities: isSame ? seen.entities : now }));
  return seen.entities;
}

export function entityAt(moment: Moment, id: string): ShownEntity | undefined {
  entitiesAt(moment);
  const { engine } = moment.game.server;
  const entity = engine.world.entities.get(id);
  return entity && lastSeen.get(engine)!.each.get(entity);
}

/** Whose eyes a client has. The one client of a single-player game has the first player's. */
export function viewerAt(moment: Moment, client: string): ShownEntity | undefined {
  const id = client === LOCAL ? moment.game.server.engine.world.tagged(PLAYER)[0]?.id : client;
  return id === undefined ? undefined : entityAt(moment, id);
}
