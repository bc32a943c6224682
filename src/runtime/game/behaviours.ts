import { CONDITIONALS } from "../engine/conditionals.ts";
import type { ChangeListener, Engine } from "../engine/engine.ts";
import { EventType, NEXT_HANDLER, RaisedEvent } from "../engine/events.ts";
import { ACTIVE } from "../engine/instance.ts";
import { RUN_LIMITS } from "../engine/limits.ts";
import type { BehaviourHooks, ServiceType } from "../engine/options.ts";
import { ENTITY_ADDED, ENTITY_REMOVED, NONE, rosterChannel, sharedList } from "../engine/program.ts";
import type { Restorer } from "../engine/restore.ts";
import { EMPTY_SIGNAL, NO_VALUES } from "../engine/signal.ts";
import type { Snapshot } from "../engine/snapshot-format.ts";
import type { Encoder } from "../engine/snapshot.ts";
import { PLAINLY } from "../engine/states.ts";
import type { EntityFollower } from "../engine/world.ts";
import type { Entity } from "../values/entity.ts";
import { fromHost } from "../values/host.ts";
import { own } from "../values/types.ts";
import { Behaviour, type BehaviourRow, copiesOn, type Copy, fitsTag } from "./behaviour.ts";
import { loadCopies, saveCopies } from "./saved-copies.ts";

/** Starts and stops the copies of behaviours, as entities gain and lose their tags. */
export class Behaviours implements BehaviourHooks, EntityFollower {
  readonly all: readonly Behaviour[];
  private readonly byNode: (Behaviour | undefined)[];
  private readonly byTag = new Map<string, Behaviour[]>();
  private copyCount = 0;
  /** The entity whose `entityAdded` or `entityRemoved` is being handled. Its copies start or stop after that. */
  private heardOf: Entity | null = null;
  /** Removed entities whose copies have yet to hear of it. */
  private removed: Entity[] = [];
  /** After a restore, some entity lacks a copy that it should now have. */
  private isEdited = false;
  /** What the Starts of a new game have sent to behaviours. Null once the props' copies have been started. */
  private early: RaisedEvent[] | null;

  constructor(private readonly engine: Engine) {
    const { tables, nodes, root, events, world } = engine;
    engine.behaviours = this;
    this.early = engine.options.snapshot?.opened ? null : [];
    this.all = sharedList<BehaviourRow>(tables, "behaviours").map((row) => new Behaviour(engine, row));
    this.byNode = tables.nodeIds.map(() => undefined);
    for (const behaviour of this.all) {
      const { first, end, tag } = behaviour.row;
      this.byNode.fill(behaviour, first, end);
      if (tag !== undefined) this.byTag.set(tag, [...(this.byTag.get(tag) ?? []), behaviour]);
    }
    for (const node of nodes) {
      const behaviour = this.byNode[node.index];
      if (!behaviour) continue;
      node.template = behaviour;
      node.slotIndex = (behaviour.nodes as (typeof node)[]).push(node) - 1;
    }
    root.template.nodes = nodes.filter(({ template }) => template === root.template);
    for (const { handlers } of events) for (const handler of handlers) handler.behaviour = this.byNode[handler.node];
    engine.service(CONDITIONALS).listenInCopies = (row, index) => this.listenInCopies(row, index);
    engine.listen(rosterChannel(tables.variables), { notify: (entity) => this.rosterChanged(entity!) }, true);
    world.followers.push(this);
  }

  templateOf(node: number): Behaviour | undefined {
    return this.byNode[node];
  }

  holdsEvent(event: RaisedEvent): boolean {
    const { early } = this;
    if (!early || event.depth > 0 || event.type.index <= ENTITY_REMOVED) return false;
    const { handlers, waiters } = event.type;
    const isForCopies = handlers.some(({ behaviour }) => behaviour) || waiters.some(({ index }) => this.byNode[index]);
    return isForCopies && early.push(event) > 0;
  }

