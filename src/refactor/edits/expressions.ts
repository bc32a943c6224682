import type { Reference } from "../../compiler/expression/references.ts";
import { isExpression, type NodeDocument } from "../../document/schema.ts";
import { readReferences } from "../names/expression-names.ts";

export interface NodeExpression {
  readonly text: string;
  /** Left to right, even if it is only half written. */
  readonly references: readonly Reference[];
  /** The record that holds it: the node's fields, or a row. */
  readonly holder: Record<string, unknown>;
  readonly field: string;
}

export interface Replacement {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export function expressionsOf({ fields = {}, rows = [] }: NodeDocument): NodeExpression[] {
  return [fields, ...rows].flatMap((holder) =>
    Object.entries(holder).flatMap(([field, value]) =>
      isExpression(value) ? { text: value.expr, references: readReferences(value.expr), holder, field } : [],
    ),
  );
}

/** Replaces stretches of an expression, which must not overlap, and leaves the rest of its text as it is. */
export function rewrite({ text, holder, field }: NodeExpression, replacements: readonly Replacement[]): void {
  if (replacements.length === 0) return;
  const expr = [...replacements]
    .sort((a, b) => b.start - a.start)
    .reduce((result, { start, end, text: part }) => result.slice(0, start) + part + result.slice(end), text);
  holder[field] = { ...(holder[field] as object), expr };
}

/** A read of the form `node.port`, and where all of it is in the text. */
export interface PortRead {
  readonly node: string;
  readonly port: string;
  readonly start: number;
  readonly end: number;
}

/** The reads of the form `a.b`. Whether `a` is a node is for the caller to say. */
export function portReads({ references }: NodeExpression): PortRead[] {
  return references.flatMap(({ kind, name, property, start }, index) => {
    const next = references[index + 1];
    // In a half-written expression, what follows the dot may be no name.
    const isRead = kind === "name" && next?.kind === "property" && next.name === property;
    return isRead ? { node: name, port: next.name, start, end: next.end } : [];
  });
}
