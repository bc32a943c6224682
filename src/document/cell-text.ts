/** A table's cell as a spreadsheet spells it. */
import { type HostValue, isList, isNumeric, itemType, type ValueType } from "../runtime/values/types.ts";
import type { DataTypes } from "./data-types.ts";
import { FieldError } from "./diagnostics.ts";
import { readJson } from "./json.ts";

export type DecimalMark = "." | ",";

/** What is known of how the numbers round a cell are written. */
export interface NumberStyle {
  /** The mark that other cells have shown to be the decimal one. */
  readonly shown?: DecimalMark;
  /** The mark that such a file usually has. */
  readonly usual: DecimalMark;
}

const MARKS: readonly DecimalMark[] = [".", ","];
const NUMBERS: Record<DecimalMark, RegExp> = {
  ".": /^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[, '’]\d{3})+)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i,
  ",": /^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d*)?|,\d+)(?:e[-+]?\d+)?$/i,
};
/** Spreadsheets save these in their own language. */
const TRUE = /^(true|yes|1|wahr|vrai|verdadero|vero|waar|verdadeiro)$/i;
const FALSE = /^(false|no|0|falsch|faux|falso|onwaar)$/i;

/** The number that the text is if this is its decimal mark. */
function numberWith(mark: DecimalMark, text: string): number | undefined {
  const plain = text.normalize("NFKC").trim().replace("−", "-");
  if (!NUMBERS[mark].test(plain)) return undefined;
  const value = Number(plain.replace(mark === "." ? /[, '’]/g : /[. '’]/g, "").replace(",", "."));
  return Number.isFinite(value) ? value + 0 : undefined;
}

/** The decimal mark of those numbers that can be read in only one way, if they agree. */
export function markShownBy(numbers: readonly string[]): DecimalMark | undefined {
  const shows = (mark: DecimalMark, i: number): boolean =>
    numbers.some((text) => numberWith(mark, text) !== undefined && numberWith(MARKS[1 - i]!, text) === undefined);
  const marks = MARKS.filter(shows);
  return marks.length === 1 ? marks[0] : undefined;
}

function readNumber(type: "int" | "float", text: string, { shown, usual }: NumberStyle): number | undefined {
  const [withPoint, withComma] = MARKS.map((mark) => numberWith(mark, text));
  if (withPoint === undefined || withComma === undefined || withPoint === withComma) return withPoint ?? withComma;
  const mark = shown ?? (text.includes(usual) ? usual : undefined);
  if (mark) return numberWith(mark, text);
  const whole = [withPoint, withComma].filter(Number.isInteger);
  if (type === "int" && whole.length === 1) return whole[0];
  throw new FieldError(
    "bad-value",
    `"${text}" could be ${withPoint} or ${withComma}.`,
    "Write it in one of those ways.",
  );
}

/** Members are parted by semicolons if there are any. Otherwise commas do, and between numbers so do spaces. */
function membersOf(text: string, areNumbers: boolean, { shown, usual }: NumberStyle): string[] {
  const hasDecimalCommas = (shown ?? usual) === ",";
  const between = text.includes(";") ? ";" : !areNumbers ? "," : hasDecimalCommas ? /,?\s+/ : /\s*,\s*|\s+/;
  return text.split(between).map((member) => member.trim());
}

/** Undefined if it cannot be read. What it gives may yet be of the wrong type. */
function spelt(type: ValueType, text: string, style: NumberStyle): unknown {
  const member = type === "vec3" ? "float" : itemType(type);
  if (member && text.startsWith("[")) {
    try {
      return readJson(text);
    } catch {
      return undefined;
    }
  }
  if (member) {
    const inner = type === "vec3" ? text.replace(/^\((.*)\)$/, "$1").trim() : text;
    const members = member === "vec3" ? inner.split(";") : membersOf(inner, isNumeric(member), style);
    return members.map((each) => spelt(member, each.trim(), style));
  }
  if (isNumeric(type)) return readNumber(type, text, style);
  if (type === "bool") return TRUE.test(text) ? true : FALSE.test(text) ? false : undefined;
  return text;
}

/** Undefined for an empty cell. Throws a FieldError for text that is not of the type. `what` begins its message. */
export function readCell(
  data: DataTypes,
  type: ValueType,
  given: string,
  what: string,
  style: NumberStyle = { usual: "." },
): HostValue | undefined {
  const text = given.trim();
  if (text === "") return undefined;
  const value = spelt(type, text, style);
  // The rows of a table may be in a file that is yet to be read, so the check looks at those.
  const isRows = data.of(type)?.isUnread === true && (typeof value === "string" || isList(value));
  if (isRows || data.read(type, value) !== undefined) return value as HostValue;
  throw data.valueError(type, data.of(type) ? (value ?? text) : text, what);
}

/** The same for a cell of a column, which cannot be empty if it holds an enum's value or a row. */
export function readColumnCell(
  data: DataTypes,
  column: string,
  type: ValueType,
  text: string,
  style?: NumberStyle,
): HostValue | undefined {
  const value = readCell(data, type, text, `Its ${column}`, style);
  const missing = value === undefined && data.missingCell(column, type);
  if (missing) throw missing;
  return value;
}

/** Text that `readCell` reads as this value. */
export function cellText(value: HostValue | undefined): string {
  if (!isList(value)) return String(value ?? "");
  const isPlain = (member: HostValue): boolean => !isList(member) && /^(?![\s[])[^,;]*[^\s,;]$/.test(String(member));
  return value.every(isPlain) ? value.join(", ") : JSON.stringify(value);
}
