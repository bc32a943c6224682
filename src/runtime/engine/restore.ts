import { Entity, SEEN } from "../values/entity.ts";
import { fromHost, fromRunning } from "../values/host.ts";
import { isList, type Value, type ValueType } from "../values/types.ts";
import { type ActiveNode, WAIT_OVER } from "./active-node.ts";
import type { SavedData } from "./data-losses.ts";
import type { Engine } from "./engine.ts";
import { messageOf } from "./fault.ts";
import { ACTIVE, type Instance } from "./instance.ts";
import { dropNotice } from "./options.ts";
import { type LayerShape, nodeUid, NONE, PARENT, rowUid, type Tables } from "./program.ts";
import { type Key, Run, type Slot } from "./run.ts";
import { NEXT_TICK, type Pause, type Task } from "./scheduler.ts";
import { Signal } from "./signal.ts";
import {
  checksumOf,
  type Encoded,
  type SavedInstance,
  type SavedNode,
  type SavedRun,
  type SavedSignal,
  type SavedValues,
  type Snapshot,
  SNAPSHOT_VERSION,
} from "./snapshot-format.ts";

export interface Restored {
  dropped: string[];
  /** The instances with nodes that are new or edited. Null if the next tick has nothing to start or report. */
  unopened: Instance[] | null;
}

export const NODE_IS_GONE = "the node is gone";

/** Fills a new engine from a snapshot, keeping what fits its program. Throws if the snapshot is damaged or newer. */
export function restoreSnapshot(engine: Engine, snapshot: Snapshot): Restored {
  const version: unknown = (snapshot as Snapshot | null)?.cuewireSnapshot;
  if (typeof version !== "number")
    throw new TypeError("This is not a Cuewire snapshot. Pass the object that snapshot() returned.");
  if (version > SNAPSHOT_VERSION) throw new Error(`This snapshot has format ${version}, so it needs a newer Cuewire.`);
  try {
    const { checksum, ...content } = snapshot;
    if ((version !== 1 || checksum !== undefined) && checksum !== checksumOf(content))
      throw new Error("it has been changed since it was taken.");
    return new Restorer(engine, snapshot).restore();
  } catch (thrown) {
    throw new Error(`This snapshot is damaged: ${messageOf(thrown)}`);
  }
}

function lastingInFormat1(service: unknown): string[] {
  const { lasting = [] } = (service ?? {}) as { lasting?: { subject: { name: string; path: string } }[] };
  return lasting.map(({ subject }) => `the ${subject.name} of ${subject.path}`);
}

function whole(value: number, least: number): number {
  if (!Number.isSafeInteger(value) || value < least) throw new Error(`${value} is not a possible time or count.`);
  return value;
}

function found<T>(item: T | undefined): T {
  if (item === undefined) throw new Error("it refers to something that it does not hold.");
  return item;
}

/** What saves know the values of one output by. */
export function layerUid(tables: Tables, { node, port, portUid }: LayerShape): string {
  return `${nodeUid(tables, node)}.${portUid ?? port}`;
}

/** Nothing is guessed: each part of the snapshot finds its own identity in the program, or is named in `dropped`. */
export class Restorer {
  readonly dropped = new Set<string>();
  readonly unopened = new Set<Instance>();
  /** Each node's index, by its identity. */
  readonly nodeIndices: ReadonlyMap<string, number>;
  private readonly sources: ReadonlySet<number>;
  private readonly names: ReadonlyMap<string, string>;
  private entities: Entity[] = [];
  private readonly signals: Signal[] = [];
  /** The layers whose nodes are gone. */
  private readonly strays = new Map<Signal, SavedSignal>();

  constructor(
    private readonly engine: Engine,
    private readonly snapshot: Snapshot,
  ) {
    this.names = new Map(snapshot.names);
    this.snapshot = engine.data?.fit(snapshot, this) ?? snapshot;
    this.sources = new Set(engine.tables.conditionals.map(({ node }) => node));
    this.nodeIndices = new Map(engine.tables.nodeIds.map((_, node) => [nodeUid(engine.tables, node), node]));
  }

