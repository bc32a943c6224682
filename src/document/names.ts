import { dataNameOf } from "../runtime/values/data.ts";

const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

const KEYWORDS = new Set(
  `break case catch class const continue debugger default delete do else enum export extends false finally for function
   if import in instanceof new null return super switch this throw true try typeof var void while with`.split(/\s+/),
);

/** Names that expressions already give a meaning. */
export const RESERVED_NAMES: ReadonlySet<string> = new Set(["who", "now", "none"]);

/** Why an expression could not use `name`, as the end of a sentence, or undefined if it could. */
export function identifierProblem(name: string): string | undefined {
  if (!IDENTIFIER.test(name)) return "must be letters, digits and underscores, and cannot start with a digit";
  return KEYWORDS.has(name) ? "is a keyword" : undefined;
}

/** The same, for the name of a variable, an argument or another value. */
export function valueNameProblem(name: string): string | undefined {
  return RESERVED_NAMES.has(name) ? "already has a meaning in expressions" : identifierProblem(name);
}

/** The same, for an enum or a table. */
export function typeNameProblem(name: string): string | undefined {
  return dataNameOf(name) === undefined || name === "number" ? "is a built-in type" : valueNameProblem(name);
}

/** The same, for a table's column. It always follows a dot, so it may be a keyword. */
export function columnNameProblem(name: string): string | undefined {
  if (name === "id" || name === "uid" || name === "__proto__") return "is already part of every row";
  return KEYWORDS.has(name) ? undefined : identifierProblem(name);
}

/** Splits one end of a wire, `node.port`. The port is empty if there is no dot. */
export function splitPort(end: string): [node: string, port: string] {
  const dot = end.indexOf(".");
  return dot < 0 ? [end, ""] : [end.slice(0, dot), end.slice(dot + 1)];
}

/** "On Event" becomes "onEvent". */
export function camelCase(title: string): string {
  return title
    .replace(/^\S+/, (first) => first.toLowerCase())
    .replace(/ (.)/gu, (_, first: string) => first.toUpperCase());
}

/** Each text within a value, and each word of those: all that could be a name. */
export function wordsIn(value: unknown, words = new Set<string>()): Set<string> {
  if (typeof value === "string") for (const word of [value, ...value.split(/[^\p{ID_Continue}$]+/u)]) words.add(word);
  else if (typeof value === "object" && value !== null) for (const inner of Object.values(value)) wordsIn(inner, words);
  return words;
}

export function spellsName(value: unknown, name: string): boolean {
  return wordsIn(value).has(name);
}
