import type { FlowNode } from "../../compiler/check/flow.ts";
import { roundedText } from "../../definition/explain.ts";
import type { Signal } from "../../runtime/engine/signal.ts";
import { DataValue } from "../../runtime/values/data.ts";
import { Entity } from "../../runtime/values/entity.ts";
import { isList, type Value } from "../../runtime/values/types.ts";
import { expressionOf, operandsOf } from "./expression-text.ts";
import { compileProbe, type Probe, type ProbePlace } from "./probe.ts";

const MOST_MEMBERS = 8;
const MOST_CHARACTERS = 200;

/** A value that is small, and keeps no entity alive. Text is in quotes, so that it differs from an entity's id. */
export type Brief = boolean | number | string | readonly Brief[];

/** A name or a part of an expression, and what it came to. */
export type ObservedValue = readonly [label: string, value: Brief];

export function brief(value: unknown): Brief {
  if (typeof value === "number" || typeof value === "boolean") return value;
  if (typeof value === "string")
    return `"${value.length > MOST_CHARACTERS ? `${value.slice(0, MOST_CHARACTERS)}…` : value}"`;
  if (!isList(value)) return value instanceof Entity || value instanceof DataValue ? value.id : "none";
  const members = value.slice(0, MOST_MEMBERS).map(brief);
  return value.length > MOST_MEMBERS ? [...members, `… ${value.length} in all`] : members;
}

export function briefText(value: Brief): string {
  if (typeof value === "number") return roundedText(value, 3);
  if (typeof value !== "object") return String(value);
  // Sines and cosines leave rounding errors in vectors.
  const isTiny = (member: Brief): boolean => typeof member === "number" && member !== 0 && Math.abs(member) < 1e-10;
  return `(${value.map((member) => (isTiny(member) ? "≈0" : briefText(member))).join(", ")})`;
}

/** `who`, then the latest value of each name on a signal. */
export function signalValues(signal: Signal): ObservedValue[] {
  const values = new Map<string, Value>([["who", signal.who]]);
  for (let layer: Signal | null = signal; layer; layer = layer.before)
    for (const [i, name] of layer.shape?.names.entries() ?? [])
      if (!values.has(name)) values.set(name, layer.values[i]!);
  return Array.from(values, ([name, value]) => [name, brief(value)]);
}

/** Undefined for text that cannot be read a second time, such as a roll of the dice. */
function tryProbe(text: string, place: ProbePlace, as?: "bool"): Probe | undefined {
  try {
    return compileProbe(text, place, as);
  } catch {
    return undefined;
  }
}

/** Undefined if it faults. */
function tryRead(probe: Probe | undefined, { engine, signal }: ProbePlace): Value | undefined {
  try {
    return probe?.(engine, signal);
  } catch {
    return undefined;
  }
}

interface ConditionProbes {
  readonly whole: Probe | undefined;
  readonly operands: readonly (readonly [label: string, probe: Probe | undefined])[];
}

const conditions = new WeakMap<FlowNode, Map<string, ConditionProbes>>();

function probesOf(name: string, place: ProbePlace): ConditionProbes {
  let byName = conditions.get(place.node);
  if (!byName) conditions.set(place.node, (byName = new Map<string, ConditionProbes>()));
  if (!byName.has(name)) {
    const text = expressionOf(place.node, name);
    byName.set(name, {
      whole: text === undefined ? undefined : tryProbe(text, place, "bool"),
      operands: text === undefined ? [] : operandsOf(text).map((label) => [label, tryProbe(label, place)]),
    });
  }
  return byName.get(name)!;
}

/** What a node's computed condition comes to now. Undefined if it cannot be read. */
export function readCondition(name: string, place: ProbePlace): boolean | undefined {
  return tryRead(probesOf(name, place).whole, place) as boolean | undefined;
}

/** What the operands of a node's condition come to now. One that faults is left out, as `&&` may have left it out. */
export function readOperands(name: string, place: ProbePlace): ObservedValue[] {
  const observed: ObservedValue[] = [];
  for (const [label, probe] of probesOf(name, place).operands) {
    const value = tryRead(probe, place);
    if (value !== undefined) observed.push([label, brief(value)]);
  }
  return observed;
}

const targets = new WeakMap<FlowNode, Probe | undefined>();

/** The entity that a node would now aim its event at, if that does not depend on the signal. */
export function readTarget(place: ProbePlace): Entity | undefined {
  const { node } = place;
  if (!targets.has(node)) {
    const text = expressionOf(node, "target");
    targets.set(node, text === undefined || /\bwho\b/.test(text) ? undefined : tryProbe(text, place));
  }
  const target = tryRead(targets.get(node), place);
  return target instanceof Entity ? target : undefined;
}
