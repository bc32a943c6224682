import { javascriptLanguage } from "@codemirror/lang-javascript";
import { LanguageSupport, syntaxHighlighting } from "@codemirror/language";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { memo, type ReactElement } from "react";

const language = javascriptLanguage.configure({ top: "SingleExpression" });

const highlighter = tagHighlighter([
  { tag: tags.number, class: "token-number" },
  { tag: [tags.bool, tags.null, tags.keyword], class: "token-keyword" },
  { tag: tags.string, class: "token-text" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "token-function" },
  { tag: tags.propertyName, class: "token-property" },
  { tag: [tags.operator, tags.punctuation], class: "token-operator" },
]);

export const expressionLanguage = [new LanguageSupport(language), syntaxHighlighting(highlighter)];

/** Code in the expression editor's colours, at a fraction of its cost. */
export const Highlighted = memo(function Highlighted({ code }: { code: string }): ReactElement {
  const tokens: ReactElement[] = [];
  const add = (text: string, className = ""): void =>
    void tokens.push(
      <span key={tokens.length} className={className}>
        {text}
      </span>,
    );
  highlightCode(code, language.parser.parse(code), highlighter, add, () => add("\n"));
  return <>{tokens}</>;
});
