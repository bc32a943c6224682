import type { GraphDocument } from "../../../src/document/schema.ts";

/** A graph opens at full size, with its origin at this many pixels from the page's top and left. */
export const ORIGIN = 100;

export interface Peer {
  open(graph: GraphDocument, root: HTMLElement): void;
  fitAll(): void;
  /** Changes when the view or the first node moves. */
  state(): string;
}
