/** The editor on a large project, as `cuewire edit` serves it. */
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Page } from "@playwright/test";
import { withoutWebGL } from "../../test/browser/preview-helpers.ts";
import { formatMicros, median, sized } from "../measure.ts";
import { launchBrowser } from "./launch.ts";

const CHECKING = '[data-checking="true"]';
const CHECKED = '[data-checking="false"]';
const ALL_CHECKED = `${CHECKED}[data-checking-rest="false"]`;

interface Sample {
  readonly ms: number;
  /** Of the page and its workers together. */
  readonly cpuMs: number;
}

/** The page's own time by which each of these has matched, one after another. */
function whenThere(page: Page, ...selectors: string[]): Promise<number> {
  return page.evaluate(`new Promise((resolve) => {
    const left = ${JSON.stringify(selectors)};
    const look = () => {
      while (left.length > 0 && document.querySelector(left[0])) left.shift();
      if (left.length === 0) resolve(performance.now(), observer.disconnect());
    };
    const observer = new MutationObserver(look);
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    look();
  })`);
}

/** From a key going down until the page shows what follows from it. */
async function timeKey(page: Page, key: string, ...then: string[]): Promise<number> {
  await page.evaluate(
    `addEventListener("keydown", ({ timeStamp }) => (window.keyAt = timeStamp), { capture: true, once: true })`,
  );
  const [end] = await Promise.all([whenThere(page, CHECKING, ...then), page.keyboard.press(key)]);
  return end - (await page.evaluate<number>("window.keyAt"));
}

async function timeAll(page: Page, url: string): Promise<Map<string, Sample[]>> {
  const session = await page.context().browser()!.newBrowserCDPSession();
  const cpuMs = async (): Promise<number> => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? 1000 * cpuTime : 0), 0);
  };
  const samples = new Map<string, Sample[]>();
  const time = async (what: string, work: () => Promise<number>, cpuBefore?: number): Promise<number> => {
    const before = cpuBefore ?? (await cpuMs());
    samples.set(what, [...(samples.get(what) ?? []), { ms: await work(), cpuMs: (await cpuMs()) - before }]);
    return before;
  };
  for (let turn = 0; turn < sized(3, 1); turn++) {
    const before = await time("Opening, until a level is drawn, checked and compiled", async () => {
      await page.goto(url, { waitUntil: "commit" });
      return whenThere(page, "[data-node]", CHECKED);
    });
    await page.getByRole("button", { name: "Pause", exact: true }).dispatchEvent("click");
    await time("Opening, until every level is checked", () => whenThere(page, ALL_CHECKED), before);
    await settle(page, cpuMs);
  }
  await page.locator('[data-node="rich0"] .card-header').click({ position: { x: 6, y: 6 } });
  await page.getByRole("region", { name: "Inspector" }).getByRole("textbox", { name: "if" }).click();
  await page.keyboard.press("End");
  for (let turn = 0; turn < sized(5, 1); turn++) {
    await time("An edit, until its mistake is shown", () => timeKey(page, "+", ".card.error"));
    await page.waitForTimeout(sized(700, 0));
    await time("An edit, until it is checked and compiled", () => timeKey(page, "1", CHECKED));
    await page.waitForTimeout(sized(700, 0));
  }
  await settle(page, cpuMs);
  await time("An edit, until every level is checked", () => timeKey(page, "1", ALL_CHECKED));
  await settle(page, cpuMs);
  await page.getByRole("navigation", { name: "Graphs" }).getByRole("combobox").focus();
  for (let turn = 0; turn < sized(5, 0); turn++) {
    await time("Another level, until it is checked and compiled", () => timeKey(page, "ArrowDown", CHECKED));
    await settle(page, cpuMs);
  }
  return samples;
}

/** Waits for the work in the background to end. */
async function settle(page: Page, cpuMs: () => Promise<number>): Promise<void> {
  await whenThere(page, ALL_CHECKED);
  for (let tries = sized(60, 0), before = -Infinity; tries > 0 && -before + (before = await cpuMs()) > 60; tries--)
    await page.waitForTimeout(1000);
}

/** Rows of what was timed and its medians, by the clock and in CPU time. `cli` is the built command. */
export async function timeEditor(cli: string, folder: string): Promise<string[][]> {
  const browser = await launchBrowser();
  const server = spawn(process.execPath, [cli, "edit", folder, "--port", "0", "--no-open"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    if (!url) throw new Error("cuewire edit did not start.");
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await withoutWebGL(page);
    page.setDefaultTimeout(120_000);
    return Array.from(await timeAll(page, url), ([what, samples]) => [
      what,
      ...(["ms", "cpuMs"] as const).map((key) => formatMicros(1000 * median(samples.map((each) => each[key])))),
    ]);
  } finally {
    await browser.close();
    server.kill();
  }
}
