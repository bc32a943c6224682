/** What can be told of an expression from its tree alone. */
import type { AnyNode } from "acorn";
import { FieldError } from "../../document/diagnostics.ts";
import type { Word } from "./environment.ts";

const SYNTAX_FIXES: Partial<Record<AnyNode["type"], string>> = {
  AssignmentExpression: 'Write "==" to compare. To change a variable, use a Set node.',
  UpdateExpression: "To change a variable, use a Set node.",
  SequenceExpression: "A decimal has a point, not a comma. For a vector, write vec3(x, y, z).",
  ArrowFunctionExpression: "An arrow function can only be given to a list's method, such as filter or map.",
  ChainExpression: "Write exists(e) ? e.name : other.",
};

export function refuse(message: string, fix?: string): never {
  throw new FieldError("expression-syntax", message, fix);
}

export function refuseSyntax({ type }: AnyNode): never {
  return refuse("An expression cannot hold this.", SYNTAX_FIXES[type]);
}

export function withoutBrackets(node: AnyNode): AnyNode {
  return node.type === "ParenthesizedExpression" ? withoutBrackets(node.expression) : node;
}

export function isName(node: AnyNode): boolean {
  const { type } = withoutBrackets(node);
  return type === "Identifier" || type === "MemberExpression";
}

/** The strings that a part gives as they are written: itself, either side of its ":", or the members of its list. */
export function quotedResults(part: AnyNode | null): Word[] {
  const node = part && withoutBrackets(part);
  if (node?.type === "ConditionalExpression") return [node.consequent, node.alternate].flatMap(quotedResults);
  if (node?.type === "ArrayExpression") return node.elements.flatMap(quotedResults);
  const isPlainTemplate = node?.type === "TemplateLiteral" && node.expressions.length === 0;
  const name = isPlainTemplate ? node.quasis[0]!.value.cooked : node?.type === "Literal" && node.value;
  return typeof name === "string" ? [{ name, start: node!.start, end: node!.end, isQuoted: true }] : [];
}

export function isComparison(node: AnyNode): boolean {
  return node.type === "BinaryExpression" && ["<", "<=", ">", ">="].includes(node.operator);
}
