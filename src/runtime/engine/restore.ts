import { Entity } from "../values/entity.ts";
import { fromHost, fromRunning } from "../values/host.ts";
import { isList, same, type Value, type ValueType, zeroOf } from "../values/types.ts";
import { type ActiveNode, WAIT_OVER } from "./active-node.ts";
import type { Engine } from "./engine.ts";
import { messageOf } from "./fault.ts";
import { dropNotice } from "./options.ts";
import { type LayerShape, nodePath, NONE, PARENT, type PropRow } from "./program.ts";
import { type Key, Run, type Slot } from "./run.ts";
import { NEXT_TICK, type Task } from "./scheduler.ts";
import { Signal } from "./signal.ts";
import {
  type Encoded,
  type SavedNode,
  type SavedRun,
  type SavedSignal,
  type Snapshot,
  SNAPSHOT_VERSION,
} from "./snapshot.ts";

export interface Restored {
  dropped: string[];
  /** The nodes that are new or edited, which the next tick starts. Null if it has nothing to start or report. */
  unopened: ActiveNode[] | null;
  newProps: PropRow[];
}

/** Fills a new engine from a snapshot, keeping what fits its program. Throws if the snapshot is damaged or newer. */
export function restoreSnapshot(engine: Engine, snapshot: Snapshot): Restored {
  const version: unknown = (snapshot as Snapshot | null)?.cuewireSnapshot;
  if (typeof version !== "number")
    throw new TypeError("This is not a Cuewire snapshot. Pass the object that snapshot() returned.");
  if (version > SNAPSHOT_VERSION) throw new Error(`This snapshot has format ${version}, so it needs a newer Cuewire.`);
  try {
    return new Restorer(engine, snapshot).restore();
  } catch (thrown) {
    throw new Error(`This snapshot is damaged: ${messageOf(thrown)}`);
  }
}

function whole(value: number, least: number): number {
  if (!Number.isSafeInteger(value) || value < least) throw new Error(`${value} is not a possible time or count.`);
  return value;
}

function found<T>(item: T | undefined): T {
  if (item === undefined) throw new Error("it refers to something that it does not hold.");
  return item;
}

class Restorer {
  private readonly dropped = new Set<string>();
  private entities: Entity[] = [];
  private readonly signals: Signal[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly snapshot: Snapshot,
  ) {}

  restore(): Restored {
    const { engine, snapshot, dropped } = this;
    const { scheduler, tables, random } = engine;
    scheduler.now = whole(snapshot.now, 0);
    scheduler.carry = Math.abs(snapshot.carry) < 1 ? Number(snapshot.carry) : 0;
    scheduler.nextPlace = whole(snapshot.nextPlace, 0);
    random.seed = snapshot.seed;
    const streams = new Map(snapshot.streams);
    for (let node = 0; streams.size > 0 && node < tables.nodeIds.length; node++) {
      const state = streams.get(nodePath(tables, node));
      if (state !== undefined) random.states.set(node, whole(state, 0));
    }
    this.restoreVariables();
    this.restoreSignals();
    const unopened = this.restoreNodes();
    this.restoreConditionals();
    const services = new Map(Array.from(engine.services, ([{ name }, service]) => [name, service]));
    for (const [name, state, holds = []] of snapshot.services) {
      if (services.has(name)) services.get(name)!.load?.(this.decode(state), dropped);
      else for (const what of holds) this.drop(what, "the node is gone");
    }
    for (const trigger of snapshot.codeTriggers)
      dropped.add(`A snapshot cannot hold ${trigger}, which came from code. Register it again.`);
    const known = new Set(snapshot.props);
    const newProps = tables.props.filter(({ id }) => !known.has(id) && !engine.world.entities.has(id));
    const needsOpening = !snapshot.opened || dropped.size + unopened.length + newProps.length > 0;
    return { dropped: [...dropped], unopened: needsOpening ? unopened : null, newProps };
  }

  private drop(what: string, why: string): void {
    this.dropped.add(dropNotice(what, why));
  }

  private decode(saved: Encoded): unknown {
    if (typeof saved !== "object" || saved === null) return saved;
    if (isList(saved)) return saved.map((member) => this.decode(member));
    const [tag, content] = found(Object.entries(saved)[0]);
    if (tag === "entity") return found(this.entities[whole(content as number, 0)]);
    if (tag === "signal") return found(this.signals[whole(content as number, 0)]);
    if (tag === "special") return content === "undefined" ? undefined : Number(content);
    const members = this.decode(found(content)) as [string, unknown][];
    return tag === "set" ? new Set(members) : tag === "map" ? new Map(members) : Object.fromEntries(members);
  }

  private typed(type: ValueType, saved: Encoded): Value | undefined {
    return fromRunning(type, this.decode(saved));
  }

  private restoreVariables(): void {
    const { engine, snapshot } = this;
    const { world, tables } = engine;
    const indices = new Map(tables.variables.map(({ name }, i) => [name, i]));
    const restoreAll = (values: Snapshot["variables"], entity?: Entity): void => {
      for (const [name, saved] of values) {
        const index = indices.get(name) ?? NONE;
        const row = tables.variables[index];
        const value = row && (row.slot === NONE) === !entity ? this.typed(row.type, saved) : undefined;
        if (value === undefined)
          this.drop(`the variable "${name}"`, row ? "its type has changed" : "it no longer exists");
        else if (!entity) engine.write(index, value);
        else if (index !== PARENT || !world.wouldCircle(entity, value)) entity.values[row!.slot] = value;
      }
    };
    world.nextSerial = whole(snapshot.nextSerial, 0);
    this.entities = snapshot.entities.map(({ id, tags, serial, exists, announced }) => {
      const entity = world.create(
        found(fromHost("text", id)) as string,
        found(fromHost("text[]", tags)) as string[],
        whole(serial, 0),
      );
      entity.exists = exists;
      entity.announced = announced;
      if (exists) world.insert(entity);
      return entity;
    });
    for (const [i, { values }] of snapshot.entities.entries()) restoreAll(values, this.entities[i]);
    restoreAll(snapshot.variables);
  }

