import type { NodeType } from "../definition/node.ts";

/** The node definitions that a module exports, by any name, singly or in arrays. */
export function nodesIn(module: object): NodeType[] {
  const exported = new Set(Object.values(module).flat() as (Partial<NodeType> | null)[]);
  return [...exported].filter((value): value is NodeType => typeof value?.type === "string" && "kind" in value);
}
