import type { GraphDocument } from "../../../document/schema.ts";
import { connect, insertOnWire, removeWires } from "../../../refactor/edits/wires.ts";
import { editGraph } from "../../editing/edit-graph.ts";
import { apart, type Point } from "../geometry/rect.ts";
import type { Card, Scene } from "../model/diagram.ts";
import { cardAt } from "../model/selection.ts";
import { type End, endName, pointOf, type Wire } from "../model/wires.ts";
import { fittingEnds, outputFirst, refusal } from "./rules.ts";

const PORT_REACH = 16;
/** A port's label counts as the port. */
const LABEL_REACH = 56;

export interface Landing {
  /** The port that the wire would end at, or that refuses it. */
  readonly end?: End;
  readonly refusal?: string;
}

/** What would come of dropping a wire at a point: on a port, that port; elsewhere on a card, its likeliest. */
export function landingAt(scene: Scene, anchors: readonly End[], point: Point): Landing | undefined {
  const card = cardAt(scene, point, PORT_REACH);
  if (!card) return undefined;
  const anchor = anchors[0]!;
  const ends = card.face.ports.map((port) => ({ card, port }));
  const offset = (end: End): number => apart(pointOf(end), point);
  const isOnLabel = (end: End): boolean =>
    end.port.side !== anchor.port.side && offset(end) < LABEL_REACH && Math.abs(pointOf(end)[1] - point[1]) <= 12;
  const aimed = ends
    .filter((end) => offset(end) <= PORT_REACH || isOnLabel(end))
    .sort((a, b) => offset(a) - offset(b))[0];
  if (aimed?.port === anchor.port || (!aimed && card.id === anchor.card.id)) return {};
  const end = aimed ?? fittingEnds(scene, anchor, card)[0];
  if (!end) {
    const verb = anchor.port.side === "output" ? "takes" : "gives";
    return {
      refusal: `Nothing on "${card.id}" ${verb} ${anchor.port.kind === "signal" ? "a signal" : "such a value"}.`,
    };
  }
  if (anchors.length > 1 && end.port.kind === "data" && end.port.side === "input")
    return { end, refusal: "A field takes only one wire." };
  return { end, refusal: anchors.map((other) => refusal(scene, other, end)).find(Boolean) };
}

export function joinEnds(graph: GraphDocument, a: End, b: End): void {
  const [from, to] = outputFirst(a, b);
  connect(graph, endName(from), endName(to), to.port.kind);
}

export function wireUp(a: End, b: End): void {
  editGraph("Add wire", ({ graph }) => joinEnds(graph, a, b));
}

/** Moves the loose ends of wires to another port. Each keeps its place in the order. */
export function moveWires(graph: GraphDocument, wires: readonly Wire[], end: End): void {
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

/** The ports by which a card would carry a wire through itself, if it has them. */
export function passageFor(scene: Scene, wire: Wire, card: Card): [input: End, output: End] | undefined {
  if (wire.kind === "data" && card.face.type?.role !== "formula") return undefined;
  const [input] = fittingEnds(scene, wire.from, card);
  const [output] = fittingEnds(scene, wire.to, card);
  return input && output && [input, output];
}

export function insertCard(graph: GraphDocument, scene: Scene, wire: Wire, card: Card): void {
  const passage = passageFor(scene, wire, card);
  if (passage) insertOnWire(graph, wire.index, endName(passage[0]), endName(passage[1]));
}
