import type { GraphScope } from "../../refactor/edits/scope.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { edit } from "../stores/document.ts";
import { useView } from "../stores/view.ts";

/** Makes one undoable edit to the graph on the canvas. */
export function editGraph(label: string, change: (scope: GraphScope) => void, gesture?: string): void {
  const { library } = useAnalysis.getState();
  edit(
    label,
    (document) => {
      const graph = document.graphs[useView.getState().graph];
      if (graph) change({ document, graph, library });
    },
    gesture,
  );
}
