/** Dragging a node from the palette. */
import type { DragEvent } from "react";
import { addEntry, trialCard } from "../actions/add.ts";
import type { Entry } from "../catalogue/catalogue.ts";
import { CARD_WIDTH } from "../model/card-layout.ts";
import { stateAt } from "../model/selection.ts";
import { graphPoint } from "../state/camera.ts";
import { currentDiagram, endGesture, useGesture } from "../state/stores.ts";
import { wireToSplit } from "./move.ts";

/** A drag's own data cannot be read until the drop, and the wire under it should light up before that. */
let draggedEntry: Entry | undefined;

export function dragHandlers(entry: Entry): { onDragStart: (event: DragEvent) => void; onDragEnd: () => void } {
  return {
    onDragStart({ dataTransfer }) {
      draggedEntry = entry;
      dataTransfer.effectAllowed = "copy";
      dataTransfer.setData("application/x-cuewire-node", entry.key);
    },
    onDragEnd() {
      draggedEntry = undefined;
      endGesture();
    },
  };
}

export function onDragOver(event: DragEvent): void {
  if (!draggedEntry) return;
  event.preventDefault();
  const diagram = currentDiagram();
  const at = graphPoint(event);
  useGesture.setState({
    intoWire: wireToSplit(trialCard(diagram, draggedEntry), at)?.key,
    intoState: stateAt(diagram, at),
  });
}

export function onDrop(event: DragEvent): void {
  if (!draggedEntry) return;
  event.preventDefault();
  const at = graphPoint(event);
  const wire = wireToSplit(trialCard(currentDiagram(), draggedEntry), at);
  addEntry(draggedEntry, { at: [at[0] - CARD_WIDTH / 2, at[1]], exact: true, wire });
}
