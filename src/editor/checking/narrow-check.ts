/** What a check of only some levels can be trusted for. */
import { type Diagnostic, isError } from "../../document/diagnostics.ts";
import { listedIn, type NameId, parsePath } from "../../document/name-ids.ts";
import { isPerEntity } from "../../document/name-index.ts";
import type { CuewireDocument } from "../../document/schema.ts";

/** Any level's graphs can be what answers these. */
const ABOUT_WHOLE_GAME = new Set(["unknown-tag", "unknown-entity", "unhandled-event", "unhooked-event"]);

function keyOf({ code, level, graph, node, row, field, path, message }: Diagnostic): string {
  return JSON.stringify([code, level, graph, node, row, field, path, message]);
}

/** The problems of the levels in use as they are now, with those of the rest as an earlier whole check found them. */
export function joinProblems(
  document: CuewireDocument,
  inUse: ReadonlySet<string>,
  narrow: readonly Diagnostic[],
  whole: readonly Diagnostic[],
): Diagnostic[] {
  const isElsewhere = (problem: Diagnostic): boolean => {
    const [list, at] = parsePath(problem.path ?? "");
    const level = problem.level ?? (list === "levels" ? document.levels![at as number]?.name : undefined);
    return level !== undefined && !inUse.has(level);
  };
  const known = new Set(whole.map(keyOf));
  const isSure = (problem: Diagnostic): boolean =>
    isElsewhere(problem)
      ? isError(problem) && !known.has(keyOf(problem))
      : !ABOUT_WHOLE_GAME.has(problem.code) || known.has(keyOf(problem));
  return [...narrow.filter(isSure), ...whole.filter(isElsewhere)];
}

/** Whether no level that is out of use can spell this name, nor have its meaning changed by a new one. */
export function isNamedOnlyHere(document: CuewireDocument, inUse: ReadonlySet<string>, id: NameId): boolean {
  const [, kind, index, inside] = /^(graph|variable) (\d+)( .+)?$/.exec(id) ?? [];
  const listed = kind ? listedIn(document, kind as "graph")[Number(index)] : undefined;
  if (!listed || (listed.level && !inUse.has(listed.level.name))) return false;
  if (kind === "variable") return listed.level !== undefined && !isPerEntity(listed);
  return (
    listed.item.for === undefined && (listed.level !== undefined || (inside !== undefined && !listed.item.subgraph))
  );
}
