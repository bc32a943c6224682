import { create } from "zustand";
import { type DeclarationKind, listedIn } from "../../document/name-ids.ts";
import { useDocument } from "./document.ts";
import { showPane } from "./layout.ts";
import { indexAfter, openLevel, selectNodes, showGraph, showLevel, useView } from "./view.ts";

export interface InspectedDeclaration {
  readonly kind: DeclarationKind;
  readonly index: number;
  /** It has just been added, so its name field takes the focus. */
  readonly fresh?: boolean;
}

/** A tag has no declaration, so it is known by its name. */
export type Inspected = InspectedDeclaration | { readonly kind: "tag"; readonly name: string };

export const SCENE_ITEM_KINDS = ["zones", "walls", "props", "spawns", "lights"] as const;

export interface SceneItemPlace {
  readonly kind: (typeof SCENE_ITEM_KINDS)[number];
  readonly index: number;
}

/** What is selected on the map, in the scene of the level being looked at. */
export const useMapSelection = create<{ item: SceneItemPlace | null }>(() => ({ item: null }));

export function selectOnMap(item: SceneItemPlace | null): void {
  useMapSelection.setState({ item });
}

/** The declaration or tag in the inspector. Selecting a node, or showing another graph, clears it. */
export const useInspected = create<{ inspected: Inspected | null }>(() => ({ inspected: null }));

export function inspect(inspected: Inspected): void {
  if (inspected.kind === "graph") showGraph(inspected.index);
  if (inspected.kind === "level") openLevel(inspected.index);
  const { document } = useDocument.getState();
  const level = inspected.kind !== "tag" && listedIn(document, inspected.kind)[inspected.index]?.level;
  if (level) showLevel(document.levels!.indexOf(level));
  selectNodes([]);
  showPane("Inspector");
  useInspected.setState({ inspected });
}

useView.subscribe((view, before) => {
  if (view.graphKey !== before.graphKey || (view.nodes !== before.nodes && view.nodes.size > 0))
    useInspected.setState({ inspected: null });
  if (view.level !== before.level) selectOnMap(null);
});

// Opening a file, or an undo, can move or take away what is being looked at.
useDocument.subscribe(({ document, opening }, before) => {
  const { inspected } = useInspected.getState();
  if (opening !== before.opening) {
    useInspected.setState({ inspected: null });
    selectOnMap(null);
  } else if (inspected && inspected.kind !== "tag") {
    const index = indexAfter(inspected.kind, inspected.index, before.document, document) ?? inspected.index;
    if (index !== inspected.index) useInspected.setState({ inspected: { kind: inspected.kind, index } });
  }
});
