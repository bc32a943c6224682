import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { addNode, canvas, maximiseCanvas, setField, wire } from "./canvas-helpers.ts";
import { button, gameTime, log, meanColor, playFor, preview, timeline } from "./preview-helpers.ts";
import { exportedText, openEmpty, showDock, waitUntilChecked } from "./shell-helpers.ts";

test.setTimeout(300_000);

test("a trigger wired with the mouse plays in the preview, and the same from its exported file", async ({
  page,
}, info) => {
  await openEmpty(page);
  await button(page, "Pause").click();

  await test.step("build it", async () => {
    await maximiseCanvas(page);
    const source = await addNode(page, "After", [60, 60]);
    const condition = await addNode(page, "Branch", [380, 60]);
    const delay = await addNode(page, "Delay", [700, 60]);
    const fade = await addNode(page, "Fade", [380, 360]);
    const text = await addNode(page, "HUD Text", [700, 360]);
    const note = await addNode(page, "Log", [1020, 360]);
    await wire(page, `${source}.out`, `${condition}.in`);
    await wire(page, `${condition}.true`, `${delay}.in`);
    await wire(page, `${delay}.out`, `${fade}.in`);
    await wire(page, `${fade}.out`, `${text}.in`);
    await wire(page, `${text}.out`, `${note}.in`);
    await setField(page, source, "seconds", "1");
    await setField(page, condition, "if", "hp < 30");
    await setField(page, delay, "seconds", "2");
    await setField(page, fade, "color", "#ff0000");
    await setField(page, text, "text", "Low health");
    await setField(page, note, "text", "warned");
    await expect(canvas(page).getByText("if hp < 30")).toBeVisible();
    await button(page, "Show all panes").click();
    await showDock(page, "Problems");
    await page.getByRole("region", { name: "Dock" }).getByRole("button", { name: 'Create variable "hp"' }).click();
    await expect(page.getByText("No problems.")).toBeVisible();
    await waitUntilChecked(page);
  });

  await test.step("see it at 3 s, and not a frame before", async () => {
    const warning = preview(page).getByText("Low health");
    const isRed = async () => {
      const [red, green, blue] = await meanColor(page, 1);
      return red > 200 && green + blue < 80;
    };
    await button(page, "Restart").click();
    if (await button(page, "Play").isVisible()) await button(page, "Play").click();
    await expect(log(page)).toHaveText(/^3\.00\s*warned$/, { timeout: 120_000 });
    await playFor(page, 0.3);
    await button(page, "Pause").click();

    for (const key of ["Home", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "ArrowLeft"])
      await timeline(page).press(key);
    expect(await gameTime(page)).toBe(2.983);
    await expect(warning).toBeHidden();
    await expect.poll(isRed).toBe(false);
    for (const key of ["ArrowRight", "ArrowRight"]) await timeline(page).press(key);
    expect(await gameTime(page)).toBe(3.017);
    await expect(warning).toBeVisible();
    await expect.poll(isRed).toBe(true);
  });

  await test.step("run the export", async () => {
    const path = info.outputPath("warning.cuewire.json");
    writeFileSync(path, await exportedText(page));
    const printed = execFileSync(
      process.execPath,
      ["--import", "tsx", "src/cli/main.ts", "run", path, "--until", "10", "--json"],
      { encoding: "utf8" },
    );
    const outputs = printed
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(outputs.filter(({ kind }) => kind !== "message")).toEqual([{ at: 3, kind: "log", text: "warned" }]);
    expect(outputs.filter(({ kind }) => kind === "message")).toMatchObject([
      { at: 3, name: "Fade" },
      { at: 3, name: "HudMsg", fields: { text: "Low health" } },
    ]);
  });
});
