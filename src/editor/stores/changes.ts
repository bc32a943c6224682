import type { Patch } from "immer";
import type { CuewireDocument } from "../../document/schema.ts";
import { isList, isSameJson } from "../../runtime/values/types.ts";

type Path = Patch["path"];

const MOST_SPLICES = 100;
const LOOKS_OF_NODE = new Set<unknown>(["at", "size", "note", "folded", "foldedComments"]);

/** The rest of a path that leads into a graph, whether the game's or a level's. */
export function withinGraph(path: Path): Path | undefined {
  const start = path[0] === "levels" ? 2 : 0;
  return path[start] === "graphs" ? path.slice(start + 2) : undefined;
}

/** What differs between two versions of a document. It skips at once all that they share. */
export function changesBetween(before: CuewireDocument, after: CuewireDocument): Patch[] {
  const patches: Patch[] = [];
  const compare = (old: unknown, value: unknown, path: Path): void => {
    const inGraph = withinGraph(path);
    const isWire = inGraph?.length === 2 && inGraph[0] === "wires";
    // Down to one key of a node or wire. Below that the keys are the designer's own.
    const isWhole = inGraph ? inGraph.length === 3 : path.length === (path[0] === "levels" ? 3 : 1);
    if (isWhole || !isObject(old) || !isObject(value) || isList(old) !== isList(value)) {
      const op = value === undefined ? "remove" : old === undefined ? "add" : "replace";
      if (!isSameJson(old, value)) patches.push({ op, path, value });
    } else if (isList(old) && !isWire && old.length !== value.length) {
      patches.push(...splices(old, value as unknown as unknown[], path));
    } else {
      const keys = isList(old) && !isWire ? old.keys() : new Set([...Object.keys(old), ...Object.keys(value)]);
      for (const key of keys) if (old[key] !== value[key]) compare(old[key], value[key], [...path, key]);
    }
  };
  compare(before, after, []);
  return patches;
}

/** For a list that has grown or shrunk. */
function splices(old: readonly unknown[], now: readonly unknown[], path: Path): Patch[] {
  const shorter = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < shorter && isSameJson(old[start], now[start])) start++;
  while (start + end < shorter && isSameJson(old.at(-1 - end), now.at(-1 - end))) end++;
  const [gone, added] = [old.slice(start, old.length - end), now.slice(start, now.length - end)];
  if (gone.length + added.length > MOST_SPLICES) return [{ op: "replace", path, value: now }];
  return [
    ...gone.map((): Patch => ({ op: "remove", path: [...path, start] })),
    ...added.map((value, i): Patch => ({ op: "add", path: [...path, start + i], value })),
  ];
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
