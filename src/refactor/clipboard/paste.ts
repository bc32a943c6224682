import { Declarations, sideOf } from "../../document/declarations.ts";
import { splitPort } from "../../document/names.ts";
import type {
  ActionDocument,
  CuewireDocument,
  GraphDocument,
  NodeDocument,
  VariableDocument,
  WireDocument,
} from "../../document/schema.ts";
import type { Side } from "../../runtime/engine/program.ts";
import { copyJson, own, zeroOf } from "../../runtime/values/types.ts";
import { expressionsOf, portReads, rewrite } from "../edits/expressions.ts";
import { placeAt, setState } from "../edits/nodes.ts";
import { declarationsOf, FreshNames, type GraphScope, portsOf } from "../edits/scope.ts";
import { type Point, storedPoint } from "../edits/wires.ts";
import { identityOf, meaningOf } from "./copy.ts";

export interface Pasted {
  readonly nodes: string[];
  readonly comments: string[];
  /** What was added besides, such as "variable hp". */
  readonly declared: string[];
  /** A sentence for each thing that was left out or means something else here. The file's own declarations are kept. */
  readonly clashes: string[];
}

/**
 * Adds the first graph of a fragment, or of any document, with its declarations and subgraphs. A node whose id is taken
 * gets another, and wires and expressions follow. `stateFor` places the nodes whose state is not in the fragment.
 */
export function pasteFragment(
  scope: GraphScope,
  original: CuewireDocument,
  [dx, dy]: Point,
  stateFor: (id: string) => string | undefined = () => undefined,
): Pasted {
  const { graph, library } = scope;
  const fragment = copyJson(original);
  const pasted: Pasted = { nodes: [], comments: [], declared: [], clashes: [] };
  const [source] = fragment.graphs;
  if (!source) return pasted;
  const { nodes = [], wires = [], comments = [] } = source;
  const declarations = new Declarations(fragment, sideOf(source));
  const values = new Map(
    nodes.map((node) => [
      node.id,
      library.has(node.type) ? portsOf(node, library.get(node.type)!, declarations).values : undefined,
    ]),
  );
  const toSide = (item: { side?: Side }): Side => (sideOf(item) === sideOf(source) ? sideOf(graph) : sideOf(item));
  pasted.clashes.push(...leftOut(fragment), ...strayReads(scope, fragment, nodes));
  addDeclarations(scope.document, fragment, toSide, pasted);
  addSubgraphs(scope, fragment, toSide, pasted);

  const ids = freshIds(
    graph.nodes ?? [],
    nodes,
    nodes
      .flatMap(expressionsOf)
      .flatMap(portReads)
      .map(({ node }) => node),
  );
  for (const node of nodes) {
    for (const expression of expressionsOf(node)) {
      const reads = portReads(expression).filter(
        ({ node: id, port }) => ids.has(id) && (values.get(id)?.has(port) ?? true),
      );
      rewrite(
        expression,
        reads.map(({ node: id, start }) => ({ start, end: start + id.length, text: ids.get(id)! })),
      );
    }
    setState(node, ids.get(node.state ?? "") ?? stateFor(node.id));
    if (node.at) placeAt(node, [node.at[0] + dx, node.at[1] + dy]);
    pasted.nodes.push((node.id = ids.get(node.id)!));
  }
  const renamed = wires.flatMap(([from, to, more]): WireDocument[] => {
    const [start, end] = [from, to]
      .map(splitPort)
      .map(([id, port]) => (ids.has(id) ? `${ids.get(id)}.${port}` : undefined));
    if (start === undefined || end === undefined) return [];
    if (more?.via) more.via = more.via.map(([x, y]) => storedPoint([x + dx, y + dy]));
    return [more ? [start, end, more] : [start, end]];
  });
  const commentIds = freshIds(graph.comments ?? [], comments);
  for (const comment of comments) {
    placeAt(comment, [comment.at[0] + dx, comment.at[1] + dy]);
    pasted.comments.push((comment.id = commentIds.get(comment.id)!));
  }
  if (nodes.length > 0) graph.nodes = (graph.nodes ?? []).concat(nodes);
  if (renamed.length > 0) graph.wires = (graph.wires ?? []).concat(renamed);
  if (comments.length > 0) graph.comments = (graph.comments ?? []).concat(comments);
  return pasted;
}

