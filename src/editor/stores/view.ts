import { create } from "zustand";
import {
  fullGraphName,
  fullNameOf,
  graphAt,
  graphNamed,
  graphsOf,
  type Listed,
  listedIn,
} from "../../document/name-ids.ts";
import type { CuewireDocument, GraphDocument } from "../../document/schema.ts";
import { useDocument } from "./document.ts";

/** What the designer is looking at. None of it is saved in the file or undone. */
interface ViewState {
  /**
   * The index of the level that the canvas, the map and the preview are on, or null for the game with none. The graph
   * on the canvas is one of that level's, or one of the game's own.
   */
  readonly level: number | null;
  /** The index of the graph on the canvas, among all the file's, as `graphsOf` lists them. */
  readonly graph: number;
  /** Changes when another graph is shown, but not when this one is renamed or gets another index. */
  readonly graphKey: string;
  /** The ids of the selected nodes in that graph. */
  readonly nodes: ReadonlySet<string>;
  /** The ids of the selected comments. */
  readonly comments: ReadonlySet<string>;
  /** The key of the selected wire. */
  readonly wire: string | null;
  /** The canvas brings this node into view each time the object changes. */
  readonly revealed: { readonly node: string } | null;
}

const NOTHING = { nodes: new Set<string>(), comments: new Set<string>(), wire: null };

export const useView = create<ViewState>(() => ({ ...at(0, null), ...NOTHING, revealed: null }));

/** A level's graph brings its level with it. One of the game's own leaves the level as it is. */
function at(graph: number, level: number | null): Pick<ViewState, "level" | "graph" | "graphKey"> {
  const { document, opening } = useDocument.getState();
  const listed = listedIn(document, "graph")[graph];
  return {
    graph,
    level: listed?.level ? document.levels!.indexOf(listed.level) : level,
    graphKey: `${opening} ${listed ? keyOf(listed) : ""}`,
  };
}

function keyOf({ item, level, graph }: Listed): string {
  return JSON.stringify([level, graph, item].map((each) => each && (each.uid ?? each.name)));
}

function goTo(graph: number, level: number | null): void {
  const [now, next] = [useView.getState(), at(graph, level)];
  if (next.graphKey !== now.graphKey) useView.setState({ ...next, ...NOTHING });
  else if (next.graph !== now.graph || next.level !== now.level) useView.setState(next);
}

export function showGraph(graph: number): void {
  goTo(graph, useView.getState().level);
}

/** The canvas leaves another level's graph for this one's first, and stays on one of the game's own. */
export function showLevel(level: number | null): void {
  const { document } = useDocument.getState();
  const { graph } = useView.getState();
  const graphs = listedIn(document, "graph");
  const wanted = level === null ? undefined : document.levels?.[level];
  const owner = graphs[graph]?.level;
  const first = [wanted, undefined].map((each) => graphs.findIndex((listed) => listed.level === each));
  goTo(graphs[graph] && (!owner || owner === wanted) ? graph : (first.find((i) => i >= 0) ?? graphs.length), level);
}

/** The same, but it leaves one of the game's own graphs too. */
export function openLevel(level: number | null): void {
  showLevel(level);
  const tabs = graphsInSight(useDocument.getState().document, level).filter((each) => each.level);
  if (tabs.length > 0 && !tabs.some(({ index }) => index === useView.getState().graph)) showGraph(tabs[0]!.index);
}

/** The full name of the graph on the canvas. */
export function shownGraphName(): string {
  const { document } = useDocument.getState();
  return fullNameOf(document, graphAt(document, useView.getState().graph));
}

/** The index of a graph, or -1. A running game gives no level with a graph's name, so it is taken to be this one. */
export function findGraph(name: string): number {
  const { document } = useDocument.getState();
  const level = document.levels?.[useView.getState().level ?? -1]?.name;
  const found = [fullGraphName({ level, graph: name }), name].map((each) => graphNamed(document, each));
  return found.find((index) => index >= 0) ?? graphsOf(document).findIndex((graph) => graph.name === name);
}

/** The graphs that have tabs: the level's, and then the game's own. */
export function graphsInSight(
  document: CuewireDocument,
  level: number | null,
): (Listed<GraphDocument> & { index: number })[] {
  const all = listedIn(document, "graph").map((listed, index) => ({ ...listed, index }));
  const own = document.levels?.[level ?? -1];
  return [...all.filter((each) => own && each.level === own), ...all.filter((each) => !each.level)];
}

export function selectNodes(ids: Iterable<string>, comments: Iterable<string> = []): void {
  useView.setState({ nodes: new Set(ids), comments: new Set(comments), wire: null });
}

export function selectWire(wire: string): void {
  useView.setState({ ...NOTHING, wire });
}

/** Goes to a node's graph, selects the node and brings it into view. */
export function revealNode(graph: number, node: string): void {
  useView.setState({ ...at(graph, useView.getState().level), ...NOTHING, nodes: new Set([node]), revealed: { node } });
}

/** The index that a declaration has after a change, which may have renamed or moved it. Undefined if it has gone. */
export function indexAfter(
  kind: Parameters<typeof listedIn>[1],
  index: number,
  before: CuewireDocument,
  after: CuewireDocument,
): number | undefined {
  const [old, now] = [listedIn(before, kind)[index], listedIn(after, kind)];
  if (!old || (now[index] && keyOf(now[index]) === keyOf(old))) return old && index;
  const found = now.findIndex((listed) => keyOf(listed) === keyOf(old));
  return found < 0 ? undefined : found;
}

/** The first that the game's own graphs go to, which is a better guess at its start than the order of its files. */
function firstLevel({ levels = [], graphs }: CuewireDocument): number | null {
  if (levels.length === 0) return null;
  const journey = graphs.flatMap(({ nodes = [] }) => nodes).find(({ type }) => type === "level");
  return Math.max(
    0,
    levels.findIndex(({ name }) => name === journey?.fields?.level),
  );
}

useDocument.subscribe(({ document, opening }, before) => {
  const first = firstLevel(document);
  if (opening !== before.opening) return goTo(graphsInSight(document, first)[0]?.index ?? 0, first);
  const view = useView.getState();
  const level = view.level === null ? null : (indexAfter("level", view.level, before.document, document) ?? first);
  const graph = indexAfter("graph", view.graph, before.document, document);
  if (graph !== undefined) return goTo(graph, level);
  // Another version of the file may have renamed it with no word of its identity.
  const graphs = listedIn(document, "graph");
  const isInSight = (each: Listed): boolean => !each.level || each.level === document.levels?.[level ?? -1];
  const nearest = graphs.findLastIndex((each, i) => i <= view.graph && isInSight(each));
  goTo(nearest >= 0 ? nearest : Math.max(0, graphs.findIndex(isInSight)), level);
});
