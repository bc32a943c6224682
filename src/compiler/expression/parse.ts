import { type AnyNode, type Expression, parseExpressionAt } from "acorn";
import { parse as parseLoose } from "acorn-loose";
import { FieldError } from "../../document/diagnostics.ts";
import { FILE_LIMITS } from "../../document/limits.ts";

const WORD_FIXES = new Map([
  ["and", 'Write "&&" for "and".'],
  ["or", 'Write "||" for "or".'],
  ["not", 'Write "!" for "not".'],
  ["is", 'Write "==" to compare.'],
  ["mod", 'Write "%" for the remainder.'],
]);

/** Parses the whole of `text` as one expression, or throws a FieldError. Says nothing of what the syntax may hold. */
export function parseExpression(text: string): Expression {
  if (text.length > FILE_LIMITS.expressionLength) {
    throw new FieldError(
      "too-large",
      `An expression can be at most ${FILE_LIMITS.expressionLength} characters long.`,
      "Split it between formulas.",
    );
  }
  if (text.trim() === "") throw new FieldError("expression-syntax", "The expression is empty.");
  let tree: Expression;
  try {
    tree = parseExpressionAt(text, 0, { ecmaVersion: 2021, preserveParens: true, onComment: refuseComment });
  } catch (thrown) {
    throw thrown instanceof FieldError ? thrown : syntaxError(text, thrown as Error & { pos?: number });
  }
  const rest = text.slice(tree.end).trim();
  if (rest === "") return tree;
  const words = [rest, text.trim()].map((part) => /^\w*/.exec(part)![0].toLowerCase());
  const fix =
    words.map((word) => WORD_FIXES.get(word)).find(Boolean) ??
    "Put an operator before it, or put plain text in quotes.";
  const start = text.indexOf(rest, tree.end);
  throw new FieldError("expression-syntax", `"${rest.slice(0, 40)}" is left over after the expression.`, fix, [
    start,
    start + rest.length,
  ]);
}

function refuseComment(_isBlock: boolean, _text: string, start: number, end: number): never {
  throw new FieldError(
    "expression-syntax",
    "An expression cannot hold a comment.",
    "For whole-number division, write floor(a / b).",
    [start, end],
  );
}

function syntaxError(text: string, { message, pos }: Error & { pos?: number }): FieldError {
  if (pos === undefined || /stack/i.test(message))
    return new FieldError("too-deep", "The expression nests too deeply.");
  if (pos >= text.trimEnd().length) {
    return new FieldError(
      "expression-syntax",
      "The expression ends too soon.",
      "Is a value or a closing bracket missing?",
      [Math.max(0, pos - 1), pos],
    );
  }
  const token = /^(\w+|.)/su.exec(text.slice(pos))![0];
  const fix = /[“”‘’]/.test(token) ? "Use straight quotes." : WORD_FIXES.get(token.toLowerCase());
  const cause = message.startsWith("Unexpected token")
    ? `"${token}" cannot come here`
    : message.replace(/ \(\d+:\d+\)$/, "");
  return new FieldError("expression-syntax", `${cause}.`, fix, [pos, pos + token.length]);
}

/** The parts of an expression that may be half written, as far as they can be made out. */
export function parseLoosely(text: string): AnyNode[] {
  try {
    const { body } = parseLoose(text.slice(0, FILE_LIMITS.expressionLength), { ecmaVersion: 2021 });
    return body.map((statement) => (statement.type === "ExpressionStatement" ? statement.expression : statement));
  } catch {
    // It nests too deeply, which the strict reading has reported.
    return [];
  }
}

/** The syntax directly inside a part of an expression, left to right. */
export function childrenOf(node: AnyNode): AnyNode[] {
  const isSyntax = (value: unknown): value is AnyNode => typeof value === "object" && value !== null && "type" in value;
  return (Object.values(node).flat() as unknown[]).filter(isSyntax);
}
