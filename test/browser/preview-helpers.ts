import { expect, type Page } from "@playwright/test";
import { file, graph, say, x } from "../runtime/graphs.ts";
import { card } from "./canvas-helpers.ts";

export const preview = (page: Page) => page.getByRole("region", { name: "Preview", exact: true });
export const log = (page: Page) => preview(page).getByRole("log");
export const timeline = (page: Page) => page.getByRole("slider", { name: "Timeline" });
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** The game time that is shown, once the replay has got there. */
export async function gameTime(page: Page) {
  await expect(timeline(page)).toHaveAttribute("aria-busy", "false");
  return Number(await timeline(page).getAttribute("aria-valuenow"));
}

export async function playFor(page: Page, seconds: number) {
  const from = await gameTime(page);
  await expect.poll(() => gameTime(page), { intervals: [50] }).toBeGreaterThan(from + seconds);
}

export async function enter(page: Page, label: string, text: string) {
  const field = page.getByRole("textbox", { name: label, exact: true });
  await field.fill(text);
  await field.press("Enter");
}

export async function select(page: Page, id: string) {
  await card(page, id)
    .locator(".card-header")
    .click({ position: { x: 6, y: 6 } });
}

/** Lays a graph's nodes out in rows of three. */
export function placed(laid) {
  return { ...laid, nodes: laid.nodes.map((node, i) => ({ ...node, at: [(i % 3) * 300, Math.floor(i / 3) * 190] })) };
}

/** A loud noise lights a fuse, which counts an alarm. */
export const ALARM = file(
  { variables: { alarms: 0 }, events: { noise: { loudness: "float" } } },
  placed(
    graph(
      {
        heard: ["on", { event: "noise" }],
        loud: ["branch", { if: x("loudness > 0.5") }],
        fuse: ["delay", { seconds: 1 }],
        tally: ["set", { variable: "alarms", value: x("alarms + 1") }],
        tell: say("alarm ${alarms}, roll ${randomInt(1, 1000000)}"),
      },
      "heard > loud.true > fuse > tally > tell",
    ),
  ),
);

/** Software rendering is slow, and the debugger must work without it anyway. */
export async function withoutWebGL(page: Page) {
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = new Proxy(Reflect.get(HTMLCanvasElement.prototype, "getContext"), {
      apply: (getContext, canvas, args) => (/webgl/.test(args[0]) ? null : Reflect.apply(getContext, canvas, args)),
    });
  });
}

/** The mean red, green and blue of a player's screen, from a screenshot. */
export async function meanColor(page: Page, player: number) {
  const png = await page.getByRole("region", { name: `Player ${player}`, exact: true }).screenshot();
  return page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (char) => char.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    const sums = [0, 0, 0, 0];
    for (const [i, value] of data.entries()) sums[i % 4] += value;
    return sums.slice(0, 3).map((sum) => (sum * 4) / data.length);
  }, png.toString("base64"));
}
