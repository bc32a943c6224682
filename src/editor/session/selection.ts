import { findGraph, revealNode, shownGraphName, useView } from "../stores/view.ts";

/** The selected nodes, as `graph/id`. */
export function selectedKeys(): string[] {
  const name = shownGraphName();
  return Array.from(useView.getState().nodes, (id) => `${name}/${id}`);
}

/** A graph's full name may hold a slash, but a node's id cannot. */
export function splitKey(key: string): { graph: string; id: string } {
  const slash = key.lastIndexOf("/");
  return { graph: key.slice(0, slash), id: key.slice(slash + 1) };
}

export function reveal(graph: string, id: string): void {
  const index = findGraph(graph);
  if (index >= 0) revealNode(index, id);
}
