/** Which part of a project something new goes to. */
import { folderOf, pathIn } from "../document/files.ts";
import { type CuewireDocument, FILE } from "../document/schema.ts";
import { isList, isRecord } from "../runtime/values/types.ts";
import { comparePaths, fileOf, isPartPath, PART_ENDING, PROJECT_FILE } from "./parts.ts";

type Member = Readonly<Record<string, unknown>>;

/** The names that the editor gives things until the designer has typed one. */
const PLACEHOLDER = /^(level|graph|subgraph|table)\d*$/;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** For the kinds of thing that get a file each. */
function usualFolder(list: string, member: Member): string | undefined {
  if (list === "graphs" && member.for !== undefined) return "behaviours";
  return ["graphs", "levels", "tables"].includes(list) ? list : undefined;
}

function stemFor(name: unknown): string {
  const words = String(name)
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  const stem = Array.from(words?.join("-") ?? "unnamed")
    .slice(0, 48)
    .join("");
  return RESERVED_ON_WINDOWS.test(stem) ? `${stem}-1` : stem;
}

function isNamedAfter(member: Member): boolean {
  return `/${fileOf(member)}`.toLowerCase().endsWith(`/${stemFor(member.name)}${PART_ENDING}`);
}

function listsIn(holder: object = {}): [key: string, members: Member[]][] {
  return Object.entries(holder).filter(
    (entry): entry is [string, Member[]] => !entry[0].startsWith("x-") && isList(entry[1]) && entry[1].every(isRecord),
  );
}

/** The part of each member of the document's lists, once for each. */
export function filesIn(document: CuewireDocument): string[] {
  return [...listsIn(document), ...listsIn(document.scene)].flatMap(([, list]) => list.flatMap((m) => fileOf(m) ?? []));
}

/** The path of a part, from what a designer has typed. Undefined if no part could be there. */
export function partPathFor(typed: string): string | undefined {
  const given = pathIn("", typed.trim());
  const path = given === PROJECT_FILE ? given : `${given.replace(/(\.cuewire)?(\.json)?$/, "")}${PART_ENDING}`;
  return isPartPath(path) && !/[<>:"|?*\p{Cc}]/u.test(path) ? path : undefined;
}

/**
 * An edited project as its parts would join: whatever is new has a part, and each list is in the order of the parts.
 * A new level, graph or table gets a file of its own, whose name follows the first real name that the thing is given.
 */
export function withHomes(edited: CuewireDocument, before: CuewireDocument): CuewireDocument {
  let files: string[] | undefined;
  const fileIn = (folder: string, { name }: Member): string => {
    const taken = new Set((files ??= filesIn(edited)).map((file) => file.toLowerCase()));
    for (let n = 1; ; n++) {
      const file = pathIn(folder, `${stemFor(name)}${n > 1 ? `-${n}` : ""}${PART_ENDING}`);
      if (!taken.has(file.toLowerCase())) return (files.push(file), file);
    }
  };
  const homeOf = (key: string, member: Member, list: readonly Member[]): string => {
    const [file, usual] = [fileOf(member), usualFolder(key, member)];
    if (usual === undefined) return file ?? PROJECT_FILE;
    if (file === undefined) {
      const like = list.findLast((other) => usualFolder(key, other) === usual && isNamedAfter(other));
      return fileIn(like ? folderOf(fileOf(like)!) : usual, member);
    }
    const isFirstName =
      !PLACEHOLDER.test(String(member.name)) &&
      PLACEHOLDER.test(file.slice(file.lastIndexOf("/") + 1, -PART_ENDING.length)) &&
      ((before[key] ?? []) as Member[]).some((old) => fileOf(old) === file && isNamedAfter(old)) &&
      (files ??= filesIn(edited)).filter((other) => other === file).length === 1;
    return isFirstName ? fileIn(folderOf(file), member) : file;
  };
  const housed = withLists(edited, before, homeOf);
  // The map counts on what it adds being last.
  const scene = withLists(
    edited.scene,
    before.scene,
    (_key, member, list) => fileOf(member) ?? fileOf(list.findLast(fileOf)),
  );
  return scene === edited.scene ? housed : { ...housed, scene };
}

function withLists<Holder extends Member | undefined>(
  holder: Holder,
  before: Holder,
  homeOf: (key: string, member: Member, list: readonly Member[]) => string | undefined,
): Holder {
  const changed = listsIn(holder).flatMap(([key, list]) => {
    if (list === before?.[key]) return [];
    const housed = list
      .map((member) => {
        const file = homeOf(key, member, list);
        return file === fileOf(member) ? member : { ...member, [FILE]: file };
      })
      .sort((a, b) => comparePaths(fileOf(a) ?? PROJECT_FILE, fileOf(b) ?? PROJECT_FILE));
    return housed.every((member, i) => member === list[i]) ? [] : [[key, housed] as const];
  });
  return changed.length > 0 ? { ...holder, ...Object.fromEntries(changed) } : holder;
}
