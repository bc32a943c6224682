import { analyze } from "../../compiler/check/analyze.ts";
import type { Reference } from "../../compiler/check/references.ts";
import { sideOf } from "../../document/name-index.ts";
import { splitPort } from "../../document/names.ts";
import type { CuewireDocument, WireDocument } from "../../document/schema.ts";
import { withoutStandInsOf } from "../../document/stand-ins.ts";
import type { Side } from "../../runtime/engine/program.ts";
import { copyJson } from "../../runtime/values/types.ts";
import { placeAt, setState } from "../edits/nodes.ts";
import { declarationsOf, FreshNames, type GraphScope, portsOf } from "../edits/scope.ts";
import { type Point, storedPoint } from "../edits/wires.ts";
import { respell } from "../names/rewrite.ts";
import { fingerprintOf } from "./copy.ts";
import { giveIdentities } from "./identities.ts";
import { addDeclarations, addGraphVariables, addSubgraphs, type Pasted } from "./paste-declarations.ts";
import { selfClashes } from "./paste-self.ts";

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
  const { actions } = declarationsOf(scope);
  // An action that the file has keeps its own stand-in, or its lack of one.
  const fragment = copyJson(withoutStandInsOf(original, ({ name }) => actions.has(name)));
  const pasted: Pasted = { nodes: [], comments: [], declared: [], clashes: [] };
  const [source] = fragment.graphs;
  if (!source) return pasted;
  const { nodes = [], wires = [], comments = [] } = source;
  const analysis = analyze({ ...fragment, scenarios: undefined }, library, { references: true });
  const reads = analysis.references.filter(({ member, path }) => member && path[1] === 0);
  const toSide = (item: { side?: Side }): Side => (sideOf(item) === sideOf(source) ? sideOf(graph) : sideOf(item));
  pasted.clashes.push(...leftOut(fragment), ...selfClashes(scope, analysis), ...strayReads(scope, fragment, reads));
  addSubgraphs(scope, fragment, toSide, pasted);
  addGraphVariables(scope, fragment, pasted);
  addDeclarations(scope, fragment, toSide, pasted);

  const ids = freshIds(
    graph.nodes ?? [],
    nodes,
    reads.map(({ name }) => name),
  );
  respell(
    fragment,
    reads.flatMap((at) => (at.targets.length > 0 ? { at, text: ids.get(at.name)! } : [])),
  );
  for (const node of nodes) {
    setState(node, ids.get(node.state ?? "") ?? stateFor(node.id));
    if (node.at) placeAt(node, [node.at[0] + dx, node.at[1] + dy]);
    pasted.nodes.push((node.id = ids.get(node.id)!));
  }
  giveIdentities(scope, nodes);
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
  for (const node of nodes)
    if (node.foldedComments) node.foldedComments = node.foldedComments.flatMap((id) => commentIds.get(id) ?? []);
  if (nodes.length > 0) graph.nodes = (graph.nodes ?? []).concat(nodes);
  if (renamed.length > 0) graph.wires = (graph.wires ?? []).concat(renamed);
  if (comments.length > 0) graph.comments = (graph.comments ?? []).concat(comments);
  return pasted;
}

/** What a whole file holds that a paste does not bring. */
function leftOut({ graphs, scenarios = [], scene = {} }: CuewireDocument): string[] {
  const parts = graphs.slice(1).flatMap(({ name, subgraph }) => (subgraph ? [] : `the graph "${name}"`));
  if (scenarios.length > 0) parts.push("the scenarios");
  if (Object.keys(scene).some((key) => key !== "zones" && key !== "props"))
    parts.push("the scene apart from its zones and props");
  if (parts.length === 0) return [];
  return [
    `Only the graph "${graphs[0]!.name}" was pasted, without ${parts.join(", ")}. Open the file to get all of it.`,
  ];
}

/** Reads of a node that was not copied, which another node of that id answers here. */
function strayReads(scope: GraphScope, { leftBehind }: CuewireDocument, reads: readonly Reference[]): Set<string> {
  const originals = new Set<unknown>(Array.isArray(leftBehind) ? leftBehind : []);
  const present = new Map(scope.graph.nodes?.map((node) => [node.id, node]));
  const declarations = declarationsOf(scope);
  const clashes = new Set<string>();
  for (const { name: id, member, targets } of reads) {
    const rival = targets.length === 0 ? present.get(id) : undefined;
    const type = rival && scope.library.get(rival.type);
    const port = member!.name;
    if (type && portsOf(rival, type, declarations).values.has(port) && !originals.has(fingerprintOf(rival, scope)))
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
