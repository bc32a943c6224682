/** Enums and tables in expressions. The name of one is the list of its values. */
import { columnKind, type DataType } from "../../document/data-types.ts";
import { nameError, notAmong } from "../../document/spelling.ts";
import { type HostValue, isList, type ValueType } from "../../runtime/values/types.ts";
import { atWord, type Candidate, type Environment, type Typed, type Word } from "./environment.ts";

export function allOf(data: DataType, environment: Environment): Typed {
  return { type: `${data.name}[]` as ValueType, code: `D[${environment.constant(data.name)}]`, allOf: data };
}

/** Code for a value or a list of them, by name. */
export function dataCode(data: DataType, value: HostValue, environment: Environment): string {
  if (isList(value)) return `[${value.map((member) => dataCode(data, member, environment)).join(",")}]`;
  return `${allOf(data, environment).code}[${environment.constant(data.indices.get(value as string) ?? 0)}]`;
}

/** `waves[id]`. */
export function valueNamed(data: DataType, id: Typed, environment: Environment): Typed {
  const type = data.name as ValueType;
  if (id.asData) return id.asData(type);
  return { type, code: `dataNamed(m,${environment.constant(type)},${id.code},${environment.self()})` };
}

export function dataCandidate({ name, kind, declaration }: DataType): Candidate {
  const help = declaration.help ?? (kind === "table" ? "The rows of a table." : "The values of an enum.");
  return { name, kind: "value", type: `${name}[]` as ValueType, help };
}

export function columnCandidates({ table, columns }: DataType): Candidate[] {
  if (!table) return [];
  return [
    { name: "id", kind: "value", type: "text", help: "The name of the row." },
    ...Array.from(columns, ([name, { type }]) => ({ name, kind: "value", type, help: "A column." })),
  ];
}

/** `row.word`. */
export function cellOf(row: Typed, data: DataType, word: Word, environment: Environment): Typed {
  const { name } = word;
  if (name === "id") return { type: "text", code: `${row.code}.id`, idOf: row };
  const column = data.columns.get(name);
  environment.refer(columnKind(data.name), word);
  if (column) return { type: column.type, code: `${row.code}.cells[${environment.constant(column.index)}]` };
  const spelling = notAmong({ kind: "column", name }, ["id", ...data.columns.keys()]);
  throw atWord(word, nameError("unknown-column", `The table ${data.name} has no column "${name}".`, spelling));
}

/** What was probably meant by `Mood.calm` or `waves.gap`. */
export function adviceOnProperty(data: DataType, name: string): string | undefined {
  if (data.indices.has(name)) return `Write ${data.name}[${JSON.stringify(name)}].`;
  return data.columns.has(name) ? `Take one row first, as in ${data.name}[0].${name}.` : undefined;
}
