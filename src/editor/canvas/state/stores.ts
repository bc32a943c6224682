import { create } from "zustand";
import { graphAt } from "../../../document/name-ids.ts";
import type { GraphDocument } from "../../../document/schema.ts";
import { useAnalysis } from "../../stores/analysis.ts";
import { onResolved, resolvedDocument } from "../../stores/resolved.ts";
import { useView } from "../../stores/view.ts";
import type { Point, Rect } from "../geometry/rect.ts";
import { buildDiagram, type Diagram } from "../model/diagram.ts";
import type { Frame } from "../model/frames.ts";
import type { Selection } from "../model/selection.ts";
import type { WireEnd, Wire } from "../model/wires.ts";

/** A gesture in progress. The document is not touched until it ends, so it is one undo step, and can be cancelled. */
interface GestureState {
  readonly move?: Selection & { readonly shift: Point };
  readonly box?: Rect;
  readonly resize?: Frame;
  readonly bend?: { readonly wire: string; readonly via: readonly Point[] };
  /** The fixed ends of the wires being drawn, and the wires that they will replace. */
  readonly loose?: { readonly anchors: readonly WireEnd[]; readonly lifted: readonly Wire[] };
  /** The key of the wire, and the id of the state, that a drop would go into. */
  readonly intoWire?: string;
  readonly intoState?: string;
}

export const useGesture = create<GestureState>(() => ({}));

export function endGesture(): void {
  useGesture.setState({}, true);
}

/** What is open over the canvas. Each `at` is in the graph's coordinates. */
export type Overlay =
  | {
      readonly kind: "search";
      readonly at: Point;
      readonly exact?: boolean;
      readonly anchor?: WireEnd;
      readonly wire?: Wire;
    }
  | { readonly kind: "menu"; readonly at: Point; readonly settingsOf?: string }
  | { readonly kind: "line"; readonly node: string; readonly field?: string; readonly row?: string }
  | { readonly kind: "comment"; readonly id: string };

interface CanvasState {
  readonly diagram: Diagram;
  /** Changes when another graph is shown, as opposed to this one being edited. */
  readonly graphKey: string;
  /** The cards that show all their fields and readouts. */
  readonly expanded: ReadonlySet<string>;
  readonly overlay: Overlay | null;
  /** The card that takes the focus as soon as it is drawn. */
  readonly focusing: string | null;
  readonly snapping: boolean;
}

const NO_GRAPH: GraphDocument = { name: "" };

function shown(): Pick<Diagram, "document" | "graph" | "library"> & { graphKey: string } {
  const document = resolvedDocument();
  const { graph, graphKey } = useView.getState();
  return { document, graph: graphAt(document, graph) ?? NO_GRAPH, library: useAnalysis.getState().library, graphKey };
}

export const useCanvas = create<CanvasState>(() => ({
  diagram: buildDiagram(shown()),
  graphKey: shown().graphKey,
  expanded: new Set(),
  overlay: null,
  focusing: null,
  snapping: true,
}));

export function currentDiagram(): Diagram {
  return useCanvas.getState().diagram;
}

export function openOverlay(overlay: Overlay): void {
  useCanvas.setState({ overlay });
}

export function toggleExpanded(id: string): void {
  const { diagram, expanded: old } = useCanvas.getState();
  const expanded = new Set(old);
  if (!expanded.delete(id)) expanded.add(id);
  useCanvas.setState({ expanded, diagram: buildDiagram(diagram, expanded, diagram) });
}

function followDocument(): void {
  const { graphKey, ...scope } = shown();
  const { diagram, expanded, graphKey: previousKey } = useCanvas.getState();
  if (graphKey !== previousKey) {
    endGesture();
    useCanvas.setState({ diagram: buildDiagram(scope), graphKey, expanded: new Set(), overlay: null, focusing: null });
  } else if (scope.document !== diagram.document || scope.library !== diagram.library) {
    useCanvas.setState({ diagram: buildDiagram(scope, expanded, diagram) });
  }
}

onResolved(followDocument);
useView.subscribe(followDocument);
useAnalysis.subscribe(followDocument);

/** What is selected and still exists: an undo can take a selected node away. */
export function currentSelection(): Selection {
  const { cards, graph } = currentDiagram();
  const { nodes, comments } = useView.getState();
  return {
    nodes: new Set([...nodes].filter((id) => cards.has(id))),
    comments: new Set(graph.comments?.map(({ id }) => id).filter((id) => comments.has(id))),
  };
}

export function selectedWire(): Wire | undefined {
  const { wire } = useView.getState();
  return wire === null ? undefined : currentDiagram().wires.find(({ key }) => key === wire);
}