/** What a whole file holds that a paste does not bring. */
function leftOut({ graphs, scenarios = [], scene = {} }: CuewireDocument): string[] {
  const parts = graphs.slice(1).flatMap(({ name, subgraph }) => (subgraph ? [] : `the graph "${name}"`));
  if (scenarios.length > 0) parts.push("the scenarios");
  if (Object.keys(scene).some((key) => key !== "zones")) parts.push("the scene apart from its zones");
  if (parts.length === 0) return [];
  return [
    `Only the graph "${graphs[0]!.name}" was pasted, without ${parts.join(", ")}. Open the file to get all of it.`,
  ];
}

/** Reads of a node that was not copied, which another node of that id answers here. */
function strayReads(scope: GraphScope, { leftBehind }: CuewireDocument, nodes: readonly NodeDocument[]): Set<string> {
  const originals = new Set<unknown>(Array.isArray(leftBehind) ? leftBehind : []);
  const present = new Map(scope.graph.nodes?.map((node) => [node.id, node]));
  for (const { id } of nodes) present.delete(id);
  const declarations = declarationsOf(scope);
  const clashes = new Set<string>();
  for (const { node: id, port } of nodes.flatMap(expressionsOf).flatMap(portReads)) {
    const rival = present.get(id);
    const type = rival && scope.library.get(rival.type);
    if (type && portsOf(rival, type, declarations).values.has(port) && !originals.has(identityOf(rival, scope)))
      clashes.add(`"${id}" was not copied, so ${id}.${port} now reads the node "${id}" that is here.`);
  }
  return clashes;
}

/** An id that is free is kept. A new one is none of the names that are `read`, which it would capture. */
function freshIds(
  present: readonly { id: string }[],
  incoming: readonly { id: string }[],
  read: readonly string[] = [],
): Map<string, string> {
  const taken = new Set(present.map(({ id }) => id));
  const names = new FreshNames([...taken, ...incoming.map(({ id }) => id), ...read]);
  return new Map(incoming.map(({ id }) => [id, taken.has(id) ? names.take(id) : id]));
}

function moveToSide(item: { side?: Side }, side: Side): void {
  if (side === "client") item.side = side;
  else delete item.side;
}

type Declaration = (VariableDocument | ActionDocument) & { side?: Side };

function signatureOf(declaration: Declaration): string {
  const {
    type,
    per,
    args = {},
    returns,
  } = declaration as Partial<VariableDocument & ActionDocument & { returns: string }>;
  if (type) return per ? `${type} per entity` : type;
  const parameters = Object.entries(args).map(([name, argumentType]) => `${name}: ${argumentType}`);
  return `(${parameters.sort().join(", ")})${returns ? ` giving ${returns}` : ""}`;
}

/** All that a declaration means, in words, with its signature first. Two that agree in these are the same. */
function traitsOf(declaration: Declaration): string[] {
  const {
    type,
    value,
    open,
    bits,
    args = {},
  } = declaration as Partial<VariableDocument & ActionDocument & { bits: Record<string, string> }>;
  const signature = `is ${signatureOf(declaration)}`;
  if (type) return [signature, `starts as ${JSON.stringify(value ?? zeroOf(type))}`];
  const layout = Object.keys(args).map((name) => `${name}: ${own(bits, name) ?? args[name]}`);
  return [
    signature,
    open ? "is open to players" : "is closed to players",
    bits ? `travels as bits (${layout.join(", ")})` : "has no bit layout",
  ];
}

