import type { NodeLibrary } from "../../definition/node.ts";
import { createLibrary } from "../../nodes/library.ts";
import { nodesIn } from "../../runtime/engine/node-logic.ts";

/** What `cuewire edit` makes of a game's module of nodes: a function from the "cuewire" package to its exports. */
interface ServedNodes {
  readonly default: (cuewire: object) => object;
}

/** The standard nodes, and the game's own from `url`. */
export async function importLibrary(url: string): Promise<NodeLibrary> {
  const [served, cuewire] = await Promise.all([
    import(/* @vite-ignore */ url) as Promise<ServedNodes>,
    import("../../index.ts"),
  ]);
  return createLibrary(nodesIn(served.default(cuewire)));
}
