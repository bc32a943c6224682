/** Photographs the built editor. Run `npm run build`, then `npx tsx docs/take-pictures.ts [VISIT...]`. */
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { type Browser, expect, type Page } from "@playwright/test";
import { withEditor } from "../bench/browser/editor.ts";
import { addNode, canvas, fitAll, setField, wire } from "../test/browser/canvas-helpers.ts";
import { button, gameTime, select, timeline } from "../test/browser/preview-helpers.ts";
import { openEmpty, showDock, waitUntilChecked } from "../test/browser/shell-helpers.ts";

function open(browser: Browser, baseURL: string): Promise<Page> {
  return browser.newPage({ baseURL, viewport: { width: 1600, height: 900 }, colorScheme: "dark" });
}

/** Plays past a tick, then pauses on it. */
async function pauseAt(page: Page, tick: number): Promise<void> {
  await expect.poll(() => gameTime(page), { timeout: 120_000 }).toBeGreaterThan(tick / 60 + 0.5);
  await button(page, "Pause").click();
  await timeline(page).press("Home");
  for (let i = 0; i < Math.floor(tick / 60); i++) await timeline(page).press("Shift+ArrowRight");
  for (let i = 0; i < tick % 60; i++) await timeline(page).press("ArrowRight");
}

async function photograph(page: Page, name: string): Promise<void> {
  await page.mouse.move(700, 20);
  // A paused view is redrawn at full quality a moment later.
  await page.waitForTimeout(3000);
  await page.screenshot({ path: `docs/pictures/${name}.jpg`, quality: 88 });
}

async function showpiece(page: Page): Promise<void> {
  await page.goto("/");
  await button(page, "Debug layout").click();
  await button(page, "Add player").click();
  await pauseAt(page, 6 * 60 + 15);
  await select(page, "warm");
  await showDock(page, "Why");
  await photograph(page, "editor");
}

async function tutorial(page: Page): Promise<void> {
  await openEmpty(page);
  await button(page, "Pause").click();
  await button(page, "Maximise the canvas").click();
  const source = await addNode(page, "Every", [60, 60]);
  const condition = await addNode(page, "Branch", [360, 60]);
  const delay = await addNode(page, "Delay", [660, 60]);
  const fade = await addNode(page, "Fade", [960, 60]);
  const text = await addNode(page, "HUD Text", [1260, 60]);
  for (const [from, to] of [
    [`${source}.out`, condition],
    [`${condition}.true`, delay],
    [`${delay}.out`, fade],
    [`${fade}.out`, text],
  ])
    await wire(page, from!, `${to}.in`);
  await setField(page, source, "seconds", "2");
  await setField(page, condition, "if", "hp < 30");
  await setField(page, delay, "seconds", "0.5");
  await setField(page, fade, "color", "#ff000080");
  await setField(page, text, "text", "Low health");
  await waitUntilChecked(page);
  await page.keyboard.press("Escape");
  await page.screenshot({
    path: "docs/pictures/wired.png",
    clip: { ...(await canvas(page).boundingBox())!, height: 300 },
  });
  await button(page, "Debug layout").click();
  await showDock(page, "Problems");
  await page.getByRole("region", { name: "Dock" }).getByRole("button", { name: 'Create variable "hp"' }).click();
  await waitUntilChecked(page);
  await fitAll(page);
  await button(page, "Play").click();
  await pauseAt(page, 2 * 60 + 45);
  await select(page, text);
  await showDock(page, "Why");
  await photograph(page, "playing");
}

/** Starts a talk with the keeper, from beside her. */
const TALK = `(async () => {
  const { game } = await import(document.querySelector("script[src*=game]").src);
  const { runtime } = game.scene.scenes[0].host;
  const [x, y] = runtime.get("position", "maren");
  runtime.set("position", [x - 18, y + 4], "player");
  runtime.tick(0);
  runtime.emit("use", {}, { who: "player", target: "maren" });
})()`;

async function editorAddress(printed: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(printed)) {
    const address = /Cuewire: (\S+)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error("Vite did not print the editor's address.");
}

async function liveGame(page: Page): Promise<void> {
  const vite = spawn("node", ["node_modules/vite/bin/vite.js", "hosts/phaser"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    await page.goto(await editorAddress(vite.stdout));
    await expect(page.getByRole("status", { name: "The game" })).toHaveText("Live", { timeout: 180_000 });
    await button(page, "Debug layout").click();
    await page.getByRole("navigation", { name: "Graphs" }).getByRole("button", { name: "keeper" }).click();
    const game = page.mainFrame().childFrames()[0]!;
    await game.evaluate(TALK);
    await expect(game.locator("body")).toContainText("it went out.", { timeout: 180_000 });
    await fitAll(page);
    await select(page, "talking");
    await page.keyboard.press("f");
    await select(page, "speak");
    for (const dismiss of await button(page, "Dismiss").all()) await dismiss.click();
    await showDock(page, "Why");
    await photograph(page, "live");
  } finally {
    vite.kill();
  }
}

const chosen = process.argv.slice(2);

await withEditor(async (browser, url) => {
  for (const visit of [liveGame, showpiece, tutorial]) {
    if (chosen.length > 0 && !chosen.includes(visit.name)) continue;
    const page = await open(browser, url);
    page.setDefaultTimeout(120_000);
    await visit(page);
    await page.close();
  }
});
