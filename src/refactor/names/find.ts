import type { Analysis } from "../../compiler/check/analyze.ts";
import { exitsOf } from "../../document/callables.ts";
import { columnKind, valueKind } from "../../document/data-types.ts";
import { BUILT_IN, listedIn, type NameId, nameIds, valueAt } from "../../document/name-ids.ts";
import { notAmong } from "../../document/spelling.ts";
import { own } from "../../runtime/values/types.ts";
import { EditRefused } from "../edits/scope.ts";

/** The kinds that are part of something: the kind of that, and the kind that their references have within it. */
export const PARTS: Readonly<Record<string, { owner: string; kindIn: (owner: string) => string }>> = {
  node: { owner: "graph", kindIn: () => "node" },
  value: { owner: "enum", kindIn: valueKind },
  row: { owner: "table", kindIn: valueKind },
  column: { owner: "table", kindIn: columnKind },
  exit: { owner: "action", kindIn: () => "exit" },
  result: { owner: "action", kindIn: () => "result" },
};

export const RENAMEABLE = [
  "graph",
  "node",
  "variable",
  "event",
  "action",
  "exit",
  "result",
  "query",
  "message",
  "zone",
  "prop",
  "tag",
  "level",
  "enum",
  "table",
  "value",
  "row",
  "column",
];

/** The things that a person means by a kind and a name: one, or one on each side. A part's name is `OWNER/NAME`, and a level's own things can begin with `LEVEL/`. */
export function findNamed({ document, references }: Analysis, kind: string, wanted: string): NameId[] {
  const part = own(PARTS, kind);
  const graphs = listedIn(document, "graph");
  const named = references.flatMap(({ kind: found, path, name, targets, declares }) => {
    if (!declares && kind !== "tag") return [];
    const [list, index] = path as [string, number];
    const level =
      list === "graphs"
        ? graphs[index]!.level
        : list === "levels" && kind !== "level"
          ? document.levels![index]
          : undefined;
    if (!part) return found === (kind === "prop" ? "entity" : kind) ? { name, level, targets } : [];
    if (list !== `${part.owner}s`) return [];
    const owner = valueAt(document, [list, index, "name"]) as string;
    return found === part.kindIn(owner) ? { name: `${owner}/${name}`, level, targets } : [];
  });
  // An action's only exit need not be listed, and then no reference declares it.
  for (const [i, action] of kind === "exit" ? (document.actions ?? []).entries() : [])
    for (const name of action.exits?.length ? [] : exitsOf(action)) {
      const targets = [nameIds.exit(nameIds.declaration("action", i), 0)];
      named.push({ name: `${action.name}/${name}`, level: undefined, targets });
    }
  const exact = named.filter(({ name, level }) => (level ? `${level.name}/${name}` : name) === wanted);
  const matches = exact.length > 0 ? exact : named.filter(({ name }) => name === wanted);
  const levels = new Set(matches.map(({ level }) => level?.name));
  if (levels.size > 1 && kind !== "tag")
    throw new EditRefused(
      `The levels ${[...levels].join(", ")} each have the ${kind} "${wanted}". Write it as LEVEL/${wanted}.`,
    );
  // Those that are tied to the first are renamed with it.
  const ids = new Set(matches.map(({ targets }) => targets.toSorted()[0]!));
  if (ids.has(BUILT_IN)) throw new EditRefused(`The ${kind} "${wanted}" is built in, and cannot be renamed.`);
  if (ids.size > 0) return [...ids];
  const { fix = "" } = notAmong({ kind, name: wanted }, new Set(named.map(({ name }) => name)));
  const hint =
    part && !wanted.includes("/")
      ? `Write it as ${part.owner.toUpperCase()}/${kind === "node" || kind === "row" ? "ID" : "NAME"}. `
      : "";
  throw new EditRefused(`There is no ${kind} "${wanted}". ${hint}${fix}`.trimEnd());
}
