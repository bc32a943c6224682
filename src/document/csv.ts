import Papa from "papaparse";
import { type HostValue, isNumeric, type ValueType } from "../runtime/values/types.ts";
import { markShownBy, type NumberStyle, readColumnCell } from "./cell-text.ts";
import { DataTypes } from "./data-types.ts";
import { ALREADY_REPORTED, CompileError, type Diagnostic, FieldError } from "./diagnostics.ts";
/** A table's rows, from a CSV file as spreadsheets save it. */
import { camelCase, columnNameProblem } from "./names.ts";
import { decodeText } from "./parse.ts";
import type { TableDocument, TableRow } from "./schema.ts";
import { closestName } from "./spelling.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** How far down the headings may be. */
const TITLE_ROWS = 50;
const PROBLEMS_REPORTED = 50;

/** The cells of some text, by row. Rows keep the numbers that a spreadsheet gives them, so empty ones are kept. */
export function parseSheet(text: string, delimiter: string, preview?: number): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(text.replace(/\r\n?/g, "\n"), { delimiter, newline: "\n", preview });
}

/** Where a name is among some headings. "Hit points" will do for `hitPoints`, unless that is there too. */
export function headingsFor(name: string, headings: readonly string[]): number[] {
  const fold = (text: string): string =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s_-]/g, "");
  const where = (test: (heading: string) => boolean): number[] => headings.flatMap((each, i) => (test(each) ? i : []));
  const exact = where((heading) => heading.trim() === name);
  return exact.length > 0 ? exact : where((heading) => fold(heading) === fold(name));
}

/** The delimiter and the row that give the most of the wanted headings. */
function findHeadings(text: string, delimiters: readonly string[], wanted: readonly string[]): [string, number] {
  let best = { delimiter: delimiters[0]!, index: 0, found: 0 };
  for (const delimiter of delimiters) {
    for (const [index, cells] of parseSheet(text, delimiter, TITLE_ROWS).data.entries()) {
      const found = wanted.filter((name) => headingsFor(name, cells).length > 0).length;
      if (found > best.found) best = { delimiter, index, found };
    }
  }
  return [best.delimiter, best.index];
}

/** A column for each heading that can be a name, of the narrowest plain type that all its cells fit. */
export function guessColumns(bytes: Uint8Array): Record<string, ValueType> {
  const { records, top, delimiter } = openSheet(bytes, ["id"]);
  const data = new DataTypes({});
  const columns = (records[top] ?? []).flatMap((heading, i): [string, ValueType][] => {
    const name = camelCase(heading.trim().replace(/[\s-]+/g, " "));
    const cells = records.slice(top + 1).flatMap((row) => row[i]?.trim() || []);
    const style = styleOf(cells, delimiter);
    const fits = (type: ValueType): boolean => {
      try {
        return cells.length > 0 && cells.every((cell) => readColumnCell(data, name, type, cell, style) !== undefined);
      } catch {
        return false;
      }
    };
    return columnNameProblem(name) ? [] : [[name, (["int", "float", "bool"] as const).find(fits) ?? "text"]];
  });
  return Object.fromEntries(columns);
}

function styleOf(numbers: readonly string[], delimiter: string): NumberStyle {
  return { shown: markShownBy(numbers), usual: delimiter === ";" ? "," : "." };
}

/** `top` is the index of the row of headings. */
function openSheet(
  bytes: Uint8Array,
  wanted: readonly string[],
): { records: string[][]; errors: Papa.ParseError[]; delimiter: string; top: number } {
  const whole = decodeText(bytes);
  const [announcement = "", announced] = /^"?sep=(.)"?[,;\t]*(?:\r\n?|\n)/i.exec(whole) ?? [];
  const text = whole.slice(announcement.length);
  const [delimiter, top] = findHeadings(text, announced ? [announced] : DELIMITERS, wanted);
  const { data: records, errors } = parseSheet(text, delimiter);
  return { records, errors, delimiter, top };
}

