import { expect, test } from "@playwright/test";
import { card, openGraph } from "./canvas-helpers.ts";
import { button, select } from "./preview-helpers.ts";
import { inspector } from "./shell-helpers.ts";

test("a node's help leads to its page, the guide and an example, from the editor's own files", async ({
  page,
  baseURL,
}) => {
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await openGraph(page, [{ id: "low", type: "watch", at: [0, 0], fields: { if: false } }], [], {}, false);
  for (const label of ["watch every", "became true", "became false"]) {
    await expect(card(page, "low")).toContainText(label);
  }
  await select(page, "low");
  await expect(inspector(page)).toContainText("watch every");
  await button(page, "Help and example").click();

  const manual = page.getByRole("dialog", { name: "Manual" });
  const heading = (name) => manual.getByRole("heading", { name, exact: true });
  const link = (name) => heading("Watch").locator("~ p").getByRole("link", { name, exact: true }).first();
  await expect(heading("Watch")).toBeInViewport();
  await link("Entities and zones").click();
  await expect(heading("Entities and zones")).toBeInViewport();
  await expect(manual.getByRole("img")).not.toHaveJSProperty("naturalWidth", 0);
  await button(page, "Back").click();
  await expect(heading("Watch")).toBeInViewport();

  await link("Health").click();
  await expect(manual).toBeHidden();
  await expect(card(page, "low")).toContainText("hp < 30");
  await expect(card(page, "low")).toHaveClass(/selected/);
  await select(page, "check");
  await page.keyboard.press("F1");
  await expect(heading("When")).toBeInViewport();
  expect([...origins]).toEqual([new URL(baseURL!).origin]);
});
