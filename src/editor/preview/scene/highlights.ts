import { useMemo } from "react";
import type { NodeLibrary } from "../../../definition/node.ts";
import { graphAt } from "../../../document/name-ids.ts";
import { isExpression, type NodeDocument } from "../../../document/schema.ts";
import { own } from "../../../runtime/values/types.ts";
import { useAnalysis } from "../../stores/analysis.ts";
import { useDocument } from "../../stores/document.ts";
import { useView } from "../../stores/view.ts";

/** The parts of the scene that the selected nodes name. */
export interface Highlights {
  readonly zones: ReadonlySet<string>;
  /** Ids and tags. */
  readonly entities: ReadonlySet<string>;
}

export const NO_HIGHLIGHTS: Highlights = { zones: new Set(), entities: new Set() };

/** The last argument of a call that takes a name, such as `inside(who, "vault")` or `entity("door")`. */
const NAMING_CALL = /\b(inside|entity|tagged|hasTag)\((?:[^()"']|\([^()]*\))*(["'])(.*?)\2\s*\)/g;

export function isHighlighted(
  { id, tags = [] }: { id: string; tags?: readonly string[] },
  { entities }: Highlights,
): boolean {
  return entities.has(id) || tags.some((tag) => entities.has(tag));
}

export function highlightsOf(nodes: readonly NodeDocument[], library: NodeLibrary): Highlights {
  const zones = new Set<string>();
  const entities = new Set<string>();
  const readExpression = (text: string): void => {
    for (const [call, name, , argument] of text.matchAll(NAMING_CALL)) {
      (name === "inside" ? zones : entities).add(argument!);
      readExpression(call.slice(1));
    }
  };
  for (const { type, fields = {}, rows = [] } of nodes) {
    for (const [name, value] of [fields, ...rows].flatMap((values) => Object.entries(values))) {
      const spec = own(library.get(type)?.fields, name);
      if (isExpression(value)) readExpression(value.expr);
      else if (typeof value !== "string") continue;
      else if (spec?.refers === "zone") zones.add(value);
      else if (spec?.refers === "tag" || spec?.type === "entity") entities.add(value);
    }
  }
  return zones.size + entities.size === 0 ? NO_HIGHLIGHTS : { zones, entities };
}

export function useHighlights(): Highlights {
  const { graph, nodes: selected } = useView();
  const nodes = useDocument(({ document }) => (selected.size > 0 ? graphAt(document, graph)?.nodes : undefined));
  const library = useAnalysis((analysis) => analysis.library);
  return useMemo(
    () => highlightsOf(nodes?.filter(({ id }) => selected.has(id)) ?? [], library),
    [nodes, selected, library],
  );
}
