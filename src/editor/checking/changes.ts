import type { Patch } from "immer";
import type { CuewireDocument } from "../../document/schema.ts";

/** Down to one key of a node or wire. Below that the keys are the designer's own. */
const DEPTH = 5;
const LOOKS_OF_NODE = new Set<unknown>(["at", "size", "note", "folded", "foldedComments"]);

/** What differs between two versions of a document. It goes by identity, so it skips all that the edits left alone. */
export function changesBetween(before: CuewireDocument, after: CuewireDocument): Patch[] {
  const patches: Patch[] = [];
  const compare = (old: unknown, value: unknown, path: Patch["path"]): void => {
    if (old === value) return;
    const isWire = path.length === 4 && path[2] === "wires";
    const isWhole = path.length === DEPTH || (path.length === 1 && path[0] !== "graphs");
    if (isWhole || !isObject(old) || !isObject(value) || (!isWire && old.length !== value.length))
      return void patches.push({
        op: value === undefined ? "remove" : old === undefined ? "add" : "replace",
        path,
        value,
      });
    const keys = Array.isArray(old) && !isWire ? old.keys() : new Set([...Object.keys(old), ...Object.keys(value)]);
    for (const key of keys) if (old[key] !== value[key]) compare(old[key], value[key], [...path, key]);
  };
  compare(before, after, []);
  return patches;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Whether a change is only to how the file looks or reads, so that neither checks nor the program can differ. */
export function isCosmetic({ path: [key, , part, , member] }: Patch): boolean {
  if (key !== "graphs") return key === "name" || key === "description";
  return (
    part === "comments" ||
    part === "help" ||
    (part === "nodes" && LOOKS_OF_NODE.has(member)) ||
    (part === "wires" && member === "2")
  );
}
