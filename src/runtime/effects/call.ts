/** A playback call or a message, and what 32 bits do to its values on the way to a client. */
import { messageOf } from "../engine/fault.ts";
import type { HostArgs } from "../engine/options.ts";
import type { Entity } from "../values/entity.ts";
import { type HostValue, isList, type Json, own, same, type ValueType } from "../values/types.ts";
import { effectKey, type EventScript } from "./event-table.ts";
import type { EffectAction } from "./records.ts";

export interface Call {
  readonly type: "effect" | "event" | "message";
  readonly name: string;
  readonly action: EffectAction;
  /** Set on a lasting call. */
  readonly key: string | null;
  /** For an effect or event, the script's fields with the call's own over them. */
  readonly fields: Readonly<HostArgs>;
  /** The caller's index among the active nodes, or NONE. */
  readonly node: number;
  /** A message has none. */
  readonly script?: EventScript;
  /** For a lasting call: how its node was set up, by which the node can tell what an edit has changed. */
  readonly setup?: Json;
  /** For a lasting call: the entity whose removal ends it. */
  readonly owner?: Entity;
  /** For a lasting call: the ids that stay left out, even if they leave and join again. */
  readonly excluded?: readonly string[];
}

export function scriptCall(node: number, script: EventScript, action: EffectAction, values: HostArgs): Call {
  const type = script.effect ? "effect" : "event";
  const fields = { ...script.fields, ...values };
  return { type, name: script.name, action, key: effectKey(script, values), fields, node, script };
}

/** A short decimal that rounds to the same 32-bit float is preferred, so that 0.1 arrives as 0.1. */
export function shortFloat(float: number): number {
  const short = Number(float.toPrecision(7));
  return Math.fround(short) === float ? short : float;
}

/** A value as it arrives. Throws for one that does not fit. */
export function asSent(type: ValueType, value: HostValue): HostValue {
  if (isList(value)) return value.map((member) => asSent(type, member));
  if (typeof value === "string" && /[\ud800-\udfff]/u.test(value))
    throw new RangeError("the text holds half of a surrogate pair");
  if (typeof value !== "number") return value;
  const isInt = type.startsWith("int");
  if (isInt ? (value | 0) !== value : !Number.isFinite(Math.fround(value)))
    throw new RangeError(`${value} does not fit in a 32-bit ${isInt ? "int" : "float"}`);
  return isInt ? value | 0 : shortFloat(Math.fround(value));
}

/**
 * The values that travel, as they arrive. Those that are absent, or that the script holds already, are left out. Throws
 * for one that does not fit.
 */
export function sentValues(script: EventScript, fields: Readonly<HostArgs>): HostArgs {
  const values: HostArgs = {};
  for (const [name, type] of script.sent) {
    const value = own(fields, name);
    try {
      if (value !== undefined && !same(value, own(script.fields, name))) values[name] = asSent(type, value);
    } catch (thrown) {
      throw new RangeError(`The ${name} cannot be sent: ${messageOf(thrown)}.`);
    }
  }
  return values;
}
