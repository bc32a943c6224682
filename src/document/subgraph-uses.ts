import { graphsOf } from "./name-ids.ts";
import type { CuewireDocument, GraphDocument } from "./schema.ts";

/** The names of the subgraphs that these use, directly or not. */
export function subgraphsUsedBy(document: CuewireDocument, graphs: readonly GraphDocument[]): Set<string> {
  const byName = new Map(graphsOf(document).flatMap((graph) => (graph.subgraph ? [[graph.name, graph]] : [])));
  const reached = new Set(graphs);
  for (const { nodes = [] } of reached) {
    for (const { type, fields } of nodes) {
      const used = type === "subgraph" && byName.get(fields?.graph as string);
      if (used) reached.add(used);
    }
  }
  return new Set([...reached].flatMap(({ name, subgraph }) => (subgraph ? name : [])));
}

export function standInsOf({ actions = [], graphs }: CuewireDocument): GraphDocument[] {
  return graphs.filter(({ name, subgraph }) => subgraph && actions.some(({ standIn }) => standIn === name));
}

export function subgraphsWithSelf(document: CuewireDocument): Set<string> {
  return subgraphsUsedBy(document, [
    ...graphsOf(document).filter((graph) => graph.for !== undefined),
    ...standInsOf(document),
  ]);
}
