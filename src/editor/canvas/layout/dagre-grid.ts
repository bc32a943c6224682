import { Graph, layout } from "@dagrejs/dagre";
import type { Grid } from "./arrange.ts";
import { treeGrid } from "./tree-grid.ts";

/** Dagre's time grows much faster than the size of a piece, and it recurses. */
const MOST_BOXES = 300;
const MOST_LINKS = 450;

/** Dagre is given points at equal spacing, so that its result falls into columns and lanes. */
export const dagreGrid: Grid = (ids, links) => {
  if (ids.length > MOST_BOXES || links.length > MOST_LINKS) return treeGrid(ids, links);
  // Its own tables are plain objects, which an id such as "constructor" would upset.
  const names = new Map(ids.map((id, index) => [id, `n${index}`]));
  const graph = new Graph().setGraph({ rankdir: "LR", align: "UL", nodesep: 10, edgesep: 10, ranksep: 10 });
  for (const name of names.values()) graph.setNode(name, { width: 0, height: 0 });
  for (const [from, to] of links) graph.setEdge(names.get(from)!, names.get(to)!, {});
  layout(graph);
  return new Map(
    Array.from(names, ([id, name]) => {
      const { x, y } = graph.node(name) as { x: number; y: number };
      return [id, [x, y]];
    }),
  );
};
