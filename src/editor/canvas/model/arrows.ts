/** The labelled arrows of a folded state machine. */
import { groupBy } from "../../../document/group-by.ts";
import { apart, between, boundsOf, centreOf, grown, holds, plus, type Point, type Rect } from "../geometry/rect.ts";
import type { Card } from "./diagram.ts";
import { isState } from "./frames.ts";
import type { Wire, WireEnd } from "./wires.ts";

/** Stands for the wires from one card, or from what is folded into it, to another. */
export interface Arrow {
  readonly key: string;
  readonly from: Card;
  readonly to: Card;
  readonly wires: readonly Wire[];
  /** What sets each wire off, with no repeats: a source or a wait, and then the conditions. */
  readonly labels: readonly (readonly string[])[];
  /** How far its middle is to the left of the straight line. */
  readonly bend: number;
}

export interface ArrowShape {
  /** A quadratic curve. */
  readonly curve: readonly [start: Point, control: Point, end: Point];
  /** Around the label's lines. */
  readonly label: Rect;
}

const MOST_LINES = 4;
const LONGEST_LINE = 28;
export const LABEL_LINE_HEIGHT = 15;
const LABEL_CHARACTER_WIDTH = 6.4;
/** A label looks back along at most so many nodes. */
const LONGEST_LOOK_BACK = 20;
/** Keeps apart the two arrows between one pair of cards. */
const LEAST_BEND = 14;
const BENDS = [0, 60, 110, 170, 240];
/** With more arrows than this, none is bent round the cards. */
const MOST_BENT = 200;
const CLEARANCE = 6;

/** A node's part in a label, if it has one: a source or a wait begins one, and a condition adds to it. */
function wordsAt({ card, port }: WireEnd): { words?: string; isCause: boolean } {
  const { summary, kind, shape } = card.layout;
  const isCause = isState(card) || shape?.inputs.size === 0 || shape?.outputs.get(port.name)?.waits === true;
  if (isState(card)) return { words: port.name, isCause };
  if (!isCause && kind !== "condition") return { isCause };
  if (port.name === "false" && summary.startsWith("if ")) return { words: `unless ${summary.slice(3)}`, isCause };
  return { words: port.name === "out" || port.name === "true" ? summary : `${port.label}: ${summary}`, isCause };
}

function labelOf(wire: Wire, into: ReadonlyMap<string, readonly Wire[]>): string[] {
  if (wire.kind === "data") return [wire.from.port.name];
  const parts: string[] = [];
  let end: WireEnd | undefined = wire.from;
  for (let steps = 0; end && steps < LONGEST_LOOK_BACK; steps++) {
    const { words, isCause } = wordsAt(end);
    if (words !== undefined) parts.unshift(words);
    const before: readonly Wire[] = into.get(end.card.id) ?? [];
    end = !isCause && before.length === 1 ? before[0]!.from : undefined;
  }
  const { name } = wire.to.port;
  if (parts.length === 0) parts.push(wire.from.card.layout.summary);
  return name === "enter" || name === "in" ? parts : [...parts, `→ ${name}`];
}

/** `hidden` are the wires that are not drawn. Those that stay within one folded state need no arrow. */
export function arrowsOf(
  hidden: readonly Wire[],
  all: readonly Wire[],
  cards: ReadonlyMap<string, Card>,
  foldedInto: ReadonlyMap<string, Card>,
): Arrow[] {
  const shownFor = ({ card }: WireEnd): Card => foldedInto.get(card.id) ?? card;
  const into = groupBy(
    all.filter(({ kind }) => kind === "signal"),
    ({ to }) => to.card.id,
  );
  const pairs = groupBy(
    hidden.filter(({ from, to }) => shownFor(from) !== shownFor(to)),
    ({ from, to }) => `${shownFor(from).id}>${shownFor(to).id}`,
  );
  return Array.from(pairs, ([key, wires]) => {
    const [from, to] = [shownFor(wires[0]!.from), shownFor(wires[0]!.to)];
    const least = pairs.has(`${to.id}>${from.id}`) ? LEAST_BEND : 0;
    const others = pairs.size > MOST_BENT ? [] : [...cards.values()].filter((card) => card !== from && card !== to);
    const isClear = (bend: number): boolean =>
      !samplesBetween(from, to, bend).some((point) => others.some((card) => holds(grown(card, CLEARANCE), point)));
    const bend = BENDS.map((more) => least + more).find(isClear) ?? least;
    const labels = new Map(wires.map((wire) => labelOf(wire, into)).map((parts) => [parts.join(), parts]));
    return { key, from, to, wires, labels: [...labels.values()], bend };
  });
}

