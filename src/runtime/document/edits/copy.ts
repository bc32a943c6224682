import { sideOf } from "../../compiler/declarations.ts";
import { own } from "../../values/types.ts";
import { splitPort } from "../names.ts";
import { type CuewireDocument, FORMAT_VERSION, type GraphDocument, type NodeDocument } from "../schema.ts";
import { expressionsOf } from "./expressions.ts";
import { declarationsOf, type GraphScope } from "./scope.ts";

/**
 * Some nodes and comments as a document of their own: the wires between them, and the declarations and subgraphs that
 * they need. Its first graph holds them. It shares its parts with the original.
 */
export function copyFragment(
  scope: GraphScope,
  ids: ReadonlySet<string>,
  commentIds: ReadonlySet<string>,
): CuewireDocument {
  const { document, graph } = scope;
  const nodes = graph.nodes?.filter(({ id }) => ids.has(id)) ?? [];
  const wires = graph.wires?.filter(([from, to]) => ids.has(splitPort(from)[0]) && ids.has(splitPort(to)[0]));
  const comments = graph.comments?.filter(({ id }) => commentIds.has(id));

  const { subgraphs } = declarationsOf(scope);
  const needs = new Set<string>();
  const used = new Set<GraphDocument>([
    { name: graph.name, side: graph.side, nodes, wires: some(wires), comments: some(comments) },
  ]);
  for (const part of used) {
    for (const [kind, name] of part.nodes?.flatMap((node) => namesUsedBy(node, scope)) ?? []) {
      needs.add(`${kind} ${name}`);
      if (kind === "subgraph" && subgraphs.has(name)) used.add(subgraphs.get(name)!);
    }
  }
  const needed = <Item extends { name: string; side?: GraphDocument["side"] }>(
    kind: string,
    items: Item[] = [],
  ): Item[] => items.filter((item) => needs.has(`${kind} ${item.name}`) && sideOf(item) === sideOf(graph));
  // What is sent to the other side takes its arguments from that side's event of the same name.
  const played =
    document.events?.filter(({ name, side }) => needs.has(`${side === "client" ? "playback" : "openEvent"} ${name}`)) ??
    [];
  const zones = some(document.scene?.zones?.filter(({ name }) => needs.has(`zone ${name}`)));
  return {
    cuewire: FORMAT_VERSION,
    variables: some(needed("variable", document.variables)),
    events: some([...new Set([...needed("event", document.events), ...played])]),
    actions: some(needed("action", document.actions)),
    queries: some(needed("query", document.queries)),
    messages: some(document.messages?.filter(({ name }) => needs.has(`message ${name}`))),
    scene: zones && { zones },
    graphs: [...used],
  };
}

function some<Item>(items: Item[] | undefined): Item[] | undefined {
  return items?.length ? items : undefined;
}

const QUOTED = /"([^"\\]*)"|'([^'\\]*)'/g;

/** What a node may be naming. A name that is really something else, such as a signal's value, only brings too much. */
function namesUsedBy(node: NodeDocument, { library }: GraphScope): [kind: string, name: string][] {
  const names: [string, string][] = [];
  for (const [field, value] of Object.entries(node.fields ?? {})) {
    const refers = own(library.get(node.type)?.fields, field)?.refers;
    if (refers !== undefined && typeof value === "string") names.push([refers, value]);
  }
  for (const { text, references } of expressionsOf(node)) {
    for (const { kind, name } of references) names.push([kind === "call" ? "query" : "variable", name]);
    for (const [, double, single] of text.matchAll(QUOTED)) names.push(["zone", double ?? single!]);
  }
  return names;
}
