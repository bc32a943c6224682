import { addCommentHere, addEntry } from "../../src/editor/canvas/actions/add.ts";
import { align, distribute } from "../../src/editor/canvas/actions/arrange.ts";
import {
  changeTurn,
  collapseSelection,
  deleteSelection,
  dissolveSelection,
  toggleMuted,
} from "../../src/editor/canvas/actions/change.ts";
import { duplicateSelection } from "../../src/editor/canvas/actions/clipboard.ts";
import { shiftSelection } from "../../src/editor/canvas/layout/shift.ts";
import { withContents } from "../../src/editor/canvas/model/selection.ts";
import { currentDiagram, currentSelection } from "../../src/editor/canvas/state/stores.ts";
import { deleteWires, moveWires, wireUp } from "../../src/editor/canvas/wiring/connect.ts";
import { fittingEnds } from "../../src/editor/canvas/wiring/rules.ts";
import { editGraph } from "../../src/editor/editing/edit-graph.ts";
import { selectNodes } from "../../src/editor/stores/view.ts";
import { setField } from "../../src/refactor/edits/fields.ts";
import { addRow, removeRow, setRowField, shiftRow } from "../../src/refactor/edits/rows.ts";
import { routeWire } from "../../src/refactor/edits/wires.ts";
import { entries } from "./editing.ts";

type Pick = <Item>(items: Iterable<Item>) => Item;

/** Thrown by a pick from nothing, which skips the edit. */
class NothingToPick extends Error {}

const VALUES = [undefined, 0, 2.5, true, "noise", "", "__proto__", [1, 2, 3], { expr: "alarms + 1" }, { expr: "(" }];
const SHIFTS = [-400, -20, 0, 60, 700];
const card = (pick: Pick) => pick(currentDiagram().cards.values());
const wire = (pick: Pick) => pick(currentDiagram().wires);
const port = (pick: Pick) =>
  pick([...currentDiagram().cards.values()].flatMap((on) => on.layout.ports.map((one) => ({ card: on, port: one }))));
const row = (pick: Pick) =>
  pick(
    [...currentDiagram().cards.values()].flatMap(
      ({ id, node }) => node.rows?.map((one) => [id, one.id] as const) ?? [],
    ),
  );

const EDITS: ((pick: Pick) => void)[] = [
  (pick) => addEntry(pick(entries()), { at: [pick(SHIFTS), pick(SHIFTS)] }),
  (pick) => addEntry(pick(entries()), { at: [0, 0], anchor: port(pick) }),
  (pick) => addEntry(pick(entries()), { at: [0, 0], wire: wire(pick) }),
  (pick) => {
    const anchor = port(pick);
    wireUp(anchor, pick(fittingEnds(currentDiagram(), anchor, card(pick))));
  },
  (pick) => {
    const moved = wire(pick);
    const to = pick(fittingEnds(currentDiagram(), moved.from, card(pick)));
    editGraph("Move wire", ({ graph }) => moveWires(graph, [moved], to));
  },
  (pick) => deleteWires([wire(pick)]),
  (pick) => changeTurn(wire(pick), pick([-1, 1] as const)),
  (pick) => editGraph("Reroute", ({ graph }) => routeWire(graph, wire(pick).index, pick([[], [[5, 6]]] as const))),
  (pick) => {
    const { id, layout } = card(pick);
    editGraph("Set", (scope) => setField(scope, id, pick(layout.shape!.fields.keys()), pick(VALUES)));
  },
  (pick) => editGraph("Add row", (scope) => addRow(scope, card(pick).id)),
  (pick) => editGraph("Remove row", (scope) => removeRow(scope, ...row(pick))),
  (pick) => editGraph("Move row", (scope) => shiftRow(scope, ...row(pick), pick([-1, 1] as const))),
  (pick) => editGraph("Set row", (scope) => setRowField(scope, ...row(pick), "value", pick(VALUES))),
  (pick) => {
    const diagram = currentDiagram();
    const moving = withContents(diagram, currentSelection());
    editGraph("Move", ({ graph }) => shiftSelection(graph, diagram, moving, [pick(SHIFTS), pick(SHIFTS)]));
  },
  (pick) => align(pick(["left", "right", "top", "bottom"] as const)),
  () => deleteSelection(),
  dissolveSelection,
  duplicateSelection,
  collapseSelection,
  addCommentHere,
  toggleMuted,
  distribute,
];

/** Makes one of the editor's edits to the open graph, or none. The numbers choose which, and where. */
export function editAtRandom(numbers: number[]) {
  let used = 0;
  const pick: Pick = (items) => {
    const all = [...items];
    if (all.length === 0) throw new NothingToPick();
    return all[numbers[used++ % numbers.length] % all.length];
  };
  try {
    const change = currentDiagram().cards.size < 5 ? EDITS[0] : pick(EDITS);
    selectNodes(currentDiagram().cards.size > 0 ? [card(pick).id, card(pick).id] : []);
    change(pick);
  } catch (thrown) {
    if (!(thrown instanceof NothingToPick)) throw thrown;
  }
}
