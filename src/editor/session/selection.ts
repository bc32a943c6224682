import { useDocument } from "../stores/document.ts";
import { revealNode, useView } from "../stores/view.ts";

/** The selected nodes, as `graph/id`. */
export function selectedKeys(): string[] {
  const { graph, nodes } = useView.getState();
  const name = useDocument.getState().document.graphs[graph]?.name;
  return Array.from(nodes, (id) => `${name}/${id}`);
}

/** A graph's name may hold a slash, but a node's id cannot. */
export function splitKey(key: string): { graph: string; id: string } {
  const slash = key.lastIndexOf("/");
  return { graph: key.slice(0, slash), id: key.slice(slash + 1) };
}

export function reveal(graph: string, id: string): void {
  const index = useDocument.getState().document.graphs.findIndex(({ name }) => name === graph);
  if (index >= 0) revealNode(index, id);
}
