import { moveNodes } from "../../../refactor/edits/nodes.ts";
import { editGraph } from "../../editing/edit-graph.ts";
import { notify } from "../../stores/notices.ts";
import type { Arrangement } from "../geometry/arrange.ts";
import { boundsOf, type Point, type Rect } from "../geometry/rect.ts";
import { applyLayout, planLayout } from "../layout/plan.ts";
import { shiftSelection } from "../layout/shift.ts";
import type { Card } from "../model/diagram.ts";
import { isState } from "../model/frames.ts";
import { cardsOf, everything, withContents } from "../model/selection.ts";
import { fit } from "../state/camera.ts";
import { currentDiagram, currentSelection } from "../state/stores.ts";

export type Edge = "left" | "right" | "top" | "bottom";

/** Moves each selected card by its own amount. A state takes its members along. */
function shiftEach(label: string, shifts: (cards: Card[], bounds: Rect) => Point[]): void {
  const diagram = currentDiagram();
  const { nodes } = currentSelection();
  const cards = cardsOf(diagram, nodes).filter(({ node }) => !nodes.has(node.state ?? ""));
  const bounds = boundsOf(cards);
  if (!bounds) return;
  const moves = shifts(cards, bounds).map((shift, index) => ({ card: cards[index]!, shift }));
  editGraph(label, ({ graph }) => {
    moveNodes(graph, new Map(moves.map(({ card, shift }) => [card.id, [card.x + shift[0], card.y + shift[1]]])));
    for (const { card, shift } of moves)
      if (isState(card))
        shiftSelection(
          graph,
          diagram,
          withContents(diagram, { nodes: new Set([card.id]), comments: new Set() }),
          shift,
          true,
        );
  });
}

export function align(edge: Edge): void {
  shiftEach(`Align ${edge}`, (cards, all) =>
    cards.map(({ x, y, width, height }) => {
      const shifts: Record<Edge, Point> = {
        left: [all.x - x, 0],
        right: [all.x + all.width - x - width, 0],
        top: [0, all.y - y],
        bottom: [0, all.y + all.height - y - height],
      };
      return shifts[edge];
    }),
  );
}

/** Evens out the gaps between the selected cards, along whichever way they are more spread. */
export function distribute(): void {
  shiftEach("Space evenly", (cards, all) => {
    const [start, size] = all.width > all.height ? (["x", "width"] as const) : (["y", "height"] as const);
    const gap = (all[size] - cards.reduce((sum, card) => sum + card[size], 0)) / Math.max(1, cards.length - 1);
    const offsets = new Map<Card, number>();
    let next = all[start];
    for (const card of cards.toSorted((a, b) => a[start] - b[start])) {
      offsets.set(card, next - card[start]);
      next += card[size] + gap;
    }
    return cards.map((card) => (start === "x" ? [offsets.get(card)!, 0] : [0, offsets.get(card)!]));
  });
}

let worker: Worker | undefined;

/** Lays out the selection, or with fewer than two nodes in it, the whole graph. */
export function tidy(): void {
  const diagram = currentDiagram();
  const selection = withContents(diagram, currentSelection());
  const whole = cardsOf(diagram, selection.nodes).length < 2;
  const plan = planLayout(diagram, whole ? everything(diagram) : selection);
  worker?.terminate();
  worker = new Worker(new URL("../layout/worker.ts", import.meta.url), { type: "module" });
  worker.addEventListener("error", ({ message }) =>
    notify(`The graph could not be laid out. ${message ?? ""}`, { tone: "error" }),
  );
  worker.addEventListener("message", ({ data }: MessageEvent<Arrangement>) => {
    worker?.terminate();
    if (currentDiagram().graph !== diagram.graph)
      return notify("The graph changed while it was being laid out, so it was left as it is.");
    editGraph("Tidy layout", (scope) => applyLayout(scope, diagram, plan, data));
    if (whole) fit(currentDiagram().bounds);
  });
  worker.postMessage(plan);
}
