import type { AnyNode } from "acorn";
import type { FlowNode } from "../../compiler/check/flow.ts";
import { childrenOf, parseExpression } from "../../compiler/expression/parse.ts";
import type { Signal } from "../../runtime/engine/signal.ts";
import { Entity } from "../../runtime/values/entity.ts";
import { isList, type Value } from "../../runtime/values/types.ts";
import { compileProbe, type Probe, type ProbePlace } from "./probe.ts";
import { sourceOf } from "./traced-program.ts";

const MOST_MEMBERS = 8;
const MOST_CHARACTERS = 200;
const MOST_OPERANDS = 6;

/** A value that is small, and keeps no entity alive. Text is in quotes, so that it differs from an entity's id. */
export type Brief = boolean | number | string | readonly Brief[];

/** A name or a part of an expression, and what it came to. */
export type ObservedValue = readonly [label: string, value: Brief];

export function brief(value: unknown): Brief {
  if (typeof value === "number" || typeof value === "boolean") return value;
  if (typeof value === "string")
    return `"${value.length > MOST_CHARACTERS ? `${value.slice(0, MOST_CHARACTERS)}…` : value}"`;
  if (!isList(value)) return value instanceof Entity ? value.id : "none";
  const members = value.slice(0, MOST_MEMBERS).map(brief);
  return value.length > MOST_MEMBERS ? [...members, `… ${value.length} in all`] : members;
}

export function briefText(value: Brief): string {
  if (typeof value === "number") return String(Number(Math.abs(value) < 1 ? value.toPrecision(4) : value.toFixed(3)));
  return typeof value === "object" ? `(${value.map(briefText).join(", ")})` : String(value);
}

/** `who`, then the latest value of each name on a signal. */
export function signalValues(signal: Signal): ObservedValue[] {
  const values = new Map<string, Value>([["who", signal.who]]);
  for (let layer: Signal | null = signal; layer; layer = layer.before)
    for (const [i, name] of layer.shape?.names.entries() ?? [])
      if (!values.has(name)) values.set(name, layer.values[i]!);
  return Array.from(values, ([name, value]) => [name, brief(value)]);
}

const COMPARISON = /^([<>]=?|[!=]==?)$/;

/** What a condition compares or tests: `hp` and `who.armor` in `hp < 30 && !who.armor`. */
function operandsOf(tree: AnyNode): AnyNode[] {
  if (tree.type === "ParenthesizedExpression") return operandsOf(tree.expression);
  if (tree.type === "UnaryExpression" && tree.operator === "!") return operandsOf(tree.argument);
  if (tree.type === "LogicalExpression" || (tree.type === "BinaryExpression" && COMPARISON.test(tree.operator)))
    return [...operandsOf(tree.left), ...operandsOf(tree.right)];
  return [tree];
}

function isConstant(part: AnyNode): boolean {
  return part.type === "Identifier" ? part.name === "none" : childrenOf(part).every(isConstant);
}

function isFormulaValue(part: AnyNode, { scope }: FlowNode): boolean {
  const id = part.type === "MemberExpression" && part.object.type === "Identifier" ? part.object.name : "";
  return scope.nodes.get(id)?.type.role === "formula";
}

function compileOperands(name: string, place: ProbePlace): [label: string, probe: Probe][] {
  const { node } = place;
  const source = sourceOf(node, name);
  if (source === undefined) return [];
  const parts = operandsOf(parseExpression(source)).filter((part) => !isConstant(part) && !isFormulaValue(part, node));
  const labels = new Set(parts.map(({ start, end }) => source.slice(start, end)));
  // A formula's value and rows are traced as they are read.
  for (const row of node.type.role === "formula" ? node.shape.rowFields.keys() : []) labels.delete(row);
  return [...labels].slice(0, MOST_OPERANDS).flatMap((label): [string, Probe][] => {
    try {
      return [[label, compileProbe(label, place)]];
    } catch {
      // It rolls dice, so it cannot be read a second time.
      return [];
    }
  });
}

const operands = new WeakMap<FlowNode, Map<string, [label: string, probe: Probe][]>>();

/** What the operands of a node's condition come to now. One that faults is left out, as `&&` may have left it out. */
export function readOperands(name: string, place: ProbePlace): ObservedValue[] {
  let byName = operands.get(place.node);
  if (!byName) operands.set(place.node, (byName = new Map<string, [string, Probe][]>()));
  if (!byName.has(name)) byName.set(name, compileOperands(name, place));
  const observed: ObservedValue[] = [];
  for (const [label, probe] of byName.get(name)!) {
    try {
      observed.push([label, brief(probe(place.engine, place.signal))]);
    } catch {
      continue;
    }
  }
  return observed;
}
