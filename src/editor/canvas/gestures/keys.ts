/** The keys that mean something only while the canvas has the focus. The rest are commands. */
import type { KeyboardEvent } from "react";
import { selectNodes } from "../../stores/view.ts";
import { editPlaces } from "../actions/place.ts";
import { centreOf, GRID, type Point } from "../geometry/rect.ts";
import { shiftSelection } from "../layout/shift.ts";
import { cardsOf, selectionBounds, withContents } from "../model/selection.ts";
import { bringIntoView, panBy, visibleRect } from "../state/camera.ts";
import { focusCanvas, goToCard } from "../state/focus.ts";
import { currentDiagram, currentSelection, openOverlay } from "../state/stores.ts";

const ARROWS = new Map<string, Point>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);
const PAN_PIXELS = 60;

/** Holding an arrow down is one undo step. */
let presses = 0;

export function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  const direction = ARROWS.get(event.key);
  if (direction && event.altKey) goToNeighbour(direction);
  else if (direction) nudge(direction, event.shiftKey ? 5 : 1, event.repeat ? presses : ++presses);
  else if (event.key === "Escape") {
    selectNodes([]);
    focusCanvas();
  } else if (event.key === "Enter" && !(event.target as Element).closest("button, a")) editSelected();
  else return;
  event.preventDefault();
}

/** With nothing selected, it is the view that moves. */
function nudge([dx, dy]: Point, steps: number, press: number): void {
  const diagram = currentDiagram();
  const moving = withContents(diagram, currentSelection());
  if (moving.nodes.size + moving.comments.size === 0)
    return panBy([-dx * steps * PAN_PIXELS, -dy * steps * PAN_PIXELS]);
  editPlaces(
    "Move",
    ({ graph }) => shiftSelection(graph, diagram, moving, [dx * steps * GRID, dy * steps * GRID]),
    `nudge ${press}`,
  );
  const [only, another] = cardsOf(currentDiagram(), moving.nodes);
  if (only && !another) bringIntoView(only);
}

function goToNeighbour([dx, dy]: Point): void {
  const diagram = currentDiagram();
  const selection = currentSelection();
  const bounds = selectionBounds(diagram, selection);
  const [x, y] = bounds ? [bounds.x, bounds.y] : centreOf(visibleRect());
  let best: { id: string; cost: number } | undefined;
  for (const card of diagram.cards.values()) {
    const ahead = (card.x - x) * dx + (card.y - y) * dy;
    const aside = Math.abs((card.x - x) * dy + (card.y - y) * dx);
    const cost = Math.abs(ahead) + 3 * aside;
    if ((ahead > 0 || !bounds) && !selection.nodes.has(card.id) && cost < (best?.cost ?? Infinity))
      best = { id: card.id, cost };
  }
  if (best) goToCard(best.id);
}

function editSelected(): void {
  const { nodes, comments } = currentSelection();
  const [card] = cardsOf(currentDiagram(), nodes);
  const [comment] = comments;
  const line = card?.layout.lines.find(({ slot, row }) => slot ?? row);
  if (card?.layout.type && line) openOverlay({ kind: "line", node: card.id, field: line.slot?.field, row: line.row });
  else if (comment !== undefined) openOverlay({ kind: "comment", id: comment });
}
