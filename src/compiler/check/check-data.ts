/** Checks a file's enums and tables, and the types that its declarations state. */
import type { DataType, DataTypes } from "../../document/data-types.ts";
import type { Declarations } from "../../document/declarations.ts";
import { ALREADY_REPORTED, type FieldError } from "../../document/diagnostics.ts";
import { DECLARATION_PATHS, type Path, pathText } from "../../document/name-ids.ts";
import { columnNameProblem, typeNameProblem } from "../../document/names.ts";
import type { TableDocument } from "../../document/schema.ts";
import { nameError, notAmong } from "../../document/spelling.ts";
import { typePlaces } from "../../document/type-places.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { holdsEntities, own } from "../../runtime/values/types.ts";
import { refuseRepeatedUids } from "./identities.ts";
import type { Reporter } from "./reporter.ts";

/** For each table. A likely spelling is sought among all the rows, so every cell of a large one would take too long. */
const CELLS_REPORTED = 100;

export function checkData(server: Declarations, reporter: Reporter): void {
  const { data, document } = server;
  for (const [path, type] of typePlaces(document)) {
    const error = data.typeError(type);
    if (error) reporter.caught({ path: pathText(path) }, error, { path });
  }
  for (const type of data.all) {
    const { name, table } = type;
    const path = [...DECLARATION_PATHS[type.kind], type.index];
    const isVariable = [server, server.other].some(({ variables }) => variables.get(name)?.slot === NONE);
    const problem =
      typeNameProblem(name) ??
      (data.get(name) !== type ? "is used twice" : table && isVariable && "is used for a variable and a table");
    if (problem) reporter.badName({ path: pathText([...path, "name"]) }, name, `The name "${name}" ${problem}.`);
    checkValueNames(type, path, reporter);
    if (table) checkTable(data, table, path, reporter);
  }
}

function checkValueNames({ name: owner, names, uids, noun, table }: DataType, path: Path, reporter: Reporter): void {
  const key = table ? "rows" : "values";
  const seen = new Set<string>();
  for (const [i, name] of names.entries()) {
    const problem = name.trim() === "" ? "is empty" : seen.has(name) && "is used twice";
    if (problem)
      reporter.badName({ path: pathText([...path, key, i]) }, name, `The ${noun} "${name}" of ${owner} ${problem}.`);
    seen.add(name);
  }
  if (seen.size === names.length) refuseRepeatedUids(uids, key, () => ({ path: pathText([...path, key]) }), reporter);
}

function checkTable(data: DataTypes, table: TableDocument, path: Path, reporter: Reporter): void {
  const { name, columns = {}, rows } = table;
  for (const [column, type] of Object.entries(columns)) {
    const place = { path: pathText([...path, "columns", column]) };
    const problem = columnNameProblem(column);
    if (problem) reporter.badName(place, column, `The column "${column}" of ${name} ${problem}.`);
    if (holdsEntities(type)) {
      const message = `The column "${column}" of ${name} cannot hold entities, for a table never changes.`;
      reporter.error(place, "bad-value", message, "Keep the id as text, and find it with entity(…).");
    }
  }
  let reported = 0;
  for (const [r, row] of (rows ?? []).entries()) {
    if (reported >= CELLS_REPORTED) break;
    const report = (column: string, error: FieldError, isKey?: boolean): void => {
      const at = [...path, "rows", r, column];
      if (error !== ALREADY_REPORTED) reported++;
      reporter.caught({ row: row.id, path: pathText(at) }, error, { path: at, isKey });
    };
    for (const key in row) {
      if (key === "id" || key === "uid" || own(columns, key) !== undefined) continue;
      const spelling = notAmong({ kind: "column", name: key }, Object.keys(columns), "Declare it, or remove it.");
      report(key, nameError("unknown-column", `The table ${name} has no column "${key}".`, spelling), true);
    }
    for (const [column, type] of Object.entries(columns)) {
      const cell = own(row, column);
      const missing = cell === undefined && data.missingCell(column, type);
      if (missing) report(column, missing);
      else if (cell !== undefined && data.read(type, cell) === undefined && !holdsEntities(type))
        report(column, data.valueError(type, cell, `Its ${column}`));
    }
  }
}
