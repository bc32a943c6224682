import { analyze } from "../../compiler/check/analyze.ts";
import type { Scope } from "../../compiler/check/flow.ts";
import { localUidOf } from "../../compiler/check/identities.ts";
import { newUid } from "../../document/identity.ts";
import { graphsOf, listHolding, valueAt, withValueAt } from "../../document/name-ids.ts";
import { sideOf } from "../../document/name-index.ts";
import type { GraphDocument, NodeDocument, RowDocument } from "../../document/schema.ts";
import { setState } from "../edits/nodes.ts";
import { FreshNames, type GraphScope } from "../edits/scope.ts";
import type { Point } from "../edits/wires.ts";
import { cutWires, leadsBack } from "./boundary.ts";
import { checkCollapsible, placeInFile, refuseCollapse, refuseNewErrors } from "./check.ts";
import { rebuildSide } from "./rebuild.ts";
import { Crossings, type Read, readsOf } from "./values.ts";

export interface Collapsed {
  /** The node that uses the new subgraph. */
  readonly id: string;
  /** What the graph's nodes and wires become. */
  readonly outer: Pick<GraphDocument, "nodes" | "wires">;
  readonly inner: GraphDocument;
}

const COLUMN = 320;
const LANE = 160;

/**
 * Works out how to replace some nodes by a subgraph that does the same. It changes nothing, so give it the document
 * itself, not a draft. Throws EditRefused if the behaviour would differ.
 */
export function collapse(
  { document, graph, library }: GraphScope,
  selected: ReadonlySet<string>,
  placeOf: (id: string) => Point,
): Collapsed {
  const analysis = analyze(document, library, { references: true });
  const side = analysis[sideOf(graph)];
  const scope =
    side.scopes.find((candidate) => candidate.graph === graph) ?? refuseCollapse("Fix the file's problems first.");
  const state = checkCollapsible(scope, selected);
  const references = analysis.references.filter(
    ({ path }) => path[0] === "graphs" && path[1] === scope.graphIndex && path[2] === "nodes",
  );
  const reads = readsOf(scope, references);
  const { inside, outside } = divide(scope, reads, selected);
  if (inside.size === 0) refuseCollapse("A formula goes along with the node that reads it, so select that too.");
  const names = new FreshNames([
    ...reads.keys(),
    ...graphsOf(document).map(({ name }) => name),
    ...scope.suppliers.keys(),
    "graph",
  ]);
  const id = names.take("part");

  const boundary = cutWires(scope, inside, id, names);
  const crossings = new Crossings(side, scope);
  const readsBy = (ids: ReadonlySet<string>): Read[] => [...ids].flatMap((reader) => reads.get(reader)!);
  const { inward, outward } = crossings.across(inside, readsBy(inside), readsBy(outside), leadsBack(boundary));

  const { left, top, right } = extentOf([...inside].map(placeOf));
  const given = boundary.entries.map((port) => crossings.through(port, inward));
  const inputs = boundary.entries.map((port, i) =>
    newNode(
      port.id,
      "input",
      [left - COLUMN, top + i * LANE],
      given[i]!.map(({ id: row, type }) => ({ id: row, type })),
    ),
  );
  const outputs = boundary.exits.map((port, i) =>
    newNode(port.id, "output", [right + COLUMN, top + i * LANE], crossings.through(port, outward)),
  );
  const useRows = new Map(given.flat().map(({ id: row, value }) => [row, { id: row, value }]));
  const use = { ...newNode(id, "subgraph", [left, top], [...useRows.values()]), fields: { graph: id }, inPlace: true };
  setState(use, state);

  const within = rebuildSide(scope, references, inside, boundary.dataWires, (end) => {
    const row = crossings.rowOf(end);
    const givers = inputs.filter(({ rows }) => rows?.some((other) => other.id === row));
    return givers.length === 1 ? `${givers[0]!.id}.${row}` : row;
  });
  for (const node of within.nodes) {
    if (!inside.has(node.state ?? "")) setState(node, undefined);
    // Its identity may have depended on a node that stays outside.
    const uid = localUidOf(scope.nodes.get(node.id)!);
    if (uid !== node.id) node.uid ??= uid;
  }
  const without = rebuildSide(
    scope,
    references,
    outside,
    boundary.dataWires,
    (end) => crossings.rowOf(end) && `${id}.${crossings.rowOf(end)}`,
  );
  const order = [...reads.keys()];
  const earlier = order.slice(0, order.indexOf(placeInFile(scope, inside)));
  without.nodes.splice(earlier.filter((other) => outside.has(other)).length, 0, use);

  const outer = { nodes: without.nodes, wires: [...boundary.outerWires, ...without.wires] };
  const inner = {
    name: id,
    uid: newUid(),
    ...(graph.side && { side: graph.side }),
    subgraph: true,
    nodes: [...inputs, ...within.nodes, ...outputs],
    wires: [...boundary.innerWires, ...within.wires],
  };
  const [list, at] = listHolding(document, "graph", scope.graphIndex);
  const graphs = [...(valueAt(document, list) as GraphDocument[]).with(at, { ...graph, ...outer }), inner];
  refuseNewErrors(analysis.diagnostics, analyze(withValueAt(document, list, graphs), library).diagnostics);
  return { id, outer, inner };
}

function newNode(id: string, type: string, at: [number, number], rows: RowDocument[]): NodeDocument {
  return { id, type, at, ...(rows.length > 0 && { rows }), uid: newUid() };
}

function extentOf(places: readonly Point[]): Record<"left" | "top" | "right", number> {
  const [xs, ys] = ([0, 1] as const).map((axis) => places.map((at) => at[axis]).sort((a, b) => a - b));
  return { left: xs![0]!, top: ys![0]!, right: xs![xs!.length - 1]! };
}

/** A formula has no memory, so it goes wherever it is read: inside, outside or both. */
function divide(
  scope: Scope,
  reads: ReadonlyMap<string, Read[]>,
  selected: ReadonlySet<string>,
): Record<"inside" | "outside", Set<string>> {
  const isFormula = (id: string): boolean => scope.nodes.get(id)?.type.role === "formula";
  const withFormulas = (ids: string[]): Set<string> => {
    const all = new Set(ids);
    for (const id of all)
      for (const { from } of reads.get(id)!) if (from?.type.role === "formula") all.add(from.document.id);
    return all;
  };
  const inside = withFormulas([...selected].filter((id) => !isFormula(id)));
  return { inside, outside: withFormulas([...reads.keys()].filter((id) => !inside.has(id))) };
}
