/** Where the changes of one graph are on the canvas. */
import { splitPort } from "../../../document/names.ts";
import type { CommentDocument, NodeDocument, WireDocument } from "../../../document/schema.ts";
import type { Change } from "../../../refactor/compare/diff.ts";
import { COMMENT, NODE, WIRE } from "../../../refactor/versions/kinds.ts";
import type { Thing } from "../../../refactor/versions/things.ts";
import type { Rect } from "../geometry/rect.ts";
import { buildDiagram, type Card, type Diagram } from "./diagram.ts";
import type { Wire } from "./wires.ts";

export interface BoxMark {
  /** A card or a comment. One that was removed is as it used to be. */
  readonly box: Rect & { readonly id: string };
  readonly effect: Change["effect"];
  readonly changes: Change[];
  /** What a removed one said. */
  readonly text?: string;
}

export interface WireMark {
  readonly wire: Wire;
  readonly effect: Change["effect"];
  readonly change: Change;
}

function endsOf({ data }: Thing): WireDocument {
  return [data.from as string, data.to as string];
}

/** What has been removed, laid out as it was, with the nodes that its wires led to. */
function removedPart({ document, graph, library, allCards }: Diagram, changes: readonly Change[]): Diagram {
  const things = changes.flatMap(({ effect, thing, wires }) => (effect === "removed" ? [thing, ...wires] : []));
  const dataOf = (kind: Thing["kind"]): unknown[] => things.flatMap((thing) => (thing.kind === kind ? thing.data : []));
  const wires = [...new Set(things)].filter(({ kind }) => kind === WIRE).map(endsOf);
  const ends = new Set(
    wires.flatMap(([from, to]) => [from, to].flatMap((end) => allCards.get(splitPort(end)[0]) ?? [])),
  );
  const nodes = [
    ...(dataOf(NODE) as NodeDocument[]),
    ...Array.from(ends, ({ node, x, y }): NodeDocument => ({ ...node, at: [x, y] })),
  ];
  return buildDiagram({
    document,
    library,
    graph: { ...graph, nodes, wires, comments: dataOf(COMMENT) as CommentDocument[] },
  });
}

/** A folded state stands for all that has changed inside it. */
export function marksOf(diagram: Diagram, changes: readonly Change[]): { boxes: BoxMark[]; wires: WireMark[] } {
  const removed = removedPart(diagram, changes);
  const [drawn, gone] = [diagram.wires, removed.allWires].map(
    (wires) => new Map(wires.map((wire) => [wire.key, wire])),
  );
  const boxes = new Map<Rect, BoxMark>();
  const wires = new Map<Wire, WireMark>();
  const mark = (change: Change, box: BoxMark["box"] | undefined, effect: Change["effect"], text?: string): void => {
    if (box) (boxes.get(box) ?? boxes.set(box, { box, effect, text, changes: [] }).get(box)!).changes.push(change);
  };
  const foldedRound = (id: string): Card | undefined => {
    const state = diagram.allCards.get(removed.allCards.get(id)?.node.state ?? "");
    return diagram.foldedInto.get(id) ?? (state?.layout.folded ? state : diagram.foldedInto.get(state?.id ?? ""));
  };
  for (const change of changes) {
    const { thing, effect, place } = change;
    const isRemoved = effect === "removed";
    for (const each of thing.kind === WIRE ? [thing] : change.wires) {
      const ends = endsOf(each).slice(0, 2) as string[];
      const ids = ends.map((end) => splitPort(end)[0]);
      const wire = (isRemoved ? gone : drawn)!.get(ends.join(">"));
      if (wire && !ids.some(foldedRound)) wires.set(wire, { wire, effect, change });
      else if (each === thing)
        mark(change, ids.map(foldedRound).find(Boolean) ?? diagram.cards.get(ids[0]!), "changed");
    }
    if (thing.kind === COMMENT) {
      const frame = (isRemoved ? removed : diagram).frames.find(({ comment }) => comment?.id === thing.name);
      mark(change, frame, effect, isRemoved ? frame?.comment?.text : undefined);
    } else if (place.node !== undefined) {
      const folded = foldedRound(place.node);
      const ghost = isRemoved && thing.kind === NODE ? removed.allCards.get(place.node) : undefined;
      if (folded) mark(change, folded, "changed");
      else
        mark(
          change,
          ghost ?? diagram.cards.get(place.node),
          thing.kind === NODE ? effect : "changed",
          ghost?.layout.summary,
        );
    }
  }
  return { boxes: [...boxes.values()], wires: [...wires.values()] };
}
