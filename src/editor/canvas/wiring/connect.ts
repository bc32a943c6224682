import type { GraphDocument } from "../../../document/schema.ts";
import type { GraphScope } from "../../../refactor/edits/scope.ts";
import { connect, insertOnWire, removeWires } from "../../../refactor/edits/wires.ts";
import { editGraph } from "../../editing/edit-graph.ts";
import { apart, type Point } from "../geometry/rect.ts";
import type { Card, Diagram } from "../model/diagram.ts";
import { cardAt } from "../model/selection.ts";
import { endName, pointOf, type Wire, type WireEnd } from "../model/wires.ts";
import { keepForEachIfMeant } from "./per-entity.ts";
import { fittingEnds, outputFirst, refusal } from "./rules.ts";

const PORT_REACH = 16;
/** A port's label counts as the port. */
const LABEL_REACH = 56;

export interface WireTarget {
  /** The port that the wire would end at, or that refuses it. */
  readonly end?: WireEnd;
  readonly refusal?: string;
}

/** The port that a wire dropped at a point would join: the one under it, or else the card's likeliest. */
export function wireTargetAt(diagram: Diagram, anchors: readonly WireEnd[], point: Point): WireTarget | undefined {
  const card = cardAt(diagram, point, PORT_REACH);
  if (!card) return undefined;
  const anchor = anchors[0]!;
  const ends = card.layout.ports.map((port) => ({ card, port }));
  const offset = (end: WireEnd): number => apart(pointOf(end), point);
  const isOnLabel = (end: WireEnd): boolean =>
    end.port.side !== anchor.port.side && offset(end) < LABEL_REACH && Math.abs(pointOf(end)[1] - point[1]) <= 12;
  const aimed = ends
    .filter((end) => offset(end) <= PORT_REACH || isOnLabel(end))
    .sort((a, b) => offset(a) - offset(b))[0];
  if (aimed?.port === anchor.port || (!aimed && card.id === anchor.card.id)) return {};
  const end = aimed ?? fittingEnds(diagram, anchor, card)[0];
  if (!end) {
    const verb = anchor.port.side === "output" ? "takes" : "gives";
    return {
      refusal: `Nothing on "${card.id}" ${verb} ${anchor.port.kind === "signal" ? "a signal" : "such a value"}.`,
    };
  }
  if (anchors.length > 1 && end.port.kind === "data" && end.port.side === "input")
    return { end, refusal: "A field takes only one wire." };
  return { end, refusal: anchors.map((other) => refusal(diagram, other, end)).find(Boolean) };
}

export function joinEnds(scope: GraphScope, a: WireEnd, b: WireEnd): void {
  const [from, to] = outputFirst(a, b);
  connect(scope.graph, endName(from), endName(to), to.port.kind);
  keepForEachIfMeant(scope, to);
}

export function wireUp(a: WireEnd, b: WireEnd): void {
  editGraph("Add wire", (scope) => joinEnds(scope, a, b));
}

/** Moves the loose ends of wires to another port. Each keeps its place in the order. */
export function moveWires(graph: GraphDocument, wires: readonly Wire[], end: WireEnd): void {
  const name = endName(end);
  const moved = new Set(wires.map(({ index }) => index));
  const side = end.port.side === "output" ? 0 : 1;
  for (const index of moved) graph.wires![index]![side] = name;
  const others = new Set(wires.map(({ index }) => graph.wires![index]![1 - side]));
  const takesOne = side === 1 && end.port.kind === "data";
  removeWires(
    graph,
    (wire, index) => !moved.has(index) && wire[side] === name && (takesOne || others.has(wire[1 - side])),
  );
}

export function deleteWires(wires: readonly Wire[]): void {
  const indices = new Set(wires.map(({ index }) => index));
  editGraph("Remove wire", ({ graph }) => removeWires(graph, (_, index) => indices.has(index)));
}

/** The input and output by which a card can be inserted on a wire, if it has them. */
export function portsForInsertion(
  diagram: Diagram,
  wire: Wire,
  card: Card,
): [input: WireEnd, output: WireEnd] | undefined {
  if (wire.kind === "data" && card.layout.type?.role !== "formula") return undefined;
  const [input] = fittingEnds(diagram, wire.from, card);
  const [output] = fittingEnds(diagram, wire.to, card);
  return input && output && [input, output];
}

export function insertCard(graph: GraphDocument, diagram: Diagram, wire: Wire, card: Card): void {
  const ports = portsForInsertion(diagram, wire, card);
  if (ports) insertOnWire(graph, wire.index, endName(ports[0]), endName(ports[1]));
}
