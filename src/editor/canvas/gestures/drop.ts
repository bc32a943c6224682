/** Dragging a node from the palette. */
import type { DragEvent } from "react";
import { addEntry, trialCard } from "../actions/add.ts";
import type { Entry } from "../catalogue/catalogue.ts";
import { CARD_WIDTH } from "../model/card-layout.ts";
import { stateAt } from "../model/selection.ts";
import { graphPoint } from "../state/camera.ts";
import { currentScene, endGesture, useGesture } from "../state/stores.ts";
import { wireToSplit } from "./move.ts";

/** A drag's own data cannot be read until the drop, and the wire under it should light up before that. */
let carried: Entry | undefined;

export function carry(entry: Entry): { onDragStart: (event: DragEvent) => void; onDragEnd: () => void } {
  return {
    onDragStart({ dataTransfer }) {
      carried = entry;
      dataTransfer.effectAllowed = "copy";
      dataTransfer.setData("application/x-cuewire-node", entry.key);
    },
    onDragEnd() {
      carried = undefined;
      endGesture();
    },
  };
}

export function onDragOver(event: DragEvent): void {
  if (!carried) return;
  event.preventDefault();
  const scene = currentScene();
  const at = graphPoint(event);
  useGesture.setState({ intoWire: wireToSplit(trialCard(scene, carried), at)?.key, intoState: stateAt(scene, at) });
}

export function onDrop(event: DragEvent): void {
  if (!carried) return;
  event.preventDefault();
  const at = graphPoint(event);
  const wire = wireToSplit(trialCard(currentScene(), carried), at);
  addEntry(carried, { at: [at[0] - CARD_WIDTH / 2, at[1]], exact: true, wire });
}
