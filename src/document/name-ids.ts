/** Ways to point at the things in a file that have names, and at the places where those names are spelt. */
import type { Side } from "../runtime/engine/program.ts";
import type { ValueType } from "../runtime/values/types.ts";
import type { Place } from "./diagnostics.ts";
import type { CuewireDocument, GraphDocument, LevelDocument, PropDocument } from "./schema.ts";

export type Path = readonly (string | number)[];

export type TextRange = readonly [start: number, end: number];

/** One place where a file spells a name. */
export interface NameLocation {
  /** Leads to the text that holds the name, or with `isKey` to the value whose key it is. */
  readonly path: Path;
  readonly isKey?: boolean;
  /** The part of the text, if not all of it. */
  readonly range?: TextRange;
  /** The part is a quoted string in an expression. */
  readonly isQuoted?: boolean;
}

/** Where the file keeps each kind of declaration. */
export const DECLARATION_PATHS = {
  graph: ["graphs"],
  variable: ["variables"],
  event: ["events"],
  action: ["actions"],
  query: ["queries"],
  message: ["messages"],
  zone: ["scene", "zones"],
  enum: ["enums"],
  table: ["tables"],
  level: ["levels"],
} as const;

export type DeclarationKind = keyof typeof DECLARATION_PATHS;

export const DECLARATION_KINDS = Object.keys(DECLARATION_PATHS) as DeclarationKind[];

/** What the things that a file declares have in common. */
export interface Declaration {
  name: string;
  side?: Side;
  help?: string;
  args?: Record<string, ValueType>;
  uid?: string;
  uids?: Record<string, string>;
}

/** A path numbers the graphs through the whole file, as `graphsOf` does. */
export function valueAt(root: unknown, path: Path): unknown {
  const document = root as CuewireDocument;
  const [key, index] = path;
  if (key === "graphs" && typeof index === "number" && document.levels !== undefined)
    return valueAt(graphAt(document, index), path.slice(2));
  return path.reduce((parent, step) => (parent as Record<string, unknown> | undefined)?.[step], root);
}

/** A member of `graphsOf`, without making the list. */
export function graphAt({ graphs, levels = [] }: CuewireDocument, index: number): GraphDocument | undefined {
  let [list, at] = [graphs, index];
  for (const level of levels) {
    if (at < list.length) break;
    at -= list.length;
    list = level.graphs ?? [];
  }
  return list[at];
}

/** A copy with another value at the path. It shares everything that is not on the way there. */
export function withValueAt<Root>(root: Root, [key, ...rest]: Path, value: unknown): Root {
  if (key === undefined) return value as Root;
  const inner = withValueAt(valueAt(root, [key]), rest, value);
  return (Array.isArray(root) ? root.with(key as number, inner) : { ...root, [key]: inner }) as Root;
}

/** As a diagnostic gives it, such as `variables[2].type`. */
export function pathText(path: readonly PropertyKey[]): string {
  return path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
    .join("")
    .replace(/^\./, "");
}

export function parsePath(text: string): Path {
  return Array.from(text.matchAll(/\[(\d+)\]|[^.[]+/g), ([key, index]) => (index ? Number(index) : key));
}

/** The game's graphs, and then each level's. */
export function graphsOf({ graphs, levels }: CuewireDocument): GraphDocument[] {
  return levels ? [...graphs, ...levels.flatMap((level) => level.graphs ?? [])] : graphs;
}

/** The level that has this graph, if one does. */
export function levelOf({ levels }: CuewireDocument, graph: GraphDocument | undefined): LevelDocument | undefined {
  return graph && levels?.find(({ graphs }) => graphs?.includes(graph));
}

/** `graph`, or `level/graph`, for two levels can each have a graph of one name. */
export function fullGraphName({ level, graph = "" }: Pick<Place, "level" | "graph">): string {
  return level === undefined ? graph : `${level}/${graph}`;
}

export function fullNameOf(document: CuewireDocument, graph: GraphDocument | undefined): string {
  return fullGraphName({ level: levelOf(document, graph)?.name, graph: graph?.name });
}

/** The index of the graph with this full name, or -1. */
export function graphNamed(document: CuewireDocument, fullName: string): number {
  return listedIn(document, "graph").findIndex(
    ({ item, level }) => fullGraphName({ level: level?.name, graph: item.name }) === fullName,
  );
}

/** Where the file declares something. */
export interface Listed<Item = Declaration> {
  readonly item: Item;
  readonly path: Path;
  readonly level?: LevelDocument;
  /** For a variable of a behaviour or a subgraph. */
  readonly graph?: GraphDocument;
}

/** All of a kind: the game's own, then its levels', and for variables, then the graphs'. */
export function listedIn(document: CuewireDocument, kind: "prop"): Listed<PropDocument>[];
export function listedIn(document: CuewireDocument, kind: "graph"): Listed<GraphDocument>[];
export function listedIn(document: CuewireDocument, kind: DeclarationKind): Listed[];
export function listedIn(document: CuewireDocument, kind: DeclarationKind | "prop"): Listed<unknown>[] {
  const keys = kind === "prop" ? ["scene", "props"] : DECLARATION_PATHS[kind];
  const listed: Listed<unknown>[] = [];
  const add = (holder: object, start: Path, level?: LevelDocument, graph?: GraphDocument): void => {
    for (const [i, item] of ((valueAt(holder, keys) ?? []) as unknown[]).entries())
      listed.push({ item, path: kind === "graph" ? ["graphs", listed.length] : [...start, ...keys, i], level, graph });
  };
  add(document, []);
  const isInLevels = ["graph", "variable", "zone", "prop"].includes(kind);
  for (const [i, level] of isInLevels ? (document.levels ?? []).entries() : []) add(level, ["levels", i], level);
  for (const { item, path, level } of kind === "variable" ? listedIn(document, "graph") : [])
    add(item, path, level, item);
  return listed;
}

/** The file's own objects, so changing a draft's changes the draft. */
export function declarationsIn(document: CuewireDocument, kind: DeclarationKind): Declaration[] {
  return listedIn(document, kind).map(({ item }) => item);
}

/** The path of the list that holds a declaration, through the file's real lists, and its index there. */
export function listHolding(document: CuewireDocument, kind: DeclarationKind, index: number): [list: Path, at: number] {
  const { item, path, level } = listedIn(document, kind)[index]!;
  const list = kind === "graph" && level ? ["levels", document.levels!.indexOf(level), "graphs"] : path.slice(0, -1);
  return [list, (valueAt(document, list) as Declaration[]).indexOf(item)];
}

/** Identifies something that has a name by its position, which a rename does not change. */
export type NameId = string;

export const nameIds = {
  declaration: (kind: DeclarationKind, index: number): NameId => `${kind} ${index}`,
  argument: (owner: NameId, index: number): NameId => `${owner} argument ${index}`,
  exit: (action: NameId, index: number): NameId => `${action} exit ${index}`,
  result: (action: NameId, index: number): NameId => `${action} result ${index}`,
  node: (graph: number, index: number): NameId => `graph ${graph} node ${index}`,
  row: (node: NameId, index: number): NameId => `${node} row ${index}`,
  /** A signal value that a node names in one of its fields, as a Let does. */
  value: (node: NameId): NameId => `${node} value`,
  prop: (index: number): NameId => `prop ${index}`,
  /** Something that needs no declaration, such as a tag, and so is known only by its name. */
  undeclared: (kind: string, name: string): NameId => `${kind} "${name}"`,
};

/** Stands for a meaning that the file does not declare, and so cannot rename. */
export const BUILT_IN: NameId = "built in";
