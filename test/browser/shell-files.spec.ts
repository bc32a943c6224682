import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { card, drag, grip } from "./canvas-helpers.ts";
import { ALARM, select, withoutWebGL } from "./preview-helpers.ts";
import {
  chooseFromFileMenu,
  currentDocument,
  dropFile,
  exportedText,
  inspector,
  notices,
  openDocument,
  openEmpty,
  saved,
  waitUntilChecked,
  showDock,
} from "./shell-helpers.ts";

test.beforeEach(({ page }) => withoutWebGL(page));

const title = (page: Page) => inspector(page).getByRole("textbox", { name: "Title" });
const recent = (page: Page) => page.getByRole("dialog", { name: "Recent files" });

test("the first visit plays the showpiece, and an example exports as the bytes that it came from", async ({ page }) => {
  const text = readFileSync("examples/showpiece.cuewire.json", "utf8");
  await page.goto("/");
  await expect(page.getByRole("banner")).toContainText(JSON.parse(text).description);
  await expect(page.getByRole("button", { name: "Pause", exact: true })).toBeVisible();
  expect(await exportedText(page)).toBe(text);

  await page.getByRole("button", { name: "Examples" }).click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Alarm/ })
    .click();
  await expect(title(page)).toHaveValue("Alarm");
});

test("a crash loses nothing typed a second earlier, not even a half-typed expression or name", async ({
  page,
  context,
}) => {
  await openDocument(page, ALARM);
  await select(page, "loud");
  await inspector(page).getByRole("textbox", { name: "if" }).click();
  await page.keyboard.press("End");
  await page.keyboard.type(" && ala");
  await inspector(page).getByRole("textbox", { name: "Node id" }).fill("isLou");
  await page.waitForTimeout(1000);

  // The first tab is never told that it is going, so nothing can be saved on the way out.
  const next = await context.newPage();
  await withoutWebGL(next);
  await next.goto(page.url());
  await expect(inspector(next).getByRole("textbox", { name: "if" })).toHaveText("loudness > 0.5 && ala");
  await expect(inspector(next).getByRole("textbox", { name: "Node id" })).toHaveValue("isLou");
});

test("each file keeps its own edits and undo, and tabs on one file follow each other", async ({ page, context }) => {
  await openEmpty(page);
  await title(page).fill("A");
  await chooseFromFileMenu(page, "New file");
  await expect(title(page)).toHaveValue("Untitled");
  await title(page).fill("B");
  await chooseFromFileMenu(page, "Recent files…");
  await recent(page).getByRole("button", { name: /^A / }).click();
  await expect(title(page)).toHaveValue("A");
  await page.getByRole("button", { name: /^Undo: / }).click();
  await expect(title(page)).toHaveValue("Untitled");
  await saved(page);
  await page.reload();
  await page.getByRole("button", { name: /^Redo: / }).click();
  await expect(title(page)).toHaveValue("A");
  await saved(page);

  const other = await context.newPage();
  await withoutWebGL(other);
  await other.goto(page.url());
  await title(other).fill("A there");
  await expect(title(page)).toHaveValue("A there");

  await chooseFromFileMenu(other, "New file");
  await chooseFromFileMenu(other, "Recent files…");
  other.once("dialog", (question) => void question.accept());
  await recent(other).getByRole("button", { name: "Delete A there" }).click();
  await expect(page.getByRole("banner")).toContainText("Not saved");
  await notices(page).getByRole("button", { name: "Save it again" }).click();
  await saved(page);
  await chooseFromFileMenu(page, "Recent files…");
  await expect(recent(page).getByRole("listitem")).toHaveText([/^A there/, /^B/]);
});

test("a deleted declaration can be put back after other edits", async ({ page }) => {
  await openDocument(page, ALARM);
  await page.getByRole("tab", { name: "Project" }).click();
  await page.getByRole("button", { name: /^alarms/ }).click();
  await page.getByRole("button", { name: "Delete variable" }).click();
  await title(page).fill("Later");
  await notices(page).getByRole("button", { name: "Put it back" }).click();
  expect(await currentDocument(page)).toEqual({ ...ALARM, name: "Later" });
});

test("a full quota gives one lasting warning, export works, and saving resumes", async ({ page, context, baseURL }) => {
  const browser = await context.newCDPSession(page);
  const setQuota = (quotaSize?: number) =>
    browser.send("Storage.overrideQuotaForOrigin", { origin: baseURL!, quotaSize });
  await setQuota(1_000_000);
  await openEmpty(page);
  await title(page).fill("Small");
  await saved(page);
  const large = randomBytes(1_200_000).toString("base64");
  await inspector(page).getByRole("textbox", { name: "Help" }).fill(large);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await expect(page.getByRole("banner")).toContainText("Not saved");
  await title(page).fill("Large");
  page.once("dialog", (question) => void question.dismiss());
  const asked = page.waitForEvent("dialog");
  await chooseFromFileMenu(page, "New file");
  await asked;
  await expect(page.getByRole("alert")).toHaveCount(1);
  expect((await currentDocument(page)).name).toBe("Large");

  await setQuota();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await expect(title(page)).toHaveValue("Large");
  expect((await currentDocument(page)).graphs[0].help).toBe(large);
});

