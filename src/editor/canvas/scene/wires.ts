import { splitPort } from "../../../runtime/document/names.ts";
import type { WireDocument } from "../../../runtime/document/schema.ts";
import type { Port, PortSide } from "./face.ts";
import { apart, between, boundsOf, plus, type Point, type Rect } from "./rect.ts";
import type { Card } from "./scene.ts";

/** One port of one card. */
export interface End {
  readonly card: Card;
  readonly port: Port;
}

export interface Wire {
  /** Lasts through edits to other wires, as its index does not. */
  readonly key: string;
  /** Into the graph's `wires`. */
  readonly index: number;
  readonly from: End;
  readonly to: End;
  readonly kind: Port["kind"];
  readonly via: readonly Point[];
  /** Its turn, from 1, if it is one of several signal wires from its output. */
  turn?: number;
}

export function endName({ card, port }: End): string {
  return `${card.id}.${port.name}`;
}

export function pointOf({ card, port }: End): Point {
  return [port.side === "input" ? card.x : card.x + card.width, card.y + port.y];
}

/** `previous` holds the same wires, drawn between the cards as they were before an edit. */
export function wiresOf(
  documents: readonly WireDocument[],
  cards: ReadonlyMap<string, Card>,
  previous?: readonly Wire[],
): Wire[] {
  const isCurrent = ({ card }: End): boolean => cards.get(card.id) === card;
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
  for (const port of card.face.ports)
    if (port.side === side && port.name === name && (!found || port.kind === preferred)) found = port;
  return found;
}

const STILL: Point = [0, 0];

/** The points that a wire passes through, with each end moved by a drag. Its bends follow when both ends move. */
export function routeOf({ from, to, via }: Wire, fromShift = STILL, toShift = STILL): Point[] {
  const bends = fromShift === toShift ? via.map((point) => plus(point, fromShift)) : via;
  return [plus(pointOf(from), fromShift), ...bends, plus(pointOf(to), toShift)];
}

export function routeBounds(route: readonly Point[]): Rect {
  return boundsOf(route.map((point) => between(point, point)))!;
}

type Curve = readonly [Point, Point, Point, Point];

/** A wire leaves and meets cards heading right, and passes through a bend in the way that it is going. */
function curvesOf(route: readonly Point[]): Curve[] {
  const heading = (index: number): number =>
    index === 0 || index === route.length - 1 || route[index + 1]![0] >= route[index - 1]![0] ? 1 : -1;
  return route.slice(1).map((end, index) => {
    const start = route[index]!;
    const across = end[0] - start[0];
    const down = Math.abs(end[1] - start[1]);
    const reach = across >= 0 ? Math.max(across / 2, Math.min(down / 2, 50)) : Math.min(60 + (down - across) / 5, 200);
    return [start, plus(start, [reach * heading(index), 0]), plus(end, [-reach * heading(index + 1), 0]), end];
  });
}

export function pathOf(route: readonly Point[]): string {
  return `M${route[0]!.join()}${curvesOf(route)
    .map((curve) => `C${curve.slice(1).join(" ")}`)
    .join("")}`;
}

function along([a, b, c, d]: Curve, t: number): Point {
  const s = 1 - t;
  const axis = (i: 0 | 1): number => s ** 3 * a[i] + 3 * s * s * t * b[i] + 3 * s * t * t * c[i] + t ** 3 * d[i];
  return [axis(0), axis(1)];
}

/** Where a wire's number is shown: past the middle, by which the wires of one output have parted. */
export function labelPoint(route: readonly Point[]): Point {
  return along(curvesOf(route)[0]!, 0.6);
}

const SAMPLE_SPACING = 12;
const MOST_SAMPLES = 400;

/** Points along each stretch of a route, ends included. */
export function samplesOf(route: readonly Point[]): Point[][] {
  return curvesOf(route).map((curve) => {
    const steps = Math.min(MOST_SAMPLES, 8 + Math.ceil(apart(curve[0], curve[3]) / SAMPLE_SPACING));
    return Array.from({ length: steps + 1 }, (_, step) => along(curve, step / steps));
  });
}

/** How near a route comes to a point, and on which stretch between its points. */
export function approach(route: readonly Point[], point: Point): { distance: number; stretch: number } {
  const distances = samplesOf(route).map((samples) => Math.min(...samples.map((sample) => apart(sample, point))));
  const distance = distances.reduce((a, b) => Math.min(a, b));
  return { distance, stretch: distances.indexOf(distance) };
}
