import { readCsv } from "../document/csv.ts";
import { DataTypes } from "../document/data-types.ts";
import { CompileError } from "../document/diagnostics.ts";
import { inFile, readNamedFile } from "../document/files.ts";
import type { FromReader } from "../document/from.ts";
import type { TableDocument } from "../document/schema.ts";

/** Gives a table the rows of a CSV file. */
export const readTable: FromReader<TableDocument, undefined> = async (from, table, { document, cached }) => {
  if (table.rows?.length) {
    const message = `The table ${table.name} has rows of its own, and also takes them from "${from}".`;
    throw new CompileError([{ severity: "error", code: "bad-value", message, fix: "Remove one or the other." }]);
  }
  const data = new DataTypes(document);
  const choices = Object.values(table.columns ?? {}).map((type) => data.of(type)?.names);
  const rows = await cached(JSON.stringify(["table", from, table.name, table.columns, choices]), async (files) => {
    const bytes = await readNamedFile(files, from, "spreadsheet");
    try {
      return readCsv(bytes, table, data);
    } catch (thrown) {
      throw inFile(from, thrown);
    }
  });
  return { value: { ...table, rows }, details: undefined };
};
