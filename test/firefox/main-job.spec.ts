import { expect, test } from "@playwright/test";
import { launch, type Page } from "puppeteer-core";
import { findFirefox } from "../../scripts/find-browser.js";
import { afterNextPicture } from "../browser/canvas-helpers.ts";

test.setTimeout(300_000);

const MOD = process.platform === "darwin" ? "Meta" : "Control";
const click = (page: Page, selector: string) => page.locator(selector).click();
const gone = (page: Page, selector: string) => page.waitForSelector(selector, { hidden: true });
const textOf = (page: Page, selector: string) => page.$eval(selector, ({ textContent }) => textContent);

async function addNode(page: Page, title: string, x: number) {
  await page.mouse.click(x, 300, { count: 2 });
  await page.waitForSelector('[aria-label="Add node"] input:focus');
  await page.keyboard.type(title);
  await page.keyboard.press("Enter");
  await gone(page, '[aria-label="Add node"] input');
  return page.$eval(".card.selected", (card) => `[data-node="${card.getAttribute("data-node")}"]`);
}

async function wire(page: Page, from: string, to: string) {
  const [start, end] = await Promise.all([from, to].map(async (port) => (await page.$(port))!.clickablePoint()));
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 4 });
  await page.mouse.up();
}

async function setField(page: Page, card: string, field: string, text: string) {
  await click(page, `${card} [data-field="${field}"]`);
  await page.waitForSelector(`[aria-label="Edit ${field}"] :focus`);
  await page.keyboard.down(MOD);
  await page.keyboard.press("a");
  await page.keyboard.up(MOD);
  await page.keyboard.type(text);
  await page.keyboard.press("Escape");
  await gone(page, `[aria-label="Edit ${field}"]`);
}

test("in Firefox, a trigger is wired with the mouse, plays, and is still there after a reload", async ({ baseURL }) => {
  const browser = await launch({ browser: "firefox", executablePath: findFirefox(), timeout: 120_000 });
  try {
    const page = await browser.newPage();
    const errors: unknown[] = [];
    page.on("pageerror", (error) => errors.push(error));
    page.setDefaultTimeout(90_000);
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(`${baseURL}/?new`);
    await click(page, '[aria-label="Maximise the canvas"]');
    await page.evaluate(afterNextPicture);

    const source = await addNode(page, "After", 100);
    const condition = await addNode(page, "Branch", 450);
    const note = await addNode(page, "Log", 800);
    await wire(page, `${source} [data-port="out"]`, `${condition} [data-port="in"]`);
    await wire(page, `${condition} [data-port="true"]`, `${note} [data-port="in"]`);
    await setField(page, source, "seconds", "2");
    await setField(page, condition, "if", "now > 1");
    await setField(page, note, "text", "warned");
    await click(page, '[aria-label="Show all panes"]');
    await page.waitForSelector('[data-checking="false"]');
    await click(page, '[aria-label="Restart"]');
    const played = () =>
      expect.poll(() => textOf(page, '[role="log"]'), { timeout: 90_000 }).toMatch(/^2\.00\s*warned$/);
    await played();

    await page.waitForSelector('[data-saving="saved"]');
    await page.reload();
    await page.waitForSelector(note);
    await played();
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
