import { nodesIn } from "../../build/nodes-in.ts";
import { createLibrary } from "../../nodes/library.ts";
import type { NodeLibrary } from "../../runtime/definition/node.ts";

/** The standard nodes, and those that the module at `url` exports. */
export async function importLibrary(url: string): Promise<NodeLibrary> {
  return createLibrary(nodesIn((await import(/* @vite-ignore */ url)) as Record<string, unknown>));
}
