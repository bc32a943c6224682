/** Only the part of a graph that is near the view becomes React elements. Zoomed far out, none of it does. */
import { create } from "zustand";
import { between, encloses, grown, overlaps, type Point, type Rect, shifted } from "../geometry/rect.ts";
import type { Card, Diagram } from "../model/diagram.ts";
import { isChosen, type Selection } from "../model/selection.ts";
import type { Wire } from "../model/wires.ts";
import { useCamera, visibleRect } from "./camera.ts";
import { currentDiagram, useCanvas, useGesture } from "./stores.ts";

const MARGIN = 600;
/** A graph with no more cards than this is drawn as elements down to a smaller zoom. */
const FEW_CARDS = 80;

/** Past this many cards near the view, as when they lie in one heap, the graph is painted as if from far away. */
const MOST_CARDS = 600;
/** Past this many wires, those that only pass through the view are the first to be left undrawn. */
const MOST_WIRES = 1500;

function isFar({ cards }: Diagram, zoom: number): boolean {
  return zoom < (cards.size <= FEW_CARDS ? 0.3 : 0.5);
}

interface Nearby extends Pick<Diagram, "wires" | "arrows" | "frames"> {
  readonly far: boolean;
  readonly cards: readonly Card[];
}

const FAR: Nearby = { far: true, cards: [], wires: [], arrows: [], frames: [] };

export const useNearby = create<Nearby>(() => ({ ...FAR, far: false }));

/** The areas that the last search covered: `area` for every card, and `movedArea` for those being dragged. */
let searched: { diagram: Diagram; area: Rect; moved?: Selection["nodes"]; movedArea: Rect } | undefined;

function update(): void {
  const diagram = currentDiagram();
  const camera = useCamera.getState();
  if (isFar(diagram, camera.zoom)) {
    searched = undefined;
    return useNearby.setState(FAR, true);
  }
  const { move } = useGesture.getState();
  const view = visibleRect(camera);
  const back: Point = move ? [-move.shift[0], -move.shift[1]] : [0, 0];
  const movedView = shifted(view, back);
  const covered = searched?.diagram === diagram && encloses(searched.area, view);
  if (
    covered &&
    (!move || ((searched!.moved ?? move.nodes) === move.nodes && encloses(searched!.movedArea, movedView)))
  )
    return;

  const area = grown(view, MARGIN);
  const movedArea = grown(movedView, MARGIN);
  searched = { diagram, area, moved: move?.nodes, movedArea };
  const near = new Set<Card>();
  for (const card of diagram.cards.values())
    if (overlaps(card, area) || (move?.nodes.has(card.id) && overlaps(card, movedArea))) near.add(card);
  if (near.size > MOST_CARDS) return useNearby.setState(FAR, true);
  const attached: Wire[] = [];
  const passing: Wire[] = [];
  for (const wire of diagram.wires) {
    if (near.has(wire.from.card) || near.has(wire.to.card)) attached.push(wire);
    else if (crosses(wire, area)) passing.push(wire);
  }
  const wires = [...attached, ...passing].slice(0, MOST_WIRES).sort((a, b) => a.index - b.index);
  for (const { from, to } of wires) near.add(from.card).add(to.card);
  const arrows = diagram.arrows.filter(({ from, to }) => near.has(from) || near.has(to)).slice(0, MOST_WIRES);
  const frames = diagram.frames.filter((frame) => overlaps(frame, area) || (move && isChosen(frame, move)));
  // In file order, which decides what is in front.
  const cards = [...diagram.cards.values()].filter((card) => near.has(card));
  useNearby.setState({ far: false, cards, wires, arrows, frames });
}

function crosses({ from, to }: Wire, area: Rect): boolean {
  return overlaps(between([from.card.x, from.card.y], [to.card.x, to.card.y]), area);
}

useCamera.subscribe(update);
useCanvas.subscribe(update);
useGesture.subscribe(update);
