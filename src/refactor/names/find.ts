import type { Analysis } from "../../compiler/check/analyze.ts";
import { columnKind, valueKind } from "../../document/data-types.ts";
import { BUILT_IN, type NameId, valueAt } from "../../document/name-ids.ts";
import { notAmong } from "../../document/spelling.ts";
import { own } from "../../runtime/values/types.ts";
import { EditRefused } from "../edits/scope.ts";

/** The kinds that are part of something: the kind of that, and the kind that their references have within it. */
export const PARTS: Readonly<Record<string, { owner: string; kindIn: (owner: string) => string }>> = {
  node: { owner: "graph", kindIn: () => "node" },
  value: { owner: "enum", kindIn: valueKind },
  row: { owner: "table", kindIn: valueKind },
  column: { owner: "table", kindIn: columnKind },
};

export const RENAMEABLE = [
  "graph",
  "node",
  "variable",
  "event",
  "action",
  "query",
  "message",
  "zone",
  "prop",
  "tag",
  "enum",
  "table",
  "value",
  "row",
  "column",
];

/** The things that a person means by a kind and a name: one, or one on each side. A part's name is `OWNER/NAME`. */
export function findNamed({ document, references }: Analysis, kind: string, wanted: string): NameId[] {
  const part = own(PARTS, kind);
  const named = references.flatMap(({ kind: found, path, name, targets, declares }) => {
    if (!declares && kind !== "tag") return [];
    if (!part) return found === (kind === "prop" ? "entity" : kind) ? { name, targets } : [];
    if (path[0] !== `${part.owner}s`) return [];
    const owner = valueAt(document, [...path.slice(0, 2), "name"]) as string;
    return found === part.kindIn(owner) ? { name: `${owner}/${name}`, targets } : [];
  });
  const ids = new Set(named.flatMap(({ name, targets }) => (name === wanted ? targets : [])));
  if (ids.has(BUILT_IN)) throw new EditRefused(`The ${kind} "${wanted}" is built in, and cannot be renamed.`);
  if (ids.size > 0) return [...ids];
  const { fix = "" } = notAmong({ kind, name: wanted }, new Set(named.map(({ name }) => name)));
  const hint =
    part && !wanted.includes("/")
      ? `Write it as ${part.owner.toUpperCase()}/${kind === "node" || kind === "row" ? "ID" : "NAME"}. `
      : "";
  throw new EditRefused(`There is no ${kind} "${wanted}". ${hint}${fix}`.trimEnd());
}
