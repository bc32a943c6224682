import { Graph, layout } from "@dagrejs/dagre";
import { groupBy } from "../../../document/group-by.ts";
import type { Grid, Link } from "./arrange.ts";
import { treeGrid } from "./tree-grid.ts";

/** Dagre's time grows much faster than the size of a piece, and it recurses. */
const MOST_BOXES = 300;
const MOST_LINKS = 450;

/** Dagre is given points at equal spacing, so that its result falls into columns and lanes. */
export const dagreGrid: Grid = (ids, allLinks) => {
  if (ids.length > MOST_BOXES || allLinks.length > MOST_LINKS) return treeGrid(ids, allLinks);
  const links = withoutReturns(ids, allLinks);
  // Dagre keys plain objects by name, so an id such as "constructor" would break it.
  const names = new Map(ids.map((id, index) => [id, `n${index}`]));
  const graph = new Graph().setGraph({ rankdir: "LR", align: "UL", nodesep: 10, edgesep: 10, ranksep: 10 });
  for (const name of names.values()) graph.setNode(name, { width: 0, height: 0 });
  for (const [from, to] of links) graph.setEdge(names.get(from)!, names.get(to)!, {});
  // Dagre would otherwise stack the ends of one node's links in any order that has no crossing.
  layout(graph, { constraints: stackingOrder(links).map(([a, b]) => ({ left: names.get(a)!, right: names.get(b)! })) });
  return new Map(
    Array.from(names, ([id, name]) => {
      const { x, y } = graph.node(name) as { x: number; y: number };
      return [id, [x, y]];
    }),
  );
};

/** Pairs of boxes, upper then lower, whose links all come from the same box. */
function stackingOrder(links: readonly Link[]): Link[] {
  const sole = [...groupBy(links, ([, to]) => to).values()]
    .filter((into) => into.every(([from]) => from === into[0]![0]))
    .map((into) => into[0]!);
  return [...groupBy(sole, ([from]) => from).values()].flatMap((fan) =>
    fan.slice(1).map(([, to], index): Link => [fan[index]![1], to]),
  );
}

/** A link that closes a loop is drawn round the cards, so it should not push them out of line. */
function withoutReturns(ids: readonly string[], links: readonly Link[]): Link[] {
  const onward = groupBy(links, ([from]) => from);
  const targets = new Set(links.map(([, to]) => to));
  const visits = new Map<string, "under way" | "done">();
  const returns = new Set<Link>();
  const visit = (id: string): void => {
    if (visits.has(id)) return;
    visits.set(id, "under way");
    for (const link of onward.get(id) ?? []) {
      if (visits.get(link[1]) === "under way") returns.add(link);
      else visit(link[1]);
    }
    visits.set(id, "done");
  };
  for (const id of [...ids.filter((root) => !targets.has(root)), ...ids]) visit(id);
  return links.filter((link) => !returns.has(link));
}
