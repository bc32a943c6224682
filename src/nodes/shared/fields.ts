/** Fields and helpers that many nodes share. */
import type { NodeView, Problem } from "../../definition/node.ts";
import type { FieldSpec } from "../../definition/ports.ts";
import { fail } from "../../runtime/engine/fault.ts";
import { RUN_LIMITS } from "../../runtime/engine/limits.ts";
import type { Entity } from "../../runtime/values/entity.ts";
import type { ValueType } from "../../runtime/values/types.ts";

export const DURATION = { type: "float", unit: "s", min: 0, max: RUN_LIMITS.secondsPerWait } as const;

export const priority = {
  type: "float",
  mode: "literal",
  default: 0,
  advanced: true,
  help: "At the same instant, the higher goes first.",
} as const satisfies FieldSpec;

export const per = {
  type: "any",
  mode: "key",
  optional: true,
  advanced: true,
  label: "separate by",
  help: "With `who`, each player has their own waits and memory here. With `who.team`, each team. Left empty, all share them.",
} as const satisfies FieldSpec;

export const event = {
  type: "text",
  mode: "literal",
  refers: "event",
  help: "A declared event.",
} as const satisfies FieldSpec;

export const all = {
  type: "bool",
  mode: "literal",
  optional: true,
  advanced: true,
  needsSelf: true,
  help: "In a behaviour: hears every such event, not only those that are meant for this copy.",
} as const satisfies FieldSpec;

export const WHO = { expr: "who" } as const;

/** The end of a summary: ", separate by who", or nothing. */
export function perSuffix(node: NodeView): string {
  return node.has("per") ? `, separate by ${node.show("per")}` : "";
}

/** The arguments of the event that a node's `event` field names. */
export function eventArguments(node: NodeView): Record<string, ValueType> {
  return Object.fromEntries(node.declarations.events.get(node.name("event"))?.args ?? []);
}

export function requireEntity(entity: Entity | null): Entity {
  return entity ?? fail("The entity is none. Does this signal have a `who`?");
}

/** For a node that would write a constant. */
export function constantProblem(name: string, place: Pick<Problem, "field" | "row">): Problem {
  const message = `The variable "${name}" is a constant, and cannot be set.`;
  return { code: "constant", ...place, message, fix: "Set another, or make it an ordinary variable." };
}

export const rowTypeField = {
  type: "text",
  mode: "literal",
  refers: "type",
  default: "float",
  help: "The type of its value.",
} as const satisfies FieldSpec;

/** A row that states its type, and so has the zero of that type by default. */
export const TYPED_ROW = { type: rowTypeField, value: { type: "any", help: "Its value." } } as const;

/** The rows of a node that takes the arguments of something declared. */
export const ARGUMENT_ROWS = {
  label: "argument",
  help: "Each row is one of the declared arguments. One that is left out is zero.",
  fields: { value: { type: "any", help: "Its value." } },
} as const;