  private restoreSignals(): void {
    const { tables } = this.engine;
    const shapes = new Map(tables.layerShapes.map((shape) => [`${nodePath(tables, shape.node)}.${shape.port}`, shape]));
    // If its node is gone, the only output that gives just these values is taken to be that node, renamed.
    const renamed = (port: string, values: SavedSignal["values"]): LayerShape | undefined => {
      const savedNames = values.map(([name]) => name);
      const alike = tables.layerShapes.filter((shape) => shape.port === port && same(shape.names, savedNames));
      return alike.length === 1 ? alike[0] : undefined;
    };
    for (const { who, from, values, before } of this.snapshot.signals) {
      const shape = (from && (shapes.get(from.join(".")) ?? renamed(from[1], values))) ?? null;
      const kept = shape?.names.map((name, i) => {
        const saved = values.find(([savedName]) => savedName === name);
        const value = saved && this.typed(shape.types[i]!, saved[2]);
        if (saved && value === undefined)
          this.drop(`the waiting value "${name}" of ${from![0]}`, "its type has changed");
        return value ?? zeroOf(shape.types[i]!);
      });
      if (!shape && values.length > 0) this.drop(`the waiting values of ${from?.[0]}`, "the node no longer gives them");
      const earlier = before === NONE ? null : found(this.signals[whole(before, 0)]);
      this.signals.push(new Signal(found(this.typed("entity", who)) as Entity | null, shape, kept ?? [], earlier));
    }
  }

  private restoreNodes(): ActiveNode[] {
    const { tables, nodes } = this.engine;
    const unknown = new Map(nodes.map((node) => [nodePath(tables, node.index), node]));
    for (const saved of this.snapshot.nodes) {
      const node = unknown.get(saved.path);
      if (node?.type.type === saved.type) {
        if (this.restoreNode(node, saved) && saved.settings === node.row.settings) unknown.delete(saved.path);
      } else if (saved.slots.length > 0) this.drop(`the memory and waits of ${saved.path}`, "the node is gone");
    }
    return [...unknown.values()];
  }

  /** False if the node's memory no longer fits, so that it must start afresh. */
  private restoreNode(node: ActiveNode, { path, open, slots, settings }: SavedNode): boolean {
    const isMuted = node.row.state === node.position;
    // What a source follows comes from its settings, so an edited one starts afresh.
    if (settings !== node.row.settings && (isMuted || node.type.kind === "source")) {
      if (isMuted && slots.length > 0) this.drop(`the memory and waits of ${path}`, "the node is muted");
      return false;
    }
    const keys = slots.map(({ key }) => this.decode(key) as Key);
    if (keys.some((key) => key !== null && key instanceof Entity !== node.row.keyedByEntity)) {
      this.drop(`the memory and waits of ${path}`, "its key has changed");
      return false;
    }
    node.open = open;
    for (const [i, { memory, runs }] of slots.entries()) {
      const slot = node.slotFor(keys[i] as Key);
      slot.memory = this.decode(memory);
      for (const run of runs) this.restoreRun(slot, run);
    }
    return true;
  }

  private restoreRun(slot: Slot, { signal, data, place, began, due, instant, step, watch }: SavedRun): void {
    const run = new Run(
      slot,
      found(this.signals[whole(signal, 0)]),
      this.decode(data),
      whole(place, 0),
      whole(began, NONE),
    );
    run.step = found(fromHost("text", step)) as string;
    if (step && !slot.node.type.steps?.[step.replace(WAIT_OVER, "")])
      throw new Error(`a wait goes on with the unknown step "${step}".`);
    this.book(run, due, instant);
    if (watch) {
      const watcher = run.watch(watch.field, found(fromHost("text", watch.step)) as string, whole(watch.place, 0));
      watcher.faulting = watch.faulting;
      watcher.last = this.decode(watch.last) as Value;
    }
    slot.node.type.restored?.(run);
  }

  private restoreConditionals(): void {
    const { engine } = this;
    const { tables } = engine;
    const saved = new Map(this.snapshot.conditionals.map((conditional) => [conditional.path, conditional]));
    for (const [i, conditional] of engine.conditionals.entries()) {
      const { node, state, repeat, periodMicros } = tables.conditionals[i]!;
      const path = nodePath(tables, node);
      const before = saved.get(path);
      saved.delete(path);
      if (!engine.isOpen(state)) continue;
      if (!before || (before.due === NONE && repeat)) conditional.arm();
      else {
        conditional.place = whole(before.place, 0);
        conditional.faulting = before.faulting;
        // An edited period counts from the last check.
        const edited = before.due >= 0 && periodMicros !== before.periodMicros;
        this.book(
          conditional,
          edited ? Math.max(0, before.due - before.periodMicros + periodMicros) : before.due,
          before.instant,
        );
      }
    }
    for (const { path, due } of saved.values())
      if (due !== NONE) this.drop(`the schedule of ${path}`, "the node is gone");
  }

  private book(task: Task, due: number, instant: boolean): void {
    const { scheduler } = this.engine;
    task.instant = instant;
    if (whole(due, NEXT_TICK) !== NONE) scheduler.bookAt(task, due === NEXT_TICK ? due : Math.max(due, scheduler.now));
  }
}
