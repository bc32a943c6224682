/** The pages of `docs`, which are built into the editor so that they need no network. */
import { Marked } from "marked";
import { anchorOf } from "../stores/manual.ts";

const DOCS = "../../../docs/";

const pages = import.meta.glob<string>("../../../docs/*.md", { query: "?raw", import: "default" });
const pictures = import.meta.glob<string>("../../../docs/pictures/*", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

const markdown = new Marked({
  walkTokens(token) {
    if (token.type === "image") token.href = pictures[`${DOCS}${token.href as string}`]!;
  },
  renderer: {
    heading({ text, depth, tokens }) {
      // The dialog's own title is the h2.
      return `<h${depth + 2} data-anchor="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth + 2}>`;
    },
  },
});

export async function htmlOf(page: string): Promise<string> {
  const load = pages[DOCS + page];
  if (!load) throw new Error(`${page} is in Cuewire's source, not in its manual.`);
  return markdown.parse(await load());
}
