import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect as expectInPage } from "@playwright/test";
import { test } from "vitest";
import { card } from "../browser/canvas-helpers.ts";
import { button, log, select, timeline } from "../browser/preview-helpers.ts";
import { dropFile, showDock, typeExpression } from "../browser/shell-helpers.ts";
import { openPage, ROOT, run as runProgram, serve } from "../cli/programs.ts";
import { developAdventure } from "./phaser-page.ts";

const CLI = join(ROOT, "dist/cli/main.js");
const THINGS = "game/things.cuewire.json";
const expect = expectInPage.configure({ timeout: 60_000 });

test("a door that never opened in the game is explained by Why, mended, and opens in the replay", async () => {
  const game = await developAdventure({
    [THINGS]: readFileSync(join(ROOT, "hosts/phaser", THINGS), "utf8").replace("who.keys > 0", "who.keys > 1"),
    "recorder.ts": 'export { record } from "cuewire/debug";',
  });
  const { folder, run } = game;
  await run("import('/recorder.ts').then(({ record }) => void (window.recorder = record(host().runtime)))");
  expect(await run("use('maren'); press('KeyQ'); read()")).toMatch(/Keys 1/);
  expect(await run("use('keepDoor', 26); wait(1); read()")).toContain("Locked");
  const bytes = Uint8Array.from((await run("recorder.save().then((file) => [...file])")) as number[]);
  writeFileSync(join(folder, "bug.cuerec"), bytes);
  await game.page.close();
  const cuewire = (...args) => runProgram("node", [CLI, ...args], folder);
  const same = { status: 0, stderr: expect.stringContaining("the same as the game's") };
  expect(cuewire("replay", "bug.cuerec", "game")).toMatchObject(same);

  const { match } = await serve("node", [CLI, "edit", "game", "--no-open", "--port", "0"], /(http:\S+)\s/, {
    cwd: folder,
  });
  const { page, errors } = await openPage();
  page.setDefaultTimeout(60_000);
  await page.goto(match[1]);
  await page.getByRole("button", { name: "Control A" }).waitFor();
  await dropFile(page, bytes, "bug.cuerec");
  const comparison = page.getByRole("region", { name: "Comparison with the game" });
  await expect(comparison).toHaveText("This graph gives the same outputs as the game.");
  await expect(timeline(page)).toHaveAttribute("aria-valuenow", (await timeline(page).getAttribute("aria-valuemax"))!);

  await button(page, "door").click();
  await select(page, "spend");
  const why = page.getByRole("tabpanel");
  await expect(why).toContainText(/spend has not fired since the recording began\. A signal was stopped/);
  await expect(why).toContainText(/hasKey found “who\.keys > 1” false who\.keys = 1/);
  await expect(why).toContainText("The game raised use for player");

  await typeExpression(card(page, "hasKey").getByText("who.keys").last(), "who.keys > 0");
  await page.keyboard.press("Enter");
  await expect(comparison).toContainText("This graph first differs from the game at");
  await expect(comparison).toContainText(/new\s*keepDoor was removed/);
  await expect(log(page)).toContainText("keepDoor was removed");

  await showDock(page, "Tests");
  await button(page, "Save as test").click();
  await expect(page.getByRole("listitem", { name: "Test 1" }).getByRole("img", { name: "passed" })).toBeVisible();
  await page.locator('[data-saving="saved"]').waitFor();
  expect(cuewire("test", "game")).toMatchObject({ status: 0, stdout: expect.stringContaining("Test 1") });
  expect(cuewire("replay", "bug.cuerec", "game")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("keepDoor was removed"),
  });
  expect([...game.errors, ...errors]).toEqual([]);
}, 400_000);
