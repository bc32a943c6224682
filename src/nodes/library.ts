import { checkDefinition } from "../definition/check-definition.ts";
import type { NodeLibrary, NodeType } from "../definition/node.ts";
import { isList } from "../runtime/values/types.ts";
import * as registry from "./registry.ts";

export const standardLibrary: NodeLibrary = new Map(Object.values(registry).map((node) => [node.type, node]));

/** The standard nodes and a game's own. Throws if one is not a sound definition, or takes a name that is in use. */
export function createLibrary(customNodes: readonly NodeType[] = []): NodeLibrary {
  if (!isList(customNodes)) throw new TypeError("The custom nodes must be a list.");
  if (customNodes.length === 0) return standardLibrary;
  const library = new Map(standardLibrary);
  for (const node of customNodes as readonly (Partial<NodeType> | null)[]) {
    if (typeof node?.type !== "string") throw new TypeError("A custom node must be made by defineNode, with a type.");
    if (library.has(node.type)) throw new Error(`There is already a node type "${node.type}".`);
    checkDefinition(node as NodeType);
    library.set(node.type, node as NodeType);
  }
  return library;
}
