/** The editor on other keyboards, on a Mac, and away from localhost. Keys are given as those systems report them. */
import { expect, type Page, test } from "@playwright/test";
import {
  canvas,
  card,
  graphOf,
  grip,
  onCanvas,
  openGraph,
  viewport,
  maximiseCanvas,
  wiresOf,
} from "./canvas-helpers.ts";
import { select, withoutWebGL } from "./preview-helpers.ts";
import { notices, openDocument } from "./shell-helpers.ts";

const NODES = [
  { id: "s", type: "start", at: [0, 0] },
  { id: "a", type: "log", at: [300, 0], fields: { text: "a" } },
  { id: "b", type: "log", at: [400, 200], fields: { text: "b" } },
];
const WIRES = [
  ["s.out", "a.in"],
  ["s.out", "b.in"],
];
const [A_FIRST, B_FIRST] = [
  ["s.out a.in", "s.out b.in"],
  ["s.out b.in", "s.out a.in"],
];

/** Playwright's keyboard is American. Says whether the page took the key. */
function press(page: Page, key: string, code: string, more: KeyboardEventInit = {}) {
  return page.evaluate((init) => !document.activeElement!.dispatchEvent(new KeyboardEvent("keydown", init)), {
    key,
    code,
    bubbles: true,
    cancelable: true,
    ...more,
  });
}

/** Selects the wire that runs first. */
async function selectFirstWire(page: Page) {
  await select(page, "s");
  await page.keyboard.press("e");
}

const userAgent = (system: string) => `Mozilla/5.0 (${system}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/150.0.0.0`;

test.describe("on Windows", () => {
  test.use({ userAgent: userAgent("Windows NT 10.0; Win64; x64") });

  test("shortcuts work on German and Russian keyboards, and with Caps Lock", async ({ page }) => {
    await openGraph(page, NODES, WIRES, { scene: { view: "top" } }, false);
    await canvas(page).getByRole("button", { name: "Fit all" }).click();
    await selectFirstWire(page);
    for (const [earlier, later] of [
      [
        ["[", "Digit8", { modifierAltGraph: true, ctrlKey: true, altKey: true }],
        ["]", "Digit9", { modifierAltGraph: true, ctrlKey: true, altKey: true }],
      ],
      [
        ["х", "BracketLeft"],
        ["ъ", "BracketRight"],
      ],
    ]) {
      await press(page, ...later);
      expect(await wiresOf(page)).toEqual(B_FIRST);
      await press(page, ...earlier);
      expect(await wiresOf(page)).toEqual(A_FIRST);
    }
    await press(page, "я", "KeyZ", { ctrlKey: true });
    expect(await wiresOf(page)).toEqual(B_FIRST);
    // German has Z and Y the other way round.
    await press(page, "y", "KeyZ", { ctrlKey: true });
    expect(await wiresOf(page)).toEqual(A_FIRST);

    // While playing, S alone walks backwards. With Ctrl it must get past the view.
    await page.getByRole("region", { name: "Player 1", exact: true }).focus();
    await page.evaluate(() => {
      window.showSaveFilePicker = async () => {
        document.body.dataset.asked = "yes";
        throw new DOMException("", "AbortError");
      };
    });
    for (const key of ["S", "ы"]) {
      await page.evaluate(() => delete document.body.dataset.asked);
      await press(page, key, "KeyS", { ctrlKey: true });
      await expect(page.locator("body")).toHaveAttribute("data-asked", "yes");
    }
  });
});

test.describe("on a Mac", () => {
  test.use({ userAgent: userAgent("Macintosh; Intel Mac OS X 10_15_7") });

  test("the wheel zooms at any speed, Ctrl+click opens the menu, and Option types", async ({ page }) => {
    await withoutWebGL(page);
    await openGraph(page, NODES, WIRES);

    await card(page, "a")
      .locator('[data-field="text"]')
      .click({ modifiers: ["Control"] });
    await expect(page.getByRole("menuitem", { name: "Duplicate" })).toContainText("⌘");
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await page.keyboard.press("Escape");

    await selectFirstWire(page);
    await press(page, "]", "Digit6", { altKey: true });
    expect(await wiresOf(page), "German ]").toEqual(B_FIRST);
    await press(page, "[", "Digit5", { altKey: true, shiftKey: true });
    expect(await wiresOf(page), "French [").toEqual(A_FIRST);
    await page.keyboard.press("Meta+a");
    await press(page, "Æ", "KeyQ", { altKey: true, shiftKey: true, keyCode: 65 });
    expect(
      (await graphOf(page)).nodes.map(({ at }) => at[0]),
      "French Alt+Shift+A",
    ).toEqual([0, 0, 0]);

    const { x, y } = await onCanvas(page, 40, 40);
    await page.mouse.move(x, y);
    const stroke = async (pixels: number) => {
      await page.waitForTimeout(300);
      const before = await viewport(page);
      await page.mouse.wheel(0, pixels);
      await expect.poll(() => viewport(page)).not.toEqual(before);
      const after = await viewport(page);
      return { zoom: after.zoom / before.zoom, y: Math.round(after.y - before.y) };
    };
    for (const notch of [4.000244140625, 38.3, 211.86]) expect((await stroke(notch)).zoom).toBeLessThan(0.95);
    for (const fingers of [4, 80]) expect(await stroke(fingers)).toEqual({ zoom: 1, y: -fingers });
  });
});

test("Copy, Cut and Paste work as commands over plain http", async ({ page, context, baseURL }) => {
  await context.route("http://studio.test/**", async (route) =>
    route.fulfill({
      response: await route.fetch({ url: route.request().url().replace("http://studio.test", baseURL!) }),
    }),
  );
  await withoutWebGL(page);
  await page.goto("http://studio.test/?new");
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await maximiseCanvas(page);
  await openDocument(page, { cuewire: 2, graphs: [{ name: "main", nodes: NODES }] });
  const texts = async () => (await graphOf(page)).nodes.flatMap(({ fields }) => fields?.text ?? []).join("");
  const fromMenu = async (id: string, name: RegExp) => {
    const { x, y } = await grip(page, id);
    await page.mouse.click(x, y, { button: "right" });
    await page.getByRole("menuitem", { name }).click();
    await expect(page.getByRole("menu")).toBeHidden();
  };
  const paste = async () => {
    await page.keyboard.press("ControlOrMeta+K");
    await page.getByRole("option", { name: "Edit Paste" }).click();
  };

  await fromMenu("a", /^Copy/);
  await page.keyboard.press("ControlOrMeta+V");
  await expect.poll(texts).toBe("aba");
  await fromMenu("b", /^Cut/);
  await expect.poll(texts).toBe("aa");
  await paste();
  await expect.poll(texts).toBe("aab");

  // Another window may have copied something else meanwhile.
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await paste();
  await expect(notices(page)).toContainText("use the keyboard shortcut");
  expect(await texts()).toBe("aab");
});