/**
 * Reads the columns `id`, `uid` if there is one, and those that the table declares. Others are the designer's notes.
 * Throws a CompileError whose diagnostics have the `line` and `column` of the cell, as a spreadsheet numbers them.
 */
export function readCsv(bytes: Uint8Array, { name, columns = {} }: TableDocument, data: DataTypes): TableRow[] {
  const wanted = ["id", ...Object.keys(columns)];
  const { records, errors, delimiter, top } = openSheet(bytes, wanted);

  const problems: Diagnostic[] = [];
  const report = (index: number, column: number, error: FieldError, row?: string): void => {
    const { code, message, fix } = error;
    if (error !== ALREADY_REPORTED)
      problems.push({ severity: "error", code, line: index + 1, column: column + 1, row, message, fix });
  };
  const stopIfWrong = (): void => {
    if (problems.length > 0) throw new CompileError(problems);
  };

  const [quotes] = errors;
  const fix = 'Put quotes round the whole cell, and write "" for a quote inside it.';
  if (quotes) report(quotes.row ?? 0, 0, new FieldError("bad-csv", "A cell's quotes do not close properly.", fix));
  stopIfWrong();
  const headings = records[top] ?? [];
  const places = new Map([...wanted, "uid"].map((column) => [column, headingsFor(column, headings)]));
  for (const [column, [first, second]] of places) {
    if (second !== undefined)
      report(top, second, new FieldError("bad-csv", `Two columns are headed "${column}".`, "Rename or remove one."));
    if (first !== undefined || column === "uid") continue;
    const like = closestName(
      column,
      headings.filter((heading) => !places.has(heading)),
    );
    const advice = like ? `Is "${like}" misspelt?` : `The table ${name} needs the headings ${wanted.join(", ")}.`;
    report(
      top,
      like ? headings.indexOf(like) : 0,
      new FieldError("bad-csv", `No column is headed "${column}".`, advice),
    );
  }
  stopIfWrong();

  const placeOf = (column: string): number => places.get(column)![0] ?? Infinity;
  const cellIn = (cells: readonly string[], column: string): string => cells[placeOf(column)]?.trim() ?? "";
  const numbers = Object.keys(columns).filter((column) => isNumeric(columns[column]!));
  const style = styleOf(
    records.slice(top + 1).flatMap((cells) => numbers.map((column) => cellIn(cells, column))),
    delimiter,
  );
  const rows: TableRow[] = [];
  const lines = new Map<string, number>();
  for (const [index, cells] of records.entries()) {
    if (problems.length >= PROBLEMS_REPORTED) break;
    if (index <= top || wanted.every((column) => cellIn(cells, column) === "")) continue;
    const [id, uid] = [cellIn(cells, "id"), cellIn(cells, "uid")];
    const surplus = cells.findIndex((cell, i) => i >= headings.length && cell.trim() !== "");
    if (surplus >= 0) {
      const advice = `Put quotes round a cell that has "${delimiter}" in it.`;
      report(index, surplus, new FieldError("bad-csv", "The row has more cells than there are headings.", advice), id);
      continue;
    }
    if (id === "") report(index, placeOf("id"), new FieldError("bad-name", "The row has no id.", "Give it a name."));
    else if (lines.has(id))
      report(
        index,
        placeOf("id"),
        new FieldError("bad-name", `Line ${lines.get(id)} has this id too.`, "Rename one."),
        id,
      );
    lines.set(id, index + 1);
    const values = Object.entries(columns).flatMap(([column, type]: [string, ValueType]): [string, HostValue][] => {
      try {
        const value = readColumnCell(data, column, type, cellIn(cells, column), style);
        if (value !== undefined) return [[column, value]];
      } catch (thrown) {
        if (!(thrown instanceof FieldError)) throw thrown;
        report(index, placeOf(column), thrown, id || undefined);
      }
      return [];
    });
    rows.push({ id, ...(uid && { uid }), ...Object.fromEntries(values) });
  }
  stopIfWrong();
  return rows;
}
