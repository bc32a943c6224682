import { aimedEvents, keysOf } from "../../document/keys.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { PLAYER } from "../../runtime/world/body.ts";
import { placeOf } from "../check/flow.ts";
import type { Flow } from "../check/link.ts";
import type { Reporter } from "../check/reporter.ts";

/** A key that aims at nothing raises its event with no target, and so every copy of a behaviour hears it. */
export function findHeardByAll({ nodes }: Flow, document: CuewireDocument, reporter: Reporter): void {
  const aimed = aimedEvents(keysOf(document));
  for (const node of nodes) {
    const { type, view, scope } = node;
    const tag = scope.graph.for;
    if (type.type !== "on" || tag === undefined || tag === PLAYER || node.document.muted) continue;
    if (!aimed.includes(view.name("event")) || view.name("for") || view.has("all")) continue;
    reporter.warn(
      placeOf(node),
      "heard-by-all",
      `With nothing in reach, "${view.name("event")}" has no target, and so every "${tag}" hears it.`,
      `Set "for" to "${tag}", or tick "all" if that is meant.`,
    );
  }
}
