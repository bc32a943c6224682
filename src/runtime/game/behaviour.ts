import type { ActiveNode } from "../engine/active-node.ts";
import type { Engine } from "../engine/engine.ts";
import type { Handler, HearingBehaviour, RaisedEvent } from "../engine/events.ts";
import { Instance, Template } from "../engine/instance.ts";
import { ENTITY_REMOVED, PARENT } from "../engine/program.ts";
import type { Entity } from "../values/entity.ts";
import type { HostValue, Value } from "../values/types.ts";

export type BehaviourRow = {
  name: string;
  uid: string;
  /** Absent for an action's stand-in, which has a copy for each call. */
  tag?: string;
  /** It runs only while this level is loaded. */
  level?: string;
  /** The indices of its nodes. The first is a state that stands for the whole of it, and holds the others. */
  first: number;
  end: number;
  /** The On Event nodes that hear every event. */
  all: number[];
  /** Its own starting values for the variables that it shares with another. */
  values: [variable: number, value: HostValue][];
};

/** A behaviour, running on one entity. */
export class Copy extends Instance {
  declare readonly template: Behaviour;
  /** Its neighbours among its behaviour's copies, in the order that they started, and the next copy on its entity. */
  previous: Copy | null = null;
  next: Copy | null = null;
  nextOfSelf: Copy | null = null;
}

/** A graph that runs once for each entity with a tag, and the copies of it that are running. */
export class Behaviour extends Template implements HearingBehaviour {
  first: Copy | null = null;
  count = 0;
  /** How many copies have ever started. */
  started = 0;
  private last: Copy | null = null;

  constructor(
    private readonly engine: Engine,
    readonly row: BehaviourRow,
  ) {
    super();
  }

  /** The state that stands for the whole of it. */
  get state(): ActiveNode {
    return this.nodes[0]!;
  }

  copyOn(entity: Entity | null): Copy | null {
    let copy = entity && (entity.copy as Copy | null);
    while (copy && copy.template !== this) copy = copy.nextOfSelf;
    return copy;
  }

  /** A copy in which nothing is active yet. */
  add(self: Entity | null, serial = ++this.started): Copy {
    const { blank } = this;
    const copy = new Copy(this, self);
    copy.serial = serial;
    copy.states = blank.states.slice();
    copy.conditionals = blank.conditionals.length > 0 ? blank.conditionals.slice() : blank.conditionals;
    if ((copy.previous = this.last)) copy.previous.next = copy;
    else this.first = copy;
    this.last = copy;
    this.count++;
    if (self) {
      copy.nextOfSelf = self.copy as Copy | null;
      self.copy = copy;
    }
    return copy;
  }

  remove(copy: Copy): void {
    const { previous, next, self } = copy;
    if (previous) previous.next = next;
    else this.first = next;
    if (next) next.previous = previous;
    else this.last = previous;
    copy.previous = copy.next = null;
    this.count--;
    if (self?.copy === copy) self.copy = copy.nextOfSelf;
    else for (const other of copiesOn(self)) if (other.nextOfSelf === copy) other.nextOfSelf = copy.nextOfSelf;
  }

  override instances(event?: RaisedEvent, waiter?: ActiveNode): Copy[] {
    const copies: Copy[] = [];
    if (!event || waiter!.fields.all || this.isForEveryCopy(event)) {
      for (let copy = this.first; copy; copy = copy.next)
        if (waiter ? copy.slots[waiter.slotIndex] : true) copies.push(copy);
      return copies;
    }
    for (let link = event.isAimed ? event.target : event.who; link; link = event.target && parentOf(link)) {
      const copy = this.copyOn(link);
      if (copy) copies.push(copy);
    }
    return copies;
  }

  /** At equal priority, each copy runs all its handlers before the next copy runs any. */
  choose(event: RaisedEvent, index: number, link: Entity | null): number {
    const { handlers } = event.type;
    const { priority } = handlers[index]!;
    let end = index + 1;
    while (end < handlers.length && handlers[end]!.behaviour === this && handlers[end]!.priority === priority) end++;
    const own = this.copyOn(event.isAimed ? link : event.who);
    const isForAll = !link && this.isForEveryCopy(event);
    let hasAll = false;
    for (let i = index; i < end && this.row.all.length > 0; i++) hasAll ||= this.row.all.includes(handlers[i]!.node);
    const goesOn = isForAll || hasAll;
    for (let copy = goesOn ? this.first : own; copy; copy = goesOn ? copy.next : null) {
      // One that has been put away with its level hears nothing.
      if (copy !== own && copy.self?.exists === false) continue;
      for (let i = index; i < end; i++) {
        const handler = handlers[i]!;
        const hears =
          hasAll && this.row.all.includes(handler.node) ? handler.tag !== "" || !link : copy === own || isForAll;
        if (hears && fitsTag(handler, event, link)) event.addHearer(this.engine, handler, copy, null);
      }
    }
    return end - 1;
  }

  /** One of its own kind counts as running it even before its copy has started, or after it has been removed. */
  private isForEveryCopy({ type, isAimed, who }: RaisedEvent): boolean {
    return type.index > ENTITY_REMOVED && !isAimed && !this.copyOn(who) && !who?.tags.includes(this.row.tag!);
  }
}

export function fitsTag({ tag }: Handler, { type, who }: RaisedEvent, link: Entity | null): boolean {
  return tag === "" || (type.index <= ENTITY_REMOVED ? who : link)?.tags.includes(tag) === true;
}

function parentOf({ values }: Entity): Entity | null {
  const parent = values[PARENT] as Value as Entity | null;
  return parent?.exists ? parent : null;
}

/** An entity and its parents, which is the way that an event aimed at it climbs. */
export function lineageOf(entity: Entity | null): Entity[] {
  const lineage: Entity[] = [];
  for (let link = entity; link; link = parentOf(link)) lineage.push(link);
  return lineage;
}

export function copiesOn(entity: Entity | null): Copy[] {
  const copies: Copy[] = [];
  for (let copy = entity && (entity.copy as Copy | null); copy; copy = copy.nextOfSelf) copies.push(copy);
  return copies;
}

/** For generated code: whether one of these states is active in a copy on an entity. */
export function inState(engine: Engine, entity: Entity | null, positions: readonly number[]): boolean {
  for (let i = 0; i < positions.length; i++) {
    const copy = (engine.nodes[positions[i]!]!.template as Behaviour).copyOn(entity);
    if (copy && engine.isOpen(positions[i]!, copy)) return true;
  }
  return false;
}
