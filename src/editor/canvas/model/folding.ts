/** What a graph shows when some of its states are folded. */
import { groupBy } from "../../../document/group-by.ts";
import { type Arrow, arrowsOf } from "./arrows.ts";
import type { Card } from "./diagram.ts";
import { isState, membersByState } from "./frames.ts";
import type { Wire, WireEnd } from "./wires.ts";

export interface Shown {
  /** In file order, which is also back to front. */
  readonly cards: ReadonlyMap<string, Card>;
  /** Those whose two ports are drawn. */
  readonly wires: readonly Wire[];
  /** What stands for the other wires into and out of folded states. */
  readonly arrows: readonly Arrow[];
  /** For each node that is hidden: the folded state that shows in its place. */
  readonly foldedInto: ReadonlyMap<string, Card>;
}

function hiddenAmong(cards: ReadonlyMap<string, Card>): Map<string, Card> {
  const foldedInto = new Map<string, Card>();
  const members = membersByState(cards);
  // States that are inside each other are never reached, and so hide nothing.
  const reached = [...cards.values()].filter(({ node }) => !cards.has(node.state ?? ""));
  for (const card of reached) {
    const holder = foldedInto.get(card.id) ?? (card.layout.folded ? card : undefined);
    for (const member of members.get(card.id) ?? []) {
      if (holder && isState(card)) foldedInto.set(member.id, holder);
      reached.push(member);
    }
  }
  return foldedInto;
}

export function shownOf(all: ReadonlyMap<string, Card>, allWires: readonly Wire[]): Shown {
  if (![...all.values()].some(({ layout }) => layout.folded))
    return { cards: all, wires: allWires, arrows: [], foldedInto: new Map() };
  const foldedInto = hiddenAmong(all);
  const cards = new Map([...all].filter(([id]) => !foldedInto.has(id)));
  const isDrawn = ({ card: { id, layout }, port }: WireEnd): boolean =>
    !foldedInto.has(id) && (!layout.folded || port === layout.header[port.side]);
  const byDrawn = groupBy(allWires, ({ from, to }) => isDrawn(from) && isDrawn(to));
  const arrows = arrowsOf(byDrawn.get(false) ?? [], allWires, cards, foldedInto);
  return { cards, wires: byDrawn.get(true) ?? [], arrows, foldedInto };
}
