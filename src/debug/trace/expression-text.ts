/** A field's expression as the debugger shows and reads it. */
import type { AnyNode, Identifier } from "acorn";
import type { FlowNode } from "../../compiler/check/flow.ts";
import { childrenOf, parseExpression } from "../../compiler/expression/parse.ts";
import { isExpression } from "../../document/schema.ts";
import { isList, own } from "../../runtime/values/types.ts";

/** A formula that would be longer than this when written out keeps its name. */
const LONGEST_FORMULA = 300;
const NEEDS_BRACKETS = /^(Binary|Logical|Conditional|Unary)Expression$/;

/** A name that is not an arrow's parameter, and the `name.property` that it begins, if it begins one. */
interface FreeName {
  readonly name: Identifier;
  readonly member?: AnyNode;
}

/** From left to right. */
function freeNames(tree: AnyNode, bound: readonly string[] = []): FreeName[] {
  const within = (parts: readonly AnyNode[], names = bound): FreeName[] =>
    parts.flatMap((part) => freeNames(part, names));
  if (tree.type === "Identifier") return bound.includes(tree.name) ? [] : [{ name: tree }];
  if (tree.type === "ArrowFunctionExpression")
    return within([tree.body], [...bound, ...tree.params.map((param) => (param as Identifier).name)]);
  if (tree.type === "CallExpression" && tree.callee.type === "Identifier") return within(tree.arguments);
  if (tree.type !== "MemberExpression" || tree.computed) return within(childrenOf(tree));
  return within([tree.object]).map((free) => (free.name === tree.object ? { ...free, member: tree } : free));
}

/** The expression that a field or a row is read from, or the `node.port` that its wire comes from. */
export function sourceOf(node: FlowNode, name: string): string | undefined {
  const row = node.shape.rowFields.get(name);
  const written = row ? own(row.row, row.field) : own(node.document.fields, name);
  const given = written === undefined ? node.shape.fields.get(name)?.default : written;
  return node.wired?.get(name)?.start ?? (isExpression(given) ? given.expr : undefined);
}

/** A formula's row or value that is given as a literal. */
function literalText(formula: FlowNode, name: string): string {
  const row = formula.shape.rowFields.get(name);
  const value = row ? (own(row.row, row.field) ?? row.spec.default) : formula.view.literal(name);
  if (value === null) return "none";
  if (row?.spec.type === "entity") return `entity(${JSON.stringify(value)})`;
  if (row && formula.view.declarations.data.get(row.spec.type)) return `${row.spec.type}[${JSON.stringify(value)}]`;
  return row?.spec.type === "vec3" && isList(value) ? `vec3(${value.join(", ")})` : JSON.stringify(value);
}

function formulaText(formula: FlowNode, name: string): string {
  return expressionOf(formula, name) ?? literalText(formula, name);
}

/** Replaces each formula that `source` reads, and with `seesRows`, each row of the node itself. */
function writeOut(node: FlowNode, source: string, seesRows: boolean): string {
  let text = source;
  const replace = ({ start, end }: AnyNode, inner: string): void => {
    const isBare = end - start === source.trim().length || !NEEDS_BRACKETS.test(parseExpression(inner).type);
    text = text.slice(0, start) + (isBare ? inner : `(${inner})`) + text.slice(end);
  };
  for (const { name, member } of freeNames(parseExpression(source)).reverse()) {
    const other = member && node.scope.nodes.get(name.name);
    if (seesRows && node.shape.rowFields.has(name.name)) replace(name, formulaText(node, name.name));
    else if (other?.type.role === "formula" && formulaText(other, "value").length <= LONGEST_FORMULA)
      replace(member!, formulaText(other, "value"));
  }
  return text;
}

const known = new WeakMap<FlowNode, Map<string, string | undefined>>();

/** The expression behind a field or a row, with the formulas that it reads written out. Undefined for a literal. */
export function expressionOf(node: FlowNode, name: string): string | undefined {
  let byName = known.get(node);
  if (!byName) known.set(node, (byName = new Map<string, string | undefined>()));
  if (!byName.has(name)) {
    const source = sourceOf(node, name);
    byName.set(name, source && writeOut(node, source, node.type.role === "formula" && node.shape.fields.has(name)));
  }
  return byName.get(name);
}

const COMPARISON = /^([<>]=?|[!=]==?)$/;

function isConstant(part: AnyNode): boolean {
  return part.type === "Identifier" ? part.name === "none" : childrenOf(part).every(isConstant);
}

function operandsIn(tree: AnyNode): AnyNode[] {
  if (tree.type === "ParenthesizedExpression") return operandsIn(tree.expression);
  if (tree.type === "UnaryExpression" && tree.operator === "!") return operandsIn(tree.argument);
  if (tree.type === "LogicalExpression" || (tree.type === "BinaryExpression" && COMPARISON.test(tree.operator)))
    return [...operandsIn(tree.left), ...operandsIn(tree.right)];
  return isConstant(tree) ? [] : [tree];
}

/** What a condition compares or tests, literals aside: `hp` and `who.armor` in `hp < 30 && !who.armor`. */
export function operandsOf(condition: string): string[] {
  return [...new Set(operandsIn(parseExpression(condition)).map(({ start, end }) => condition.slice(start, end)))];
}
