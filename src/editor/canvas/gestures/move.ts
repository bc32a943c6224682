import { findComment } from "../../../refactor/edits/comments.ts";
import { findNode } from "../../../refactor/edits/scope.ts";
import { routeWire } from "../../../refactor/edits/wires.ts";
import { editGraph } from "../../editing/edit-graph.ts";
import { editPlaces, makeRoom } from "../actions/place.ts";
import { centreOf, plus, type Point, type Rect, shifted, snapped } from "../geometry/rect.ts";
import { shiftSelection } from "../layout/shift.ts";
import { CARD_WIDTH } from "../model/card-layout.ts";
import type { Card } from "../model/diagram.ts";
import { type Frame, FRAME_TITLE_HEIGHT, isState } from "../model/frames.ts";
import { type Selection, stateAt, wireNear, withContents } from "../model/selection.ts";
import type { Wire } from "../model/wires.ts";
import { useNearby } from "../state/nearby.ts";
import { currentDiagram, currentSelection, useCanvas, useGesture } from "../state/stores.ts";
import { insertCard, portsForInsertion } from "../wiring/connect.ts";
import type { Drag } from "./drag.ts";

/** How near to a wire a card is dropped for it to be inserted. */
const INSERT_REACH = 26;

/** Alt turns off snapping for one drag, and insertion too. */
function onGrid([x, y]: Point, event: PointerEvent): Point {
  const round = useCanvas.getState().snapping && !event.altKey ? snapped : Math.round;
  return [round(x), round(y)];
}

/** The wire that a card with no wires of its own would be inserted on, if it were dropped with the pointer at `at`. */
export function wireToSplit(card: Card, at: Point): Wire | undefined {
  if (card.wiring || isState(card)) return undefined;
  const wire = wireNear(useNearby.getState().wires, at, INSERT_REACH);
  return wire && portsForInsertion(currentDiagram(), wire, card) && wire;
}

/** Moves the selection. `grabbed` is the item under the pointer, which is the one that snaps to the grid. */
export function moveDrag(grabbed: Rect | Card, start: Point): Drag {
  const diagram = currentDiagram();
  let moving: Selection | undefined;
  let split: Wire | undefined;
  let shift: Point = [0, 0];
  const card = "layout" in grabbed ? grabbed : undefined;
  return {
    move(at, event) {
      moving ??= withContents(diagram, currentSelection());
      const [x, y] = onGrid([grabbed.x + at[0] - start[0], grabbed.y + at[1] - start[1]], event);
      const next: Point = [x - grabbed.x, y - grabbed.y];
      const centre = centreOf(shifted(grabbed, next));
      split =
        card && !event.altKey && moving.nodes.size === 1
          ? (wireToSplit(card, at) ?? wireToSplit(card, centre))
          : undefined;
      const intoState = card && stateAt(diagram, centre, moving.nodes);
      const { move } = useGesture.getState();
      const unchanged = move && next[0] === shift[0] && next[1] === shift[1];
      if (!unchanged) shift = next;
      useGesture.setState({ move: unchanged ? move : { ...moving, shift }, intoWire: split?.key, intoState });
    },
    drop: () =>
      editPlaces(split ? "Insert on wire" : "Move", ({ graph }) => {
        shiftSelection(graph, diagram, moving!, shift);
        if (!split) return;
        makeRoom(graph, diagram, split, card!.id, shifted(card!, shift));
        insertCard(graph, diagram, split, card!);
      }),
  };
}

export function resizeDrag(frame: Frame, start: Point): Drag {
  const diagram = currentDiagram();
  let sized = frame;
  return {
    move(at, event) {
      const [right, bottom] = onGrid(
        plus([frame.x + frame.width - start[0], frame.y + frame.height - start[1]], at),
        event,
      );
      const width = Math.max(CARD_WIDTH, right - frame.x);
      sized = { ...frame, width, height: Math.max(3 * FRAME_TITLE_HEIGHT, bottom - frame.y) };
      useGesture.setState({ resize: sized });
    },
    drop: () =>
      editPlaces("Resize", ({ graph }) => {
        if (frame.comment) {
          findComment(graph, frame.id)!.size = [sized.width, sized.height];
          return;
        }
        const { x, y } = diagram.cards.get(frame.id)!;
        findNode(graph, frame.id)!.size = [sized.x + sized.width - x, sized.y + sized.height - y];
      }),
  };
}

export function bendDrag(wire: Wire, bend: number): Drag {
  let { via } = wire;
  return {
    move(at) {
      via = wire.via.with(bend, at);
      useGesture.setState({ bend: { wire: wire.key, via } });
    },
    drop: () => editGraph("Reroute wire", ({ graph }) => routeWire(graph, wire.index, via)),
  };
}
