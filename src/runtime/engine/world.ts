import { Entity } from "../values/entity.ts";
import { same, type Value, type Vec3 } from "../values/types.ts";
import type { ActiveNode } from "./active-node.ts";
import type { Engine } from "./engine.ts";
import { RaisedEvent } from "./events.ts";
import { fail } from "./fault.ts";
import { RUN_LIMITS } from "./limits.ts";
import { ENTITY_ADDED, ENTITY_REMOVED, PARENT, POSITION, rosterChannel } from "./program.ts";
import { NO_VALUES } from "./signal.ts";

/** The entities that exist, in the order they were added. */
export class World {
  readonly entities = new Map<string, Entity>();
  nextSerial = 0;
  private readonly byTag = new Map<string, Set<Entity>>();
  /** Lists already given to queries. A change to a tag's members drops its list. */
  private readonly lists = new Map<string, readonly Entity[]>();
  private readonly startValues: readonly Value[];
  private readonly keyedNodes: readonly ActiveNode[];
  private readonly followers: readonly ActiveNode[];

  constructor(private readonly engine: Engine) {
    this.startValues = engine.tables.variables.filter(({ slot }) => slot >= 0).map(({ value }) => value);
    this.keyedNodes = engine.nodes.filter(({ row }) => row.keyedByEntity);
    this.followers = engine.nodes.filter(({ type }) => type.steps?.entityChanged);
  }

  /** A new entity that is not yet in the world. */
  create(id: string, tags: readonly string[], serial = this.nextSerial++): Entity {
    return new Entity(id, serial, [...new Set(tags)], [...this.startValues]);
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
    entity.exists = false;
    this.entities.delete(entity.id);
    for (const tag of entity.tags) this.index(entity, tag, false);
    for (const node of this.keyedNodes) node.forget(entity);
    this.rosterChanged(entity);
    return this.eventFor(ENTITY_REMOVED, entity);
  }

  eventFor(event: typeof ENTITY_ADDED | typeof ENTITY_REMOVED, entity: Entity): RaisedEvent {
    return new RaisedEvent(this.engine.events[event]!, NO_VALUES, entity, null);
  }

  /** Returns whether the caller must `announce` the change. */
  setTag(entity: Entity, tag: string, present: boolean): boolean {
    if (!entity.exists || entity.tags.includes(tag) === present) return false;
    entity.tags = present ? [...entity.tags, tag] : entity.tags.filter((other) => other !== tag);
    this.index(entity, tag, present);
    this.rosterChanged(entity);
    return entity.announced;
  }

  /** Tells the nodes that follow a tag to look at this entity again. */
  announce(entity: Entity): void {
    for (const node of this.followers) node.offerIfStarted("entityChanged", entity);
  }

  tagged(tag: string): readonly Entity[] {
    const members = this.byTag.get(tag);
    if (!members) return [];
    let list = this.lists.get(tag);
    if (!list) this.lists.set(tag, (list = [...members].sort((a, b) => a.serial - b.serial)));
    return list;
  }

  count(tag: string): number {
    return this.byTag.get(tag)?.size ?? 0;
  }

  positionOf(entity: Entity): Vec3 {
    const { motion } = entity;
    if (!motion || motion.ended) return entity.values[POSITION] as Vec3;
    const { from, to } = motion.data;
    const { now } = this.engine.scheduler;
    this.engine.readContinuous = true;
    if (now >= motion.due) return to;
    const part = (now - motion.began) / (motion.due - motion.began);
    return [from[0] + (to[0] - from[0]) * part, from[1] + (to[1] - from[1]) * part, from[2] + (to[2] - from[2]) * part];
  }

  /** Ends any timed move, leaving the entity where it has got to. */
  halt(entity: Entity): void {
    if (!entity.motion) return;
    entity.values[POSITION] = this.positionOf(entity);
    entity.motion.end();
    entity.motion = null;
  }

  /** Whether making `parent` the entity's parent would make it its own ancestor. */
  wouldCircle(entity: Entity, parent: Value): boolean {
    let above = parent as Entity | null;
    while (above && above !== entity) above = above.values[PARENT] as Entity | null;
    return above !== null;
  }

  write(entity: Entity, variable: number, value: Value, node?: number): void {
    if (!entity.exists) return;
    if (variable === PARENT && this.wouldCircle(entity, value))
      fail(`"${entity.id}" cannot be its own ancestor.`, node);
    if (variable === POSITION) this.halt(entity);
    const { slot } = this.engine.tables.variables[variable]!;
    if (same(entity.values[slot], value)) return;
    entity.values[slot] = value;
    this.engine.watchers.changed(variable, entity);
  }

  private index(entity: Entity, tag: string, present: boolean): void {
    const members = this.byTag.get(tag) ?? new Set();
    if (present) members.add(entity);
    else members.delete(entity);
    if (members.size > 0) this.byTag.set(tag, members);
    else this.byTag.delete(tag);
    this.lists.delete(tag);
  }

  private rosterChanged(entity: Entity): void {
    this.engine.watchers.changed(rosterChannel(this.engine.tables.variables), entity);
  }
}
