import { Entity, SEEN } from "../values/entity.ts";
import { isList, type Json } from "../values/types.ts";
import type { Engine } from "./engine.ts";
import { Instance } from "./instance.ts";
import { nodePath, nodeUid, NONE, rowUid, type VariableRow } from "./program.ts";
import type { Run } from "./run.ts";
import { Signal } from "./signal.ts";
import {
  checksumOf,
  type Encoded,
  type SavedEntity,
  type SavedInstance,
  type SavedNode,
  type SavedRun,
  type SavedSignal,
  type Snapshot,
  SNAPSHOT_VERSION,
} from "./snapshot-format.ts";

/** Numbers entities and signals as it meets them, so that each is saved once. */
export class Encoder {
  readonly entities = new Map<Entity, number>();
  readonly signals: SavedSignal[] = [];
  readonly names = new Map<string, string>();
  private readonly signalIndices = new Map<Signal, number>();
  private readonly tagUids: ReadonlyMap<string, string>;
  private readonly entityVariables: readonly VariableRow[];

  constructor(private readonly engine: Engine) {
    this.tagUids = new Map(engine.tables.tagUids);
    this.entityVariables = engine.tables.variables.filter(({ slot }) => slot !== NONE);
  }

  /** The identity, having noted the name for messages. */
  uid(name: string, uid = name): string {
    if (uid !== name) this.names.set(uid, name);
    return uid;
  }

  nodeUid(node: number): string {
    const { tables } = this.engine;
    return this.uid(nodePath(tables, node), nodeUid(tables, node));
  }

  encode(value: unknown): Encoded {
    if (value === undefined || (typeof value === "number" && !Number.isFinite(value)))
      return { special: String(value) };
    if (typeof value === "function" || ArrayBuffer.isView(value))
      throw new TypeError("A node's memory must be plain data, but one holds a function or a typed array.");
    if (typeof value !== "object" || value === null) return value === 0 ? 0 : (value as Json);
    if (isList(value)) return value.map((member) => this.encode(member));
    if (value instanceof Signal) return { signal: this.signal(value) };
    if (value instanceof Set) return { set: this.encode([...value]) };
    if (value instanceof Map) return { map: this.encode([...value]) };
    if (!(value instanceof Entity))
      return this.engine.data?.encode(value) ?? { object: this.encode(Object.entries(value)) };
    if (!this.entities.has(value)) this.entities.set(value, this.entities.size);
    return { entity: this.entities.get(value) };
  }

  signal(signal: Signal): number {
    const unsaved: Signal[] = [];
    for (let layer: Signal | null = signal; layer && !this.signalIndices.has(layer); layer = layer.before)
      unsaved.push(layer);
    for (const layer of unsaved.reverse()) {
      const { who, shape, values, before } = layer;
      this.signalIndices.set(layer, this.signals.length);
      this.signals.push({
        who: this.encode(who),
        ...(shape && { from: [this.nodeUid(shape.node), shape.portUid ?? shape.port] }),
        values:
          shape?.names.map((name, i) => [this.uid(name, shape.uids?.[i]), shape.types[i]!, this.encode(values[i])]) ??
          [],
        before: before ? this.signalIndices.get(before)! : NONE,
      });
    }
    return this.signalIndices.get(signal)!;
  }

  run({ signal, data, place, began, due, instant, step, watcher, pause }: Run): SavedRun {
    const saved: SavedRun = { signal: this.signal(signal), data: this.encode(data), place, began, due, instant, step };
    if (pause) saved.pause = { ...pause };
    if (watcher) {
      const { field, faulting, last } = watcher;
      saved.watch = { field, step: watcher.step, place: watcher.place, faulting, last: this.encode(last) };
      if (watcher.isTimed && !watcher.group.isStale(watcher)) saved.watch.isTimed = true;
    }
    return saved;
  }

  entity(entity: Entity): SavedEntity {
    const { id, serial, exists, announced, size, unseen, place } = entity;
    const { tables, world } = this.engine;
    const uidsOf = (tags: readonly string[]): string[] => tags.map((tag) => this.tagUids.get(tag) ?? tag);
    const saved: SavedEntity = { id, serial, tags: uidsOf(entity.tags), values: [] };
    if (!exists) saved.exists = false;
    if (!announced) saved.announced = false;
    for (const { name, uid, slot } of this.entityVariables)
      if (entity.wasWritten(slot)) saved.values.push([this.uid(name, uid), this.encode(world.read(entity, slot))]);
    const prop = tables.props[entity.prop];
    if (prop) saved.prop = [prop.uid ?? prop.id, uidsOf(prop.tags)];
    if (size) saved.size = size;
    if (unseen) saved.unseen = [unseen, ...place.slice(SEEN)];
    return saved;
  }

  instance(instance: Instance): SavedInstance {
    const { engine } = this;
    const nodes = instance.template.nodes.map((node): SavedNode => {
      const { row, index, stateIndex } = node;
      const isUnopened = instance.unopened?.has(node);
      const slots = Array.from(node.slotsIn(instance).values(), (slot) => ({
        key: this.encode(slot.key),
        memory: this.encode(slot.memory),
        runs: slot.runs().map((run) => this.run(run)),
      }));
      const open = instance.states[stateIndex] ?? 0;
      return {
        path: open || slots.length > 0 ? this.nodeUid(index) : nodeUid(engine.tables, index),
        type: row.type,
        settings: isUnopened ? NONE : row.settings,
        open,
        slots,
        ...(open && row.group && { group: row.group }),
        ...(!isUnopened && !engine.isOpen(row.state, instance) && { isIdle: true }),
        ...(slots.length > 0 && { key: row.key, rows: row.rows.map(rowUid) }),
      };
    });
    const streams = Array.from(instance.dice ?? [], ([node, state]): [string, number] => [this.nodeUid(node), state]);
    const saved: SavedInstance = { streams, conditionals: [], nodes };
    for (const service of engine.services.values())
      service.saveInstance?.(instance, saved, (node) => this.nodeUid(node));
    return saved;
  }
}

export function takeSnapshot(engine: Engine, opened: boolean, codeTriggers: string[]): Snapshot {
  const { tables, scheduler, world } = engine;
  const encoder = new Encoder(engine);
  for (const entity of [...world.entities.values(), ...world.props.values()]) encoder.encode(entity);
  const snapshot: Snapshot = {
    cuewireSnapshot: SNAPSHOT_VERSION,
    now: scheduler.now,
    carry: scheduler.carry || 0,
    nextPlace: scheduler.nextPlace,
    nextSerial: world.nextSerial,
    opened,
    seed: engine.seed,
    variables: tables.variables.flatMap(({ name, uid }, i) =>
      engine.written[i] ? [[encoder.uid(name, uid), encoder.encode(engine.read(i))]] : [],
    ),
    ...encoder.instance(engine.root),
    services: Array.from(engine.services, ([{ name }, service]) => [
      name,
      encoder.encode(service.save?.()),
      service.holds?.() ?? [],
    ]),
    codeTriggers,
    entities: [],
    signals: encoder.signals,
  };
  for (const service of engine.services.values()) service.saveWith?.(encoder, snapshot);
  // Saving an entity can meet more of them, and a Map's iterator visits those too.
  for (const entity of encoder.entities.keys()) snapshot.entities.push(encoder.entity(entity));
  snapshot.names = [...encoder.names];
  snapshot.checksum = checksumOf(snapshot);
  return snapshot;
}
