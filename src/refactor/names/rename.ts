import { type Analysis, analyze } from "../../compiler/check/analyze.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import { splitPort } from "../../document/names.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { copyJson, own } from "../../runtime/values/types.ts";
import { EditRefused } from "../edits/scope.ts";
import { BUILT_IN, type Mention, type NameId, type Path, valueAt } from "./declared.ts";
import { findMentions } from "./usages.ts";

/** Changes a draft of the document that it was planned for. */
export type Renaming = (draft: CuewireDocument) => void;

/**
 * Plans to give something a new name wherever the file spells it. Two things that one use can mean, such as a value
 * that two paths supply, are renamed together. Throws EditRefused for a name that is not allowed, or that would make
 * any use in the file mean something else.
 */
export function planRename(document: CuewireDocument, library: NodeLibrary, id: NameId, name: string): Renaming {
  const before = analyze(document, library);
  const mentions = findMentions(before, library);
  const renamed = mentionsTiedTo(id, mentions);
  const shared = renamed.find(({ means }) => means.includes(BUILT_IN));
  if (shared)
    throw new EditRefused(
      `A built-in value of the same name also reaches ${describePath(document, shared.path)}, and that cannot be renamed.`,
    );
  const renaming: Renaming = (draft) => rewrite(draft, renamed, name);

  const trial = copyJson(document);
  renaming(trial);
  const after = analyze(trial, library);
  const known = new Set(badNames(before).map(({ key }) => key));
  const problem = badNames(after).find(({ key, message }) => !known.has(key) && message.includes(`"${name}"`));
  if (problem) throw new EditRefused(problem.message);
  const changed = firstChange(mentions, findMentions(after, library));
  if (changed)
    throw new EditRefused(
      `"${name}" is taken: it would change the meaning of ${describePath(document, changed.path)}.`,
    );
  return renaming;
}

function badNames({ diagnostics }: Analysis): { key: string; message: string }[] {
  return diagnostics
    .filter(({ code }) => code === "bad-name")
    .map(({ message, graph, node, path }) => ({ message, key: JSON.stringify([message, graph, node, path]) }));
}

function mentionsTiedTo(id: NameId, mentions: readonly Mention[]): Mention[] {
  const ties = mentions.filter(({ means }) => means.length > 1);
  const ids = new Set([id]);
  for (const tied of ids)
    for (const { means } of ties)
      if (means.includes(tied)) for (const other of means) if (other !== BUILT_IN) ids.add(other);
  return mentions.filter(({ means }) => means.some((meant) => ids.has(meant)));
}

/** A name that meant nothing is free to gain a meaning: that is a mistake being put right. */
function firstChange(before: readonly Mention[], after: readonly Mention[]): Mention | undefined {
  const meaning = ({ means }: Mention): string => [...new Set(means)].sort().join();
  const place = ({ path, isKey }: Mention): string => (isKey ? path.slice(0, -1) : path).join();
  return before.find((mention, i) => {
    const now = after[i];
    return !now || place(now) !== place(mention) || (mention.means.length > 0 && meaning(now) !== meaning(mention));
  });
}

function rewrite(draft: CuewireDocument, mentions: readonly Mention[], name: string): void {
  // Right to left, so that one change never shifts the next.
  for (const { path, isKey, range, isQuoted } of [...mentions].sort(
    (a, b) => (b.range?.[0] ?? 0) - (a.range?.[0] ?? 0),
  )) {
    if (isKey) {
      const record = valueAt(draft, path.slice(0, -1)) as Record<string, unknown>;
      const old = path[path.length - 1];
      if (name !== old && own(record, name) !== undefined)
        throw new EditRefused(`"${name}" is already used in ${describePath(draft, path)}.`);
      write(
        draft,
        path.slice(0, -1),
        Object.fromEntries(Object.entries(record).map(([key, value]) => [key === old ? name : key, value])),
      );
    } else {
      const text = valueAt(draft, path) as string;
      const [start, end] = range ?? [0, text.length];
      write(draft, path, text.slice(0, start) + (isQuoted ? JSON.stringify(name) : name) + text.slice(end));
    }
  }
}

function write(draft: CuewireDocument, path: Path, value: unknown): void {
  (valueAt(draft, path.slice(0, -1)) as Record<string, unknown>)[path[path.length - 1]!] = value;
}

/** A place in the file, in a designer's words. */
export function describePath(document: CuewireDocument, path: Path): string {
  const nameAt = (length: number, key: string): string => valueAt(document, [...path.slice(0, length), key]) as string;
  if (path[0] === "scene") return "the scene";
  if (path[0] === "scenarios") return `the scenario "${nameAt(2, "name")}"`;
  if (path[2] === "nodes") return `the node "${nameAt(4, "id")}" in "${nameAt(2, "name")}"`;
  if (path[2] === "wires") return `a wire into "${splitPort(nameAt(4, "1"))[0]}" in "${nameAt(2, "name")}"`;
  return `the declaration of "${nameAt(2, "name")}"`;
}
