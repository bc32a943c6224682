import { splitPort } from "../../../document/names.ts";
import type { WireDocument } from "../../../document/schema.ts";
import type { Point } from "../geometry/rect.ts";
import type { Port, PortSide } from "./card-layout.ts";
import type { Card } from "./diagram.ts";

/** One port of one card. */
export interface WireEnd {
  readonly card: Card;
  readonly port: Port;
}

export interface Wire {
  /** Unlike `index`, it stays the same when other wires are added or removed. */
  readonly key: string;
  /** Into the graph's `wires`. */
  readonly index: number;
  readonly from: WireEnd;
  readonly to: WireEnd;
  readonly kind: Port["kind"];
  readonly via: readonly Point[];
  /** Its turn, from 1, if it is one of several signal wires from its output. */
  turn?: number;
}

export function endName({ card, port }: WireEnd): string {
  return `${card.id}.${port.name}`;
}

export function pointOf({ card, port }: WireEnd): Point {
  return [port.side === "input" ? card.x : card.x + card.width, card.y + port.y];
}

/** `previous` holds the same wires, drawn between the cards as they were before an edit. */
export function wiresOf(
  documents: readonly WireDocument[],
  cards: ReadonlyMap<string, Card>,
  previous?: readonly Wire[],
): Wire[] {
  const isCurrent = ({ card }: WireEnd): boolean => cards.get(card.id) === card;
  if (previous?.length === documents.length) {
    const kept = previous.map((wire) => {
      if (isCurrent(wire.from) && isCurrent(wire.to)) return wire;
      const moved = wireBetween(documents[wire.index]!, wire.index, wire.key, cards);
      return moved?.kind === wire.kind ? { ...moved, turn: wire.turn } : undefined;
    });
    if (kept.every((wire) => wire !== undefined)) return kept;
  }
  const wires: Wire[] = [];
  const keys = new Set<string>();
  const lastFrom = new Map<Port, Wire>();
  for (const [index, document] of documents.entries()) {
    const name = `${document[0]}>${document[1]}`;
    const wire = wireBetween(document, index, keys.has(name) ? `${name}#${index}` : name, cards);
    if (!wire) continue;
    keys.add(name);
    wires.push(wire);
    if (wire.kind === "data") continue;
    const earlier = lastFrom.get(wire.from.port);
    if (earlier) wire.turn = (earlier.turn ??= 1) + 1;
    lastFrom.set(wire.from.port, wire);
  }
  return wires;
}

const STRAIGHT: readonly Point[] = [];

function wireBetween(
  [from, to, more]: WireDocument,
  index: number,
  key: string,
  cards: ReadonlyMap<string, Card>,
): Wire | undefined {
  const [sourceId, outputName] = splitPort(from);
  const [targetId, inputName] = splitPort(to);
  const source = cards.get(sourceId);
  const target = cards.get(targetId);
  if (!source || !target) return undefined;
  // A name can belong to a signal port and a data port at once. The other end tells which is meant.
  const takes = findPort(target, "input", inputName, "signal")!;
  const output = findPort(source, "output", outputName, takes.kind)!;
  const input = findPort(target, "input", inputName, output.kind)!;
  const kind = output.missing ? input.kind : output.kind;
  const via = more?.via ?? STRAIGHT;
  return { key, index, from: { card: source, port: output }, to: { card: target, port: input }, kind, via };
}

/** The port of that name: the one of the preferred kind if there are two. */
export function findPort(card: Card, side: PortSide, name: string, preferred: Port["kind"]): Port | undefined {
  let found: Port | undefined;
  for (const port of card.layout.ports)
    if (port.side === side && port.name === name && (!found || port.kind === preferred)) found = port;
  return found;
}
