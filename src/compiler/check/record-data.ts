/** Records the names of enums and tables, and of their values and columns, outside expressions. */
import { columnKind, valueKind } from "../../document/data-types.ts";
import type { Declarations } from "../../document/declarations.ts";
import { DECLARATION_PATHS, nameIds, type Path, valueAt } from "../../document/name-ids.ts";
import { typePlaces } from "../../document/type-places.ts";
import { isList, own } from "../../runtime/values/types.ts";
import { meaningOf, type ReferenceList } from "./references.ts";

export function recordData(references: ReferenceList, declarations: Declarations): void {
  for (const [path, type] of typePlaces(declarations.document)) {
    recordType(references, declarations, path, type);
    if (path.at(-1) === "type" && typeof path.at(-2) === "number")
      recordValue(references, declarations, [...path.slice(0, -1), "value"], type);
  }
  for (const { id, kind, index, name, names, columns, table } of declarations.data.all) {
    const path = [...DECLARATION_PATHS[kind], index];
    for (const [i, value] of names.entries()) {
      const at = { path: table ? [...path, "rows", i, "id"] : [...path, "values", i] };
      references.add(at, value, meaningOf(valueKind(name), nameIds.row(id, i)), true);
    }
    for (const [column, { index: i, type }] of columns) {
      const meaning = { ...meaningOf(columnKind(name), nameIds.argument(id, i)), type };
      references.add({ path: [...path, "columns", column], isKey: true }, column, meaning, true);
      for (const [r, row] of (table!.rows ?? []).entries()) {
        if (own(row, column) === undefined) continue;
        references.add({ path: [...path, "rows", r, column], isKey: true }, column, meaning);
        recordValue(references, declarations, [...path, "rows", r, column], type);
      }
    }
  }
}

/** A text that states a type. */
export function recordType(references: ReferenceList, { data }: Declarations, path: Path, type: string): void {
  const named = data.of(type);
  if (named) references.add({ path, range: [0, named.name.length] }, named.name, meaningOf(named.kind, named.id));
}

/** What the file has at a path, where a value of this type belongs. A scenario may expect a row's cells too. */
export function recordValue(references: ReferenceList, declarations: Declarations, path: Path, type: string): void {
  const named = declarations.data.of(type);
  if (!named) return;
  const value = valueAt(declarations.document, path);
  const record = (kind: string, name: string, at: Path, isKey?: boolean): void =>
    references.add({ path: at, isKey }, name, meaningOf(kind, ...declarations.targetsOf(kind, name)));
  if (typeof value === "string") record(valueKind(named.name), value, path);
  else if (isList(value)) for (const i of value.keys()) recordValue(references, declarations, [...path, i], type);
  else {
    for (const key of Object.keys(value ?? {})) {
      const column = named.columns.get(key);
      if (column) record(columnKind(named.name), key, [...path, key], true);
      if (column || key === "id") recordValue(references, declarations, [...path, key], column?.type ?? type);
    }
  }
}
