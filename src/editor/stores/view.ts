import { create } from "zustand";

/** What the designer is looking at. None of it is saved in the file or undone. */
interface ViewState {
  /** The index of the graph on the canvas. */
  readonly graph: number;
  /** The ids of the selected nodes in that graph. */
  readonly nodes: ReadonlySet<string>;
  /** The canvas brings this node into view each time the object changes. */
  readonly revealed: { readonly node: string } | null;
}

export const useView = create<ViewState>(() => ({ graph: 0, nodes: new Set(), revealed: null }));

export function showGraph(graph: number): void {
  if (graph !== useView.getState().graph) useView.setState({ graph, nodes: new Set() });
}

export function selectNodes(ids: Iterable<string>): void {
  useView.setState({ nodes: new Set(ids) });
}

/** Goes to a node's graph, selects the node and brings it into view. */
export function revealNode(graph: number, node: string): void {
  useView.setState({ graph, nodes: new Set([node]), revealed: { node } });
}
