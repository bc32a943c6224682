import type { Patch } from "immer";
import type { CuewireDocument } from "../../document/schema.ts";

type Path = Patch["path"];

const LOOKS_OF_NODE = new Set<unknown>(["at", "size", "note", "folded", "foldedComments"]);

/** The rest of a path that leads into a graph, whether the game's or a level's. */
export function withinGraph(path: Path): Path | undefined {
  const start = path[0] === "levels" ? 2 : 0;
  return path[start] === "graphs" ? path.slice(start + 2) : undefined;
}

/** What differs between two versions of a document. It goes by identity, so it skips all that the edits left alone. */
export function changesBetween(before: CuewireDocument, after: CuewireDocument): Patch[] {
  const patches: Patch[] = [];
  const compare = (old: unknown, value: unknown, path: Path): void => {
    if (old === value) return;
    const inGraph = withinGraph(path);
    const isWire = inGraph?.length === 2 && inGraph[0] === "wires";
    // Down to one key of a node or wire. Below that the keys are the designer's own.
    const isWhole = inGraph ? inGraph.length === 3 : path.length === (path[0] === "levels" ? 3 : 1);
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
export function isCosmetic({ path }: Patch): boolean {
  const inGraph = withinGraph(path);
  if (!inGraph) return path[0] === "name" || path[0] === "description";
  const [part, , member] = inGraph;
  return (
    part === "comments" ||
    part === "help" ||
    (part === "nodes" && LOOKS_OF_NODE.has(member)) ||
    (part === "wires" && member === "2")
  );
}
