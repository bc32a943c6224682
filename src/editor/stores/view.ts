import { create } from "zustand";

/** What the designer is looking at. None of it is saved in the file or undone. */
interface ViewState {
  /** The index of the graph on the canvas. */
  readonly graph: number;
  /** The ids of the selected nodes in that graph. */
  readonly nodes: ReadonlySet<string>;
  /** The ids of the selected comments. */
  readonly comments: ReadonlySet<string>;
  /** The key of the selected wire. */
  readonly wire: string | null;
  /** The canvas brings this node into view each time the object changes. */
  readonly revealed: { readonly node: string } | null;
}

const NOTHING = { nodes: new Set<string>(), comments: new Set<string>(), wire: null };

export const useView = create<ViewState>(() => ({ graph: 0, ...NOTHING, revealed: null }));

export function showGraph(graph: number): void {
  if (graph !== useView.getState().graph) useView.setState({ graph, ...NOTHING });
}

export function selectNodes(ids: Iterable<string>, comments: Iterable<string> = []): void {
  useView.setState({ nodes: new Set(ids), comments: new Set(comments), wire: null });
}

export function selectWire(wire: string): void {
  useView.setState({ ...NOTHING, wire });
}

/** Goes to a node's graph, selects the node and brings it into view. */
export function revealNode(graph: number, node: string): void {
  useView.setState({ graph, ...NOTHING, nodes: new Set([node]), revealed: { node } });
}
