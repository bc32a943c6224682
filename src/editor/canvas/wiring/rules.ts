/** Which wires can work. */
import { wireKind } from "../../../compiler/check/wires.ts";
import { canConvert, conversionError, typeName } from "../../../compiler/expression/convert.ts";
import { FieldError } from "../../../document/diagnostics.ts";
import { isValueType, itemType, own, type ValueType } from "../../../runtime/values/types.ts";
import { useAnalysis } from "../../stores/analysis.ts";
import { layOutCard } from "../model/card-layout.ts";
import type { Card, Diagram } from "../model/diagram.ts";
import type { WireEnd } from "../model/wires.ts";
import { describeProblem } from "../state/problems.ts";

/** The type that a data port gives or takes. Undefined for a value whose type checking has not found. */
export function dataType(
  graph: string,
  { card, port }: WireEnd,
  valueTypes = useAnalysis.getState().valueTypes,
): ValueType | "any" | "list" | undefined {
  return typeof port.type === "object" ? valueTypes.get(`${graph}/${card.id}.${port.name}`) : port.type;
}

export function outputFirst(a: WireEnd, b: WireEnd): [from: WireEnd, to: WireEnd] {
  return a.port.side === "output" ? [a, b] : [b, a];
}

/** Why a wire between two ports cannot work, or undefined if it can. */
export function refusal(diagram: Diagram, a: WireEnd, b: WireEnd): string | undefined {
  if (a.port.side === b.port.side) return `Both are ${a.port.side}s. A wire goes from an output to an input.`;
  const [from, to] = outputFirst(a, b);
  const [source, target] = [from.card.layout.shape, to.card.layout.shape];
  // Nothing is known of an unknown node's ports.
  if (!source || !target) return undefined;
  try {
    if (wireKind(source, from.port.name, target, to.port.name) === "signal") return undefined;
  } catch (thrown) {
    if (thrown instanceof FieldError) return describeProblem(thrown);
    throw thrown;
  }
  if (from.card.id === to.card.id && !own(from.card.layout.type!.readouts, from.port.name))
    return "A node cannot use a value that it gives itself.";
  if (feeds(diagram, to.card, from.card))
    return `"${from.card.id}" needs "${to.card.id}", so this would make a circle. Break it with a variable.`;
  const [gives, takes] = [dataType(diagram.name, from), to.port.type];
  const isKnown = (type: unknown): type is ValueType =>
    isValueType(type) || (typeof type === "string" && diagram.declarations.data.of(type) !== undefined);
  if (!isKnown(gives)) return undefined;
  if (takes === "list") return itemType(gives) ? undefined : `This gives ${typeName(gives)}, which is not a list.`;
  return isKnown(takes) && !canConvert(gives, takes) ? describeProblem(conversionError(gives, takes)) : undefined;
}

/** Whether one formula's value reaches another through formulas alone. */
function feeds({ allCards: cards }: Diagram, first: Card, last: Card): boolean {
  if (first.layout.type?.role !== "formula") return false;
  const needed = new Set([last.id]);
  for (const id of needed) {
    const card = cards.get(id);
    if (card?.layout.type?.role !== "formula") continue;
    for (const { fromId } of card.wiring?.feeding?.values() ?? []) needed.add(fromId);
  }
  return needed.has(first.id);
}

/** The ports of a card that can be wired to `anchor`, hidden extras too. The likeliest comes first. */
export function fittingEnds(diagram: Diagram, anchor: WireEnd, card: Card): WireEnd[] {
  const { node, layout, wiring } = card;
  const { ports } =
    layout.extras.length > 0 ? layOutCard(node, layout.type, diagram.declarations, wiring, true) : layout;
  const wanted = dataType(diagram.name, anchor);
  const rank = (end: WireEnd): number => {
    const { name, wired, kind } = end.port;
    if (kind === "signal") return name === "in" ? -1 : Number(wired && end.port.side === "input");
    const type = dataType(diagram.name, end);
    const conversion = type === wanted ? 0 : type === "text" ? 2 : 1;
    return conversion + (layout.extras.includes(name) ? 3 : 0) + (wired && end.port.side === "input" ? 6 : 0);
  };
  return ports
    .filter((port) => port.side !== anchor.port.side && port.kind === anchor.port.kind && !port.missing)
    .map((port) => ({ card, port: layout.ports.find((shown) => isSamePort(shown, port)) ?? port }))
    .filter((end) => refusal(diagram, anchor, end) === undefined)
    .sort((a, b) => rank(a) - rank(b));
}

function isSamePort(a: WireEnd["port"], b: WireEnd["port"]): boolean {
  return a.name === b.name && a.side === b.side && a.kind === b.kind;
}