  restore(): Restored {
    const { engine, snapshot, dropped, unopened } = this;
    const { scheduler, world } = engine;
    scheduler.now = whole(snapshot.now, 0);
    scheduler.carry = Math.abs(snapshot.carry) < 1 ? Number(snapshot.carry) : 0;
    scheduler.nextPlace = whole(snapshot.nextPlace, 0);
    engine.seed = snapshot.seed;
    const deletedProps = this.restoreEntities();
    this.restoreSignals();
    this.restoreInstance(engine.root, snapshot);
    const services = new Map(Array.from(engine.services, ([{ name }, service]) => [name, service]));
    for (const service of services.values()) service.loadWith?.(this, snapshot);
    for (const [name, state, holds] of snapshot.services) {
      if (services.has(name)) services.get(name)!.load?.(this.decode(state), dropped);
      else
        for (const what of holds ?? lastingInFormat1(this.decode(state))) dropped.add(dropNotice(what, NODE_IS_GONE));
    }
    for (const [name, service] of services)
      service.afterRestore?.(this, snapshot.services.find(([saved]) => saved === name)?.[1]);
    for (const prop of deletedProps) world.remove(prop);
    for (const trigger of snapshot.codeTriggers)
      dropped.add(`A snapshot cannot hold ${trigger}, which came from code. Register it again.`);
    const hasNewProps = [...world.props.values()].some(({ exists, announced }) => exists && !announced);
    const needsOpening = !snapshot.opened || hasNewProps || dropped.size + unopened.size > 0;
    return { dropped: [...dropped], unopened: needsOpening ? [...unopened] : null };
  }

  get isFormat1(): boolean {
    return this.snapshot.cuewireSnapshot === 1;
  }

  drop(what: string, uid: string, why: string): void {
    this.dropped.add(dropNotice(`${what} "${this.names.get(uid) ?? uid}"`, why));
  }

  /** Has the next tick start a node that is new or edited. */
  reopen(node: ActiveNode, instance: Instance): void {
    (instance.unopened ??= new Set()).add(node);
    this.unopened.add(instance);
  }

  book(task: Task, due: number, instant: boolean, pause?: Pause): void {
    const { scheduler } = this.engine;
    task.instant = instant;
    whole(task.place, 0);
    if (pause) Object.assign(task, { due, pause: { ...pause } });
    else if (whole(due, NEXT_TICK) !== NONE)
      scheduler.bookAt(task, due === NEXT_TICK ? due : Math.max(due, scheduler.now));
  }

  /** A value that a node which is gone put on a signal. */
  strayValue(layer: Signal, uid: string, type: ValueType): Value | undefined {
    const stray = this.strays.get(layer);
    const saved = uid === "who" ? stray?.who : stray?.values.find(([each]) => each === uid)?.[2];
    return saved === undefined ? saved : this.typed(type, saved);
  }

  decode(saved: Encoded): unknown {
    if (typeof saved !== "object" || saved === null) return saved;
    if (isList(saved)) return saved.map((member) => this.decode(member));
    const [tag, content] = found(Object.entries(saved)[0]);
    if (tag === "entity") return found(this.entities[whole(content as number, 0)]);
    if (tag === "signal") return found(this.signals[whole(content as number, 0)]);
    if (tag === "data") return this.engine.data?.decode(content as SavedData);
    if (tag === "special") return content === "undefined" ? undefined : Number(content);
    const members = this.decode(found(content)) as [string, unknown][];
    return tag === "set" ? new Set(members) : tag === "map" ? new Map(members) : Object.fromEntries(members);
  }

  private typed(type: ValueType, saved: Encoded): Value | undefined {
    return fromRunning(type, this.decode(saved));
  }

