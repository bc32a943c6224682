/** The rows by which a node such as Spawn or Subgraph sets variables. */
import type { NodeType, NodeView } from "../../definition/node.ts";
import type { Shape } from "../../definition/shape.ts";
import type { Declarations } from "../../document/declarations.ts";
import type { Listed } from "../../document/name-ids.ts";
import { isPerEntity, sideOf } from "../../document/name-index.ts";
import type { GraphDocument, VariableDocument } from "../../document/schema.ts";
import { isList } from "../../runtime/values/types.ts";

/** A variable, and the behaviour or subgraph that declares it. */
export interface Setting {
  readonly variable: VariableDocument;
  readonly graph?: GraphDocument;
}

/** What can be set on an entity with these tags: its behaviours' variables, and then the game's per-entity ones. With no tags, all. */
export function settingsFor({ index, side }: Declarations, tags: readonly unknown[] | undefined): Setting[] {
  const fitting = (index.listed("variable") as Listed<VariableDocument>[]).filter(
    (listed) =>
      isPerEntity(listed) &&
      sideOf(listed.graph ?? listed.item) === side &&
      (!listed.graph || (tags?.includes(listed.graph.for) ?? true)),
  );
  const byName = new Map<string, Setting>();
  for (const { item, graph } of fitting.sort((a, b) => Number(!a.graph) - Number(!b.graph)))
    if (!byName.has(item.name) && !item.const) byName.set(item.name, { variable: item, graph });
  return [...byName.values()];
}

/** Those that a node could set and has no row for. */
export function unsetSettings(
  node: NodeView,
  { fields = {}, role }: NodeType,
  { settings, rowFields }: Shape,
): Setting[] {
  if (!settings?.size) return [];
  const graph = role === "subgraph" ? node.declarations.subgraphs.get(node.name("graph")) : undefined;
  const tagField = Object.keys(fields).find((name) => fields[name]!.refers === "tag");
  const tags = tagField === undefined ? undefined : node.literal(tagField);
  const all = graph
    ? (graph.variables ?? []).map((variable) => ({ variable, graph }))
    : settingsFor(node.declarations, isList(tags) ? tags : undefined);
  return all.filter(({ variable: { name } }) => settings.has(name) && !rowFields.has(name));
}
