/** How the canvas benchmark drives each editor. */
import type { Page } from "@playwright/test";
import { canvas, card, fitAll, grip } from "../../test/browser/canvas-helpers.ts";
import { dropFile } from "../../test/browser/shell-helpers.ts";
import { ORIGIN } from "./canvas-peers/peer.ts";

export interface Spot {
  x: number;
  y: number;
}

export interface Editor {
  readonly name: string;
  readonly panButton: "left" | "middle";
  load(page: Page): Promise<unknown>;
  /** Resolves once the graph is drawn, and checked if the editor checks it. */
  open(page: Page, text: string): Promise<void>;
  /** Brings the graph's first node into view at full size, and returns the point by which it is dragged. */
  ready(page: Page): Promise<Spot>;
  /** Fits the graph. Returns a point on one of its nodes, if the editor can say where they are. */
  fitAll(page: Page): Promise<Spot | undefined>;
  /** Changes when the view or the dragged node moves. */
  state(page: Page): Promise<string>;
  /** Puts the keyboard in a text field of a node, if that edits the graph as it is typed. */
  startTyping?(page: Page): Promise<void>;
}

const CHECKED = '[data-checking="false"]';

export const cuewire: Editor = {
  name: "Cuewire",
  panButton: "middle",
  async load(page) {
    await page.goto("/?new");
    await page.waitForSelector(CHECKED);
    await page.getByRole("button", { name: "Maximise the canvas" }).click();
  },
  async open(page, text) {
    await dropFile(page, text);
    await page.waitForSelector(".card, .far-view", { state: "attached" });
    await page.waitForSelector(CHECKED);
  },
  async ready(page) {
    const zoom = canvas(page).getByRole("button", { name: "Zoom to 100%" });
    await zoom.click();
    const [x, y] = await transform(page);
    await page.mouse.move(800, 400);
    await page.mouse.wheel(x - ORIGIN + 0.5, y - ORIGIN);
    await card(page, "on0").waitFor();
    return grip(page, "on0");
  },
  async fitAll(page) {
    await fitAll(page);
    const [x, y, zoom] = await transform(page);
    const box = (await canvas(page).boundingBox())!;
    return { x: box.x + x + 760 * zoom, y: box.y + y + 380 * zoom };
  },
  state: (page) =>
    page.evaluate(() =>
      Array.from(document.querySelectorAll(".react-flow__viewport, .react-flow__node, .far-view canvas"), (element) =>
        element.getAttribute("style"),
      ).join(),
    ),
  startTyping: (page) => card(page, "log0").locator('[data-field="text"]').click(),
};

function transform(page: Page): Promise<[number, number, number]> {
  return page.locator(".react-flow__viewport").evaluate((element) => {
    const { a, e, f } = new DOMMatrix(getComputedStyle(element).transform);
    return [e, f, a];
  });
}

function peer(name: string, query: string, drawn: string): Editor {
  return {
    name,
    panButton: "left",
    load: (page) => page.goto(`/peers/?${query}`),
    async open(page, text) {
      await page.evaluate(
        (given) => (window as unknown as { peer: { open(text: string): void } }).peer.open(given),
        text,
      );
      await page.waitForSelector(drawn, { state: "attached" });
    },
    ready: async () => ({ x: ORIGIN + 120, y: ORIGIN + 15 }),
    fitAll: (page) => page.evaluate("peer.fitAll()"),
    state: (page) => page.evaluate("peer.state()"),
  };
}

export const reactFlow: Editor = {
  ...peer("stock React Flow", "react-flow", ".react-flow__edge"),
  startTyping: (page) => page.click('[data-id="log0"] input'),
};

export const litegraph = peer("litegraph", "litegraph", "canvas");
