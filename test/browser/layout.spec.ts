import { expect, type Page, test } from "@playwright/test";
import { canvas, card, centreOf, drag } from "./canvas-helpers.ts";
import { ALARM, button, preview, withoutWebGL } from "./preview-helpers.ts";
import { dropFile, inspector, notices, openDocument, showDock, waitUntilChecked } from "./shell-helpers.ts";

test.use({ viewport: { width: 1366, height: 768 } });
test.beforeEach(({ page }) => withoutWebGL(page));

const area = async (locator) => {
  const { width, height } = await locator.boundingBox();
  return (width * height) / (1366 * 768);
};
const palette = (page: Page) => page.getByRole("region", { name: "Palette" });
const dockPanel = (page: Page) => page.getByRole("region", { name: "Dock" }).getByRole("tabpanel");

test("the canvas has half the window, each layout has a key, and a shut pane leaves a handle", async ({ page }) => {
  await page.goto("/");
  await waitUntilChecked(page);
  expect(await area(canvas(page))).toBeGreaterThan(0.5);
  await expect(button(page, "80%. Zoom to 100%")).toBeVisible();
  await expect(card(page, "beat")).toBeInViewport({ ratio: 0.99 });
  await expect(dockPanel(page)).toBeHidden();
  await showDock(page, "Problems");
  await expect(dockPanel(page)).toHaveText("No problems.");
  await button(page, "Fold the dock").click();

  await page.keyboard.press("2");
  await expect.poll(() => area(preview(page))).toBeGreaterThan(0.5);
  await expect(palette(page)).toBeHidden();
  await button(page, "Inspector").click();
  await expect(inspector(page)).toBeVisible();
  await page.keyboard.press("3");
  await expect(dockPanel(page)).toBeVisible();
  await page.keyboard.press("1");
  await expect.poll(() => area(canvas(page))).toBeGreaterThan(0.5);

  const edge = async () => centreOf(page.getByRole("separator", { name: "Resize the sidebar" }));
  await drag(page, await edge(), { x: 300, y: 400 });
  await drag(page, await edge(), { x: 2, y: 400 });
  await expect(palette(page)).toBeHidden();
  await page.reload();
  await button(page, "Sidebar").click();
  await expect.poll(async () => Math.abs((await edge()).x - 300)).toBeLessThan(3);
});

test("graph tabs follow the current graph, and no notice covers a dialog", async ({ page }) => {
  await openDocument(page, { cuewire: 1, graphs: Array.from({ length: 30 }, (_, i) => ({ name: `chapter${i}` })) });
  await page.keyboard.press("PageUp");
  await expect(button(page, "chapter29")).toBeInViewport({ ratio: 0.9 });

  await dropFile(page, "not JSON");
  const notice = await centreOf(notices(page).getByRole("alert"));
  await button(page, "Examples").click();
  await expect(page.getByRole("dialog")).toBeVisible();
  expect(await page.evaluate(({ x, y }) => document.elementFromPoint(x, y)!.closest(".notices"), notice)).toBeNull();
});

test("a file is offered its own events first, the groups that it wants, and no network until it has one", async ({
  page,
}) => {
  await openDocument(page, { ...ALARM, actions: [{ name: "explode" }] });
  const options = palette(page).getByRole("option");
  await expect(options.nth(0)).toHaveText("On noise");
  await expect(options.nth(1)).toContainText("explode");

  const list = palette(page).getByRole("listbox");
  const before = await list.boundingBox();
  await options.first().hover();
  expect(await list.boundingBox()).toEqual(before);

  await expect(options.getByText("Fade", { exact: true })).toHaveCount(1);
  await inspector(page).getByRole("checkbox", { name: "Effects" }).uncheck();
  await expect(options.getByText("Fade", { exact: true })).toHaveCount(0);
  await expect(options.nth(1)).toContainText("explode");

  const networkParts = [
    inspector(page).getByRole("combobox", { name: "side" }),
    inspector(page).getByRole("combobox", { name: "Message profile" }),
    page.getByRole("tab", { name: "Network" }),
  ];
  for (const part of networkParts) await expect(part).toHaveCount(0);
  await button(page, "Add a graph").click();
  await page.getByRole("menuitem", { name: "Client graph" }).click();
  for (const part of networkParts) await expect(part).toHaveCount(1);
  await expect(inspector(page).getByRole("textbox", { name: "Graph name" })).toBeFocused();

  await palette(page).getByRole("combobox").fill("comment");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("textbox", { name: "Comment" })).toBeFocused();
});
