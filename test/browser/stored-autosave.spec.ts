import { readdirSync, readFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { parseDocument } from "../../src/index.ts";
import { withoutWebGL } from "./preview-helpers.ts";
import { chooseFromFileMenu, currentDocument, inspector } from "./shell-helpers.ts";

/** Fills the browser's storage as a release left it, from a page that is not the editor. */
async function fillStorage(page: Page, stored) {
  await page.route("/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("/blank");
  await page.evaluate(async ({ databases, localStorage: settings }) => {
    Object.assign(localStorage, settings);
    for (const { name, version, stores } of databases) {
      const request = indexedDB.open(name, version);
      request.onupgradeneeded = () => {
        for (const [store, entries] of Object.entries<[string, unknown][]>(stores)) {
          const created = request.result.createObjectStore(store);
          for (const [key, value] of entries) created.put(value, key);
        }
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    }
  }, stored);
}

for (const name of readdirSync("test/stored").filter((each) => each.includes("autosave"))) {
  test(`${name} opens whole: every file, and what was half typed`, async ({ page }) => {
    const stored = JSON.parse(readFileSync(`test/stored/${name}`, "utf8"));
    await withoutWebGL(page);
    await fillStorage(page, stored);

    await page.goto("/");
    await expect(inspector(page).getByRole("textbox", { name: "if" })).toHaveText("loudness > 0.5 && ala");
    await expect(inspector(page).getByRole("textbox", { name: "Node id" })).toHaveValue("isLou");
    await expect(page.getByRole("banner")).toContainText("Name not applied");
    await inspector(page).getByRole("textbox", { name: "Node id" }).press("Escape");

    const files = stored.databases.flatMap(({ stores }) => stores.files ?? []).map(([, file]) => file);
    expect(files).toHaveLength(4);
    for (const file of files) {
      await chooseFromFileMenu(page, "Recent files…");
      const entry = page.getByRole("dialog").getByRole("button", { name: new RegExp(`^${file.name} `) });
      await expect(entry).toContainText(file.remark ?? file.name);
      await entry.click();
      await expect.poll(() => currentDocument(page)).toEqual(parseDocument(file.json));
    }
  });
}
