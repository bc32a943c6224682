/** A ten-minute recording of a crowd, dropped on the editor and then sought in with the mouse. */
import type { Browser } from "@playwright/test";
import { dropFile } from "../../test/browser/shell-helpers.ts";
import { formatCount, printTable, sized } from "../measure.ts";
import { recordCrowd } from "./recorded-crowd.ts";
import { heapMegabytes, metrics, seeks } from "./timing.ts";

export async function benchSeeking(browser: Browser, baseURL: string): Promise<void> {
  const rows: string[][] = [];
  for (const entities of sized([100, 1000], [20])) {
    const { document, bytes } = recordCrowd(entities, sized(600, 5));
    const page = await browser.newPage({ baseURL, viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(600_000);
    await page.goto("/?new");
    await page.locator('[data-checking="false"]').waitFor();
    await dropFile(page, document);
    await page.getByRole("button", { name: "guard", exact: true }).click();
    await page.locator('[data-checking="false"]').waitFor();
    const cdp = await page.context().newCDPSession(page);
    await cdp.send("Performance.enable", { timeDomain: "threadTicks" });
    const before = await metrics(cdp);
    await dropFile(page, bytes, "crowd.cuerec");
    await page.getByText("This graph gives the same outputs as the game.").waitFor();
    const firstPass = (await metrics(cdp)).TaskDuration! - before.TaskDuration!;
    const heap = await heapMegabytes(cdp);
    rows.push([formatCount(entities), `${firstPass.toFixed(1)} s`, `${heap} MB`, await seeks(page, cdp)]);
    await page.close();
  }
  printTable(
    "Ten minutes of guards that all move at every tick",
    ["Entities", "Playing it through (main thread)", "Heap", "A seek, target 100 ms"],
    rows,
  );
}
