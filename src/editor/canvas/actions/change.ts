import { levelOf } from "../../../document/name-ids.ts";
import { narrowedTo } from "../../../project/narrow.ts";
import { collapse } from "../../../refactor/collapse/collapse.ts";
import { deleteComments } from "../../../refactor/edits/comments.ts";
import { dissolveNodes } from "../../../refactor/edits/dissolve.ts";
import { deleteNodes, setMuted } from "../../../refactor/edits/nodes.ts";
import { EditRefused } from "../../../refactor/edits/scope.ts";
import { shiftWire } from "../../../refactor/edits/wires.ts";
import { editGraph } from "../../editing/edit-graph.ts";
import { notify } from "../../stores/notices.ts";
import { selectNodes, selectWire } from "../../stores/view.ts";
import { cardsOf, type Selection, withContents, withHidden } from "../model/selection.ts";
import type { Wire } from "../model/wires.ts";
import { focusCanvas, goToCard } from "../state/focus.ts";
import { currentDiagram, currentSelection, selectedWire } from "../state/stores.ts";
import { deleteWires } from "../wiring/connect.ts";

export function deleteSelection(selection: Selection = currentSelection(), label = "Delete"): void {
  const { nodes, comments } = withHidden(currentDiagram(), selection);
  const wire = selectedWire();
  if (wire) deleteWires([wire]);
  editGraph(label, ({ graph }) => {
    if (nodes.size > 0) deleteNodes(graph, nodes);
    deleteComments(graph, comments);
  });
  selectNodes([]);
  focusCanvas();
}

export function dissolveSelection(): void {
  const { nodes } = withHidden(currentDiagram(), currentSelection());
  editGraph("Delete and reconnect", (scope) => dissolveNodes(scope, nodes));
  selectNodes([]);
  focusCanvas();
}

export function toggleMuted(): void {
  const { nodes } = currentSelection();
  const muted = cardsOf(currentDiagram(), nodes).some(({ node }) => !node.muted);
  editGraph(muted ? "Mute" : "Unmute", ({ graph }) => setMuted(graph, nodes, muted));
}

export function changeTurn(wire: Wire, step: -1 | 1): void {
  editGraph("Reorder wires", ({ graph }) => shiftWire(graph, wire.index, step));
}

/** Steps through the wires of the selected card, or of the output that the selected wire leaves. */
export function selectNextWire(): void {
  const current = selectedWire();
  const { nodes } = currentSelection();
  const wires = currentDiagram().wires.filter(
    ({ from }) => nodes.has(from.card.id) || from.card === current?.from.card,
  );
  const next = wires[(wires.indexOf(current!) + 1) % wires.length];
  if (next) selectWire(next.key);
}

export function collapseSelection(): void {
  const diagram = currentDiagram();
  const { nodes } = withContents(diagram, currentSelection());
  const own = levelOf(diagram.document, diagram.graph);
  try {
    const { id, outer, inner } = collapse(
      { ...diagram, document: narrowedTo(diagram.document, (level) => level === own) },
      nodes,
      (node) => {
        const { x, y } = diagram.allCards.get(node)!;
        return [x, y];
      },
    );
    editGraph("Collapse into a subgraph", ({ document, graph }) => {
      Object.assign(graph, outer);
      (levelOf(document, graph) ?? document).graphs!.push(inner);
    });
    goToCard(id);
    notify(`Made the subgraph "${inner.name}". Double-click its node to open it.`, { tone: "success" });
  } catch (thrown) {
    if (!(thrown instanceof EditRefused)) throw thrown;
    notify(thrown.message, { tone: "warning" });
  }
}
