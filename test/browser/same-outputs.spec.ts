import { expect, test } from "@playwright/test";
import { build } from "vite";
import { filesIn, file, graph, x } from "../runtime/graphs.ts";
import { randomGraph } from "../runtime/random-graph.ts";
import { outputsOf } from "./outputs-of.ts";

/** Each result feeds the next, so a difference in the last bit soon shows in the first. */
const chaos = file(
  { variables: { v: 0.5 }, scenarios: [{ name: "chaos", until: 20 }] },
  graph(
    {
      beat: ["every", { seconds: 0.01 }],
      stir: [
        "set",
        {
          variable: "v",
          value: x(
            "sin(v * 977) + cos(v * 31) ** 2 + (abs(v) + random(0, 1)) ** 1.37 % 1 + forward(vec3(v * 90, v * 500, 0)).x",
          ),
        },
      ],
      tell: ["log", { text: x("v") }],
    },
    "beat > stir > tell",
  ),
);

test("the same seed and inputs give the same outputs in Chromium as in Node", async ({ page }) => {
  const lib = { entry: "test/browser/outputs-of.ts", name: "bundle", formats: ["iife"] };
  const [{ output }] = await build({ configFile: false, logLevel: "error", build: { write: false, lib } });
  await page.addScriptTag({ content: output[0].code });
  const randomGraphs = Array.from({ length: 10 }, (_, seed) => randomGraph(seed, { framed: true, until: 6 }));
  for (const document of [chaos, ...Object.values(filesIn("examples")), ...randomGraphs]) {
    const inNode = outputsOf(document);
    expect(inNode.length).toBeGreaterThan(0);
    expect(await page.evaluate((given) => globalThis.bundle.outputsOf(given), document), document.name).toEqual(inNode);
  }
});
