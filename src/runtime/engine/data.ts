import { type DataRow, dataNameOf, DataValue } from "../values/data.ts";
import { fromHost } from "../values/host.ts";
import { type HostValue, type Value, type ValueType, zeroOf } from "../values/types.ts";
import { DataLosses, type SavedData } from "./data-losses.ts";
import type { Engine } from "./engine.ts";
import { fail } from "./fault.ts";
import type { Instance } from "./instance.ts";
import type { Service, ServiceType } from "./options.ts";
import { NONE, sharedList, type Tables } from "./program.ts";
import type { Restorer } from "./restore.ts";
import type { Encoded, SavedInstance, Snapshot } from "./snapshot-format.ts";

interface LoadedType {
  readonly name: string;
  readonly uid: string;
  readonly values: readonly DataValue[];
  readonly byId: ReadonlyMap<unknown, DataValue>;
  readonly byUid: ReadonlyMap<string, DataValue>;
}

/** They never change, so every engine of a program shares them. */
const loaded = /* @__PURE__ */ new WeakMap<Tables, ReadonlyMap<string, LoadedType>>();

function load(rows: readonly DataRow[]): Map<string, LoadedType> {
  const types = new Map(
    rows.map(({ name, uid = name, ids, uids = ids, columns }): [string, LoadedType] => {
      const values = ids.map((id, i) => new DataValue(name, id, uids[i]!, i, columns));
      const by = (key: "id" | "uid"): Map<string, DataValue> => new Map(values.map((value) => [value[key], value]));
      return [name, { name, uid, values, byId: by("id"), byUid: by("uid") }];
    }),
  );
  const find = (id: unknown, type?: string): DataValue | undefined => types.get(type!)!.byId.get(id);
  for (const { name, columns, cells } of rows)
    for (const value of columns ? types.get(name)!.values : [])
      value.cells = columns!.map(([, type], i) => fromHost(type, cells![value.index]![i], find)!);
  return types;
}

/** A program's enums, tables and constants. */
export class Data implements Service {
  /** The values of each, by its name, for generated code. */
  readonly lists: Readonly<Record<string, readonly DataValue[]>>;
  private readonly types: ReadonlyMap<string, LoadedType>;
  private readonly byUid: ReadonlyMap<string, LoadedType>;
  private losses: DataLosses | undefined;

  constructor(private readonly engine: Engine) {
    const { tables, world } = engine;
    if (!loaded.has(tables)) loaded.set(tables, load(sharedList(tables, "data")));
    this.types = loaded.get(tables)!;
    this.byUid = new Map(Array.from(this.types.values(), (type) => [type.uid, type]));
    this.lists = Object.fromEntries(Array.from(this.types, ([name, { values }]) => [name, values]));
    engine.data = this;
    for (const [i, { type, value, slot }] of tables.variables.entries()) {
      if (dataNameOf(type) === undefined) continue;
      const start = fromHost(type, value, world.find)!;
      if (slot === NONE) engine.values[i] = start;
      else world.startValues[slot] = start;
    }
  }

  find(type: string, id: unknown): DataValue | undefined {
    return this.types.get(type)?.byId.get(id);
  }

  /** Undefined for a type that is not an enum or a table. */
  first(type: string): DataValue | undefined {
    return this.types.get(type)?.values[0];
  }

  refuseConstant(variable: number): void {
    const row = this.engine.tables.variables[variable]!;
    if (row.const) throw new Error(`The variable "${row.name}" is a constant, and cannot be set.`);
  }

  /** Undefined for anything but an enum's value or a row. */
  encode(value: object): Encoded | undefined {
    if (!(value instanceof DataValue)) return undefined;
    const { type, uid, id } = value;
    return { data: [this.types.get(type)!.uid, uid, ...(id === uid ? [] : [id])] };
  }

  decode([type, uid]: SavedData): DataValue | undefined {
    return this.byUid.get(type)?.byUid.get(uid);
  }

  /** The snapshot without what the program's data has no place for, which is named in `dropped`. */
  fit(snapshot: Snapshot, restorer: Restorer): Snapshot {
    this.losses = new DataLosses(this.engine.tables, restorer, (saved) => {
      if (this.decode(saved)) return undefined;
      const [type, uid, id = uid] = saved;
      return `"${id}" of ${this.byUid.get(type)?.name ?? "an enum or a table"}`;
    });
    return this.losses.fit(snapshot);
  }

  loadInstance(_instance: Instance, saved: SavedInstance): void {
    this.losses!.fitNodes(saved.nodes);
  }

  afterRestore(): void {
    this.losses = undefined;
  }
}

export const DATA: ServiceType<Data> = { name: "data", create: (engine) => new Data(engine) };

/** `waves[id]`, for an id that is computed. */
export function dataNamed(engine: Engine, type: string, id: string, node: number): Value {
  return engine.data!.find(type, id) ?? fail(`There is no "${id.slice(0, 60)}" in ${type}.`, node);
}

/** A key holds identities, so that no rename parts a saved memory from it. */
export function keyOfData(list: readonly DataValue[]): string {
  return JSON.stringify(list.map(({ uid }) => uid));
}

/** What has come from another machine as text. That is empty for an argument that was left out. */
export function receivedData(engine: Engine, type: string, id: unknown): Value {
  return id ? dataNamed(engine, type, id as string, NONE) : engine.zeroOf(type as ValueType);
}

/** The zero of a type as a game would write it. */
export function hostZero(tables: Tables, type: ValueType): HostValue {
  return sharedList<DataRow>(tables, "data").find(({ name }) => name === type)?.ids[0] ?? zeroOf(type);
}
