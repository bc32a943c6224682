import type { Reference } from "../../compiler/check/references.ts";
import type { FieldPlace } from "../../compiler/complete.ts";
import type { NodeLibrary, NodeType } from "../../definition/node.ts";
import { fullNameOf, graphAt, type NameId, nameIds, type Path } from "../../document/name-ids.ts";
import { splitPort } from "../../document/names.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { describePath } from "../../refactor/names/rename.ts";
import { own } from "../../runtime/values/types.ts";

/** Something with a name, or the field of a node that names it. */
export type UsageTarget = NameId | FieldPlace;

export interface Usage {
  readonly verb: "sends" | "receives" | "writes" | "reads" | "uses";
  /** The node's id, or else the place in words. */
  readonly label: string;
  readonly node?: { readonly graph: number; readonly graphName: string; readonly type: string };
}

const MESSAGE_KINDS = ["event", "openEvent", "playback", "message"];

/** Each node, scenario or scene that uses the target, once for each way that it does. */
export function usagesOf(
  document: CuewireDocument,
  library: NodeLibrary,
  references: readonly Reference[],
  target: UsageTarget,
): Usage[] {
  const id = typeof target === "string" ? target : namedBy(document, references, target);
  const usages = new Map<string, Usage>();
  for (const { path, targets, declares, kind, name } of references) {
    // A built-in tag has no id of its own.
    const isTarget = kind === "tag" ? nameIds.undeclared(kind, name) === id : id !== undefined && targets.includes(id);
    if (declares || !isTarget) continue;
    const usage = usageAt(document, library, path);
    usages.set(JSON.stringify(usage), usage);
  }
  return [...usages.values()];
}

export interface TagUses {
  readonly name: string;
  /** How many places spell it. */
  readonly count: number;
}

/** Every tag that the file spells, in alphabetical order. */
export function tagsAmong(references: readonly Reference[]): TagUses[] {
  const counts = new Map<string, number>();
  for (const { kind, name } of references)
    if (kind === "tag" && name !== "") counts.set(name, (counts.get(name) ?? 0) + 1);
  return Array.from(counts, ([name, count]) => ({ name, count })).sort((a, b) => a.name.localeCompare(b.name));
}

function namedBy(
  document: CuewireDocument,
  references: readonly Reference[],
  { graph, node, field }: FieldPlace,
): NameId | undefined {
  const index = graphAt(document, graph)?.nodes?.findIndex(({ id }) => id === node);
  const path = ["graphs", graph, "nodes", index, "fields", field];
  return references.find(
    (reference) => reference.path.length === path.length && reference.path.every((key, i) => key === path[i]),
  )?.targets[0];
}

function usageAt(document: CuewireDocument, library: NodeLibrary, path: Path): Usage {
  const [root, graph, part, index, , field] = path as [string, number, string, number, string, string];
  if (root !== "graphs") return { verb: "uses", label: describePath(document, path) };
  const { nodes = [], wires = [] } = graphAt(document, graph)!;
  const graphName = fullNameOf(document, graphAt(document, graph));
  const wiredTo = part === "wires" ? splitPort(wires[index]![1])[0] : undefined;
  const node = wiredTo === undefined ? nodes[index] : nodes.find(({ id }) => id === wiredTo);
  if (!node) return { verb: "uses", label: describePath(document, path) };
  const verb = path.at(-1) === "expr" ? "reads" : verbOf(library.get(node.type), field);
  return { verb, label: node.id, node: { graph, graphName, type: node.type } };
}

function verbOf(type: NodeType | undefined, field: string): Usage["verb"] {
  const refers = own(type?.fields, field)?.refers ?? "";
  if (refers === "variable") return "writes";
  if (!MESSAGE_KINDS.includes(refers)) return "uses";
  return type!.rows ? "sends" : type!.kind === "source" || type!.kind === "waiting" ? "receives" : "uses";
}
