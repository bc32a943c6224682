import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect as expectOnPage } from "@playwright/test";
import { expect, onTestFinished, test } from "vitest";
import { serveEditor } from "../../dist/cli/server/start.js";
import { link } from "../../dist/debug/index.js";
import { compile, createRuntime } from "../../dist/index.js";
import { counter } from "../cli/graphs.ts";
import { folderWith, openPage } from "../cli/programs.ts";

const see = expectOnPage.configure({ timeout: 60_000 });

test("the editor follows a game for an hour, and keeps only its last twenty minutes", async () => {
  const folder = folderWith({ "g.cuewire.json": counter() });
  const editor = await serveEditor(join(folder, "g.cuewire.json"), { port: 0 });
  const runtime = createRuntime(compile(counter()), { onOutput() {} });
  const joined = link(runtime, editor.linkUrl, { name: "Long" });
  onTestFinished(() => {
    joined.close();
    editor.close();
  });
  const { page, errors } = await openPage();
  await page.goto(editor.url);
  const preview = page.getByRole("region", { name: "Preview" });
  await preview.getByRole("combobox", { name: "Game to debug" }).selectOption("Long");
  const shown = preview.getByRole("textbox", { name: "n", exact: true });
  // Panels are not drawn for every step, but must show the last one before a game falls quiet.
  while (runtime.now < 60) {
    for (let i = 0; i < 3; i++) {
      runtime.tick(1);
      await sleep(20);
    }
    await see(shown).toHaveValue(String(runtime.get("n")));
  }
  while (runtime.now < 3600) {
    for (let i = 0; i < 295; i++) runtime.tick(1);
    await see(shown).toHaveValue(String(runtime.get("n")));
  }
  await see(preview.getByRole("status", { name: "The game" })).toHaveText("Live");
  await preview.getByRole("slider").press("Home");
  await see(shown).not.toHaveValue("3600");
  const oldest = Number(await shown.inputValue());
  expect(3600 - oldest).toBeGreaterThanOrEqual(600);
  expect(3600 - oldest).toBeLessThanOrEqual(1200);
  expect(errors).toEqual([]);
});
