/** How long after a running game's node has fired the editor shows it, while a crowd moves. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { serveEditor } from "../../dist/cli/server/start.js";
import { link } from "../../dist/debug/index.js";
import { compile, createRuntime } from "../../dist/index.js";
import { Crowd, TICK } from "../frames/crowd.ts";
import { formatCount, median, printTable, sized } from "../measure.ts";
import { launchBrowser } from "./launch.ts";

const BELL = {
  cuewire: 2,
  events: [{ name: "ring" }],
  graphs: [
    {
      name: "main",
      nodes: [
        { id: "rung", type: "on", at: [0, 0], fields: { event: "ring" } },
        { id: "tell", type: "log", at: [300, 0], fields: { text: "ding" } },
      ],
      wires: [["rung.out", "tell.in"]],
    },
  ],
};

/** Resolves to the wall clock's time at which a card is next lit. */
function nextLit(page: Page): Promise<number> {
  return page.evaluate(`new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(".card-glow")) return;
      observer.disconnect();
      resolve(Date.now());
    });
    observer.observe(document.body, { childList: true, subtree: true });
  })`);
}

async function delaysWith(entities: number, page: Page, url: string, linkUrl: string): Promise<number[]> {
  const crowd = new Crowd(entities);
  const runtime = createRuntime(compile(BELL));
  for (const { id } of crowd.walkers) runtime.add(id);
  const joined = link(runtime, linkUrl, { name: "Crowd" })!;
  const frames = setInterval(() => {
    crowd.walk();
    for (const { id, position } of crowd.walkers) runtime.set("position", position, id);
    runtime.tick(TICK);
  }, TICK * 1000);
  try {
    await page.goto(url);
    await page.getByRole("combobox", { name: "Game to debug" }).selectOption("Crowd");
    await page.getByRole("status", { name: "The game" }).waitFor();
    const delays: number[] = [];
    for (let ring = 0; ring < sized(21, 1); ring++) {
      await page.locator(".card-glow").first().waitFor({ state: "detached" });
      const lit = nextLit(page);
      await setTimeout(300 + ring * 7);
      const rung = Date.now();
      runtime.emit("ring");
      delays.push((await lit) - rung);
    }
    return delays;
  } finally {
    clearInterval(frames);
    joined.close();
  }
}

export async function measureLiveWires(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "cuewire-bench-"));
  writeFileSync(join(folder, "bell.cuewire.json"), JSON.stringify(BELL));
  const editor = await serveEditor(join(folder, "bell.cuewire.json"), { port: 0 });
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    const rows = [];
    for (const entities of sized([10, 1000], [10])) {
      const delays = await delaysWith(entities, page, editor.url, editor.linkUrl!);
      rows.push([formatCount(entities), `${median(delays)} ms`, `${Math.max(...delays)} ms`]);
    }
    printTable("From a game's event to a lit wire (wall time)", ["Moving entities", "Median", "Worst"], rows);
  } finally {
    await browser.close();
    editor.close();
    rmSync(folder, { recursive: true });
  }
}