  /** Returns the props that the file no longer has, to be removed once all that is keyed on them is there. */
  private restoreEntities(): Set<Entity> {
    const { engine, snapshot } = this;
    const { world, tables } = engine;
    const tagNames = new Map(tables.tagUids.map(([name, uid]) => [uid, name]));
    const namesOf = (tags: unknown): string[] =>
      (found(fromHost("text[]", tags)) as string[]).map((tag) => tagNames.get(tag) ?? tag);
    const propIndices = new Map(tables.props.map(({ id, uid }, i) => [uid ?? id, i]));
    const oldProps = new Set(snapshot.props);
    const deleted = new Set<Entity>();
    world.nextSerial = whole(snapshot.nextSerial, 0);
    this.entities = snapshot.entities.map((saved) => {
      const id = found(fromHost("text", saved.id)) as string;
      const [uid, oldTags] = saved.prop ?? (oldProps.delete(id) ? [id] : []);
      const index = propIndices.get(uid!) ?? NONE;
      const prop = tables.props[index];
      let tags = namesOf(saved.tags);
      // A prop follows the file in the tags that an edit has given it or taken from it.
      const given = prop && oldTags && namesOf(oldTags);
      if (given)
        tags = [...tags, ...prop.tags].filter((tag) =>
          given.includes(tag) ? tags.includes(tag) && prop.tags.includes(tag) : true,
        );
      const entity = world.create(prop?.id ?? id, tags, whole(saved.serial, 0));
      entity.exists = saved.exists !== false;
      entity.announced = saved.announced !== false;
      entity.size = saved.size ?? null;
      if (prop) world.props.set(index, entity);
      else if (uid !== undefined) {
        this.drop("the prop", id, "the file no longer has it");
        if (entity.exists) deleted.add(entity);
      }
      return entity;
    });
    const created = world.createProps(world.gameProps);
    // Format 1 has no more than the id of a prop that was removed.
    for (const entity of created) entity.exists = !oldProps.has(tables.props[entity.prop]!.uid ?? entity.id);
    const variables = new Map(tables.variables.map(({ name, uid }, i) => [uid ?? name, i]));
    const restoreValues = (values: SavedValues, entity?: Entity): void => {
      for (const [uid, saved] of values) {
        const index = variables.get(uid) ?? NONE;
        const row = tables.variables[index];
        const value = row && (row.slot === NONE) === !entity ? this.typed(row.type, saved) : undefined;
        if (value === undefined) this.drop("the variable", uid, row ? "its type has changed" : "it no longer exists");
        else if (!entity) engine.write(index, value);
        else if (index === PARENT && world.wouldCircle(entity, value))
          this.drop("the parent of", entity.id, "it is now a child");
        else {
          world.store(entity, row!.slot, value);
          entity.noteWritten(row!.slot);
        }
      }
    };
    for (const [i, { values, unseen }] of snapshot.entities.entries()) {
      const entity = this.entities[i]!;
      restoreValues(values, entity);
      if (!unseen) continue;
      world.noteUnseen(entity, unseen[0]!);
      entity.place.splice(SEEN, SEEN, ...unseen.slice(1));
    }
    restoreValues(snapshot.variables);
    for (const entity of [...this.entities, ...created]) {
      if (!entity.exists || deleted.has(entity)) continue;
      if (!world.entities.has(entity.id)) world.insert(entity);
      else {
        this.drop("the entity", entity.id, "another now has its id");
        deleted.add(entity);
      }
    }
    return deleted;
  }

  private restoreSignals(): void {
    const { tables } = this.engine;
    const shapes = new Map(tables.layerShapes.map((shape) => [layerUid(tables, shape), shape]));
    for (const saved of this.snapshot.signals) {
      const { who, from, values, before } = saved;
      const shape = (from && shapes.get(from.join("."))) ?? null;
      const kept = (shape?.uids ?? shape?.names ?? []).map((uid, i) => {
        const type = shape!.types[i]!;
        const old = values.find(([each]) => each === uid);
        const value = old && this.typed(type, old[2]);
        if (old && value === undefined)
          this.drop(`the waiting value "${shape!.names[i]}" of`, from![0], "its type has changed");
        return value ?? this.engine.zeroOf(type);
      });
      const earlier = before === NONE ? null : found(this.signals[whole(before, 0)]);
      const signal = new Signal(found(this.typed("entity", who)) as Entity | null, shape, kept, earlier);
      if (from && !shape) this.strays.set(signal, saved);
      this.signals.push(signal);
    }
  }