test("unknown nodes and keys, and mistakes, survive an edit, a save and a reload", async ({ page }) => {
  const nodes = [
    { id: "go", type: "start", at: [0, 0], colour: "teal" },
    {
      id: "odd",
      type: "teleporter",
      at: [320, 0],
      fields: { to: [1, 2], how: { deep: true } },
      rows: [{ id: "r", x: 1 }],
    },
    { id: "bad", type: "delay", at: [640, 0], fields: { seconds: { expr: "1 +" } } },
  ];
  const wires = [
    ["go.out", "odd.in"],
    ["odd.done", "bad.in"],
    ["bad.out", "gone.in"],
  ];
  const original = { cuewire: 2, studio: { build: 7 }, graphs: [{ name: "main", nodes, wires, extra: null }] };
  // The system's picker cannot be driven, so this one hands out the file.
  await page.addInitScript((text) => {
    Reflect.set(window, "showOpenFilePicker", async () => [
      { getFile: async () => new File([text], "odd.cuewire.json") },
    ]);
  }, JSON.stringify(original));
  await openEmpty(page);
  await chooseFromFileMenu(page, "Open…");
  await showDock(page, "Problems");
  await expect(page.getByRole("list", { name: "Problems" })).toContainText('There is no node type "teleporter"');

  const from = await grip(page, "odd");
  await drag(page, from, { x: from.x, y: from.y + 80 });
  await saved(page);
  await page.reload();
  await waitUntilChecked(page);
  const after = await currentDocument(page);
  expect(after.graphs[0].nodes[1].at[1]).toBeGreaterThan(0);
  after.graphs[0].nodes[1].at = [320, 0];
  expect(after).toEqual(original);
});

test("a bad file gives its cause and leaves the open one alone", async ({ page }) => {
  await openDocument(page, ALARM);
  for (const [text, cause] of [
    [JSON.stringify(ALARM).slice(0, 150), /line 1, column \d+: .*(ends too soon|no closing quote)/],
    ["", /is empty/],
    ["[]", /not a Cuewire file/],
    ['{"cuewire":3,"graphs":[]}', /format 3.*Update Cuewire/],
    ['{"cuewire":2,"graphs":[{"name":"g","nodes":[{"id":1}]}]}', /graphs\[0\].nodes\[0\].id/],
    ["[".repeat(100_000), /nests more than/],
  ] as const) {
    await dropFile(page, text, "bad.json");
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  await expect(card(page, "fuse")).toBeVisible();
  expect(await currentDocument(page)).toEqual(ALARM);
});

test("files that are odd but valid open with no failure in any pane", async ({ page }) => {
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const fields = { color: 7, seconds: [[]], direction: { no: 1 }, stay: "yes", to: null, constructor: 1 };
  const twins = [
    { id: "__proto__", type: "fade", at: [0, 0], fields, rows: [{ id: "" }] },
    { id: "__proto__", type: "constructor", at: [400, 0] },
  ];
  for (const graphs of [[], [{ name: "" }], [{ name: "g", nodes: twins, wires: [["", "."]] }]]) {
    await openDocument(page, { cuewire: 2, graphs });
    for (const name of ["Outline", "Project", "Compiled", "Problems"]) await page.getByRole("tab", { name }).click();
  }
  await page
    .getByRole("list", { name: "Problems" })
    .getByRole("button", { name: /has no rows/ })
    .click();
  await expect(inspector(page).getByRole("heading", { name: "Fade" })).toBeVisible();
  await expect(page.getByText("could not be shown")).toHaveCount(0);
  expect(errors).toEqual([]);
});

test("Save asks where once, and again only if that file has changed since", async ({ page }) => {
  // The system's picker cannot be driven, so this one hands out files in the browser's private file system.
  await page.addInitScript(() => {
    let asked = 0;
    Reflect.set(window, "showSaveFilePicker", async () => {
      if (sessionStorage.refusal) throw new DOMException("The folder is locked.", sessionStorage.refusal);
      return (await navigator.storage.getDirectory()).getFileHandle(`${++asked}.json`, { create: true });
    });
  });
  const onDisk = (name: string, replacement?: string) =>
    page.evaluate(
      async ([fileName, text]) => {
        const handle = await (await navigator.storage.getDirectory()).getFileHandle(fileName!, { create: true });
        if (text) await new Blob([text]).stream().pipeTo(await handle.createWritable());
        return (await handle.getFile()).text();
      },
      [name, replacement],
    );
  const saveAs = async (name: string, file: string) => {
    await title(page).fill(name);
    await page.keyboard.press("ControlOrMeta+S");
    await page
      .getByRole("status")
      .filter({ hasText: `Saved to ${file}` })
      .getByRole("button", { name: "Dismiss" })
      .click();
    expect(await onDisk(file)).toContain(name);
  };
  await openEmpty(page);
  for (const refusal of ["AbortError", "NotAllowedError"]) {
    await expect(notices(page)).toBeEmpty();
    await page.evaluate((name) => (sessionStorage.refusal = name), refusal);
    await chooseFromFileMenu(page, "Save");
  }
  await expect(notices(page)).toHaveText("Cannot save: The folder is locked. Export still works.");
  await page.evaluate(() => sessionStorage.clear());
  await saveAs("first", "1.json");
  await saveAs("second", "1.json");
  await onDisk("1.json", "theirs");
  await saveAs("third", "2.json");
  expect(await onDisk("1.json")).toBe("theirs");
});

test("a browser with no file pickers opens through its file input, and saves by downloading", async ({ page }) => {
  await page.addInitScript(() => {
    for (const picker of ["showOpenFilePicker", "showSaveFilePicker"]) Reflect.deleteProperty(window, picker);
  });
  await openEmpty(page);
  const choosing = page.waitForEvent("filechooser");
  await chooseFromFileMenu(page, "Open…");
  await (await choosing).setFiles("examples/alarm.cuewire.json");
  await expect(title(page)).toHaveValue("Alarm");
  await expect(page.getByRole("banner")).toContainText("Saved in browser");
  const downloading = page.waitForEvent("download");
  await page.keyboard.press("ControlOrMeta+S");
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("alarm.cuewire.json");
  expect(readFileSync(await download.path(), "utf8")).toBe(readFileSync("examples/alarm.cuewire.json", "utf8"));
});
