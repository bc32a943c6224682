/** Edits to a table, given by its index. They change the document in place, so give a draft. */
import { cellText, markShownBy, type NumberStyle, readCell, readColumnCell } from "../../document/cell-text.ts";
import { headingsFor, parseSheet } from "../../document/csv.ts";
import { DataTypes } from "../../document/data-types.ts";
import { FieldError } from "../../document/diagnostics.ts";
import { newUid } from "../../document/identity.ts";
import { camelCase, columnNameProblem } from "../../document/names.ts";
import type { CuewireDocument, TableDocument, TableRow } from "../../document/schema.ts";
import { type HostValue, own, type ValueType } from "../../runtime/values/types.ts";
import { EditRefused, FreshNames } from "./scope.ts";

export function setCell(row: TableRow, column: string, value: HostValue | undefined): void {
  if (value === undefined) delete row[column];
  else if (JSON.stringify(own(row, column)) !== JSON.stringify(value)) row[column] = value;
}

/** Gives the first choice to each cell that cannot be empty and is. */
function fillChoices(document: CuewireDocument, { columns = {} }: TableDocument, rows: readonly TableRow[]): void {
  const data = new DataTypes(document);
  for (const [column, type] of Object.entries(columns))
    for (const row of data.get(type) ? rows : [])
      if (own(row, column) === undefined) setCell(row, column, data.get(type)!.names[0]);
}

export function addTableRow(document: CuewireDocument, index: number, at: number): void {
  const table = document.tables![index]!;
  const rows = (table.rows ??= []);
  rows.splice(at, 0, { id: new FreshNames(rows.map(({ id }) => id)).take(`row${rows.length + 1}`), uid: newUid() });
  fillChoices(document, table, [rows[at]!]);
}

export function addColumn(table: TableDocument, wanted = "amount", type: ValueType = "float"): string {
  const taken = ["id", "uid", ...Object.keys(table.columns ?? {})];
  // A column, unlike a node, may be named by a keyword.
  const name = taken.includes(wanted) || columnNameProblem(wanted) ? new FreshNames(taken).take(wanted) : wanted;
  table.columns = { ...table.columns, [name]: type };
  table.uids = { ...table.uids, [name]: newUid() };
  return name;
}

export function removeColumn(table: TableDocument, column: string): void {
  // New objects, so that undoing this restores the order of the keys too.
  const without = <Value>(record: Record<string, Value> = {}): Record<string, Value> =>
    Object.fromEntries(Object.entries(record).filter(([key]) => key !== column));
  table.columns = without(table.columns);
  if (table.uids) table.uids = without(table.uids);
  if (table.rows) table.rows = table.rows.map((row) => without(row) as TableRow);
}

/** A cell that cannot be read as the new type stays as it is, for the check to point out. */
export function retypeColumn(document: CuewireDocument, index: number, column: string, type: ValueType): void {
  const table = document.tables![index]!;
  const data = new DataTypes(document);
  table.columns![column] = type;
  for (const row of table.rows ?? []) {
    try {
      setCell(row, column, readCell(data, type, cellText(own(row, column)), "It"));
    } catch (thrown) {
      if (!(thrown instanceof FieldError)) throw thrown;
    }
  }
  fillChoices(document, table, table.rows ?? []);
}

/** The narrowest type that all of a new column's cells have. */
function typeOfCells(data: DataTypes, cells: readonly string[], style: NumberStyle): ValueType {
  const given = cells.filter((cell) => cell.trim() !== "");
  const fits = (type: ValueType): boolean => {
    try {
      return given.every((cell) => readCell(data, type, cell, "It", style) !== undefined);
    } catch (thrown) {
      if (thrown instanceof FieldError) return false;
      throw thrown;
    }
  };
  const enums = data.all.flatMap(({ kind, name }) => (kind === "enum" && given.length === cells.length ? name : []));
  const types = ["int", "float", "bool", "color", ...enums] as ValueType[];
  return (given.length > 0 ? types.find(fits) : undefined) ?? "text";
}

