/** Edits of a whole graph, through the editor's own stores but without drawing. */
import { printDocument } from "../../src/document/print.ts";
import { deleteSelection } from "../../src/editor/canvas/actions/change.ts";
import { pasteText, selectedFragment } from "../../src/editor/canvas/actions/clipboard.ts";
import { arrange } from "../../src/editor/canvas/geometry/arrange.ts";
import { dagreGrid } from "../../src/editor/canvas/geometry/dagre-grid.ts";
import { planLayout } from "../../src/editor/canvas/layout/plan.ts";
import { everything } from "../../src/editor/canvas/model/selection.ts";
import { currentDiagram } from "../../src/editor/canvas/state/stores.ts";
import { replaceDocument, undo } from "../../src/editor/stores/document.ts";
import { selectNodes } from "../../src/editor/stores/view.ts";
import { cpuMicros, formatMicros, printTable } from "../measure.ts";
import { gridOfTriggers } from "./canvas-graph.ts";

function timeOnce(work: () => unknown): string {
  const start = cpuMicros();
  work();
  return formatMicros(cpuMicros() - start);
}

export function measureBulkEdits(sizes: readonly number[]): void {
  const rows = sizes.map((size) => {
    replaceDocument(gridOfTriggers(size));
    selectNodes(currentDiagram().cards.keys());
    const { boxes, links } = planLayout(currentDiagram(), everything(currentDiagram()));
    const layout = timeOnce(() => arrange(boxes, links, dagreGrid));
    let text = "";
    const copy = timeOnce(() => (text = printDocument(selectedFragment()!)));
    const paste = timeOnce(() => pasteText(text));
    if (currentDiagram().cards.size !== 2 * size) throw new Error("The paste did not double the graph.");
    return [size.toLocaleString("en"), layout, copy, paste, timeOnce(deleteSelection), timeOnce(undo)];
  });
  printTable(
    "Edits of a whole graph: CPU time of one run",
    ["Nodes", "Layout (worker)", "Copy", "Paste", "Delete", "Undo"],
    rows,
  );
}
