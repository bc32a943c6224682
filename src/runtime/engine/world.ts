import { AT, Entity, FACING, SEEN } from "../values/entity.ts";
import { type Find, fromHost, withZ } from "../values/host.ts";
import { same, type Value, type Vec3 } from "../values/types.ts";
import type { ActiveNode } from "./active-node.ts";
import type { Engine } from "./engine.ts";
import { RaisedEvent } from "./events.ts";
import { fail } from "./fault.ts";
import { RUN_LIMITS } from "./limits.ts";
import { ANGLES, ENTITY_ADDED, ENTITY_REMOVED, PARENT, POSITION, rosterChannel } from "./program.ts";
import type { Slot } from "./run.ts";
import { NO_VALUES } from "./signal.ts";
import { TagMembers } from "./tag-members.ts";

/** The bits of `Entity.unseen`. It has MOVED or TURNED, and if it JUMPED, it did not pass through what lay between. */
export const MOVED = 1;
export const TURNED = 2;
export const JUMPED = 4;

/** Looks at entities as they come, go, change tags and move. */
export interface EntityFollower {
  /** It has been added, removed or tagged. Steps that this pushes run in the order pushed. */
  entityChanged(entity: Entity): void;
  /** The game has moved or turned the first `count` of these, and `place` still has where each was seen before. */
  beforeMovesAreSeen?(entities: readonly Entity[], count: number): void;
}

const NO_ENTITIES: readonly Entity[] = [];

/** The entities that exist, in the order they were added. */
export class World {
  readonly entities = new Map<string, Entity>();
  /** One for each prop of the game and of the levels that it holds, whether or not that still exists. By row. */
  readonly props = new Map<number, Entity>();
  followingNodes: readonly ActiveNode[];
  readonly followers: EntityFollower[] = [];
  readonly find: Find = (id, type) => (type ? this.engine.data!.find(type, id) : this.entities.get(id as string));
  nextSerial = 0;
  /** Changes whenever an entity comes, goes, changes tags or is put somewhere else. */
  version = 0;
  isShowingMoves = false;
  private readonly byTag = new Map<string, TagMembers>();
  readonly startValues: Value[];
  /** Its first `unseenCount` are those that the game has moved or turned since the last tick began. */
  private readonly unseen: Entity[] = [];
  private unseenCount = 0;
  private unseenKinds = 0;
  private lastTags: readonly string[] = [];
  private lastId = "";
  private lastFound: Entity | null = null;

  constructor(private readonly engine: Engine) {
    this.startValues = engine.tables.variables.filter(({ slot }) => slot >= 0).map(({ value }) => value);
    this.followingNodes = engine.nodes.filter(
      ({ type, fields }) => type.steps?.entityChanged && (type.followsEntities?.(fields as never) ?? true),
    );
  }

  get hasUnseenMoves(): boolean {
    return this.unseenCount > 0;
  }

  get unseenEntities(): Entity[] {
    return this.unseen.slice(0, this.unseenCount);
  }

  /** A new entity that is not yet in the world. */
  create(id: string, tags: readonly string[], serial = this.nextSerial++): Entity {
    // Entities that come one after another are often alike, and can share a list.
    if (!same(tags, this.lastTags)) this.lastTags = [...new Set(tags)];
    return new Entity(id, serial, this.lastTags, this.startValues.slice());
  }

  /** Makes the props of a level, or of the game itself, that it has not got. They are not yet in the world. */
  createProps(rows: readonly number[]): Entity[] {
    const { props, variables } = this.engine.tables;
    const created = rows.flatMap((row) =>
      this.props.has(row) ? [] : this.props.set(row, this.create(props[row]!.id, props[row]!.tags)).get(row)!,
    );
    const byId = new Map(rows.map((row) => [props[row]!.id, this.props.get(row)]));
    const byName = new Map(variables.map((row) => [row.name, row]));
    for (const row of rows) {
      const entity = this.props.get(row)!;
      entity.prop = row;
      // What the file says of it does not count as being written.
      for (const [name, given] of Object.entries(props[row]!.values)) {
        const { type, slot } = byName.get(name)!;
        const value = fromHost(
          type,
          slot ? given : withZ(given),
          (id, of) => (!of && byId.get(id as string)) || this.find(id, of),
        );
        if (!entity.wasWritten(slot)) this.store(entity, slot, value ?? this.engine.zeroOf(type));
      }
    }
    return created;
  }

