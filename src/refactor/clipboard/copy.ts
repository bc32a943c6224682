import { analyze } from "../../compiler/check/analyze.ts";
import type { Reference } from "../../compiler/check/references.ts";
import {
  DECLARATION_KINDS,
  DECLARATION_PATHS,
  type DeclarationKind,
  levelOf,
  type Listed,
  listedIn,
  type NameId,
  nameIds,
  type Path,
} from "../../document/name-ids.ts";
import { splitPort } from "../../document/names.ts";
import {
  type CuewireDocument,
  FORMAT_VERSION,
  type NodeDocument,
  type VariableDocument,
} from "../../document/schema.ts";
import { declarationsOf, type GraphScope } from "../edits/scope.ts";
import { withWholeUids } from "./identities.ts";

/**
 * Some nodes and comments as a document of their own: the wires between them, and the declarations, props and subgraphs that
 * they need. Its first graph holds them, and `leftBehind` identifies the other nodes that they read. It shares its
 * parts with the original.
 */
export function copyFragment(
  scope: GraphScope,
  ids: ReadonlySet<string>,
  commentIds: ReadonlySet<string>,
): CuewireDocument {
  const { graph } = scope;
  const document = asSeenFrom(scope);
  const nodes = graph.nodes?.filter(({ id }) => ids.has(id)) ?? [];
  const wires = graph.wires?.filter(([from, to]) => ids.has(splitPort(from)[0]) && ids.has(splitPort(to)[0]));
  const comments = graph.comments?.filter(({ id }) => commentIds.has(id));

  // A subgraph that a behaviour uses has a `self` too, though no tag.
  const tag = graph.subgraph && declarationsOf(scope).hasSelf ? "" : graph.for;
  const copied = { name: graph.name, side: graph.side, for: tag, nodes, wires: some(wires), comments: some(comments) };
  // What the copied nodes might read is checked along with them, and the rest of the file's graphs are not.
  const words = new Set(JSON.stringify(nodes).match(/[\p{ID_Continue}$]+/gu));
  const neighbours = graph.nodes?.filter(({ id }) => words.has(id) && !ids.has(id)) ?? [];
  const graphs = [
    { ...copied, subgraph: graph.subgraph, variables: graph.variables, nodes: [...nodes, ...neighbours] },
    ...document.graphs.filter((other) => other.subgraph && other !== graph),
    // Of the other behaviours, only the variables matter.
    ...document.graphs.flatMap((other) =>
      other.for === undefined || other.subgraph || other === graph ? [] : { ...other, nodes: [], wires: [] },
    ),
  ];
  const checked = { ...document, graphs, scenarios: undefined };
  const { references } = analyze(checked, scope.library, { references: true });
  const variables = listedIn(checked, "variable") as Listed<VariableDocument>[];
  const needs = neededBy(references, nodes.length, variables);
  const neededVariables = variables.filter((_, i) => needs.has(nameIds.declaration("variable", i)));
  const ownVariables = neededVariables.filter((each) => each.graph === graphs[0]).map(({ item }) => item);
  const needed = <Item>(kind: DeclarationKind, items?: Item[]): Item[] | undefined =>
    some(items?.filter((_, i) => needs.has(nameIds.declaration(kind, i))));
  const zones = needed("zone", document.scene?.zones);
  const props = some(document.scene?.props?.filter((_, i) => needs.has(nameIds.prop(i))));
  const read = new Set(
    references.filter(({ member, path }) => member && ownerOf(path, nodes.length) === COPIED).map(({ name }) => name),
  );
  return {
    cuewire: FORMAT_VERSION,
    enums: needed("enum", document.enums),
    tables: needed("table", document.tables)?.map((table) => ({ ...table, from: undefined })),
    variables: some(sharedVariables(neededVariables, ownVariables)),
    events: needed("event", document.events),
    actions: needed("action", document.actions),
    queries: needed("query", document.queries),
    messages: needed("message", document.messages),
    scene: (zones ?? props) && { zones, props },
    graphs: [
      { ...copied, variables: some(ownVariables), nodes: withWholeUids(scope, nodes) },
      ...(needed("graph", graphs)?.filter((each) => each !== graphs[0]) ?? []),
    ],
    leftBehind: some(neighbours.filter(({ id }) => read.has(id)).map((node) => fingerprintOf(node, scope))),
  };
}

/** The file with no levels. The graphs and variables of the one that the graph is in count as the game's. */
function asSeenFrom({ document, graph }: GraphScope): CuewireDocument {
  const level = levelOf(document, graph);
  return {
    ...document,
    graphs: [...document.graphs, ...(level?.graphs ?? [])],
    variables: [
      ...(document.variables ?? []),
      ...(document.levels ?? []).flatMap((each) => each.variables?.filter(({ per }) => per || each === level) ?? []),
    ],
    levels: undefined,
  };
}

/** The game's variables, and as per-entity ones, those of other behaviours. A subgraph's go with the subgraph. */
function sharedVariables(
  needed: readonly Listed<VariableDocument>[],
  own: readonly VariableDocument[],
): VariableDocument[] {
  const shared = needed.flatMap(({ item, graph }) => {
    if (!graph) return item;
    if (graph.subgraph || own.some(({ name }) => name === item.name)) return [];
    return { ...item, per: "entity" as const, side: graph.side };
  });
  return shared.filter(
    (item, i) => shared.findIndex(({ name, side }) => name === item.name && side === item.side) === i,
  );
}

const COPIED: NameId = "copied";

/** What holds the text at a path: the copied nodes, which come first in the first graph, a declaration, or a prop. */
function ownerOf([root, first, second, index]: Path, copiedCount: number): NameId | undefined {
  if (root === "scene") return first === "props" ? nameIds.prop(second as number) : undefined;
  const kind = DECLARATION_KINDS.find((each) => DECLARATION_PATHS[each][0] === root);
  if (kind !== "graph" || first !== 0) return kind && nameIds.declaration(kind, first as number);
  return second === "nodes" && (index as number) < copiedCount ? COPIED : undefined;
}

/** All that the copied nodes name, and all that those things name in turn. */
function neededBy(
  references: readonly Reference[],
  copiedCount: number,
  variables: readonly Listed[],
): Set<NameId | undefined> {
  // The variables of a subgraph that is used are needed with it, but any other graph's each by itself.
  const variableAt = new Map(
    variables.flatMap(({ path, graph }, i) =>
      graph && (path[1] === 0 || !graph.subgraph) ? [[path.join(), nameIds.declaration("variable", i)]] : [],
    ),
  );
  const byOwner = new Map<NameId | undefined, NameId[]>();
  for (const { path, targets } of references) {
    const owner = variableAt.get(path.slice(0, 4).join()) ?? ownerOf(path, copiedCount);
    if (!byOwner.get(owner)?.push(...targets) && owner) byOwner.set(owner, [...targets]);
  }
  const needs = new Set<NameId | undefined>([COPIED]);
  for (const id of needs) for (const target of byOwner.get(id) ?? []) needs.add(target);
  return needs;
}

/** Tells a node from another of the same id, in another graph or file. */
export function fingerprintOf(node: NodeDocument, { document, graph }: GraphScope): string {
  return JSON.stringify([document.name, graph.name, meaningOf(node)]);
}

export function meaningOf({ id, type, state, muted, fields, rows = [] }: NodeDocument): unknown {
  const sorted = (record: object = {}): unknown => Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));
  return [id, type, state, muted, sorted(fields), rows.map((row) => sorted({ ...row, uid: null }))];
}

function some<Item>(items: Item[] | undefined): Item[] | undefined {
  return items?.length ? items : undefined;
}
