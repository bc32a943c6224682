import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Jiti } from "jiti";
import type { NodeType } from "../definition/node.ts";
import { createLibrary } from "../nodes/library.ts";
import { messageOf } from "../runtime/engine/fault.ts";
import { nodesIn } from "../runtime/engine/node-logic.ts";

/** Runs a game's module of nodes, in JavaScript or TypeScript. Throws, naming the file, if that gives no valid nodes. */
export async function loadCustomNodes(file: string | undefined, importModule = importFile): Promise<NodeType[]> {
  if (file === undefined) return [];
  try {
    if (!existsSync(file)) throw new Error("There is no such file.");
    const nodes = nodesIn<NodeType>(await importModule(resolve(file)));
    if (nodes.length === 0)
      throw new Error("It exports no nodes. Export what defineNode returns, or an array of them.");
    createLibrary(nodes);
    return nodes;
  } catch (thrown) {
    throw new Error(`Cannot load nodes from ${file}: ${messageOf(thrown).split("\nRequire stack:")[0]}`);
  }
}

async function importFile(path: string): Promise<object> {
  return (await loaderFor(path)).import<object>(path);
}

/** Reads TypeScript, and follows the `paths` of the tsconfig.json that is nearest to the module. */
export async function loaderFor(path: string): Promise<Jiti> {
  const { createJiti } = await import("jiti");
  return createJiti(path, { interopDefault: false, tsconfigPaths: true });
}
