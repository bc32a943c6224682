/** Moves things in a graph's draft. Each function takes the diagram as it was before they moved. */
import { groupBy } from "../../../document/group-by.ts";
import type { GraphDocument } from "../../../document/schema.ts";
import { placeAt, setState } from "../../../refactor/edits/nodes.ts";
import { routeWire } from "../../../refactor/edits/wires.ts";
import { centreOf, plus, type Point, type Rect, shifted } from "../geometry/rect.ts";
import type { Card, Diagram } from "../model/diagram.ts";
import { isOpenState } from "../model/frames.ts";
import { type Selection, stateAt, withContents } from "../model/selection.ts";

/** A node that is moved across the edge of a state's frame joins or leaves the state, unless `keepStates`. */
export function shiftSelection(
  graph: GraphDocument,
  diagram: Diagram,
  { nodes, comments }: Selection,
  shift: Point,
  keepStates = false,
): void {
  if (shift[0] === 0 && shift[1] === 0) return;
  // Reading the diagram's graph avoids making a draft of every node.
  for (const [index, { id, state }] of (diagram.graph.nodes ?? []).entries()) {
    if (!nodes.has(id)) continue;
    const card = diagram.allCards.get(id)!;
    const node = graph.nodes![index]!;
    placeAt(node, plus([card.x, card.y], shift));
    if (keepStates || (state !== undefined && nodes.has(state))) continue;
    const [before, after] = [card, shifted(card, shift)].map((rect) => stateAt(diagram, centreOf(rect), nodes));
    if (after !== before) setState(node, after);
  }
  if (comments.size > 0)
    for (const comment of graph.comments ?? []) if (comments.has(comment.id)) placeAt(comment, plus(comment.at, shift));
  for (const { index, from, to, via } of diagram.allWires)
    if (via.length > 0 && nodes.has(from.card.id) && nodes.has(to.card.id))
      routeWire(
        graph,
        index,
        via.map((point) => plus(point, shift)),
      );
}

/** A card, a state or a comment, which moves as one with all that is in it. */
export interface Block extends Rect {
  readonly id: string;
  readonly kind: "card" | "state" | "note" | "frame";
}

/** A card, or for an open state, its frame. */
export function blockOf({ frames }: Diagram, card: Card): Block {
  const { id, x, y, width, height } = card;
  return frames.find((frame) => frame.kind === "state" && frame.id === id) ?? { id, kind: "card", x, y, width, height };
}

/** The open state that a card is drawn in. */
export function parentOf({ cards }: Diagram, { node }: Card): Card | undefined {
  const parent = cards.get(node.state ?? "");
  return parent && isOpenState(parent) ? parent : undefined;
}

/** The cards and states that are directly in a state, or in none. */
export function nodeBlocksIn(diagram: Diagram, state: string | undefined): Block[] {
  const frames = new Map(diagram.frames.flatMap((frame) => (frame.kind === "state" ? [[frame.id, frame]] : [])));
  return [...diagram.cards.values()]
    .filter((card) => parentOf(diagram, card)?.id === state)
    .map(({ id, x, y, width, height }) => frames.get(id) ?? { id, kind: "card", x, y, width, height });
}

/** A wire that has only one end moved loses its bends. */
export function shiftBlocks(graph: GraphDocument, diagram: Diagram, shifts: ReadonlyMap<Block, Point>): void {
  for (const moves of groupBy(shifts, ([, shift]) => shift.join()).values()) {
    const shift = moves[0]![1];
    if (shift[0] === 0 && shift[1] === 0) continue;
    const idsOf = (isNode: boolean): Set<string> =>
      new Set(moves.flatMap(([{ kind, id }]) => ((kind === "card" || kind === "state") === isNode ? id : [])));
    const moving = withContents(diagram, { nodes: idsOf(true), comments: idsOf(false) });
    shiftSelection(graph, diagram, moving, shift, true);
    for (const { index, from, to, via } of diagram.allWires)
      if (via.length > 0 && moving.nodes.has(from.card.id) !== moving.nodes.has(to.card.id))
        routeWire(graph, index, []);
  }
}