/** A sentence about the first trait that differs, if one does. */
function clashOf(kind: string, name: string, here: string[], there: string[]): string[] {
  const at = here.findIndex((trait, index) => trait !== there[index]);
  if (at < 0) return [];
  const theirs = there[at]!.replace(/^is /, "");
  return [`The ${kind} "${name}" ${here[at]} here, but ${theirs} in what was pasted. It stays as it is here.`];
}

const LISTS = {
  variables: "variable",
  events: "event",
  actions: "action",
  queries: "query",
  messages: "message",
} as const;

function addDeclarations(
  document: CuewireDocument,
  fragment: CuewireDocument,
  toSide: (item: Declaration) => Side,
  { declared, clashes }: Pasted,
): void {
  for (const list of Object.keys(LISTS) as (keyof typeof LISTS)[]) {
    const keyOf = (item: Declaration): string => `${sideOf(item)} ${item.name}`;
    const present = new Map<string, Declaration>(document[list]?.map((item) => [keyOf(item), item]));
    for (const item of (fragment[list] ?? []) as Declaration[]) {
      if (list !== "messages") moveToSide(item, toSide(item));
      const key = keyOf(item);
      const rival = present.get(key);
      if (!rival) {
        ((document[list] ??= []) as Declaration[]).push(item);
        present.set(key, item);
        declared.push(`${LISTS[list]} ${item.name}`);
      } else clashes.push(...clashOf(LISTS[list], item.name, traitsOf(rival), traitsOf(item)));
    }
  }
  const zones = new Map(document.scene?.zones?.map((zone) => [zone.name, zone]));
  for (const zone of fragment.scene?.zones ?? []) {
    const rival = zones.get(zone.name);
    if (rival) {
      const boxOf = ({ min, max }: typeof zone): string[] => [`is from (${min.join(", ")}) to (${max.join(", ")})`];
      clashes.push(...clashOf("zone", zone.name, boxOf(rival), boxOf(zone)));
      continue;
    }
    ((document.scene ??= {}).zones ??= []).push(zone);
    declared.push(`zone ${zone.name}`);
  }
}

/** A subgraph that the file already has is shared. One that differs from the file's of that name gets another name. */
function addSubgraphs(
  { document, library }: GraphScope,
  fragment: CuewireDocument,
  toSide: (item: GraphDocument) => Side,
  { declared }: Pasted,
): void {
  const incoming = fragment.graphs.slice(1).filter(({ subgraph }) => subgraph);
  if (incoming.length === 0) return;
  const usesIn = ({ nodes = [] }: GraphDocument): NodeDocument[] =>
    nodes.filter(({ type, fields }) => library.get(type)?.role === "subgraph" && typeof fields?.graph === "string");
  const content = (graph: GraphDocument): string =>
    JSON.stringify([
      sideOf(graph),
      graph.subgraph,
      graph.nodes?.map(meaningOf),
      graph.wires?.map(([from, to]) => [from, to]),
    ]);
  const present = new Map(document.graphs.map((graph) => [graph.name, graph]));
  for (const graph of incoming) moveToSide(graph, toSide(graph));

  const differing = new Set(
    incoming
      .filter((graph) => present.has(graph.name) && content(present.get(graph.name)!) !== content(graph))
      .map(({ name }) => name),
  );
  // One that uses a subgraph that differs, differs too.
  for (const name of differing)
    for (const graph of incoming)
      if (present.has(graph.name) && usesIn(graph).some(({ fields }) => fields!.graph === name))
        differing.add(graph.name);

  const names = new FreshNames([...present.keys(), ...incoming.map(({ name }) => name)]);
  const renames = new Map(Array.from(differing, (name) => [name, names.take(name)]));
  for (const { fields } of fragment.graphs.flatMap(usesIn))
    fields!.graph = renames.get(fields!.graph as string) ?? fields!.graph!;
  for (const graph of incoming) {
    graph.name = renames.get(graph.name) ?? graph.name;
    if (present.has(graph.name)) continue;
    document.graphs.push(graph);
    declared.push(`subgraph ${graph.name}`);
  }
}