  /** The rows of the game's own props, which come before those of its levels. */
  get gameProps(): number[] {
    return this.engine.tables.props.flatMap(({ level }, row) => (level === undefined ? row : []));
  }

  insert(entity: Entity): void {
    if (this.entities.size >= RUN_LIMITS.entities) fail(`There can be at most ${RUN_LIMITS.entities} entities.`);
    this.entities.set(entity.id, entity);
    for (const tag of entity.tags) this.index(entity, tag, true);
    this.rosterChanged(entity);
  }

  /** Returns the `entityAdded` event, for the caller to raise. */
  add(entity: Entity): RaisedEvent {
    this.insert(entity);
    return this.eventFor(ENTITY_ADDED, entity);
  }

  /** Returns the `entityRemoved` event, for the caller to raise. */
  remove(entity: Entity): RaisedEvent {
    this.halt(entity);
    while (entity.keyed) (entity.keyed as Slot).forget();
    this.takeOut(entity);
    return this.eventFor(ENTITY_REMOVED, entity);
  }

  /** Ends its existence, and leaves all that is kept for it. */
  takeOut(entity: Entity): void {
    entity.exists = false;
    // A restore removes some that it never put in.
    if (this.entities.get(entity.id) === entity && this.entities.delete(entity.id))
      for (const tag of entity.tags) this.index(entity, tag, false);
    this.rosterChanged(entity);
  }

  eventFor(event: typeof ENTITY_ADDED | typeof ENTITY_REMOVED, entity: Entity): RaisedEvent {
    return new RaisedEvent(this.engine.events[event]!, NO_VALUES, entity, null);
  }

  /** Returns whether the caller must `announce` the change. */
  setTag(entity: Entity, tag: string, present: boolean): boolean {
    if (!entity.exists || entity.tags.includes(tag) === present) return false;
    // Those that listen only for entities with the tag must hear while it still has it.
    if (!present) this.rosterChanged(entity);
    entity.tags = present ? [...entity.tags, tag] : entity.tags.filter((other) => other !== tag);
    entity.half = null;
    this.index(entity, tag, present);
    this.rosterChanged(entity);
    return entity.announced;
  }

  /** Tells those that follow entities to look at this one again. */
  announce(entity: Entity): void {
    for (const node of this.followingNodes)
      for (const instance of node.template.instances()) node.offerIfStarted("entityChanged", entity, instance);
    for (const follower of this.followers) follower.entityChanged(entity);
  }

  /** A condition that names an entity asks for it once for each member of a crowd, so the last answer is kept. */
  withId(id: string): Entity | null {
    if (id !== this.lastId) this.lastFound = this.entities.get((this.lastId = id)) ?? null;
    return this.lastFound;
  }

  /** A list that never changes. It is the same list until the tag's members change. */
  tagged(tag: string): readonly Entity[] {
    return this.byTag.get(tag)?.copy ?? NO_ENTITIES;
  }

  /** The same without the copy, for going through at once. */
  members(tag: string): readonly Entity[] {
    return this.byTag.get(tag)?.list ?? NO_ENTITIES;
  }

  count(tag: string): number {
    return this.byTag.get(tag)?.set.size ?? 0;
  }

  /** The entity's `place`, brought up to date if it is on a timed move. */
  placeOf(entity: Entity): readonly number[] {
    const { motion, place } = entity;
    if (!motion || motion.ended) return place;
    const { from, to } = motion.data;
    const { now } = this.engine.scheduler;
    this.engine.readContinuous = true;
    const part = (now - motion.began) / (motion.due - motion.began);
    for (let i = 0; i < 3; i++)
      place[i] = place[SEEN + i] = now >= motion.due ? to[i]! : from[i]! + (to[i]! - from[i]!) * part;
    return place;
  }

  positionOf(entity: Entity): Vec3 {
    return this.vectorAt(this.placeOf(entity), AT);
  }

  anglesOf(entity: Entity): Vec3 {
    return this.vectorAt(entity.place, FACING);
  }

  read(entity: Entity, slot: number): Value {
    return slot === POSITION
      ? this.positionOf(entity)
      : slot === ANGLES
        ? this.anglesOf(entity)
        : (entity.values[slot] as Value);
  }

  /** Ends any timed move, leaving the entity where it has got to. */
  halt(entity: Entity): void {
    const { motion } = entity;
    if (!motion) return;
    this.placeOf(entity);
    entity.motion = null;
    motion.end();
    this.placeChanged(entity, POSITION);
  }

