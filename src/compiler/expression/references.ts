import type { AnyNode, Expression, Identifier } from "acorn";

/** A name that an expression uses. Arrow parameters are not among them. */
export interface Reference {
  /** `name` alone, `name.property`, `….name` (on something that is not a bare name), or `name(…)`. */
  readonly kind: "name" | "property" | "call";
  readonly name: string;
  readonly start: number;
  readonly end: number;
  /** For a name: the property read from it, as in `name.property`. */
  readonly property?: string;
  /** For a property: the bare name that it is read from. */
  readonly object?: string;
}

/** Every name in the tree, in no particular order. */
export function referencesIn(tree: Expression): Reference[] {
  const references: Reference[] = [];
  const add = (kind: Reference["kind"], { name, start, end }: Identifier, more?: Partial<Reference>): void =>
    void references.push({ kind, name, start, end, ...more });
  const pending: [AnyNode, readonly string[]][] = [[tree, []]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, bound] = next;
    const isFree = (part: AnyNode): part is Identifier => part.type === "Identifier" && !bound.includes(part.name);
    if (node.type === "Identifier") {
      if (isFree(node)) add("name", node);
    } else if (node.type === "ArrowFunctionExpression") {
      pending.push([
        node.body,
        [...bound, ...node.params.flatMap((param) => (param.type === "Identifier" ? [param.name] : []))],
      ]);
    } else if (node.type === "MemberExpression" && !node.computed && node.property.type === "Identifier") {
      const { object, property } = node;
      add("property", property, isFree(object) ? { object: object.name } : {});
      if (isFree(object)) add("name", object, { property: property.name });
      else pending.push([object, bound]);
    } else if (node.type === "CallExpression" && node.callee.type === "Identifier") {
      add("call", node.callee);
      for (const argument of node.arguments) pending.push([argument, bound]);
    } else {
      for (const part of Object.values(node).flat() as unknown[]) if (isSyntax(part)) pending.push([part, bound]);
    }
  }
  return references;
}

function isSyntax(value: unknown): value is AnyNode {
  return typeof value === "object" && value !== null && "type" in value;
}
