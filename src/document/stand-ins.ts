import { standInsOf, subgraphsUsedBy } from "./declarations.ts";
import { graphsOf } from "./name-ids.ts";
import type { CuewireDocument } from "./schema.ts";

/** The document as a built game has it: with no stand-ins, and none of the subgraphs that only they use. */
export function withoutStandIns(document: CuewireDocument): CuewireDocument {
  const theirs = subgraphsUsedBy(document, standInsOf(document));
  const needed = subgraphsUsedBy(
    document,
    graphsOf(document).filter(({ subgraph }) => !subgraph),
  );
  return {
    ...document,
    actions: document.actions?.map((action) => ({ ...action, standIn: undefined })),
    queries: document.queries?.map((query) => ({ ...query, standIn: undefined })),
    graphs: document.graphs.filter(({ name }) => !theirs.has(name) || needed.has(name)),
  };
}