  hear(event: RaisedEvent): void {
    const { engine } = this;
    const entity = event.who!;
    if (!entity.copy && !entity.tags.some((tag) => this.byTag.has(tag)) && event.handlers.length === 0) return;
    this.heardOf = entity;
    engine.afterChain.push(() => {
      this.heardOf = null;
      if (event.type.index !== ENTITY_ADDED) for (const copy of copiesOn(entity)) this.stop(copy);
      else if (!engine.dropped) {
        if (event.type.handlers.length > 0) engine.afterChain.push(() => this.tellOwnCopies(event));
        this.entityChanged(entity);
        engine.reverseFrom(0);
      }
    });
  }

  entityChanged(entity: Entity): void {
    if (entity === this.heardOf || !entity.exists || !entity.announced) return;
    for (const copy of entity.copy ? copiesOn(entity) : []) {
      if (copy.template.row.tag === undefined || this.runsOn(copy.template, entity)) continue;
      this.stop(copy);
      // Its own chain may go on, and set a Meter running.
      this.engine.afterChain.push(() => this.empty(copy));
    }
    for (const behaviour of this.behavioursOf(entity))
      if (!behaviour.copyOn(entity) && this.runsOn(behaviour, entity)) this.startCopy(behaviour, entity);
  }

  /** Pushes the step that enters its initial states. */
  startCopy(behaviour: Behaviour, self: Entity | null): Copy | undefined {
    if (this.copyCount >= RUN_LIMITS.copies) {
      this.engine.fault(behaviour.row.first, `At most ${RUN_LIMITS.copies} copies of behaviours can run at once.`);
      return undefined;
    }
    const copy = this.addCopy(behaviour, self);
    behaviour.state.pushStep("enter", EMPTY_SIGNAL, null, null, PLAINLY, copy);
    return copy;
  }

  addCopy(behaviour: Behaviour, self: Entity | null, serial?: number): Copy {
    this.copyCount++;
    return behaviour.add(self, serial);
  }

  /** Silently drops all that it holds. */
  stop(copy: Copy): void {
    const { template } = copy;
    if (!copy.previous && template.first !== copy) return;
    this.copyCount--;
    template.remove(copy);
    copy.unopened = null;
    this.empty(copy);
  }

  private empty(copy: Copy): void {
    const { template, slots, states, conditionals } = copy;
    for (const conditional of conditionals) conditional?.disarm();
    for (const node of template.nodes) {
      const kept = slots.length > 0 ? slots[node.slotIndex] : undefined;
      if (kept instanceof Map) for (const slot of [...kept.values()]) slot.forget();
      else kept?.forget();
      if (node.stateIndex === NONE || !(states[node.stateIndex]! & ACTIVE)) continue;
      states[node.stateIndex] = 0;
      node.readoutsChanged(null, copy);
    }
  }

  /** Looks at every entity again, as after a change of level. */
  followTags(): void {
    const { world } = this.engine;
    const entities = new Set(this.all.flatMap((behaviour) => behaviour.instances().flatMap(({ self }) => self ?? [])));
    for (const tag of this.byTag.keys()) for (const entity of world.members(tag)) entities.add(entity);
    for (const entity of [...entities].sort((a, b) => a.serial - b.serial)) this.entityChanged(entity);
  }

  start(): void {
    for (const event of this.early ?? []) this.engine.queue(event);
    this.early = null;
    if (!this.isEdited) return;
    this.followTags();
    this.engine.reverseFrom(0);
    this.engine.drain();
  }

  /** Only an item that was dropped leaves copies on an entity that has been removed. */
  flush(): void {
    if (this.removed.length === 0) return;
    for (const entity of this.removed)
      for (const copy of entity.exists ? [] : copiesOn(entity))
        if (!this.engine.levels?.isAway(copy.template.state, copy)) this.stop(copy);
    this.removed = [];
  }

  holds(): string[] {
    return this.all.flatMap(({ count, row }) => (count > 0 ? `the copies of "${row.name}"` : []));
  }

  /** A loaded game that is saved again before its first tick is not `opened`, but it is no new game. */
  save(): boolean {
    return this.early === null;
  }

  load(hasStarted: boolean | undefined): void {
    if (hasStarted) this.early = null;
  }

