import { type AnyNode, type Expression, tokenizer, tokTypes } from "acorn";
import { parseExpression } from "../../compiler/expression/parse.ts";
import { type Reference, referencesIn } from "../../compiler/expression/references.ts";
import { FieldError } from "../../document/diagnostics.ts";

function treeOf(text: string): Expression | undefined {
  try {
    return parseExpression(text);
  } catch (thrown) {
    if (thrown instanceof FieldError) return undefined;
    throw thrown;
  }
}

/** The names in an expression, left to right. One that is only half written is read word by word. */
export function readReferences(text: string): Reference[] {
  const tree = treeOf(text);
  return tree ? referencesIn(tree).sort((a, b) => a.start - b.start) : wordsIn(text);
}

function wordsIn(text: string): Reference[] {
  const tokens: { word: string; isName: boolean; start: number; end: number }[] = [];
  try {
    for (const { type, start, end } of tokenizer(text, { ecmaVersion: 2021 }))
      tokens.push({ word: text.slice(start, end), isName: type === tokTypes.name, start, end });
  } catch {
    // The words before an unclosed quote still count.
  }
  return tokens.flatMap(({ word: name, isName, start, end }, i): Reference[] => {
    if (!isName) return [];
    const [object, before, after, property] = [-2, -1, 1, 2].map((step) => tokens[i + step]?.word);
    if (before === ".") return [{ kind: "property", name, start, end, object }];
    return [{ kind: after === "(" ? "call" : "name", name, start, end, ...(after === "." && { property }) }];
  });
}

/** The quoted zone names in calls of `inside`. */
export function zoneNamesIn(text: string): { name: string; start: number; end: number }[] {
  const found: ReturnType<typeof zoneNamesIn> = [];
  const pending: [AnyNode | undefined, boolean][] = text.includes("inside") ? [[treeOf(text), false]] : [];
  for (const [node, isZone] of pending) {
    if (!node) continue;
    if (isZone && node.type === "Literal" && typeof node.value === "string")
      found.push({ name: node.value, start: node.start, end: node.end });
    else if (isZone && node.type === "TemplateLiteral" && node.expressions.length === 0)
      found.push({ name: node.quasis[0]!.value.cooked ?? "", start: node.start, end: node.end });
    else if (isZone && node.type === "ParenthesizedExpression") pending.push([node.expression, true]);
    else if (isZone && node.type === "ConditionalExpression")
      pending.push([node.test, false], [node.consequent, true], [node.alternate, true]);
    else {
      const zone =
        node.type === "CallExpression" &&
        node.callee.type === "Identifier" &&
        node.callee.name === "inside" &&
        node.arguments[1];
      for (const part of Object.values(node).flat() as (AnyNode | null)[])
        if (part?.type) pending.push([part, part === zone]);
    }
  }
  return found;
}
