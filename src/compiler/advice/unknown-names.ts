import type { Diagnostic } from "../../document/diagnostics.ts";
import { scenesIn } from "../../document/from.ts";
import { misspelt } from "../../document/spelling.ts";
import type { Analysis } from "../check/analyze.ts";
import { knownNames } from "../check/known-names.ts";
import type { FreeName } from "../check/side-check.ts";

/** Whether a level editor gives some of the names, and so can take one away without anyone seeing a graph. */
export function hasLevelFile({ document }: Analysis): boolean {
  return scenesIn(document).some(({ value }) => value.readFrom !== undefined);
}

/** Entity ids and tags that are looked for, and that nothing in the file gives. With a level file these fail the check. */
export function unknownNames(analysis: Analysis): Diagnostic[] {
  const severity = hasLevelFile(analysis) ? "error" : "warning";
  const byLevel = new Map<string | undefined, Record<FreeName["kind"], Set<string>>>();
  const spawns = analysis.server.nodes.some(({ shape }) => shape.fields.get("id")?.gives);
  const warnings = new Map<string, Diagnostic>();
  for (const { kind, name, place, at } of [...analysis.server.check.freeNames, ...analysis.client.check.freeNames]) {
    // A level's own graphs never see the props of another.
    if (!byLevel.has(place.level)) {
      const levels = analysis.document.levels?.filter((level) => (place.level ?? level.name) === level.name);
      byLevel.set(place.level, {
        tag: knownNames(analysis, "tag", levels),
        entity: knownNames(analysis, "entity", levels),
      });
    }
    const known = byLevel.get(place.level)!;
    // A Spawn with no id makes one from a tag and a number.
    const isSpawned = kind === "entity" && /\d$/.test(name) && known.tag.has(name.replace(/\d+$/, "")) && spawns;
    if (known[kind].has(name) || isSpawned) continue;
    const advice = `If your game gives it, list it under "supplied".`;
    const { fix, subject } = misspelt({ kind, name, at, isUndeclared: true }, known[kind], advice);
    const message =
      kind === "tag"
        ? `Nothing in this ${place.level === undefined ? "file" : "level"} gives an entity the tag "${name}".`
        : `No prop,${severity === "error" ? " level object," : ""} Spawn or scenario has the id "${name}".`;
    warnings.set(JSON.stringify(at), { severity, code: `unknown-${kind}`, message, fix, subject, ...place });
  }
  return [...warnings.values()];
}
