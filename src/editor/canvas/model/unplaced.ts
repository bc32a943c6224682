import { splitPort } from "../../../document/names.ts";
import type { GraphDocument } from "../../../document/schema.ts";
import { arrange, type Box, type Link } from "../geometry/arrange.ts";
import { boundsOf, plus, type Point, roundedUp, snapped } from "../geometry/rect.ts";
import { treeGrid } from "../geometry/tree-grid.ts";
import { CARD_WIDTH } from "./card-layout.ts";
import type { Card } from "./diagram.ts";
import { commentFrames, isState, stateFrames } from "./frames.ts";

/** A state's members go to the right of its card. */
export function cardBox(card: Card): Box {
  const { id, width, height, node } = card;
  return {
    id,
    width,
    height,
    parent: node.state,
    ...(isState(card) && { inset: [CARD_WIDTH + 80, 40], takesTurns: true }),
  };
}

/** Places for the cards that have none, below all that have. */
export function placeUnplaced(
  unplaced: readonly Card[],
  cards: ReadonlyMap<string, Card>,
  graph: GraphDocument,
): Map<string, Point> {
  if (unplaced.length === 0) return new Map();
  const placed = new Map(cards);
  for (const { id } of unplaced) placed.delete(id);
  const taken = boundsOf([...placed.values(), ...stateFrames(placed), ...commentFrames(graph)]);
  const origin: Point = taken ? [snapped(taken.x), roundedUp(taken.y + taken.height + 80)] : [0, 0];
  const links = (graph.wires ?? []).map(([from, to]): Link => [splitPort(from)[0], splitPort(to)[0]]);
  const { places } = arrange(unplaced.map(cardBox), links, treeGrid);
  return new Map(unplaced.map(({ id }) => [id, plus(origin, places.get(id) ?? [0, 0])]));
}
