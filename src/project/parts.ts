/** A project's files as one document, and back. Nothing here changes what it is given, and the results share with it. */
import { CompileError } from "../document/diagnostics.ts";
import { folderOf, pathFrom, pathIn } from "../document/files.ts";
import { FILE_KEYS, holdersIn } from "../document/from.ts";
import { type Path, pathText, valueAt, withValueAt } from "../document/name-ids.ts";
import { type CuewireDocument, FILE, FORMAT_VERSION } from "../document/schema.ts";
import { isList, isRecord, isSameJson, own } from "../runtime/values/types.ts";

export const PROJECT_FILE = "cuewire.json";
export const PART_ENDING = ".cuewire.json";

export interface Part {
  /** From the project's folder, with forward slashes. */
  readonly path: string;
  readonly document: CuewireDocument;
}

type JsonRecord = Record<string, unknown>;
/** What each part has at one place, by the part's path. */
type Shares<Value = unknown> = Map<string, Value>;

/** Folders that hold what tools have made or fetched, whose files are never parts. */
export function isSkippedFolder(name: string): boolean {
  return name.startsWith(".") || name === "node_modules" || name === "dist";
}

/** Whether a file at this path from a project's folder is one of its parts, unless a nearer project has it. */
export function isPartPath(path: string): boolean {
  const steps = path.split(/[/\\]/);
  const isBelow = !/^([a-z]:|[/\\])/i.test(path) && !steps.some(isSkippedFolder);
  return path === PROJECT_FILE || (isBelow && path.endsWith(PART_ENDING));
}

/** The project's own file, and then the rest by path, the same on every system. */
export function inPathOrder(paths: Iterable<string>): string[] {
  return [...paths].sort(comparePaths);
}

export function comparePaths(a: string, b: string): number {
  return Number(b === PROJECT_FILE) - Number(a === PROJECT_FILE) || Number(a > b) - Number(a < b);
}

/** These describe a file and not the game. The first part's stand for the project. */
export function isFilesOwn(key: string): boolean {
  return ["$schema", "cuewire", "name", "description"].includes(key) || key.startsWith("x-");
}

/** The part that a member of a list came from, or is to go to. */
export function fileOf(member: unknown): string | undefined {
  return isRecord(member) ? (member[FILE] as string | undefined) : undefined;
}

function withoutFile(member: unknown): unknown {
  if (fileOf(member) === undefined) return member;
  const { [FILE]: _, ...rest } = member as JsonRecord;
  return rest;
}

/**
 * One document from parts that are in order. Lists are put end to end, and each object in them gains `FILE`. Every
 * `from` then starts from the project's folder. Throws a CompileError if two parts give one setting different values.
 */
export function joinParts(parts: readonly Part[]): CuewireDocument {
  return join(sharesOf(parts), []) as CuewireDocument;
}

function sharesOf(parts: readonly Part[]): Shares {
  return new Map(
    parts.map(({ path, document }) => [path, withPaths(document, (named) => pathIn(folderOf(path), named))]),
  );
}

function sharesAt(shares: Shares, key: string): Shares {
  const inner = Array.from(shares, ([file, share]) => [file, isRecord(share) ? own(share, key) : undefined] as const);
  return new Map(inner.filter(([, share]) => share !== undefined));
}

function join(shares: Shares, path: Path): unknown {
  const values = [...shares.values()];
  if (values.every(isList))
    return [...(shares as Shares<unknown[]>)].flatMap(([file, list]) =>
      list.map((member) => (isRecord(member) ? { ...member, [FILE]: file } : member)),
    );
  if (values.every(isRecord)) {
    const keys = new Set(values.flatMap((record) => Object.keys(record).filter((key) => record[key] !== undefined)));
    return Object.fromEntries(
      [...keys].flatMap((key): [string, unknown][] => {
        if (path.length > 0 || !isFilesOwn(key)) return [[key, join(sharesAt(shares, key), [...path, key])]];
        return Object.hasOwn(values[0]!, key) ? [[key, values[0]![key]]] : [];
      }),
    );
  }
  const [first, ...others] = shares.keys();
  const file = others.find((other) => shares.get(other) !== values[0]);
  if (file === undefined) return values[0];
  const message = `${first} gives this another value, and a project can have only one.`;
  throw new CompileError([
    { severity: "error", code: "parts-differ", file, path: pathText(path), message, fix: "Remove one of them." },
  ]);
}

/**
 * The parts that must be written for the project to hold an edited document, with any new ones. A member with no
 * `FILE`, or one that cannot be a part, goes to the first part, or in the scene to the first that has a scene.
 */
