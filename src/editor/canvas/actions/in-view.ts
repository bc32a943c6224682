/** Keeps the graph from changing where the designer cannot see it. */

import { graphsOf } from "../../../document/name-ids.ts";
import { splitPort } from "../../../document/names.ts";
import type { GraphDocument } from "../../../document/schema.ts";
import { useDocument } from "../../stores/document.ts";
import { uncover, useLayout } from "../../stores/layout.ts";
import { notify } from "../../stores/notices.ts";
import { sceneOf } from "../../stores/resolved.ts";
import { indexAfter, showGraph, useView } from "../../stores/view.ts";
import { centreOf, grown, overlaps, type Rect } from "../geometry/rect.ts";
import { CARD_WIDTH, HEADER_HEIGHT } from "../model/card-layout.ts";
import type { Diagram } from "../model/diagram.ts";
import { routeBounds, routeOf } from "../model/route.ts";
import { cardsOf, isChosen } from "../model/selection.ts";
import { centreOn, surface, visibleRect } from "../state/camera.ts";
import { currentDiagram, currentSelection, selectedWire } from "../state/stores.ts";

/** A stray key must not edit a graph that is hidden, or while the designer is playing in the preview. */
export function isCanvasInUse(): boolean {
  const isPlaying = !surface.pointer && document.activeElement?.closest('[aria-label="Preview"]');
  return useLayout.getState().maximised !== "preview" && !isPlaying;
}

/** Says whether any of the rectangles was in view. If none was, it shows the first. */
function showAny(rects: readonly Rect[]): boolean {
  const view = visibleRect();
  if (rects.length === 0 || rects.some((rect) => overlaps(rect, view))) return true;
  centreOn(centreOf(rects[0]!));
  return false;
}

/** Changes the selection if some of it can be seen. Otherwise it only brings the selection into view. */
export function ifInView(change: () => void): void {
  const diagram = currentDiagram();
  const selection = currentSelection();
  const wire = selectedWire();
  const frames = diagram.frames.filter((frame) => isChosen(frame, selection));
  if (showAny(wire ? [grown(routeBounds(routeOf(wire)), 1)] : [...cardsOf(diagram, selection.nodes), ...frames]))
    change();
  else notify("The selection was out of view, so nothing has changed. Here it is.", { id: "out of view" });
}

/** Runs an undo or a redo, then shows the graph that it changed, and the place in it. */
export function showingChange(change: () => void): void {
  const before = useDocument.getState().document;
  change();
  const after = useDocument.getState().document;
  // An edit of the map can reach the graphs, as when a zone is renamed. It leaves a maximised map in view.
  const { graph: shown, level } = useView.getState();
  if (sceneOf(after, level) !== sceneOf(before, level) && useLayout.getState().maximised === "preview") return;

  const [old, now] = [graphsOf(before), graphsOf(after)];
  const kept = new Set(old);
  const index = [shown, ...now.keys()].find((i) => now[i] && !kept.has(now[i]));
  if (index !== undefined || now.length < old.length) uncover("canvas");
  if (index === undefined) return;
  showGraph(index);
  showAny(changedRects(old[indexAfter("graph", index, after, before) ?? index] ?? { name: "" }, currentDiagram()));
}

/** Where the cards and comments are, or were, that differ from an earlier version. A wire counts as its two cards. */
function changedRects(old: GraphDocument, diagram: Diagram): Rect[] {
  const { graph } = diagram;
  const wired = differing(old.wires, graph.wires).flatMap(([from, to]) => [splitPort(from)[0], splitPort(to)[0]]);
  const placed = [...differing(old.nodes, graph.nodes), ...differing(old.comments, graph.comments)];
  const rects = placed.flatMap(
    ({ id, at }) =>
      diagram.cards.get(id) ??
      diagram.foldedInto.get(id) ??
      (at ? { x: at[0], y: at[1], width: CARD_WIDTH, height: HEADER_HEIGHT } : []),
  );
  return rects.length > 0 ? rects : cardsOf(diagram, wired);
}

/** The members that only one of two lists has. */
function differing<Item>(old: readonly Item[] = [], now: readonly Item[] = []): Item[] {
  const only = (these: readonly Item[], those: readonly Item[]): Item[] => {
    const shared = new Set(those);
    return these.filter((item) => !shared.has(item));
  };
  // An undo copies what it puts back, so members that are not the same object may still be equal.
  const byText = new Map<string, Item>();
  for (const item of [...only(now, old), ...only(old, now)]) {
    const text = JSON.stringify(item);
    if (!byText.delete(text)) byText.set(text, item);
  }
  return [...byText.values()];
}