/** The column that each heading means. One that the table lacks is added. */
function columnsHeaded(
  document: CuewireDocument,
  table: TableDocument,
  [headings, ...records]: readonly string[][],
  style: NumberStyle,
): (string | undefined)[] {
  const known = ["id", "uid", ...Object.keys(table.columns ?? {})];
  return headings!.map((heading, i) => {
    const column = known.find((name) => headingsFor(name, headings!)[0] === i);
    if (heading.trim() === "" || column !== undefined) return column === "uid" ? undefined : column;
    const cells = records.map((record) => record[i] ?? "");
    return addColumn(table, camelCase(heading.trim()), typeOfCells(new DataTypes(document), cells, style));
  });
}

/**
 * Pastes cells from a spreadsheet. Under a row of headings that has `id`, they go by those headings, and otherwise from
 * the cell `at`, whose column 0 is the id. Cells that come with an id go to the row of that id, so that a paste never
 * renames a row. Returns how many rows it reached. Throws EditRefused for a cell that does not fit.
 */
export function pasteCells(
  document: CuewireDocument,
  index: number,
  text: string,
  at: { row: number; column: number },
): number {
  const table = document.tables![index]!;
  const isEmpty = (cells: readonly string[]): boolean => cells.every((cell) => cell.trim() === "");
  const lines = text.replace(/\r?\n$/, "");
  const parsed = parseSheet(lines, "\t");
  // A spreadsheet puts no quotes round a cell that merely begins with one.
  let records = parsed.errors.length === 0 ? parsed.data : lines.split(/\r?\n/).map((line) => line.split("\t"));
  const style: NumberStyle = { shown: markShownBy(records.flat()), usual: "." };
  const hasHeadings = records.length > 1 && headingsFor("id", records[0]!).length > 0;
  const columns = hasHeadings
    ? columnsHeaded(
        document,
        table,
        records.filter((cells) => !isEmpty(cells)),
        style,
      )
    : ["id", ...Object.keys(table.columns ?? {})].slice(at.column);
  const idAt = columns.indexOf("id");
  if (idAt >= 0) records = records.slice(hasHeadings ? 1 : 0).filter((cells) => !isEmpty(cells));
  if (records.some((cells) => !isEmpty(cells.slice(columns.length))))
    throw new EditRefused(
      'There are more cells than columns. Copy the headings too, with one called "id", to add columns.',
    );

  const rows = (table.rows ??= []);
  const byId = new Map(rows.map((row) => [row.id, row]));
  const names = new FreshNames(byId.keys());
  const append = (id: string): TableRow => rows[rows.push({ id, uid: newUid() }) - 1]!;
  const reached = new Set<TableRow>();
  for (const [i, cells] of records.entries()) {
    const id = idAt < 0 ? undefined : (cells[idAt]?.trim() ?? "");
    if (id === "") throw new EditRefused(`Pasted row ${i + 1} has no id.`);
    const row =
      id === undefined
        ? (rows[at.row + i] ?? append(names.take(`row${rows.length + 1}`)))
        : (byId.get(id) ?? append(id));
    if (reached.has(row)) throw new EditRefused(`Two pasted rows have the id "${id}".`);
    byId.set(row.id, row);
    reached.add(row);
  }
  // A cell may name a row that has just been added.
  const data = new DataTypes(document);
  for (const [i, row] of [...reached].entries()) {
    for (const [c, cell] of records[i]!.entries()) {
      const column = columns[c];
      if (column === undefined || column === "id") continue;
      try {
        setCell(row, column, readColumnCell(data, column, table.columns![column]!, cell, style));
      } catch (thrown) {
        if (!(thrown instanceof FieldError)) throw thrown;
        throw new EditRefused(`Row "${row.id}": ${thrown.message} ${thrown.fix ?? ""}`.trim());
      }
    }
  }
  fillChoices(document, table, [...reached]);
  return reached.size;
}
