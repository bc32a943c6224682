/** Edits to where things are. Each takes the graph's draft and the diagram as it was before the edit. */
import { groupBy } from "../../../document/group-by.ts";
import type { GraphDocument } from "../../../document/schema.ts";
import { placeAt, setState } from "../../../refactor/edits/nodes.ts";
import type { GraphScope } from "../../../refactor/edits/scope.ts";
import { editGraph } from "../../editing/edit-graph.ts";
import {
  centreOf,
  encloses,
  GRID,
  grown,
  holds,
  overlaps,
  type Point,
  type Rect,
  roundedUp,
  snapped,
} from "../geometry/rect.ts";
import { shiftSelection } from "../layout/shift.ts";
import type { Diagram } from "../model/diagram.ts";
import { withContents } from "../model/selection.ts";
import type { Wire } from "../model/wires.ts";
import { currentDiagram } from "../state/stores.ts";

/** Between one card and the next in a chain. */
export const CARD_GAP = 80;

/** Fits a card in after the start of a wire, by moving it and what follows the wire to the right. */
export function makeRoom(graph: GraphDocument, diagram: Diagram, { from, to }: Wire, id: string, rect: Rect): void {
  if (to.card.x <= from.card.x) return;
  const x = Math.max(rect.x, roundedUp(from.card.x + from.card.width + CARD_GAP));
  placeAt(
    graph.nodes!.findLast((node) => node.id === id)!,
    [x, rect.y],
  );
  const shortfall = roundedUp(x + rect.width + CARD_GAP - to.card.x);
  if (shortfall <= 0) return;
  const onward = groupBy(diagram.wires, (wire) => wire.from.card.id);
  const nodes = new Set([to.card.id]);
  for (const reached of nodes)
    for (const wire of onward.get(reached) ?? []) if (wire.to.card.x >= to.card.x) nodes.add(wire.to.card.id);
  const moving = withContents(diagram, { nodes, comments: new Set() });
  shiftSelection(
    graph,
    diagram,
    { ...moving, nodes: new Set([...moving.nodes].filter((other) => other !== id)) },
    [shortfall, 0],
    true,
  );
}

/** The first place at or below a rectangle where it covers no card. */
export function freeSpot({ cards }: Diagram, rect: Rect): Point {
  const x = snapped(rect.x);
  let y = snapped(rect.y);
  const column = [...cards.values()].filter((card) => card.x < x + rect.width + GRID && x < card.x + card.width + GRID);
  for (const card of column.sort((a, b) => a.y - b.y))
    if (overlaps(grown({ ...rect, x, y }, GRID), card)) y = roundedUp(card.y + card.height + 2 * GRID);
  return [x, y];
}

let placings = 0;

/** An edit that adds, moves or resizes things. In the same undo, each state takes in the nodes that it now covers. */
export function editPlaces(
  label: string,
  change: (scope: GraphScope) => void,
  gesture = `placing ${++placings}`,
): void {
  const before = currentDiagram();
  editGraph(label, change, gesture);
  // A state that takes in a node grows round it, and may then cover more. The count ends a file's circle of states.
  for (let round = 0; round <= before.frames.length; round++) {
    const joining = coveredNodes(before, currentDiagram());
    if (joining.size === 0) return;
    editGraph(
      label,
      ({ graph }) => {
        for (const node of graph.nodes!) if (joining.has(node.id)) setState(node, joining.get(node.id));
      },
      gesture,
    );
  }
}

/** The state that each node should join: one that has the same parent as the node, and whose changed frame holds its centre. */
function coveredNodes(before: Diagram, after: Diagram): Map<string, string> {
  const joining = new Map<string, string>();
  const oldFrames = new Map(before.frames.filter(({ kind }) => kind === "state").map((frame) => [frame.id, frame]));
  for (const frame of after.frames) {
    const old = oldFrames.get(frame.id);
    if (frame.kind !== "state" || joining.has(frame.id) || (old && encloses(old, frame) && encloses(frame, old)))
      continue;
    const parent = after.cards.get(frame.id)!.node.state;
    for (const card of after.cards.values())
      if (card.id !== frame.id && card.node.state === parent && holds(frame, centreOf(card)))
        joining.set(card.id, frame.id);
  }
  return joining;
}
