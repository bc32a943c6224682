import { type ReactElement, useMemo, useState } from "react";
import { NodeIcon } from "../../ui/NodeIcon.tsx";
import { type Destination, trialCard } from "../actions/add.ts";
import { choicesToAdd } from "../actions/choices.tsx";
import { type Choice, EntryList } from "../catalogue/EntryList.tsx";
import { search } from "../catalogue/search.ts";
import { useEntries } from "../catalogue/use-entries.ts";
import { apart, centreOf } from "../geometry/rect.ts";
import type { Card, Diagram } from "../model/diagram.ts";
import { endName, type WireEnd } from "../model/wires.ts";
import { closeOverlay, goToCard } from "../state/focus.ts";
import { currentDiagram } from "../state/stores.ts";
import { portsForInsertion, wireUp } from "../wiring/connect.ts";
import { fittingEnds } from "../wiring/rules.ts";
import { Floating } from "./Floating.tsx";

const MOST_CARDS_OFFERED = 12;

/** The nodes that fit where the search was opened. From a port, also the ports already there that it can be wired to. */
export function NodeSearch(destination: Destination): ReactElement {
  const { at, anchor, wire } = destination;
  const [query, setQuery] = useState("");
  const [diagram] = useState(currentDiagram);
  const fits = (card: Card): boolean =>
    anchor
      ? fittingEnds(diagram, anchor, card).length > 0
      : !wire || portsForInsertion(diagram, wire, card) !== undefined;
  const isFree = !anchor && !wire;
  const entries = useEntries(query).filter((entry) => isFree || fits(trialCard(diagram, entry)));
  const added = choicesToAdd(entries, query, () => destination, closeOverlay).filter(({ entry }) => isFree || entry);
  const existing = useMemo(() => (anchor ? portChoices(diagram, anchor, query) : []), [diagram, anchor, query]);
  const placeholder = anchor ? `Wire ${endName(anchor)} to…` : wire ? "Insert on the wire…" : "Add a node…";
  return (
    <Floating at={at} label="Add node" className="node-search">
      <EntryList
        label="Find a node"
        placeholder={placeholder}
        query={query}
        onQuery={setQuery}
        choices={[...added, ...existing]}
      />
    </Floating>
  );
}

function portChoices(diagram: Diagram, anchor: WireEnd, query: string): Choice[] {
  const [nodeQuery = "", portQuery = ""] = query.trim().split(".");
  const cards = [...diagram.cards.values()]
    .map((card) => ({
      card,
      title: card.id,
      keywords: [],
      help: card.layout.summary,
      away: apart(centreOf(card), centreOf(anchor.card)),
    }))
    .sort((a, b) => a.away - b.away);
  return search(cards, nodeQuery)
    .slice(0, MOST_CARDS_OFFERED)
    .flatMap(({ card }) => fittingEnds(diagram, anchor, card))
    .filter(({ port }) => port.name.toLowerCase().startsWith(portQuery.toLowerCase()))
    .map((end) => ({
      key: `port ${endName(end)}`,
      title: endName(end),
      help: end.port.help ?? `Wires it to ${end.card.layout.summary}.`,
      heading: "On the canvas",
      detail: "on the canvas",
      icon: <NodeIcon type={end.card.layout.type} />,
      choose() {
        closeOverlay();
        wireUp(anchor, end);
        goToCard(end.card.id);
      },
    }));
}
