/** A file's enums and tables. Both are types whose values have names, and a table's values also have cells. */
import { dataNameOf } from "../runtime/values/data.ts";
import { type Find, fromHost, mustBe } from "../runtime/values/host.ts";
import {
  type HostValue,
  isList,
  itemType,
  own,
  SCALAR_TYPES,
  type ValueType,
  zeroOf,
} from "../runtime/values/types.ts";
import { ALREADY_REPORTED, FieldError } from "./diagnostics.ts";
import { identitiesOf, identityIn, untaken } from "./identity.ts";
import { type NameId, nameIds } from "./name-ids.ts";
import type { CuewireDocument, EnumDocument, TableDocument } from "./schema.ts";
import { misspelt, nameError, notAmong } from "./spelling.ts";

/** The kinds of name that belong to one enum or table, for whatever takes the kind of a name. */
export function valueKind(type: string): string {
  return `value of ${type}`;
}

export function columnKind(table: string): string {
  return `column of ${table}`;
}

export class DataType {
  private known: { names: string[]; indices: ReadonlyMap<string, number>; uids: string[] } | undefined;
  readonly id: NameId;
  /** Empty for an enum. */
  readonly columns: ReadonlyMap<string, { index: number; type: ValueType }>;

  constructor(
    readonly kind: "enum" | "table",
    readonly index: number,
    readonly declaration: EnumDocument | TableDocument,
  ) {
    this.id = nameIds.declaration(kind, index);
    this.columns = new Map(
      Object.entries(this.table?.columns ?? {}).map(([name, type], i) => [name, { index: i, type }]),
    );
  }

  get name(): string {
    return this.declaration.name;
  }

  get table(): TableDocument | undefined {
    return this.kind === "table" ? (this.declaration as TableDocument) : undefined;
  }

  /** Its rows are in a file that has not been read, which is reported once, at the table. */
  get isUnread(): boolean {
    return this.table?.from !== undefined && !this.table.rows;
  }

  /** What a designer calls one of its values. */
  get noun(): string {
    return this.kind === "table" ? "row" : "value";
  }

  /** An enum's values or the ids of a table's rows, in order. */
  get names(): readonly string[] {
    return this.values().names;
  }

  get indices(): ReadonlyMap<string, number> {
    return this.values().indices;
  }

  get uids(): readonly string[] {
    return this.values().uids;
  }

  /** The error for a name that is not one of its values. */
  unknown(name: string): FieldError {
    if (this.isUnread) return ALREADY_REPORTED;
    const spelling = notAmong({ kind: valueKind(this.name), name }, this.names, `Add a ${this.noun} to it.`);
    return nameError(`unknown-${this.noun}`, `The ${this.kind} ${this.name} has no ${this.noun} "${name}".`, spelling);
  }

  private values(): NonNullable<DataType["known"]> {
    if (this.known) return this.known;
    const { table, declaration } = this;
    const rows = table?.rows ?? [];
    const names = table ? rows.map(({ id }) => id) : (declaration as EnumDocument).values;
    const taken = new Set(Object.values(declaration.uids ?? {}));
    const uids = table
      ? identitiesOf(rows.map(({ id, uid }) => [id, uid]))
      : names.map((name) => own(declaration.uids, name) ?? untaken(name, taken));
    return (this.known = { names, indices: new Map(names.map((name, i) => [name, i])), uids });
  }
}

/** Where a name is declared twice, the first counts. */
export class DataTypes {
  readonly all: readonly DataType[];
  private readonly byName: ReadonlyMap<string, DataType>;

  constructor({ enums = [], tables = [] }: Pick<CuewireDocument, "enums" | "tables">) {
    this.all = [
      ...enums.map((each, i) => new DataType("enum", i, each)),
      ...tables.map((each, i) => new DataType("table", i, each)),
    ];
    const usable = this.all.filter(({ name }) => dataNameOf(name) === name);
    this.byName = new Map(usable.map((type) => [type.name, type] as const).reverse());
  }

  /** By its exact name. */
  get(name: string): DataType | undefined {
    return this.byName.get(name);
  }

