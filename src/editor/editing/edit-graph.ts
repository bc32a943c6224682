import type { FieldPlace } from "../../compiler/complete.ts";
import { newUid } from "../../document/identity.ts";
import { graphAt } from "../../document/name-ids.ts";
import type { FieldValue } from "../../document/schema.ts";
import * as fields from "../../refactor/edits/fields.ts";
import { setRowField } from "../../refactor/edits/rows.ts";
import type { GraphScope } from "../../refactor/edits/scope.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { edit } from "../stores/document.ts";
import { useView } from "../stores/view.ts";

/** Makes one undoable edit to the graph on the canvas. A file with no graphs gets one when something is added. */
export function editGraph(label: string, change: (scope: GraphScope) => void, gesture?: string): void {
  const { library } = useAnalysis.getState();
  edit(
    label,
    (document) => {
      const shown = graphAt(document, useView.getState().graph);
      const graph = shown ?? { name: "main", uid: newUid() };
      change({ document, graph, library });
      if (!shown && (graph.nodes?.length || graph.comments?.length)) document.graphs.unshift(graph);
    },
    gesture,
  );
}

/** Writes a node's field, or a row's, as an undoable edit. Undefined returns it to its default. */
export function setField(
  { graph, node, field, row }: FieldPlace,
  value: FieldValue | undefined,
  gesture?: string,
): void {
  edit(
    `Set ${row ?? field}`,
    (document) => {
      const scope = { document, graph: graphAt(document, graph)!, library: useAnalysis.getState().library };
      if (row === undefined) fields.setField(scope, node, field, value);
      else setRowField(scope, node, row, field, value);
    },
    gesture,
  );
}
