/** One graph as geometry. What an edit did not touch keeps its identity, so that it is not drawn again. */

import type { Declarations } from "../../../document/declarations.ts";
import { fullNameOf, graphsOf } from "../../../document/name-ids.ts";
import type { CuewireDocument, NodeDocument, WireDocument } from "../../../document/schema.ts";
import { indexWires } from "../../../document/wires.ts";
import { declarationsOf, type GraphScope } from "../../../refactor/edits/scope.ts";
import { boundsOf, type Point, type Rect } from "../geometry/rect.ts";
import { labelledBounds } from "./arrows.ts";
import { type CardLayout, layOutCard, type Wiring } from "./card-layout.ts";
import { type Shown, shownOf } from "./folding.ts";
import { commentFrames, type Frame, stateFrames } from "./frames.ts";
import { placeUnplaced } from "./unplaced.ts";
import { type Wire, wiresOf } from "./wires.ts";

export interface Card extends Rect {
  readonly id: string;
  readonly node: NodeDocument;
  readonly layout: CardLayout;
  readonly wiring: Wiring | undefined;
}

export interface Diagram extends GraphScope, Shown {
  /** The graph's full name. */
  readonly name: string;
  readonly declarations: Declarations;
  /** With those that are hidden in folded states. */
  readonly allCards: ReadonlyMap<string, Card>;
  /** Those whose two nodes exist. */
  readonly allWires: readonly Wire[];
  /** The comments that show and the frames of open states, largest first. */
  readonly frames: readonly Frame[];
  readonly bounds: Rect | undefined;
  readonly wirings: ReadonlyMap<string, Wiring>;
  /** The places given to nodes that have none in the file. They last while the graph is shown. */
  readonly places: Map<string, Point>;
}

/** `previous` is the diagram of the same graph before an edit. */
export function buildDiagram(
  scope: GraphScope,
  expanded: ReadonlySet<string> = new Set(),
  previous?: Diagram,
): Diagram {
  const { document, graph, library } = scope;
  const declarations = previous && declaresTheSame(previous, scope) ? previous.declarations : declarationsOf(scope);
  const reusable = previous?.declarations === declarations ? previous.allCards : undefined;
  const wirings = previous && previous.graph.wires === graph.wires ? previous.wirings : wiringsOf(graph.wires ?? []);
  const places = previous?.places ?? new Map<string, Point>();
  const cards = new Map<string, Card>();
  const unplaced: Card[] = [];
  for (const node of graph.nodes ?? []) {
    const { id } = node;
    if (cards.has(id)) continue;
    const wiring = wirings.get(id);
    const old = reusable?.get(id);
    const isExpanded = expanded.has(id);
    if (old?.node === node && old.layout.expanded === isExpanded && sameWiring(old.wiring, wiring)) {
      cards.set(id, old);
      continue;
    }
    const layout = layOutCard(node, library.get(node.type), declarations, wiring, isExpanded);
    const at = node.at ?? places.get(id);
    const card = {
      id,
      node,
      layout,
      wiring,
      x: at?.[0] ?? 0,
      y: at?.[1] ?? 0,
      width: layout.width,
      height: layout.height,
    };
    cards.set(id, card);
    if (!at) unplaced.push(card);
  }
  for (const [id, [x, y]] of placeUnplaced(unplaced, cards, graph)) {
    places.set(id, [x, y]);
    cards.set(id, { ...cards.get(id)!, x, y });
  }
  const allWires = wiresOf(graph.wires ?? [], cards, wirings === previous?.wirings ? previous.allWires : undefined);
  const shown = shownOf(cards, allWires);
  const hiddenComments = new Set(
    [...cards.values()].flatMap(({ node, layout }) => (layout.folded && node.foldedComments) || []),
  );
  const frames = [
    ...commentFrames(graph).filter(({ id }) => !hiddenComments.has(id)),
    ...stateFrames(shown.cards),
  ].sort((a, b) => b.width * b.height - a.width * a.height);
  const bounds = boundsOf([...shown.cards.values(), ...frames, ...shown.arrows.map(labelledBounds)]);
  return {
    document,
    graph,
    library,
    name: fullNameOf(document, graph),
    declarations,
    ...shown,
    allCards: cards,
    allWires,
    frames,
    bounds,
    wirings,
    places,
  };
}

/** The graphs and levels are compared apart. An edit to the rest of these need not lay every card out again. */
const DECLARES_NOTHING = new Set(["graphs", "levels", "name", "description", "keys", "scenarios"]);

function declaresTheSame(before: GraphScope, after: GraphScope): boolean {
  const parts = ({ document, graph, library }: GraphScope): unknown[] => [
    library,
    graph.side,
    graph.for,
    graph.subgraph,
    graph.variables,
    ...Object.keys(document).flatMap((key) =>
      DECLARES_NOTHING.has(key) ? [] : [document[key as keyof CuewireDocument]],
    ),
    ...(document.levels ?? []).flatMap(({ name, scene, variables }) => [name, scene, variables]),
    ...graphsOf(document).filter((other) => other !== graph),
  ];
  const [a, b] = [parts(before), parts(after)];
  return a.length === b.length && a.every((part, index) => part === b[index]);
}

function wiringsOf(documents: readonly WireDocument[]): Map<string, Wiring> {
  const { wires, feeding } = indexWires(documents);
  const wirings = new Map<string, Wiring>();
  const of = (id: string): Wiring => {
    let wiring = wirings.get(id);
    if (!wiring) wirings.set(id, (wiring = { inputs: new Set(), outputs: new Set(), feeding: feeding.get(id) }));
    return wiring;
  };
  for (const { fromId, output, toId, input } of wires) {
    of(fromId).outputs.add(output);
    of(toId).inputs.add(input);
  }
  return wirings;
}

function sameWiring(a: Wiring | undefined, b: Wiring | undefined): boolean {
  if (a === b) return true;
  if (!a || !b || a.inputs.size !== b.inputs.size || a.outputs.size !== b.outputs.size) return false;
  for (const input of a.inputs)
    if (!b.inputs.has(input) || a.feeding?.get(input)?.start !== b.feeding?.get(input)?.start) return false;
  for (const output of a.outputs) if (!b.outputs.has(output)) return false;
  return true;
}
