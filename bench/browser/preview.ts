/** The preview's speed and memory, on the showpiece with two players, driven through the page as a designer would. */
import { readFileSync } from "node:fs";
import type { Browser, CDPSession, Page } from "@playwright/test";
import type { CuewireDocument, ScenarioInput } from "../../src/document/schema.ts";
import { button, select, timeline } from "../../test/browser/preview-helpers.ts";
import { dropFile, showDock } from "../../test/browser/shell-helpers.ts";
import { printTable, sized } from "../measure.ts";
import { heapMegabytes, metrics, seeks, spread, timed } from "./timing.ts";

const SHOWPIECE = new URL("../../examples/showpiece.cuewire.json", import.meta.url);
const MINUTE = sized(60, 1);

/** Two players tour the zones. One is always walking, with an input for every tick, and fires and uses as it goes. */
function tour({ scene }: CuewireDocument, seconds: number): ScenarioInput[] {
  const stops = (scene?.zones ?? []).map(({ min, max }) => [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2] as const);
  stops.push([0, 0]);
  const inputs: ScenarioInput[] = ["A", "B"].map((add) => ({ at: 0, add, tags: ["player"] }));
  for (let tick = 1; tick < seconds * 60; tick++) {
    const at = Math.round((tick / 60) * 1e6) / 1e6;
    const leg = Math.floor(tick / 240);
    const of = leg % 2 === 0 ? "A" : "B";
    const [from, to] = [stops[(leg >> 1) % stops.length]!, stops[((leg >> 1) + 1) % stops.length]!];
    const along = (axis: 0 | 1): number => Math.round(from[axis] + ((to[axis] - from[axis]) * (tick % 240)) / 239);
    inputs.push({ at, set: { position: [along(0), along(1), 36], angles: [0, tick % 360, 0] }, of });
    if (tick % 120 === 0)
      inputs.push({ at, press: "fire", of }, { at, press: "release", of }, { at, press: "use", of });
  }
  return inputs;
}

/** Opens the showpiece with a tour of this length as the preview's run, playing from its start. */
async function openTour(page: Page, seconds: number): Promise<void> {
  const document = JSON.parse(readFileSync(SHOWPIECE, "utf8")) as CuewireDocument;
  await dropFile(page, {
    ...document,
    graphs: [...document.graphs, { name: "edited", nodes: [{ id: "probe", type: "log", fields: { text: "probe" } }] }],
    scenarios: [{ name: "tour", until: seconds, inputs: tour(document, seconds) }],
  });
  await showDock(page, "Tests");
  await button(page, "Watch tour").waitFor();
  await button(page, "Save as test").click({ trial: true });
  await button(page, "Watch tour").click();
  // A designer's own run is not in the file, where it would weigh on checking and saving.
  await button(page, "Delete tour").click();
  await showDock(page, "Pending");
}

export async function mainThreadPerFrame(page: Page, cdp: CDPSession): Promise<{ ms: number; fps: number }> {
  const seconds = sized(15, 1);
  const before = await metrics(cdp);
  const frames = await page.evaluate(async (ms) => {
    let count = 0;
    for (const end = performance.now() + ms; performance.now() < end; count++) await new Promise(requestAnimationFrame);
    return count;
  }, seconds * 1000);
  return { ms: (((await metrics(cdp)).TaskDuration! - before.TaskDuration!) * 1000) / frames, fps: frames / seconds };
}

/** Each edit mutes or unmutes a node, and is timed from the key to the replayed moment, checking and compiling included. */
async function edits(page: Page, cdp: CDPSession): Promise<string> {
  await button(page, "edited").click();
  await select(page, "probe");
  await page.waitForTimeout(2000);
  const samples = [];
  for (let i = 0; i < sized(9, 2); i++) {
    samples.push(await timed(page, cdp, () => page.keyboard.press("m")));
    await page.waitForTimeout(300);
  }
  return spread(samples);
}

async function goToEnd(page: Page): Promise<void> {
  await timeline(page).press("End");
  await page.locator('[role="slider"][aria-busy="false"]').waitFor();
}

export async function benchPreview(browser: Browser, baseURL: string): Promise<void> {
  const page = await browser.newPage({ baseURL, viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(300_000);
  await page.goto("/?new");
  await button(page, "Debug layout").click();
  const cdp = await page.context().newCDPSession(page);
  await cdp.send("Performance.enable", { timeDomain: "threadTicks" });
  const rows: string[][] = [];

  await openTour(page, 5 * MINUTE);
  await page.waitForTimeout(sized(5000, 0));
  const { ms, fps } = await mainThreadPerFrame(page, cdp);
  rows.push(["Main thread for a frame", "4 ms", `${ms.toFixed(1)} ms, at ${fps.toFixed(0)} frames a second`]);
  await goToEnd(page);
  rows.push(["An edit in a 5-minute game", "200 ms", await edits(page, cdp)]);

  await openTour(page, 30 * MINUTE);
  await goToEnd(page);
  rows.push(["A seek in a 30-minute game", "100 ms", await seeks(page, cdp)]);

  await openTour(page, 60 * MINUTE);
  await page.getByRole("combobox", { name: "Speed" }).selectOption("100");
  const heaps = [await heapMegabytes(cdp)];
  for (const minutes of [15, 30, 45, 60]) {
    while (Number(await timeline(page).getAttribute("aria-valuenow")) < minutes * MINUTE)
      await page.waitForTimeout(500);
    heaps.push(await heapMegabytes(cdp));
  }
  rows.push([
    "Heap at 0, 15, 30, 45 and 60 minutes, the hour's inputs included throughout",
    "bounded",
    `${heaps.join(", ")} MB`,
  ]);
  printTable("The preview: the showpiece with two players", ["Measure", "Target", "Result"], rows);
  await page.close();
}
