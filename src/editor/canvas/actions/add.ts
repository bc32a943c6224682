import type { NodeDocument } from "../../../document/schema.ts";
import { addComment } from "../../../refactor/edits/comments.ts";
import { addNode, setState } from "../../../refactor/edits/nodes.ts";
import { editGraph } from "../../editing/edit-graph.ts";
import { selectNodes } from "../../stores/view.ts";
import type { Entry } from "../catalogue/catalogue.ts";
import { centreOf, grown, overlaps, type Point, snapped } from "../geometry/rect.ts";
import { CARD_WIDTH, HEADER_HEIGHT, layOutCard } from "../model/card-layout.ts";
import type { Card, Diagram } from "../model/diagram.ts";
import { FRAME_PADDING, FRAME_TITLE_HEIGHT } from "../model/frames.ts";
import { labelPoint, routeOf } from "../model/route.ts";
import { cardsOf, selectionBounds, stateAt, withContents } from "../model/selection.ts";
import type { Wire, WireEnd } from "../model/wires.ts";
import { DISTANT_ZOOM, graphPoint, reveal, surface, useCamera, visibleRect } from "../state/camera.ts";
import { goToCard } from "../state/focus.ts";
import { useNearby } from "../state/nearby.ts";
import { currentDiagram, currentSelection, openOverlay, selectedWire } from "../state/stores.ts";
import { insertCard, joinEnds } from "../wiring/connect.ts";
import { fittingEnds } from "../wiring/rules.ts";
import { CARD_GAP, editPlaces, freeSpot, makeRoom } from "./place.ts";

/** Where a new node goes, and what it is wired to. */
export interface Destination {
  /** The card's left edge, level with its header; or its right edge, if it feeds `anchor`. */
  readonly at: Point;
  /** The designer chose the place. Otherwise the card moves down until it covers no other. */
  readonly exact?: boolean;
  readonly anchor?: WireEnd;
  readonly wire?: Wire;
}

/** The card that an entry would make. */
export function trialCard({ declarations }: Diagram, entry: Entry): Card {
  const node = { ...entry.node, id: "" } as NodeDocument;
  const layout = layOutCard(node, entry.type, declarations, undefined, false);
  return { id: "", node, layout, wiring: undefined, x: 0, y: 0, width: CARD_WIDTH, height: layout.height };
}

export function addEntry(entry: Entry, { at, exact, anchor, wire }: Destination = nextDestination()): void {
  const diagram = currentDiagram();
  const trial = trialCard(diagram, entry);
  const x = snapped(anchor?.port.side === "input" ? at[0] - CARD_WIDTH : at[0]);
  const wanted = { ...trial, x, y: snapped(at[1] - HEADER_HEIGHT / 2) };
  const [width, height] = entry.node.size ?? [wanted.width, wanted.height];
  const place: Point = exact || wire ? [wanted.x, wanted.y] : freeSpot(diagram, { ...wanted, width, height });
  let id = "";
  editPlaces(`Add ${entry.title}`, (scope) => {
    const { graph } = scope;
    entry.declare?.(scope);
    id = addNode(graph, entry.node, place);
    const card = { ...trial, id, x: place[0], y: place[1] };
    setState(graph.nodes!.at(-1)!, stateAt(diagram, centreOf(card)));
    const [end] = anchor ? fittingEnds(diagram, anchor, card) : [];
    if (anchor && end) joinEnds(scope, anchor, end);
    if (!wire) return;
    makeRoom(graph, diagram, wire, id, card);
    insertCard(graph, diagram, wire, card);
  });
  const added = currentDiagram().cards.get(id);
  if (added && useNearby.getState().far && useCamera.getState().zoom < DISTANT_ZOOM) reveal(added);
  goToCard(id);
}

/** Where a node goes when the pointer is not on the canvas: beside the selected card, or else towards the left of the view. */
export function nextDestination(): Destination {
  const view = visibleRect();
  const [card] = cardsOf(currentDiagram(), currentSelection().nodes);
  if (card && overlaps(card, view)) return { at: [card.x + card.width + CARD_GAP, card.y + HEADER_HEIGHT / 2] };
  return { at: [view.x + Math.min(60, view.width / 8), view.y + Math.min(view.height / 4, 120)] };
}

export function pointerDestination(): Destination {
  return surface.pointer ? { at: graphPoint(surface.pointer) } : nextDestination();
}

/** With a wire selected, the search is for a node to insert on it. */
export function openSearch(): void {
  const wire = selectedWire();
  if (wire)
    openOverlay({
      kind: "search",
      at: [labelPoint(routeOf(wire))[0] - CARD_WIDTH / 2, wire.to.card.y + HEADER_HEIGHT / 2],
      wire,
    });
  else openOverlay({ kind: "search", ...pointerDestination() });
}

/** Searches for what to wire a port to: a new node, or a port that is already there. */
export function searchFrom(anchor: WireEnd): void {
  const { card, port } = anchor;
  const x = port.side === "output" ? card.x + card.width + CARD_GAP : card.x - CARD_GAP;
  openOverlay({ kind: "search", at: [x, card.y + HEADER_HEIGHT / 2], anchor });
}

/** The output of the one selected card to which the next node is wired. */
export function nextOutput(): WireEnd | undefined {
  const [card, another] = cardsOf(currentDiagram(), currentSelection().nodes);
  const outputs = card && !another ? card.layout.ports.filter(({ side }) => side === "output") : [];
  const port =
    outputs.find(({ name }) => name === "out") ??
    outputs.find(({ kind, wired }) => kind === "signal" && !wired) ??
    outputs[0];
  return port && { card: card!, port };
}

/** A frame around the selection, or a note if nothing is selected. */
export function addCommentHere(): void {
  const diagram = currentDiagram();
  const bounds = selectionBounds(diagram, withContents(diagram, currentSelection()));
  if (!bounds) return addNote(pointerDestination().at);
  const { x, y, width, height } = grown(bounds, FRAME_PADDING);
  addAndEdit("Add frame", {
    text: "Frame",
    at: [x, y - FRAME_TITLE_HEIGHT],
    size: [width, height + FRAME_TITLE_HEIGHT + FRAME_PADDING],
  });
}

export function addNote([x, y]: Point): void {
  addAndEdit("Add note", { text: "Note", at: [snapped(x), snapped(y)] });
}

function addAndEdit(label: string, comment: Parameters<typeof addComment>[1]): void {
  let id = "";
  editGraph(label, ({ graph }) => (id = addComment(graph, comment)));
  selectNodes([], [id]);
  openOverlay({ kind: "comment", id });
}
