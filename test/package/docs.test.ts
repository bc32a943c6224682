import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { output, ROOT } from "../cli/programs.ts";
import { inGame } from "./game.ts";

const TSX = join(ROOT, "node_modules/tsx/dist/loader.mjs");

/**
 * A block of code that names a file after its language is written to that file, and its page's commands are then run.
 * Any other sample that imports "cuewire" is a whole program.
 */
function samplesOf(page: string) {
  const blocks = readFileSync(join(ROOT, page), "utf8").matchAll(/^```(\w+) ?(\S*)\n([^]*?)^```/gm);
  const files: Record<string, string> = {};
  const programs: string[] = [];
  const commands: string[] = [];
  for (const [, language, name, code] of blocks) {
    if (name) files[name] = code;
    else if (language === "sh")
      commands.push(...code.split("\n").filter((line) => /^(node|npx cuewire (?!edit))/.test(line)));
    else if (/^[jt]s$/.test(language) && code.includes('from "cuewire"')) programs.push(code);
  }
  return { page, files, programs, commands: Object.keys(files).length > 0 ? commands : [] };
}

const pages = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const withSamples = ["README.md", ...pages.map((name) => `docs/${name}`)]
  .map(samplesOf)
  .filter(({ programs, commands }) => programs.length + commands.length > 0);

test("the manual has samples to run", () => {
  expect(withSamples.length).toBeGreaterThan(3);
});

test.each(withSamples)("the samples in $page run in a new project", ({ files, programs, commands }) => {
  const { folder } = inGame({ ...files, ...Object.fromEntries(programs.map((code, i) => [`sample-${i}.ts`, code])) });
  for (const i of programs.keys()) output("node", ["--import", TSX, `sample-${i}.ts`], folder);
  for (const command of commands) output("sh", ["-c", command], folder);
});
