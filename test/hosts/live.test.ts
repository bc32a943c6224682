import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect as expectOnPage } from "@playwright/test";
import { expect, test } from "vitest";
import { folderWith, freePort, openPage, ROOT, serve } from "../cli/programs.ts";

const see = expectOnPage.configure({ timeout: 60_000 });

/** A busy page runs a few more frames before it pauses, so the hero must have only one gem in its path. */
function removeSecondGem(file: string) {
  const parts = readFileSync(file, "utf8").split("vec3(0, 0.8, -2), ");
  expect(parts).toHaveLength(2);
  writeFileSync(file, parts.join(""));
}

/** Runs `vite` on a copy of the three.js game, and opens the editor at the address that it prints. */
async function debugGems() {
  const folder = folderWith({});
  cpSync(join(ROOT, "hosts/three"), folder, { recursive: true, filter: (path) => !path.endsWith("built") });
  removeSecondGem(join(folder, "gems.cuewire.json"));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(ROOT, join(folder, "node_modules/cuewire"));
  for (const name of ["three", "vite"])
    symlinkSync(join(ROOT, "node_modules", name), join(folder, "node_modules", name));
  const port = String(await freePort());
  const args = ["node_modules/vite/bin/vite.js", "--host", "127.0.0.1", "--port", port];
  const env = { NO_COLOR: "1", NODE_ENV: undefined, XDG_CACHE_HOME: folder };
  const { match } = await serve("node", args, /Cuewire: (\S+) /, { cwd: folder, env });
  const { page, errors } = await openPage();
  page.setDefaultTimeout(60_000);
  await page.goto(match[1]);
  const preview = page.getByRole("region", { name: "Preview" });
  const status = preview.getByRole("status", { name: "The game" });
  await see(status).toHaveText("Live");
  const button = (name: string) => preview.getByRole("button", { name, exact: true });
  return { page, errors, preview, status, button, game: page.frameLocator("iframe"), url: `http://127.0.0.1:${port}/` };
}

test("the live three.js game stops at a breakpoint and carries on", { timeout: 300_000 }, async () => {
  const { page, errors, preview, status, button, game, url } = await debugGems();
  const score = game.locator("output");
  const timeline = preview.getByRole("slider");
  const gameTime = async () => Number(await timeline.getAttribute("aria-valuemax"));
  const typeScore = async (value: string) => {
    await preview.getByRole("textbox", { name: "score" }).fill(value);
    await page.keyboard.press("Enter");
  };
  await see(score).toContainText("Score 0");
  await typeScore("40");
  await see(score).toContainText("Score 40");

  await page.locator('.react-flow__node[data-id="chain"]').click({ position: { x: 60, y: 8 } });
  await page.keyboard.press("F9");
  await page.locator(".game-page").click();
  await page.keyboard.down("ArrowUp");
  await see(preview.getByRole("status", { name: "Stopped" })).toContainText("who = hero");
  await page.keyboard.up("ArrowUp");
  await see(status).toHaveText("Game paused");
  // The editor shows the moment before the score was added to.
  await see(preview.getByRole("textbox", { name: "score" })).toHaveValue("40");
  await see(score).toContainText("Score 50");
  await page.waitForTimeout(500);
  const pausedAt = await gameTime();
  await page.waitForTimeout(1000);
  expect(await gameTime()).toBe(pausedAt);

  await button("Continue").click();
  await see(status).toHaveText("Live");
  await see(preview.getByRole("textbox", { name: "score" })).toHaveValue("50");
  await expect.poll(gameTime).toBeGreaterThan(pausedAt);

  // Looking at the past leaves the game running, and gives it no input.
  await timeline.press("Home");
  await see(preview.getByRole("textbox", { name: "score" })).toHaveValue("0");
  await typeScore("7");
  await see(page.getByText("This is the game's past.")).toBeVisible();
  await button("Back to live").click();
  await see(preview.getByRole("textbox", { name: "score" })).toHaveValue("50");

  // An edit arrives in the running game, which keeps its score, and a loaded save is followed.
  await page.locator('.react-flow__node[data-id="make"]').click({ position: { x: 60, y: 8 } });
  const reloaded = page.waitForEvent("console", (message) => message.text().includes("hot updated"));
  await page.keyboard.press("m");
  await reloaded;
  await see(score).toContainText("Score 50");
  await game.locator("#save").dispatchEvent("click");
  await typeScore("90");
  await see(score).toContainText("Score 90");
  await game.locator("#load").dispatchEvent("click");
  await see(preview.getByRole("textbox", { name: "score" })).toHaveValue("50");

  await button("Restart").click();
  await see(preview.getByRole("textbox", { name: "score" })).toHaveValue("0");
  await typeScore("20");
  await see(score).toContainText("Score 20");

  // A second editor has a game of its own, which this one lists and does not go over to.
  const second = await page.context().browser()!.newPage();
  await second.goto(page.url(), { timeout: 120_000 });
  const otherGame = preview.getByRole("option", { name: "Tab: Gems" });
  await see(otherGame).toHaveCount(1);
  await see(preview.getByRole("textbox", { name: "score" })).toHaveValue("20");
  await second.close();
  await see(otherGame).toHaveCount(0);

  // The same game in another tab is listed, and is paused and outlives the editor on its own.
  const tab = await page
    .context()
    .browser()!
    .newPage({ viewport: { width: 320, height: 200 } });
  await tab.goto(url, { timeout: 120_000 });
  await preview.getByRole("combobox", { name: "Game to debug" }).selectOption({ label: "Tab: Gems" });
  await see(preview.getByRole("textbox", { name: "score" })).toHaveValue("0");
  await button("Pause").click();
  await see(status).toHaveText("Game paused");
  await timeline.press("Home");
  await button("Back to live").click();
  await see(status).toHaveText("Live");
  await tab.close();
  await see(status).toHaveText("Game closed");
  await preview.getByRole("combobox", { name: "Game to debug" }).selectOption({ label: "Preview" });
  await see(button("Add player")).toBeVisible();
  expect(errors).toEqual([]);
});
