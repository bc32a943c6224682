import { sideOf } from "../../document/declarations.ts";
import { splitPort } from "../../document/names.ts";
import { type CuewireDocument, FORMAT_VERSION, type GraphDocument, type NodeDocument } from "../../document/schema.ts";
import { own } from "../../runtime/values/types.ts";
import { expressionsOf, portReads } from "../edits/expressions.ts";
import { declarationsOf, type GraphScope } from "../edits/scope.ts";
import { type Declaration, DeclarationIndex } from "../names/declared.ts";
import { zoneNamesIn } from "../names/expression-names.ts";

/**
 * Some nodes and comments as a document of their own: the wires between them, and the declarations and subgraphs that
 * they need. Its first graph holds them, and `leftBehind` identifies the other nodes that they read. It shares its
 * parts with the original.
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
  const index = new DeclarationIndex(document);
  const needs = new Set<Declaration | undefined>();
  const used = new Set<GraphDocument>([
    { name: graph.name, side: graph.side, nodes, wires: some(wires), comments: some(comments) },
  ]);
  for (const part of used) {
    for (const [kind, name] of part.nodes?.flatMap((node) => namesUsedBy(node, scope)) ?? []) {
      needs.add(index.find(kind, sideOf(graph), name)?.declaration);
      if (kind === "subgraph" && subgraphs.has(name)) used.add(subgraphs.get(name)!);
    }
  }
  const needed = <Item extends Declaration>(items?: Item[]): Item[] | undefined =>
    some(items?.filter((item) => needs.has(item)));
  const zones = needed(document.scene?.zones);
  const read = new Set(
    nodes
      .flatMap(expressionsOf)
      .flatMap(portReads)
      .map(({ node }) => node),
  );
  const leftBehind = graph.nodes?.filter(({ id }) => read.has(id) && !ids.has(id));
  return {
    cuewire: FORMAT_VERSION,
    variables: needed(document.variables),
    events: needed(document.events),
    actions: needed(document.actions),
    queries: needed(document.queries),
    messages: needed(document.messages),
    scene: zones && { zones },
    graphs: [...used],
    leftBehind: some(leftBehind?.map((node) => identityOf(node, scope))),
  };
}

/** Tells a node from another of the same id, in another graph or file. */
export function identityOf(node: NodeDocument, { document, graph }: GraphScope): string {
  return JSON.stringify([document.name, graph.name, meaningOf(node)]);
}

export function meaningOf({ id, type, state, muted, fields, rows = [] }: NodeDocument): unknown {
  const sorted = (record: object = {}): unknown => Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));
  return [id, type, state, muted, sorted(fields), rows.map(sorted)];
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
    for (const { name } of zoneNamesIn(text)) names.push(["zone", name]);
    // A zone's name may also get there through a field or a value.
    for (const [, double, single] of text.matchAll(QUOTED)) names.push(["zone", double ?? single!]);
  }
  return names;
}
