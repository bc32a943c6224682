import { placeAt } from "../../../refactor/edits/nodes.ts";
import type { GraphScope } from "../../../refactor/edits/scope.ts";
import { routeWire } from "../../../refactor/edits/wires.ts";
import type { Arrangement, Box, Link } from "../geometry/arrange.ts";
import { boundsOf, encloses, plus, type Point, type Rect, snapped } from "../geometry/rect.ts";
import type { Card, Diagram } from "../model/diagram.ts";
import { FRAME_TITLE_HEIGHT, isOpenState, NEW_STATE_SIZE } from "../model/frames.ts";
import type { Selection } from "../model/selection.ts";
import { cardBox } from "../model/unplaced.ts";
import { type WireEnd, pointOf } from "../model/wires.ts";
import { gatherMachines, type MachinePlaces } from "./machines.ts";
import { clearStates } from "./reflow.ts";
import { routeAround } from "./routes.ts";
import { type Block, blockOf, shiftBlocks } from "./shift.ts";

/** Plain data, which can be posted to a worker. */
export interface LayoutPlan {
  readonly boxes: Box[];
  readonly links: Link[];
  readonly origin: Point;
  readonly machines: MachinePlaces;
}

/** A comment can share its id with a node. */
function commentKey(id: string): string {
  return `comment ${id}`;
}

/** What to lay out. States and frames keep what is in them. */
export function planLayout(diagram: Diagram, { nodes, comments }: Selection): LayoutPlan {
  const cards = [...diagram.cards.values()].filter(({ id }) => nodes.has(id));
  const frames = diagram.frames.filter(({ kind, id }) => (kind === "state" ? nodes : comments).has(id));
  const stateFrames = new Map(frames.filter(({ kind }) => kind === "state").map((frame) => [frame.id, frame]));
  const holders = frames.filter(({ kind }) => kind === "frame");
  const holderOf = (rect: Rect, among = holders): (Rect & { id: string }) | undefined =>
    among.findLast((frame) => encloses(frame, rect));

  const boxes: Box[] = [];
  for (const [index, frame] of frames.entries()) {
    if (frame.kind === "state") continue;
    const outer = frames.slice(0, index).findLast((other) => other.kind !== "note" && encloses(other, frame));
    const parent = outer && (outer.kind === "state" ? outer.id : commentKey(outer.id));
    boxes.push({ id: commentKey(frame.id), width: frame.width, height: frame.height, parent });
  }
  const holderParents = new Map(boxes.map(({ id, parent }) => [id, parent]));
  const stateAround = (id: string | undefined): string | undefined =>
    id !== undefined && holderParents.has(id) ? stateAround(holderParents.get(id)) : id;
  for (const card of cards) {
    const holder = holderOf(stateFrames.get(card.id) ?? card);
    // A frame keeps only the nodes that are in the same state as it is.
    const inHolder = holder && stateAround(commentKey(holder.id)) === stateFrames.get(card.node.state ?? "")?.id;
    boxes.push({ ...cardBox(card), ...(inHolder && { parent: commentKey(holder.id) }) });
  }
  const parents = new Set(boxes.map(({ parent }) => parent));
  const fitted = boxes.map((box): Box => {
    const card = diagram.cards.get(box.id);
    if (!card) return parents.has(box.id) ? { ...box, width: 0, height: 0, inset: [40, FRAME_TITLE_HEIGHT + 20] } : box;
    const [width, height] =
      isOpenState(card) && !parents.has(box.id) ? (card.node.size ?? NEW_STATE_SIZE) : [box.width, box.height];
    return { ...box, width, height };
  });

  // Data wires affect the order of nodes only where one end is a formula.
  const links = diagram.wires
    .filter(
      ({ kind, from, to }) => kind === "signal" || [from, to].some(({ card }) => card.layout.type?.role === "formula"),
    )
    .sort((a, b) => Number(a.kind === "data") - Number(b.kind === "data") || a.from.port.y - b.from.port.y)
    .map(({ from, to }): Link => [from.card.id, to.card.id]);
  const { x = 0, y = 0 } = boundsOf([...cards, ...frames]) ?? {};
  const transitions = diagram.arrows.map(({ from, to }): Link => [from.id, to.id]);
  return { ...gatherMachines(diagram, fitted, [...links, ...transitions]), origin: [snapped(x), snapped(y)] };
}

/** The wires that it moves are routed afresh. `diagram` is the one that the plan was made from. */
export function applyLayout(
  scope: GraphScope,
  diagram: Diagram,
  { origin, machines }: LayoutPlan,
  { places, sizes }: Arrangement,
): void {
  const { graph } = scope;
  const foldedShifts = new Map<Block, Point>();
  for (const [id, [machine, offset]] of machines) {
    if (!places.has(machine)) continue;
    const block = blockOf(diagram, diagram.cards.get(id)!);
    places.set(id, plus(places.get(machine)!, offset));
    foldedShifts.set(block, plus(plus(origin, places.get(id)!), [-block.x, -block.y]));
  }
  shiftBlocks(graph, diagram, foldedShifts);
  const apply = (item: { at?: [number, number]; size?: [number, number] }, key: string): void => {
    const [place, size] = [places.get(key), sizes.get(key)];
    if (place) placeAt(item, plus(origin, place));
    if (size && String(size) !== String(item.size)) item.size = [...size];
  };
  for (const node of graph.nodes ?? []) apply(node, node.id);
  for (const comment of graph.comments ?? []) apply(comment, commentKey(comment.id));
  const moved = (card: Card): Card => {
    const place = places.get(card.id);
    const [x, y] = place ? plus(origin, place) : [card.x, card.y];
    return { ...card, x, y };
  };
  const endAt = ({ card, port }: WireEnd): Point => pointOf({ card: moved(card), port });
  const wires = diagram.wires.filter(({ from, to }) => places.has(from.card.id) || places.has(to.card.id));
  const routes = routeAround(
    Array.from(diagram.cards.values(), moved),
    wires.map(({ from, to }) => [endAt(from), endAt(to)]),
  );
  for (const [i, { index, via }] of wires.entries())
    if (String(via) !== String(routes[i])) routeWire(graph, index, routes[i]!);
  // What was left out may be where the rest now is.
  const isPartial = [...diagram.cards.keys()].some((id) => !places.has(id));
  if (isPartial && diagram.frames.some(({ kind }) => kind === "state")) clearStates(scope);
}
