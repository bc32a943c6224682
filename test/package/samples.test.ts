import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { output, ROOT } from "../cli/programs.ts";
import { inGame } from "./game.ts";

const pages = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

/** Every block of JavaScript that imports the package and nothing that only a browser or a bundler has. */
const samples = pages.flatMap((page) =>
  Array.from(readFileSync(join(ROOT, page), "utf8").matchAll(/^```js\n([^]*?)^```/gm), ([, code], i) => ({
    name: `${page}, sample ${i + 1}`,
    code,
  })).filter(({ code }) => {
    const imported = Array.from(code.matchAll(/from "([^"]+)"/g), ([, name]) => name);
    return imported.length > 0 && imported.every((name) => /^(node:.*|cuewire(\/source|\/runtime)?)$/.test(name));
  }),
);

test("the docs have samples", () => {
  expect(samples.length).toBeGreaterThan(5);
});

test.each(samples)("$name runs against the installed package", ({ code }) => {
  const { folder } = inGame({
    "sample.mjs": code,
    "alarm.cuewire.json": readFileSync(join(ROOT, "examples/alarm.cuewire.json"), "utf8"),
  });
  expect(() => output("node", ["sample.mjs"], folder)).not.toThrow();
});
