import { expect, type Locator, type Page } from "@playwright/test";
import { currentDocument, openDocument, openEmpty } from "./shell-helpers.ts";

export function canvas(page: Page) {
  return page.getByRole("region", { name: "Canvas" });
}

export function card(page: Page, id: string) {
  return canvas(page).locator(`[data-node="${id}"]`);
}

/** `end` is `node.port`. */
export function port(page: Page, end: string, side: "input" | "output") {
  const [id, name] = end.split(".");
  return card(page, id).locator(`[data-port="${name}"][data-side="${side}"]`);
}

export async function centreOf(locator: Locator) {
  const { x, y, width, height } = (await locator.boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

/** A point on the page, from pixels within the canvas. */
export async function onCanvas(page: Page, x: number, y: number) {
  const box = (await canvas(page).boundingBox())!;
  return { x: box.x + x, y: box.y + y };
}

export async function drag(page: Page, from: { x: number; y: number }, to: { x: number; y: number }, release = true) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  if (release) await page.mouse.up();
}

/** The point by which a card is picked up. */
export function grip(page: Page, id: string) {
  return centreOf(card(page, id).locator(".card-header"));
}

/** Picks from the search that is open over the canvas, and returns the id of the node that is then selected. */
export async function chooseNode(page: Page, title: string) {
  const dialog = page.getByRole("dialog", { name: "Add node" });
  await dialog.getByRole("combobox").fill(title);
  await dialog.getByRole("option", { name: title, exact: true }).click();
  await expect(dialog).toBeHidden();
  return (await canvas(page).locator(".card.selected").getAttribute("data-node"))!;
}

/** Double-clicks at pixels within the canvas and adds the palette entry with this title. Returns the node's id. */
export async function addNode(page: Page, title: string, [x, y]: [number, number]) {
  const at = await onCanvas(page, x, y);
  await page.mouse.dblclick(at.x, at.y);
  return chooseNode(page, title);
}

/** Drags from `node.output` to `node.input`. Both must be in view. */
export async function wire(page: Page, from: string, to: string) {
  await drag(page, await centreOf(port(page, from, "output")), await centreOf(port(page, to, "input")));
}

/** Types a number, text or expression over a field or row on a card, or picks a name or choice for it. */
export async function setField(page: Page, id: string, field: string, text: string) {
  const line = card(page, id).locator(`[data-field="${field}"]`);
  await expect(card(page, id)).toBeVisible();
  if ((await line.count()) === 0) await card(page, id).getByRole("button", { name: "More fields" }).click();
  await line.click();
  const dialog = page.getByRole("dialog", { name: /^Edit / });
  const input = dialog.locator(":focus");
  const tag = await input.evaluate((element) => element.tagName);
  if (tag === "SELECT") await input.selectOption(text);
  else if (tag === "BUTTON") {
    await input.click();
    await page.keyboard.insertText(text);
    await page.keyboard.press("Enter");
    await expect(input).toHaveCount(1);
  } else {
    // A plain value is selected already. An expression opens with the cursor at its end.
    if (tag === "DIV") await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.insertText(text);
  }
  await page.keyboard.press("Escape");
  await expect(dialog).toBeHidden();
}

export const viewport = (page: Page) =>
  canvas(page)
    .locator(".react-flow__viewport")
    .evaluate((element) => {
      const { a, e, f } = new DOMMatrix(getComputedStyle(element).transform);
      return { zoom: a, x: e, y: f };
    });

export async function fitAll(page: Page) {
  await canvas(page).getByRole("button", { name: "Fit all" }).click();
}

/** The view is centred again in the next picture, which no person can click before. */
export async function maximiseCanvas(page: Page) {
  await page.getByRole("button", { name: "Maximise the canvas" }).click();
  await page.evaluate(afterNextPicture);
}

export function afterNextPicture() {
  return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}

/** Opens a file of one graph, by default with the canvas filling the window. */
export async function openGraph(page: Page, nodes: object[], wires: unknown[] = [], more = {}, maximised = true) {
  if (page.url() === "about:blank") {
    await openEmpty(page);
    if (maximised) await maximiseCanvas(page);
  }
  await openDocument(page, { cuewire: 2, graphs: [{ name: "main", nodes, wires }], ...more });
}

export async function graphOf(page: Page) {
  return (await currentDocument(page)).graphs[0];
}

/** Each as "a.out b.in". */
export async function wiresOf(page: Page) {
  return (await graphOf(page)).wires.map(([from, to]) => `${from} ${to}`);
}