  saveWith(encoder: Encoder, snapshot: Snapshot): void {
    snapshot.behaviours = saveCopies(this.all, encoder);
  }

  loadWith(restorer: Restorer, snapshot: Snapshot): void {
    loadCopies(this, restorer, snapshot.behaviours);
  }

  afterRestore(restorer: Restorer): void {
    const { world, root } = this.engine;
    for (const behaviour of this.all) {
      for (const copy of behaviour.row.tag === undefined ? [] : behaviour.instances()) {
        const self = copy.self!;
        this.rosterChanged(self);
        if (!self.exists || this.runsOn(behaviour, self)) continue;
        restorer.drop("a copy of", behaviour.row.name, "its entity does not have the tag now");
        this.stop(copy);
      }
    }
    const lacksCopy = (entity: Entity): boolean =>
      this.behavioursOf(entity).some((behaviour) => this.runsOn(behaviour, entity) && !behaviour.copyOn(entity));
    this.isEdited = [...world.entities.values()].some((entity) => entity.announced && lacksCopy(entity));
    if (this.isEdited) restorer.unopened.add(root);
  }

  /** In file order. */
  private behavioursOf({ tags }: Entity): readonly Behaviour[] {
    if (tags.length === 1) return this.byTag.get(tags[0]!) ?? [];
    return tags.flatMap((tag) => this.byTag.get(tag) ?? []).sort((a, b) => a.row.first - b.row.first);
  }

  private runsOn({ row: { tag, level } }: Behaviour, { tags }: Entity): boolean {
    return tags.includes(tag!) && (level === undefined || level === this.engine.levels!.name);
  }

  /** Gives it the starting values of its own behaviours, where several declare a variable. */
  private rosterChanged(entity: Entity): void {
    const { tables, world } = this.engine;
    if (!entity.exists && entity.copy) this.removed.push(entity);
    const behaviours = this.behavioursOf(entity);
    for (let i = behaviours.length - 1; i >= 0; i--) {
      for (const [variable, value] of behaviours[i]!.row.values) {
        const { name, slot, type } = tables.variables[variable]!;
        if (entity.wasWritten(slot) || own(tables.props[entity.prop]?.values, name) !== undefined) continue;
        world.store(entity, slot, fromHost(type, value, world.find)!);
        this.engine.changed(variable, entity);
      }
    }
  }

  /** The copies that have just started on an entity hear its `entityAdded`. */
  private tellOwnCopies(heard: RaisedEvent): void {
    const { engine } = this;
    const { type, who } = heard;
    const event = new RaisedEvent(new EventType(type.index, type.signature), NO_VALUES, who, null);
    event.handlers = [];
    event.hearers = [];
    event.changesAtStart = engine.stateChanges;
    for (const handler of type.handlers) {
      const copy = (handler.behaviour as Behaviour | undefined)?.copyOn(who);
      if (copy && fitsTag(handler, event, null)) event.addHearer(engine, handler, copy, null);
    }
    if (event.handlers.length > 0 && !engine.dropped) engine.push(NEXT_HANDLER, EMPTY_SIGNAL, event);
  }

  /** Wakes one When in all the copies that a change can matter to. */
  private listenInCopies(row: number, index: number): { hasSleepers: boolean } {
    const { engine } = this;
    const { node, condition } = engine.tables.conditionals[row]!;
    const { channels, channelsOfWho } = engine.program.readers[condition]!;
    const behaviour = this.byNode[node]!;
    const all = {
      hasSleepers: false,
      notify(): boolean {
        for (let copy = all.hasSleepers ? behaviour.first : null; copy; copy = copy.next)
          copy.conditionals[index]?.notify();
        all.hasSleepers = false;
        return true;
      },
    };
    const one: ChangeListener = {
      notify: (entity) => (entity ? void behaviour.copyOn(entity)?.conditionals[index]?.notify() : all.notify()),
    };
    for (const channel of channels) engine.listen(channel, all, true);
    for (const channel of channelsOfWho) engine.listen(channel, one, true);
    return all;
  }
}

export const BEHAVIOURS: ServiceType<Behaviours> = { name: "behaviours", create: (engine) => new Behaviours(engine) };