  /** The one that a type is, or is a list of. */
  of(type: string): DataType | undefined {
    return this.byName.get(itemType(type as ValueType) ?? type);
  }

  /** Every type that the file can name. */
  get typeNames(): ValueType[] {
    const scalars = [...SCALAR_TYPES, ...this.all.map(({ name }) => name)];
    return [...scalars, ...scalars.map((name) => `${name}[]`)] as ValueType[];
  }

  /** False for a misspelt type. */
  knows(type: string): boolean {
    return dataNameOf(type) === undefined || this.of(type) !== undefined;
  }

  /** Why a declaration or a row cannot state this type, if it cannot. */
  typeError(type: string): FieldError | undefined {
    const scalar = itemType(type as ValueType) ?? type;
    const data = this.get(scalar);
    if (data && data.names.length === 0 && !data.isUnread)
      return new FieldError(
        "empty-type",
        `Nothing can be of the type ${scalar}, for it has no ${data.noun}s.`,
        "Add one.",
      );
    if (data || (SCALAR_TYPES as readonly string[]).includes(scalar)) return undefined;
    const advice = `Choose from: ${SCALAR_TYPES.join(", ")}, an enum or a table, or a list of one such as int[].`;
    const spelling = misspelt({ kind: "type", name: type }, this.typeNames, advice);
    return nameError("unknown-type", `There is no type "${type}".`, spelling);
  }

  /** As a file writes it. For an enum or a table it is the first value. */
  zeroOf(type: ValueType): HostValue {
    return this.get(type)?.names[0] ?? zeroOf(type);
  }

  /** A written value as its type, or undefined if it is not one. It can name these `entities`. */
  read(type: ValueType, value: unknown, entities?: ReadonlyMap<string, unknown>): HostValue | undefined {
    const find: Find = (name, of) =>
      (of === undefined ? entities : this.get(of)?.indices)?.has(name as string) ? (name as string) : undefined;
    return fromHost(type, value, find) as HostValue | undefined;
  }

  /** Why `read` refused a value. `what` begins a sentence about it. */
  valueError(type: ValueType, value: unknown, what: string): FieldError {
    if (!this.knows(type)) return ALREADY_REPORTED;
    const data = this.of(type);
    const members = !itemType(type) ? [value] : isList(value) ? value : [];
    const stray = members.find((member) => typeof member === "string" && data?.indices.has(member) === false);
    if (stray === undefined) return new FieldError("bad-value", `${what} ${mustBe(type, value)}.`);
    const error = data!.unknown(stray as string);
    // A quick fix would put the spelling in place of the whole list.
    if (itemType(type)) delete error.subject?.suggestion;
    return error;
  }

  /** An empty cell is zero, but the first value of an enum or the first row of a table would be a guess. */
  missingCell(column: string, type: ValueType): FieldError | undefined {
    const data = this.get(type);
    return data && new FieldError("missing-cell", `It has no ${column}.`, `Choose a ${data.noun} of ${type}.`);
  }

  /** What a field of this type has besides its type. */
  choicesFor(type: string): { choices: readonly string[]; refers: string } | undefined {
    const data = this.of(type);
    return data && { choices: data.names, refers: valueKind(data.name) };
  }

  /** The enum or table that a `valueKind` is of. */
  ownerOf(kind: string): DataType | undefined {
    return kind.startsWith(valueKind("")) ? this.get(kind.slice(valueKind("").length)) : undefined;
  }

  /** Undefined unless it is the name of a value or a column. */
  partNamed(kind: string, name: string): { target: NameId; identity: string } | undefined {
    const owner = this.ownerOf(kind);
    const at = owner?.indices.get(name);
    if (at !== undefined) return { target: nameIds.row(owner!.id, at), identity: owner!.uids[at]! };
    const table = kind.startsWith(columnKind("")) ? this.get(kind.slice(columnKind("").length)) : undefined;
    const column = table?.columns.get(name);
    return (
      column && {
        target: nameIds.argument(table!.id, column.index),
        identity: identityIn(table!.declaration.uids, name),
      }
    );
  }
}
