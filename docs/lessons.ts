/** A page shows a file of `docs/graphs` between `<!-- graph NAME -->` and `<!-- end -->`. This writes what is between. */
import { readdirSync, readFileSync } from "node:fs";
import { format } from "oxfmt";
import { parseDocument } from "../src/document/parse.ts";
import { drawGraphs } from "./draw-graph.ts";
import { table } from "./markdown.ts";
import { timelineOf } from "./timeline.ts";

const { printWidth } = JSON.parse(readFileSync(".oxfmtrc.json", "utf8")) as { printWidth: number };
const LESSON = /<!-- graph ([\w-]+) -->[^]*?<!-- end -->/g;

/** The pages that have lessons, and their pictures, by path. */
export async function lessonFiles(): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  const lesson = (_old: string, name: string): string => {
    const source = `graphs/${name}.cuewire.json`;
    const document = parseDocument(readFileSync(`docs/${source}`, "utf8"));
    const { svg, cut } = drawGraphs(document);
    files[`docs/pictures/${name}.svg`] = svg;
    const inFull = cut.map(({ node, label, text }) => `In full, the **${label}** of ${node} is \`\` ${text} \`\`.`);
    return [
      `<!-- graph ${name} -->`,
      `![The graph of ${document.name}](pictures/${name}.svg)`,
      [...inFull, `[Open ${document.name}](${source}).`].join(" "),
      ...table(["Time", "What happened", "What came of it"], timelineOf(document)),
      "<!-- end -->",
    ].join("\n\n");
  };
  for (const name of readdirSync("docs").filter((file) => file.endsWith(".md"))) {
    const page = readFileSync(`docs/${name}`, "utf8");
    if (page.match(LESSON))
      files[`docs/${name}`] = (await format(name, page.replace(LESSON, lesson), { printWidth })).code;
  }
  return files;
}
