import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { lessonFiles } from "../../docs/lessons.ts";
import { referencePages } from "../../docs/reference.ts";
import { FILE_LIMITS } from "../../src/document/limits.ts";
import { check } from "../../src/index.ts";
import { RUN_LIMITS } from "../../src/runtime/engine/limits.ts";

const pages = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const read = (path) => readFileSync(path, "utf8");
const anchorsOf = (path) =>
  Array.from(read(path).matchAll(/^#+ (.*)$/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const generated = { ...referencePages(), ...(await lessonFiles()) };

test.each(Object.keys(generated))("%s is up to date; npm run docs writes it", (path) => {
  expect(read(path)).toBe(generated[path]);
});

test.each(readdirSync("docs/graphs"))("the guide's %s checks clean, and a page shows it", (name) => {
  expect(check(read(`docs/graphs/${name}`))).toEqual([]);
  expect(generated).toHaveProperty([`docs/pictures/${name.split(".")[0]}.svg`]);
});

test.each(pages)("every link in %s leads somewhere", (page) => {
  const links = Array.from(read(page).matchAll(/\]\((?!https?:)([^)]+)\)/g), ([, link]) => link);
  const broken = links.filter((link) => {
    const [file, anchor] = link.replace(/\?node=.*/, "").split("#");
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the index leads to every page", () => {
  const index = read("docs/README.md");
  expect(pages.filter((page) => /^docs\/[a-z]/.test(page) && !index.includes(`(${basename(page)})`))).toEqual([]);
});

test("every whole graph file in the docs checks clean", () => {
  const files = pages.flatMap((page) =>
    Array.from(read(page).matchAll(/^```json\n(\{\s*"cuewire"[^]*?)^```/gm), ([, json]) => json),
  );
  expect(files.length).toBeGreaterThan(0);
  for (const json of files) expect(check(json)).toEqual([]);
});

test("the table of limits has the limits", () => {
  const stated = Array.from(read("docs/file-format.md").matchAll(/\| ([\d,]+) +\|/g), ([, number]) =>
    Number(number.replaceAll(",", "")),
  );
  const byValue = (a, b) => a - b;
  expect(stated.sort(byValue)).toEqual([...Object.values(FILE_LIMITS), ...Object.values(RUN_LIMITS)].sort(byValue));
});
