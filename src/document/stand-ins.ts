import { graphsOf } from "./name-ids.ts";
import type { ActionDocument, CuewireDocument } from "./schema.ts";
import { standInsOf, subgraphsUsedBy } from "./subgraph-uses.ts";

/** The document as a built game has it: with no stand-ins, and none of the subgraphs that only they use. */
export function withoutStandIns(document: CuewireDocument): CuewireDocument {
  const queries = document.queries?.map((query) => ({ ...query, standIn: undefined }));
  return { ...withoutStandInsOf(document, () => true), queries };
}

/** The same for some of its actions. */
export function withoutStandInsOf(
  document: CuewireDocument,
  isChosen: (action: ActionDocument) => boolean,
): CuewireDocument {
  const actions = document.actions?.map((action) => (isChosen(action) ? { ...action, standIn: undefined } : action));
  const theirs = subgraphsUsedBy(document, standInsOf(document));
  const needed = subgraphsUsedBy(document, [
    ...graphsOf(document).filter(({ subgraph }) => !subgraph),
    ...standInsOf({ ...document, actions }),
  ]);
  return {
    ...document,
    actions,
    graphs: document.graphs.filter(({ name }) => !theirs.has(name) || needed.has(name)),
  };
}