export function changedParts(edited: CuewireDocument, parts: readonly Part[]): Part[] {
  return splitIntoParts(edited, parts).flatMap(({ isChanged, ...part }) => (isChanged ? part : []));
}

/** The same with the parts that stay as they are. */
export function splitIntoParts(edited: CuewireDocument, parts: readonly Part[]): (Part & { isChanged: boolean })[] {
  const before = sharesOf(parts);
  const after = split(edited, before, parts[0]!.path, true);
  return inPathOrder(after.keys()).map((path) => {
    const isChanged = !isSameJson(after.get(path), before.get(path));
    const folder = folderOf(path);
    const spellings = new Map<string, string>();
    for (const part of parts.filter((each) => each.path === path))
      for (const [, named] of pathsIn(part.document)) spellings.set(pathIn(folder, named), named);
    const document = { cuewire: FORMAT_VERSION, graphs: [], ...(after.get(path) as object) } as CuewireDocument;
    return {
      path,
      isChanged,
      document: withPaths(document, (named) => spellings.get(named) ?? pathFrom(folder, named)),
    };
  });
}

/** Whether nothing would be lost if the part's file were removed. */
export function isEmptyPart({ path, document }: Part): boolean {
  const isEmpty = (value: unknown): boolean =>
    isList(value) ? value.length === 0 : isRecord(value) && Object.values(value).every(isEmpty);
  return path !== PROJECT_FILE && isEmpty({ ...document, cuewire: [], $schema: [] });
}

/** Each part's share of a value. What no part had `before` goes `home`. */
function split(value: unknown, before: Shares, home: string, isRoot = false): Shares {
  if (isList(value)) return splitList(value, before, home);
  const holders = before.size > 0 ? [...before.keys()] : [home];
  if (!isRecord(value)) return new Map(holders.map((file) => [file, value]));
  const entries: Shares<[string, unknown][]> = new Map(before.size > 0 ? holders.map((file) => [file, []]) : []);
  const oldKeys = [...before.values()].filter(isRecord).flatMap((record) => Object.keys(record));
  for (const key of new Set([...oldKeys, ...Object.keys(value)])) {
    const [old, now] = [sharesAt(before, key), own(value, key)];
    let shares: Shares = new Map();
    if (isRoot && isFilesOwn(key)) shares = old.set(home, now);
    else if (now !== undefined) shares = split(now, old, holders[0]!);
    for (const [file, share] of shares)
      if (share !== undefined) (entries.get(file) ?? entries.set(file, []).get(file)!).push([key, share]);
  }
  if (entries.size === 0) entries.set(home, []);
  return new Map(Array.from(entries, ([file, list]) => [file, inOrderOf(before.get(file), list)]));
}

function inOrderOf(old: unknown, entries: [string, unknown][]): JsonRecord {
  const record = Object.fromEntries(entries);
  const kept = Object.keys(isRecord(old) ? old : {}).filter((key) => Object.hasOwn(record, key));
  return { ...Object.fromEntries(kept.map((key) => [key, undefined])), ...record };
}

function splitList(list: readonly unknown[], before: Shares, home: string): Shares {
  const lists: Shares<unknown[]> = new Map(Array.from(before.keys(), (file) => [file, []]));
  const old = [...before].flatMap(([file, share]) => (isList(share) ? share.map((member) => ({ file, member })) : []));
  for (const [i, member] of list.entries()) {
    // Text cannot remember its file. A rename leaves it in its place, and other edits leave it as it was.
    const wanted = isRecord(member)
      ? fileOf(member)
      : (old.length === list.length ? old[i] : old.find((each) => each.member === member))?.file;
    const file = wanted !== undefined && (before.has(wanted) || isPartPath(wanted)) ? wanted : home;
    (lists.get(file) ?? lists.set(file, []).get(file)!).push(withoutFile(member));
  }
  return lists.size > 0 ? lists : lists.set(home, []);
}

/** A joined document as one ordinary file. */
export function withoutFiles(document: CuewireDocument): CuewireDocument {
  const strip = (value: unknown): unknown => {
    if (isList(value)) return value.map(withoutFile);
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, strip(inner)]));
  };
  return strip(document) as CuewireDocument;
}

/** Where a document names other files, and how. */
function pathsIn(document: CuewireDocument): [at: Path, named: string][] {
  return holdersIn(document).flatMap(({ path, value }) =>
    FILE_KEYS.flatMap((key): [Path, string][] => {
      const named = valueAt(value, [key]);
      return typeof named === "string" ? [[[...path, key], named]] : [];
    }),
  );
}

function withPaths(document: CuewireDocument, change: (named: string) => string): CuewireDocument {
  return pathsIn(document).reduce((changed, [at, named]) => withValueAt(changed, at, change(named)), document);
}
