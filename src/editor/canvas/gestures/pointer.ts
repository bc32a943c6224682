/** What a press on the canvas means. Cards and frames are found by geometry, so it is the same when zoomed far out. */
import type { MouseEvent, PointerEvent } from "react";
import { routeWire } from "../../../refactor/edits/wires.ts";
import { editGraph } from "../../editing/edit-graph.ts";
import { findGraph, selectNodes, selectWire, showGraph, useView } from "../../stores/view.ts";
import { isMenuPress } from "../../ui/input.ts";
import { changeTurn } from "../actions/change.ts";
import { toggleFolded } from "../actions/fold.ts";
import { between, type Point } from "../geometry/rect.ts";
import type { Card } from "../model/diagram.ts";
import { type Frame, isState } from "../model/frames.ts";
import { approach, routeOf } from "../model/route.ts";
import { cardAt, frameAt, type Selection, withinBox } from "../model/selection.ts";
import type { Wire } from "../model/wires.ts";
import { graphPoint, reveal, useCamera } from "../state/camera.ts";
import { focusCanvas } from "../state/focus.ts";
import { useNearby } from "../state/nearby.ts";
import { currentDiagram, currentSelection, openOverlay, useGesture } from "../state/stores.ts";
import { deleteWires } from "../wiring/connect.ts";
import { type Drag, followDrag } from "./drag.ts";
import { bendDrag, moveDrag, resizeDrag } from "./move.ts";

/** Zoomed far out, a card is a few pixels wide, so a near miss counts. */
const FAR_SLACK_PIXELS = 3;

interface Target {
  readonly at: Point;
  readonly card?: Card;
  readonly wire?: Wire;
  readonly frame?: Frame;
  /** The `data-` attribute of that name on the element under the pointer, or around it. */
  readonly data: (name: string) => string | undefined;
}

function targetOf(event: MouseEvent): Target {
  const diagram = currentDiagram();
  const at = graphPoint(event);
  const data = (name: string): string | undefined =>
    (event.target as Element).closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? undefined;
  const [id, key] = [data("node"), data("wire")];
  const card = useNearby.getState().far
    ? cardAt(diagram, at, FAR_SLACK_PIXELS / useCamera.getState().zoom)
    : id === undefined
      ? undefined
      : diagram.cards.get(id);
  if (card) return { at, data, card };
  if (key !== undefined) return { at, data, wire: diagram.wires.find((wire) => wire.key === key) };
  const corner = data("resize");
  const frame = corner ? diagram.frames.find((f) => f.kind === corner && f.id === data("frame")) : frameAt(diagram, at);
  return { at, data, frame };
}

function selectionOf({ card, frame }: Target): Selection | undefined {
  if (frame?.comment) return { nodes: new Set(), comments: new Set([frame.id]) };
  const id = (card ?? frame)?.id;
  return id === undefined ? undefined : { nodes: new Set([id]), comments: new Set() };
}

function isSelected({ nodes, comments }: Selection): boolean {
  const view = useView.getState();
  return [...nodes].every((id) => view.nodes.has(id)) && [...comments].every((id) => view.comments.has(id));
}

function select(...selections: Selection[]): void {
  selectNodes(
    selections.flatMap(({ nodes }) => [...nodes]),
    selections.flatMap(({ comments }) => [...comments]),
  );
}

function deselect(gone: Selection): void {
  const { nodes, comments } = currentSelection();
  selectNodes(
    [...nodes].filter((id) => !gone.nodes.has(id)),
    [...comments].filter((id) => !gone.comments.has(id)),
  );
}

export function onPress(event: PointerEvent): void {
  if ((event.target as Element).closest(".panning, a")) return;
  if (!event.currentTarget.contains(document.activeElement)) focusCanvas();
  const target = targetOf(event);
  if (isMenuPress(event)) followDrag(event, { passive: true, click: () => openMenu(target) });
  else if (event.button === 0 && target.data("port") === undefined) {
    const drag = dragFor(target, event);
    // React Flow pans when a finger drags, so only a tap is handled here.
    followDrag(event, event.pointerType === "touch" ? { passive: true, click: drag.click } : drag);
  }
}

/** Safari follows a Ctrl+click with a click, which must not press what is under the menu. */
export function onClickCapture(event: MouseEvent): void {
  if (isMenuPress(event)) event.stopPropagation();
}

function dragFor(target: Target, event: PointerEvent): Drag {
  const { at, wire, frame, data } = target;
  const adding = event.shiftKey || event.ctrlKey || event.metaKey;
  if (wire) {
    selectWire(wire.key);
    if (event.altKey) return { click: () => deleteWires([wire]) };
    if (data("bend") !== undefined) return bendDrag(wire, Number(data("bend")));
    return data("turn") === undefined ? {} : { click: () => changeTurn(wire, wire.turn === 1 ? 1 : -1) };
  }
  if (frame && data("resize")) return resizeDrag(frame, at);
  const pressed = selectionOf(target);
  if (!pressed) return boxDrag(at, adding ? [currentSelection()] : []);
  const wasSelected = isSelected(pressed);
  if (!wasSelected) select(pressed, ...(adding ? [currentSelection()] : []));
  const click = (): void => (adding ? deselect(pressed) : select(pressed));
  return { ...moveDrag(target.card ?? frame!, at), click: wasSelected ? click : undefined };
}

function boxDrag(start: Point, kept: Selection[]): Drag {
  return {
    move: (at) => useGesture.setState({ box: between(start, at) }),
    drop: () => select(withinBox(currentDiagram(), useGesture.getState().box!), ...kept),
    click: () => select(...kept),
  };
}

function openMenu(target: Target): void {
  const { at, wire } = target;
  const pressed = selectionOf(target);
  if (wire) selectWire(wire.key);
  else if (pressed && !isSelected(pressed)) select(pressed);
  openOverlay(wire || pressed ? { kind: "menu", at } : { kind: "search", at, exact: true });
}

export function onDoubleClick(event: MouseEvent): void {
  if ((event.target as Element).closest("button, a, [data-port], [data-turn]")) return;
  const { at, card, wire, frame, data } = targetOf(event);
  if (wire) {
    const bend = data("bend");
    const route = routeOf(wire);
    const via =
      bend === undefined
        ? route.slice(1, -1).toSpliced(approach(route, at).stretch, 0, at)
        : wire.via.toSpliced(Number(bend), 1);
    editGraph("Reroute wire", ({ graph }) => routeWire(graph, wire.index, via));
  } else if (card && useNearby.getState().far) reveal(card);
  else if (card && isState(card)) toggleFolded([card]);
  else if (card) openSubgraph(card);
  else if (frame?.comment) openOverlay({ kind: "comment", id: frame.id });
  else openOverlay({ kind: "search", at, exact: true });
}

export function openSubgraph({ node, layout }: Card): void {
  const { declarations } = currentDiagram();
  const name = node.fields?.graph;
  const graph = layout.type?.role === "subgraph" && typeof name === "string" && declarations.subgraphs.get(name);
  if (graph) showGraph(findGraph(graph.name));
}