/** The lines that are drawn beside an arrow. */
export function labelLines({ labels }: Arrow): string[] {
  const lines = labels
    .flatMap(([first, ...rest], i) => [i > 0 ? `or ${first}` : first!, ...rest])
    .map((text) => (text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE - 1)}…` : text));
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), "…"] : lines;
}

function leftOf([ax, ay]: Point, [bx, by]: Point): Point {
  const length = apart([ax, ay], [bx, by]) || 1;
  return [(by - ay) / length, (ax - bx) / length];
}

function along([a, b, c]: ArrowShape["curve"], t: number): Point {
  const axis = (i: 0 | 1): number => (1 - t) ** 2 * a[i] + 2 * t * (1 - t) * b[i] + t ** 2 * c[i];
  return [axis(0), axis(1)];
}

/** Where the line from a point in a rectangle towards another leaves it. */
function edgeTowards({ x, y, width, height }: Rect, from: Point, to: Point): Point {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const reach = (delta: number, start: number, low: number, size: number): number =>
    delta === 0 ? Infinity : ((delta > 0 ? low + size : low) - start) / delta;
  const t = Math.min(1, reach(dx, from[0], x, width), reach(dy, from[1], y, height));
  return [from[0] + dx * t, from[1] + dy * t];
}

function curveBetween(from: Rect, to: Rect, bend: number): ArrowShape["curve"] {
  const [nx, ny] = leftOf(centreOf(from), centreOf(to));
  // Its ends keep off the ports, which are level with the middle of each side.
  const aside = bend > 0 || Math.abs(ny) > 0.9 ? LEAST_BEND : 0;
  const [a, b] = [from, to].map((rect) => plus(centreOf(rect), [nx * aside, ny * aside])) as [Point, Point];
  const control: Point = [(a[0] + b[0]) / 2 + 2 * nx * bend, (a[1] + b[1]) / 2 + 2 * ny * bend];
  return [edgeTowards(grown(from, 2), a, control), control, edgeTowards(grown(to, 3), b, control)];
}

function samplesBetween(from: Rect, to: Rect, bend: number): Point[] {
  const curve = curveBetween(from, to, bend);
  return Array.from({ length: 23 }, (_, i) => along(curve, (i + 1) / 24));
}

/** The label is on the arrow's left, and towards its start, so that those of two arrows that cross do not meet. */
export function shapeOfArrow(arrow: Arrow, from: Rect = arrow.from, to: Rect = arrow.to): ArrowShape {
  const curve = curveBetween(from, to, arrow.bend);
  const lines = labelLines(arrow);
  const width = Math.max(...lines.map(({ length }) => length)) * LABEL_CHARACTER_WIDTH;
  const height = lines.length * LABEL_LINE_HEIGHT;
  const [nx, ny] = leftOf(curve[0], curve[2]);
  const isSlanted = Math.min(Math.abs(nx), Math.abs(ny)) > 0.2;
  const [x, y] = along(curve, isSlanted ? 0.35 : 0.5);
  const reach = (Math.abs(nx) * width + Math.abs(ny) * height) / 2 + 4;
  const offset = isSlanted && arrow.bend === 0 ? 0 : reach;
  return { curve, label: { x: x + nx * offset - width / 2, y: y + ny * offset - height / 2, width, height } };
}

export function arrowPath({ curve: [start, control, end] }: ArrowShape): string {
  return `M${start.join()}Q${control.join()} ${end.join()}`;
}

export function labelledBounds(arrow: Arrow): Rect {
  const { curve, label } = shapeOfArrow(arrow);
  return boundsOf([between(curve[0], curve[2]), label])!;
}
