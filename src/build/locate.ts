import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import type { Place } from "../document/diagnostics.ts";

/** Where a diagnostic's node, wire or graph starts in the file's text, counting from 1. */
export function locateDiagnostic(text: string, place: Place): { line: number; column: number } | undefined {
  if (place.line !== undefined) return { line: place.line, column: place.column ?? 1 };
  const root = parseTree(text);
  const graph = member(member(root, "levels", "name", place.level) ?? root, "graphs", "name", place.graph);
  const wire = graph && place.wire !== undefined ? findNodeAtLocation(graph, ["wires", place.wire]) : undefined;
  const found = wire ?? member(graph, "nodes", "id", place.node) ?? graph;
  if (!found) return undefined;
  const before = text.slice(0, found.offset);
  return { line: before.split("\n").length, column: found.offset - before.lastIndexOf("\n") };
}

function member(parent: Node | undefined, list: string, key: string, value: string | undefined): Node | undefined {
  if (!parent || value === undefined) return undefined;
  return findNodeAtLocation(parent, [list])?.children?.find(
    (child) => findNodeAtLocation(child, [key])?.value === value,
  );
}