  /** Whether making `parent` the entity's parent would make it its own ancestor. */
  wouldCircle(entity: Entity, parent: Value): boolean {
    let above = parent as Entity | null;
    while (above && above !== entity) above = above.values[PARENT] as Entity | null;
    return above !== null;
  }

  /** Puts a value in place, and tells nobody. */
  store(entity: Entity, slot: number, value: Value): void {
    if (slot > ANGLES) entity.values[slot] = value;
    else
      for (let i = 0; i < 3; i++) entity.place[slot * 3 + i] = entity.place[SEEN + slot * 3 + i] = (value as Vec3)[i]!;
  }

  /** A write that conditions see at once. */
  write(entity: Entity, variable: number, value: Value, node?: number): void {
    if (!entity.exists) return;
    if (variable === PARENT && this.wouldCircle(entity, value))
      fail(`"${entity.id}" cannot be its own ancestor.`, node);
    if (variable === POSITION) this.halt(entity);
    const { slot } = this.engine.tables.variables[variable]!;
    entity.noteWritten(slot);
    if (!entity.unseen && same(this.read(entity, slot), value)) return;
    this.store(entity, slot, value);
    if (slot > ANGLES) this.engine.changed(variable, entity);
    else this.placeChanged(entity, variable);
  }

  placeChanged(entity: Entity, variable: number): void {
    this.version++;
    this.engine.changed(variable, entity);
  }

  /** A position or angles from the game. It can be read at once, and conditions see it when the next tick begins. */
  place(entity: Entity, how: number, to: readonly number[]): void {
    const { place } = entity;
    const at = how === TURNED ? FACING : AT;
    const z = to.length > 2 ? to[2]! : 0;
    if (entity.motion && at === AT) this.halt(entity);
    entity.writtenBits |= how & (MOVED | TURNED);
    if (place[at] === to[0] && place[at + 1] === to[1] && place[at + 2] === z) return;
    place[at] = to[0]!;
    place[at + 1] = to[1]!;
    place[at + 2] = z;
    this.version++;
    this.noteUnseen(entity, how);
  }

  /** Finds an entity that the game is moving. Most games move theirs in the same order in every frame. */
  findMoved(id: string): Entity | undefined {
    const { unseen, unseenCount } = this;
    const next = unseenCount < unseen.length ? unseen[unseenCount]! : undefined;
    return next?.id === id && next.exists ? next : this.entities.get(id);
  }

  noteUnseen(entity: Entity, how: number): void {
    if (entity.unseen === 0) this.unseen[this.unseenCount++] = entity;
    entity.unseen |= how;
    this.unseenKinds |= how;
  }

  /** Lets conditions see all that the game has moved and turned, together. */
  showMoves(): void {
    const { engine, unseen, unseenCount: count, unseenKinds } = this;
    if (count === 0) return;
    this.unseenCount = this.unseenKinds = 0;
    this.version++;
    for (const follower of this.followers) follower.beforeMovesAreSeen?.(unseen, count);
    for (let i = 0; i < count; i++) {
      const { place } = unseen[i]!;
      showPart(place, AT);
      if (unseenKinds & TURNED) showPart(place, FACING);
      unseen[i]!.unseen = 0;
    }
    this.isShowingMoves = true;
    if (unseenKinds & MOVED) engine.changedAll(POSITION, unseen, count);
    if (unseenKinds & TURNED) engine.changedAll(ANGLES, unseen, count);
    this.isShowingMoves = false;
  }

  private vectorAt(place: readonly number[], part: number): Vec3 {
    const at = this.engine.isChecking ? SEEN + part : part;
    return [place[at]!, place[at + 1]!, place[at + 2]!];
  }

  private index(entity: Entity, tag: string, present: boolean): void {
    let members = this.byTag.get(tag);
    if (!members) this.byTag.set(tag, (members = new TagMembers()));
    members.change(entity, present);
    if (members.set.size === 0) this.byTag.delete(tag);
  }

  private rosterChanged(entity: Entity): void {
    this.lastId = "";
    this.lastFound = null;
    this.placeChanged(entity, rosterChannel(this.engine.tables.variables));
  }
}

function showPart(place: number[], at: number): void {
  place[SEEN + at] = place[at]!;
  place[SEEN + at + 1] = place[at + 1]!;
  place[SEEN + at + 2] = place[at + 2]!;
}
