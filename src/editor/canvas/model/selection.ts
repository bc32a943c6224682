import { boundsOf, encloses, grown, holds, overlaps, type Point, type Rect } from "../geometry/rect.ts";
import type { Card, Diagram } from "./diagram.ts";
import { FRAME_TITLE_HEIGHT, type Frame, membersByState } from "./frames.ts";
import { approach, routeBounds, routeOf } from "./route.ts";
import type { Wire } from "./wires.ts";

export interface Selection {
  readonly nodes: ReadonlySet<string>;
  readonly comments: ReadonlySet<string>;
}

/** All that shows. */
export function everything({ cards, frames }: Diagram): Selection {
  return { nodes: new Set(cards.keys()), comments: new Set(frames.flatMap(({ comment }) => comment?.id ?? [])) };
}

export function isChosen({ kind, id }: Frame, { nodes, comments }: Selection): boolean {
  return (kind === "state" ? nodes : comments).has(id);
}

/** The selection, with the members of its states and all that lies in its frames. */
export function withContents(diagram: Diagram, selection: Selection): Selection {
  const nodes = new Set([...selection.nodes].filter((id) => diagram.allCards.has(id)));
  const comments = new Set(selection.comments);
  for (const frame of diagram.frames) {
    if (frame.kind === "note" || !isChosen(frame, selection)) continue;
    for (const inner of diagram.frames) if (inner.comment && encloses(frame, inner)) comments.add(inner.id);
    if (frame.kind === "frame")
      for (const card of diagram.cards.values()) if (encloses(frame, card)) nodes.add(card.id);
  }
  const members = membersByState(diagram.allCards);
  for (const id of nodes) for (const member of members.get(id) ?? []) nodes.add(member.id);
  return withHidden(diagram, { nodes, comments });
}

/** The selection, with what is hidden in its folded states. */
export function withHidden({ foldedInto, allCards }: Diagram, selection: Selection): Selection {
  const nodes = new Set(selection.nodes);
  const comments = new Set(selection.comments);
  for (const [id, state] of foldedInto) if (nodes.has(state.id)) nodes.add(id);
  for (const id of nodes) {
    const card = allCards.get(id);
    if (card?.layout.folded) for (const comment of card.node.foldedComments ?? []) comments.add(comment);
  }
  return { nodes, comments };
}

export function cardsOf({ cards }: Diagram, ids: Iterable<string>): Card[] {
  return [...ids].flatMap((id) => cards.get(id) ?? []);
}

export function selectionBounds(diagram: Diagram, selection: Selection): Rect | undefined {
  return boundsOf([
    ...cardsOf(diagram, selection.nodes),
    ...diagram.frames.filter((frame) => isChosen(frame, selection)),
  ]);
}

/** The cards and notes that a box touches, and the frames that it surrounds. */
export function withinBox(diagram: Diagram, box: Rect): Selection {
  const nodes = new Set<string>();
  for (const card of diagram.cards.values()) if (overlaps(box, card)) nodes.add(card.id);
  const comments = diagram.frames.filter(
    (frame) => frame.comment && (frame.kind === "note" ? overlaps : encloses)(box, frame),
  );
  return { nodes, comments: new Set(comments.map(({ id }) => id)) };
}

/** The frontmost card under a point, or failing that one within `slack` of it. */
export function cardAt({ cards }: Diagram, point: Point, slack = 0): Card | undefined {
  let under: Card | undefined;
  let near: Card | undefined;
  const reach = grown({ x: point[0], y: point[1], width: 0, height: 0 }, slack);
  for (const card of cards.values()) {
    if (holds(card, point)) under = card;
    else if (overlaps(card, reach)) near = card;
  }
  return under ?? near;
}

/** A frame is picked by its title, so that a box can be drawn inside it. */
export function frameAt({ frames }: Diagram, point: Point): Frame | undefined {
  return frames.findLast((frame) =>
    holds(frame.kind === "note" ? frame : { ...frame, height: FRAME_TITLE_HEIGHT }, point),
  );
}

/** The innermost state whose frame holds a point. */
export function stateAt({ frames }: Diagram, point: Point, except?: ReadonlySet<string>): string | undefined {
  return frames.findLast((frame) => frame.kind === "state" && !except?.has(frame.id) && holds(frame, point))?.id;
}

/** How far a wire that doubles back can swing out beyond its points. */
const SWING = 80;

export function wireNear(wires: Iterable<Wire>, point: Point, reach: number): Wire | undefined {
  let nearest: Wire | undefined;
  for (const wire of wires) {
    const route = routeOf(wire);
    if (!holds(grown(routeBounds(route), reach + SWING), point)) continue;
    const { distance } = approach(route, point);
    if (distance < reach) [nearest, reach] = [wire, distance];
  }
  return nearest;
}
