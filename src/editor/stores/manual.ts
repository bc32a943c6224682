import { create } from "zustand";
import type { NodeType } from "../../definition/node.ts";
import { standardLibrary } from "../../nodes/library.ts";
import { showDialog } from "./layout.ts";

export const MANUAL_INDEX = "README.md";

/** The places that have been read, the present one last. Each is a file of `docs`, perhaps with an anchor. */
export const useManual = create<{ places: readonly string[] }>(() => ({ places: [MANUAL_INDEX] }));

/** With no place, it opens where it was left. */
export function showManual(place?: string): void {
  useManual.setState(({ places }) => (!place || place === places.at(-1) ? {} : { places: [...places, place] }));
  showDialog("manual");
}

export function goBackInManual(): void {
  useManual.setState(({ places }) => ({ places: places.slice(0, -1) }));
}

/** The anchor that GitHub gives a heading. */
export function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

/** Undefined for a game's own node, which has no page. */
export function placeInManual(type: NodeType | undefined): string | undefined {
  return type && standardLibrary.get(type.type) === type ? `nodes.md#${anchorOf(type.title)}` : undefined;
}
