import { findNode } from "../../../refactor/edits/scope.ts";
import { routeWire } from "../../../refactor/edits/wires.ts";
import { editGraph } from "../../editing/edit-graph.ts";
import { selectNodes } from "../../stores/view.ts";
import { encloses } from "../geometry/rect.ts";
import { reflowAround } from "../layout/reflow.ts";
import { routeAround } from "../layout/routes.ts";
import { blockOf, parentOf } from "../layout/shift.ts";
import type { Card, Diagram } from "../model/diagram.ts";
import { isState } from "../model/frames.ts";
import { cardsOf } from "../model/selection.ts";
import { pointOf, type WireEnd } from "../model/wires.ts";
import { fit } from "../state/camera.ts";
import { currentDiagram, currentSelection } from "../state/stores.ts";

let foldings = 0;

/** A state and those round it, innermost first. */
function outwardsFrom(diagram: Diagram, state: Card): Set<Card> {
  const states = new Set([state]);
  for (const inner of states) states.add(parentOf(diagram, inner) ?? inner);
  return states;
}

function foldOne(id: string, folded: boolean, gesture: string): void {
  const before = currentDiagram();
  const card = before.cards.get(id);
  if (!card || card.layout.folded === folded) return;
  const label = folded ? "Fold" : "Unfold";
  const states = [...outwardsFrom(before, card)];
  const comments = before.frames.flatMap((frame) =>
    frame.comment && encloses(blockOf(before, card), frame) ? frame.id : [],
  );
  editGraph(
    label,
    ({ graph }) => {
      const node = findNode(graph, id)!;
      delete node.folded;
      delete node.foldedComments;
      if (folded) Object.assign(node, { folded }, comments.length > 0 && { foldedComments: comments });
      // The states round it then fit what they hold.
      for (const outer of states.slice(1)) delete findNode(graph, outer.id)!.size;
    },
    gesture,
  );
  for (const state of states) {
    const now = currentDiagram();
    const after = blockOf(now, now.cards.get(state.id)!);
    editGraph(label, ({ graph }) => reflowAround(graph, before, state, after), gesture);
  }
}

/** Bends the wires that have come out of hiding round the cards, where they leave their state. */
function routeTransitions(wasFoldedInto: Diagram["foldedInto"], gesture: string): void {
  const { wires, cards } = currentDiagram();
  const holderOf = ({ card }: WireEnd): string => wasFoldedInto.get(card.id)?.id ?? card.id;
  const transitions = wires.filter(
    ({ from, to, via }) =>
      via.length === 0 && holderOf(from) !== holderOf(to) && [from, to].some(({ card }) => wasFoldedInto.has(card.id)),
  );
  const routes = routeAround(
    [...cards.values()],
    transitions.map(({ from, to }) => [pointOf(from), pointOf(to)]),
  );
  editGraph(
    "Unfold",
    ({ graph }) => transitions.forEach(({ index }, i) => routeWire(graph, index, routes[i]!)),
    gesture,
  );
}

/** Folds or unfolds states in one undo step. What is round them makes room, or closes up. */
export function setFolded(ids: readonly string[], folded: boolean): void {
  const gesture = `folding ${++foldings}`;
  const { foldedInto } = currentDiagram();
  for (const id of ids) foldOne(id, folded, gesture);
  if (!folded) routeTransitions(foldedInto, gesture);
  const { nodes, comments } = currentSelection();
  selectNodes(nodes, comments);
}

/** The selected states, or with none, all that are in no other. */
export function statesToFold(): Card[] {
  const diagram = currentDiagram();
  const selected = cardsOf(diagram, currentSelection().nodes).filter(isState);
  return selected.length > 0 ? selected : outermostStates(diagram);
}

export function outermostStates(diagram: Diagram): Card[] {
  return [...diagram.cards.values()].filter((card) => isState(card) && !parentOf(diagram, card));
}

/** Folds them all, unless all are folded. */
export function toggleFolded(states: readonly Card[]): void {
  setFolded(
    states.map(({ id }) => id),
    states.some(({ layout }) => !layout.folded),
  );
  if (states.length > 1) fit(currentDiagram().bounds);
}

/** Unfolds the states that hide a node. */
export function unfoldAround(id: string): void {
  const { allCards, foldedInto } = currentDiagram();
  if (!foldedInto.has(id)) return;
  const around = new Set([id]);
  for (const inner of around) around.add(allCards.get(inner)?.node.state ?? inner);
  setFolded([...around].slice(1).reverse(), false);
}