  restoreInstance(instance: Instance, saved: SavedInstance): void {
    const { engine, nodeIndices } = this;
    const { template } = instance;
    const indexOf = (uid: string): number | undefined => {
      const node = nodeIndices.get(uid);
      return node !== undefined && engine.templateOf(node) === template ? node : undefined;
    };
    for (const [uid, state] of saved.streams) {
      const node = indexOf(uid);
      if (node !== undefined) (instance.dice ??= new Map()).set(node, whole(state, 0));
    }
    // Last first, so that states are in place before the conditionals that they were made after.
    for (const service of [...engine.services.values()].reverse()) service.loadInstance?.(instance, saved, this);

    for (const { path, due, isIdle } of saved.conditionals)
      if (!isIdle && !this.sources.has(indexOf(path)!))
        this.drop(due === NONE ? "the past firing of" : "the schedule of", path, NODE_IS_GONE);

    const unknown = new Map(template.nodes.map((node) => [node.index, node]));
    for (const each of saved.nodes) {
      const { path, type, open, slots } = each;
      const node = unknown.get(nodeIndices.get(path)!);
      if (node?.type.type === type) {
        unknown.delete(node.index);
        this.restoreNode(node, instance, node.type.migrate?.(each) ?? each);
      } else if (Number(open) & ACTIVE) this.drop("the active state", path, NODE_IS_GONE);
      else if (slots.length > 0) this.drop("the memory and waits of", path, NODE_IS_GONE);
    }
    for (const node of unknown.values()) this.reopen(node, instance);
  }

  private restoreNode(node: ActiveNode, instance: Instance, saved: SavedNode): void {
    const { row, type } = node;
    const { path, settings, key = row.key, rows = [], isIdle = false } = saved;
    const isListening = this.engine.isOpen(row.state, instance);
    const isEdited = settings !== row.settings;
    const isSource = type.kind === "source";
    const isState = type.role === "state";
    const runs = saved.slots.flatMap((slot) => slot.runs);
    let { slots } = saved;
    const keys = slots.map((slot) => this.decode(slot.key) as Key);
    let why: string | false = false;
    if (row.state === node.position) why = isEdited && "the node is muted";
    else if (key !== row.key || keys.some((each) => each !== null && each instanceof Entity !== row.keyedByEntity))
      why = "its key has changed";
    // What a source follows comes from its settings, so an edited one starts afresh.
    else if (isSource && isEdited && settings !== NONE && runs.length > 0) why = "the node has been edited";
    else if (runs.some(({ step }) => step && !type.steps?.[step.replace(WAIT_OVER, "")])) why = "the node has changed";
    if (why && slots.length > 0) {
      this.drop("the memory and waits of", path, why);
      slots = [];
    }
    const isStopped = !isListening && !isIdle && slots.length > 0 && !type.outlastsState;
    if (isStopped && runs.length > 0 && !isSource) this.drop("the waits of", path, "its state is not active");
    // A state that has never been active may have been made initial.
    const startsAgain = isState
      ? isEdited && !saved.open && !this.isFormat1
      : isEdited || why || isStopped || (isListening && isIdle);
    if (settings === NONE || startsAgain) this.reopen(node, instance);
    for (const uid of slots.length > 0 ? rows : [])
      if (!row.rows.some((each) => rowUid(each) === uid))
        this.drop(`the progress of the row "${uid}" of`, path, "the row is gone");
    for (const [i, { memory, runs: held }] of slots.entries()) {
      const slot = node.slotFor(keys[i] as Key, instance);
      slot.memory = this.decode(memory);
      for (const run of held) this.restoreRun(slot, run);
    }
  }

  private restoreRun(slot: Slot, { signal, data, place, began, due, instant, step, watch, pause }: SavedRun): void {
    const run = new Run(slot, found(this.signals[whole(signal, 0)]), this.decode(data), place, whole(began, NONE));
    run.step = found(fromHost("text", step)) as string;
    this.book(run, due, instant, pause);
    if (watch) {
      const watcher = run.watch(watch.field, found(fromHost("text", watch.step)) as string, whole(watch.place, 0));
      watcher.faulting = watch.faulting;
      watcher.last = this.decode(watch.last) as Value;
      if (watch.isTimed) watcher.group.settle(watcher, true);
    }
    const why = slot.node.type.restored?.(run);
    if (typeof why !== "string") return;
    run.end();
    this.drop("a wait of", nodeUid(this.engine.tables, slot.node.index), why);
  }
}
