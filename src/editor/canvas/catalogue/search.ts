export interface Searchable {
  readonly title: string;
  readonly keywords: readonly string[];
  readonly help: string;
}

/** How well one word, or a whole phrase, matches. 0 is not at all. */
function score({ title, keywords, help }: Searchable, text: string): number {
  const name = title.toLowerCase();
  const synonym = keywords.findIndex((keyword) => keyword.toLowerCase() === text);
  if (name === text) return 100;
  // A definition lists its best synonyms first, and only the first three beat a title's first word.
  const isFirstWord = name.startsWith(`${text} `);
  if (synonym >= 0 || isFirstWord) return 90 - Math.min(synonym < 0 ? 9 : synonym, isFirstWord ? 2.5 : 9);
  if (name.startsWith(text)) return 70;
  if (name.includes(` ${text}`)) return 60;
  if (keywords.some((keyword) => keyword.toLowerCase().startsWith(text))) return 40;
  if (name.replaceAll(" ", "").includes(text)) return 30;
  return text.length > 2 && ` ${help.toLowerCase()}`.includes(` ${text}`) ? 10 : 0;
}

/** The items that match every word of the query, best first. */
export function search<Item extends Searchable>(items: readonly Item[], query: string): readonly Item[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return items;
  return items
    .map((item) => ({
      item,
      rank: Math.max(score(item, words.join(" ")), Math.min(...words.map((word) => score(item, word))) / 2),
    }))
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank)
    .map(({ item }) => item);
}
