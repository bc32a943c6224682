import { expect, test } from "@playwright/test";
import { door, playDoor } from "../replay/door.ts";
import { card } from "./canvas-helpers.ts";
import { button, enter, gameTime, log, placed, select, timeline, withoutWebGL } from "./preview-helpers.ts";
import {
  chooseFromFileMenu,
  currentDocument,
  dropFile,
  notices,
  openDocument,
  showDock,
  typeExpression,
} from "./shell-helpers.ts";

test("a recording is refused, cut short, stepped, stopped in, mended, kept as a test and closed", async ({ page }) => {
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const [document, bytes] = [door(), playDoor()];
  const comparison = page.getByRole("region", { name: "Comparison with the game" });
  const isAt = (seconds) => expect.poll(() => gameTime(page)).toBe(seconds);
  const goTo = async (seconds) => {
    await page.getByTitle("Go to a time").click();
    await enter(page, "Go to a time", String(seconds));
  };
  const editCondition = async (text) => {
    await typeExpression(card(page, "fits").getByText("keysOf").last(), text);
    await page.keyboard.press("Enter");
  };
  await withoutWebGL(page);
  // Playwright can fill in only the plain file chooser.
  await page.addInitScript(() => Reflect.deleteProperty(window, "showOpenFilePicker"));
  await openDocument(page, { ...document, graphs: document.graphs.map(placed) });
  await goTo(30);
  await isAt(30);
  await button(page, "knock").click();

  await test.step("a damaged file leaves the preview as it is, and a short one says so", async () => {
    const damaged = bytes.map((byte, i) => (i === 300 ? ~byte : byte));
    await dropFile(page, damaged, "bad.cuerec");
    await expect(notices(page)).toContainText("Cannot open bad.cuerec: This recording is damaged");
    await isAt(30);
    await dropFile(page, bytes.slice(0, -40), "short.cuerec (1)");
    await expect(comparison).toContainText(/same outputs as the game.*cut short/);
    await expect(notices(page)).not.toContainText("Cannot open");
  });

  await test.step("it opens at its end, goes by its own ticks, and takes no input", async () => {
    const chooser = page.waitForEvent("filechooser");
    await chooseFromFileMenu(page, "Open a recording…");
    await (await chooser).setFiles({ name: "bug.cuerec", mimeType: "", buffer: Buffer.from(bytes) });
    await isAt(10);
    await expect(button(page, "knock")).toBeHidden();
    await button(page, "Back a tick").click();
    await isAt(9.98);
    await timeline(page).press("ArrowLeft");
    await isAt(9.95);
    await goTo(500);
    await isAt(10);
  });

  await test.step("Play at the end begins again, and stops at a breakpoint", async () => {
    await select(page, "fits");
    await page.keyboard.press("F9");
    await button(page, "Play").click();
    await expect(page.getByRole("status", { name: "Stopped" })).toContainText("who = ann");
    await isAt(2);
    await page.keyboard.press("F9");
    await page.getByRole("combobox", { name: "Speed" }).selectOption("100");
    await button(page, "Continue").click();
    await isAt(10);
    await expect(button(page, "Play")).toBeVisible();
  });

  await test.step("each edit is compared with the game", async () => {
    await editCondition("keysOf(who) > 1 || isNight()");
    await expect(comparison).toContainText("The game was never asked isNight()");
    await editCondition("keysOf(who) >=");
    await expect(comparison).toContainText("about its last good version");
    await page.keyboard.press("Escape");
    await editCondition("keysOf(who) >= 1");
    await expect(comparison.getByRole("listitem")).toHaveText(["5.00gonelocked", "6.00newopenDoor()"]);
    await comparison.getByRole("button", { name: "5.00" }).first().click();
    await showDock(page, "Pending");
    await expect(page.getByRole("table", { name: "Pending" })).toContainText(/creak.*ann.*1\.0 s/);
  });

  await test.step("a stretch becomes a test, which fails when the edit is undone and shows where", async () => {
    await showDock(page, "Tests");
    await goTo(4);
    await isAt(4);
    await button(page, "Start here").click();
    await button(page, "Save as test").click();
    await expect(notices(page)).toContainText("It would be empty");
    await goTo(7);
    await button(page, "Save as test").click();
    const row = page.getByRole("listitem", { name: "Test 1" });
    await expect(row.getByRole("img", { name: "passed" })).toBeVisible();
    expect((await currentDocument(page)).scenarios).toMatchObject([
      { until: 7, expect: [{ at: 6, name: "openDoor" }] },
    ]);
    await editCondition("keysOf(who) > 1");
    await button(page, "Go to the first difference").click();
    await expect(timeline(page)).toHaveAttribute("aria-valuemin", "4");
    await isAt(5);
    await expect(log(page)).toHaveText(/^5\.00\s*locked$/);
  });

  await button(page, "Close the recording").click();
  await isAt(30);
  await expect(comparison).toBeHidden();
  await expect(log(page)).toHaveText(/^30\.00\s*locked$/);
  expect(errors).toEqual([]);
});
