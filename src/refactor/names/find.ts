import type { Analysis } from "../../compiler/check/analyze.ts";
import { BUILT_IN, type NameId, valueAt } from "../../document/name-ids.ts";
import { notAmong } from "../../document/spelling.ts";
import { EditRefused } from "../edits/scope.ts";

export const RENAMEABLE = ["graph", "node", "variable", "event", "action", "query", "message", "zone", "prop", "tag"];

/** The things that a person means by a kind and a name: one, or one on each side. A node's name is `GRAPH/ID`. */
export function findNamed({ document, references }: Analysis, kind: string, wanted: string): NameId[] {
  const named = references
    .filter((each) => each.kind === (kind === "prop" ? "entity" : kind) && (each.declares || kind === "tag"))
    .map(({ path, name, targets }) => ({
      name: kind === "node" ? `${valueAt(document, [...path.slice(0, 2), "name"]) as string}/${name}` : name,
      targets,
    }));
  const ids = new Set(named.flatMap(({ name, targets }) => (name === wanted ? targets : [])));
  if (ids.has(BUILT_IN)) throw new EditRefused(`The ${kind} "${wanted}" is built in, and cannot be renamed.`);
  if (ids.size > 0) return [...ids];
  const { fix = "" } = notAmong({ kind, name: wanted }, new Set(named.map(({ name }) => name)));
  const hint = kind === "node" && !wanted.includes("/") ? "Write it as GRAPH/ID. " : "";
  throw new EditRefused(`There is no ${kind} "${wanted}". ${hint}${fix}`.trimEnd());
}
