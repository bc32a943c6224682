import { type Argument, toHost } from "./host.ts";
import { type HostValue, isList, itemType, SCALAR_TYPES, type Value, type ValueType } from "./types.ts";

/** An enum or a table, as a program holds it. */
export interface DataRow {
  name: string;
  uid?: string;
  /** An enum's values, or the ids of a table's rows. */
  ids: string[];
  uids?: string[];
  /** For a table. */
  columns?: [name: string, type: ValueType][];
  cells?: HostValue[][];
}

/** A row as the game gets it. A cell that holds a row has only its id. */
export type HostRow = { readonly id: string } & Readonly<Record<string, HostValue>>;

/** An enum's value or a table's row. A program has one object for each, so they compare with `===`. */
export class DataValue {
  cells: readonly Value[] = [];

  constructor(
    readonly type: string,
    readonly id: string,
    readonly uid: string,
    readonly index: number,
    private readonly columns: DataRow["columns"],
  ) {}

  /** What an action or a query is given. */
  asArgument(): string | HostRow {
    const { id, columns, cells } = this;
    return columns ? { id, ...Object.fromEntries(columns.map(([name], i) => [name, toHost(cells[i]!)])) } : id;
  }
}

/** The enum or table that a type is, or is a list of. Undefined for a built-in type. */
export function dataNameOf(type: string): string | undefined {
  const name = itemType(type as ValueType) ?? type;
  return (SCALAR_TYPES as readonly string[]).includes(name) || name === "any" || name === "list" ? undefined : name;
}

/** Between machines, an enum's value or a row travels as text. */
export function sentType(type: ValueType): ValueType {
  return dataNameOf(type) === undefined ? type : itemType(type) ? "text[]" : "text";
}

/** Arguments that the game has been given, as it would write them: each row is its id. */
export function asWritten(args: Readonly<Record<string, Argument>>): Record<string, HostValue> {
  const written = (value: Argument): HostValue =>
    isList(value) ? value.map(written) : typeof value === "object" ? value && (value as HostRow).id : value;
  return Object.fromEntries(Object.entries(args).map(([name, value]) => [name, written(value)]));
}
