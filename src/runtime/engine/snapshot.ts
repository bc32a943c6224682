import { Entity } from "../values/entity.ts";
import { isList, type Json, type ValueType } from "../values/types.ts";
import type { ActiveNode } from "./active-node.ts";
import type { Engine } from "./engine.ts";
import { nodePath, NONE, POSITION } from "./program.ts";
import type { Run } from "./run.ts";
import { Signal } from "./signal.ts";

export const SNAPSHOT_VERSION = 1;

/** JSON in which every object is a tagged reference or container, so that no user's key can be mistaken for one. */
export type Encoded = Json;

export interface SavedEntity {
  id: string;
  serial: number;
  exists: boolean;
  announced: boolean;
  tags: readonly string[];
  values: [name: string, value: Encoded][];
}

export interface SavedSignal {
  who: Encoded;
  /** The path of the node that added the values, and its output. */
  from?: [path: string, port: string];
  values: [name: string, type: ValueType, value: Encoded][];
  /** An earlier signal in the list, or NONE. */
  before: number;
}

export interface SavedRun {
  signal: number;
  data: Encoded;
  place: number;
  began: number;
  due: number;
  instant: boolean;
  step: string;
  watch?: { field: string; step: string; place: number; faulting: boolean; last: Encoded };
}

export interface SavedNode {
  path: string;
  type: string;
  /** NONE if it has yet to start. */
  settings: number;
  open: boolean;
  slots: { key: Encoded; memory: Encoded; runs: SavedRun[] }[];
}

/** A saved game. Everything is keyed by name, so it can be restored into an edited graph. Times are microseconds. */
export interface Snapshot {
  cuewireSnapshot: number;
  now: number;
  carry: number;
  nextPlace: number;
  nextSerial: number;
  /** The first tick has run. */
  opened: boolean;
  seed: number | string;
  streams: [path: string, state: number][];
  variables: [name: string, value: Encoded][];
  conditionals: {
    path: string;
    periodMicros: number;
    due: number;
    place: number;
    instant: boolean;
    faulting: boolean;
  }[];
  /** The ids of the scene's props, whether or not they still exist. */
  props: string[];
  nodes: SavedNode[];
  services: [name: string, state: Encoded, holds?: string[]][];
  codeTriggers: string[];
  /** Those that exist, and the removed ones that something still holds. */
  entities: SavedEntity[];
  signals: SavedSignal[];
}

/** Numbers entities and signals as it meets them, so that each is saved once. */
class Encoder {
  readonly entities = new Map<Entity, number>();
  readonly signals: SavedSignal[] = [];
  private readonly signalIndices = new Map<Signal, number>();

  constructor(private readonly engine: Engine) {}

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
    if (!(value instanceof Entity)) return { object: this.encode(Object.entries(value)) };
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
        ...(shape && { from: [nodePath(this.engine.tables, shape.node), shape.port] }),
        values: shape?.names.map((name, i) => [name, shape.types[i]!, this.encode(values[i])]) ?? [],
        before: before ? this.signalIndices.get(before)! : NONE,
      });
    }
    return this.signalIndices.get(signal)!;
  }

  run({ signal, data, place, began, due, instant, step, watcher }: Run): SavedRun {
    const saved: SavedRun = { signal: this.signal(signal), data: this.encode(data), place, began, due, instant, step };
    if (watcher) {
      const { field, faulting, last } = watcher;
      saved.watch = { field, step: watcher.step, place: watcher.place, faulting, last: this.encode(last) };
    }
    return saved;
  }

  entity(entity: Entity): SavedEntity {
    const { id, serial, exists, announced, tags } = entity;
    const { tables, world } = this.engine;
    const values: SavedEntity["values"] = [];
    for (const { name, slot } of tables.variables) {
      if (slot !== NONE)
        values.push([name, this.encode(slot === POSITION ? world.positionOf(entity) : entity.values[slot])]);
    }
    return { id, serial, exists, announced, tags: [...tags], values };
  }
}

export function takeSnapshot(engine: Engine, unopened: readonly ActiveNode[] | null, codeTriggers: string[]): Snapshot {
  const { tables, scheduler, world, random } = engine;
  const encoder = new Encoder(engine);
  const notYetOpen = new Set(unopened);
  for (const entity of world.entities.values()) encoder.encode(entity);
  const snapshot: Snapshot = {
    cuewireSnapshot: SNAPSHOT_VERSION,
    now: scheduler.now,
    carry: scheduler.carry || 0,
    nextPlace: scheduler.nextPlace,
    nextSerial: world.nextSerial,
    opened: unopened === null,
    seed: random.seed,
    streams: Array.from(random.states, ([node, state]) => [nodePath(tables, node), state]),
    variables: tables.variables.flatMap(({ name, slot }, i) =>
      slot === NONE ? [[name, encoder.encode(engine.read(i))]] : [],
    ),
    conditionals: engine.conditionals.map(({ periodMicros, nextCheck, place, instant, faulting }, i) => {
      return {
        path: nodePath(tables, tables.conditionals[i]!.node),
        periodMicros,
        due: nextCheck,
        place,
        instant,
        faulting,
      };
    }),
    props: tables.props.map(({ id }) => id),
    nodes: engine.nodes.map((node) => ({
      path: nodePath(tables, node.index),
      type: node.type.type,
      settings: notYetOpen.has(node) ? NONE : node.row.settings,
      open: node.open,
      slots: Array.from(node.slots.values(), (slot) => ({
        key: encoder.encode(slot.key),
        memory: encoder.encode(slot.memory),
        runs: slot.runs().map((run) => encoder.run(run)),
      })),
    })),
    services: Array.from(engine.services, ([{ name }, service]) => [
      name,
      encoder.encode(service.save?.()),
      service.holds?.() ?? [],
    ]),
    codeTriggers,
    entities: [],
    signals: encoder.signals,
  };
  // Saving an entity can meet more of them, and a Map's iterator visits those too.
  for (const entity of encoder.entities.keys()) snapshot.entities.push(encoder.entity(entity));
  return snapshot;
}
