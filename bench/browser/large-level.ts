/** The preview of 2D levels from a small one to a very large one, with the Phaser game's own tiles. */
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, Page } from "@playwright/test";
import { button } from "../../test/browser/preview-helpers.ts";
import { startEditing } from "../../test/browser/shell-helpers.ts";
import { formatCount, printTable, sized } from "../measure.ts";
import { mainThreadPerFrame } from "./preview.ts";

const MAPS = new URL("../../hosts/phaser/game/maps", import.meta.url);
const SIZES = sized(
  [
    { side: 64, objects: 100 },
    { side: 256, objects: 1000 },
    { side: 1000, objects: 10_000 },
  ],
  [{ side: 16, objects: 4 }],
);

/** Full ground, scattered details, and rooms of 16 tiles with a clear row through them. */
function mapOf(side: number, count: number): object {
  const layer = (name: string, gidAt: (column: number, row: number) => number): object => {
    const data = Array.from({ length: side * side }, (_, i) => gidAt(i % side, Math.floor(i / side)));
    return { type: "tilelayer", name, width: side, height: side, data };
  };
  const objects = Array.from({ length: count }, (_, i) => {
    const [x, y] = [0.618034, 0.414214].map((step) => Math.floor(((i * step) % 1) * side) * 16);
    return { id: i + 2, type: "coin", width: 16, height: 16, x, y };
  });
  return {
    type: "map",
    width: side,
    height: side,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [
      { firstgid: 1, source: "figures.tsj" },
      { firstgid: 401, source: "ground.tsj" },
    ],
    layers: [
      layer("ground", (column, row) => 401 + ((column * 7 + row * 3) % 2)),
      layer("details", (column, row) => ((column * 5 + row * 11) % 9 === 0 ? 417 : 0)),
      layer("walls", (column, row) => (row % 16 === 0 || (column % 16 === 0 && row % 16 !== 8) ? 470 : 0)),
      { type: "objectgroup", objects: [{ id: 1, name: "start", x: 24, y: 136, point: true }, ...objects] },
    ],
  };
}

/** Until a canvas shows grass near its bottom right, which is painted last. */
async function secondsUntilPainted(page: Page, selector: string, since: number): Promise<string> {
  await page.waitForFunction(
    (query) => {
      const canvas = document.querySelector<HTMLCanvasElement>(query);
      if (!canvas?.width) return false;
      const reach = Math.min(canvas.width, canvas.height) * 0.4;
      const { data } = canvas.getContext("2d")!.getImageData(canvas.width / 2 + reach, canvas.height / 2 + reach, 8, 8);
      return data.some((green, i) => i % 4 === 1 && green > data[i + 1]! + 8 && green > data[i - 1]! + 8);
    },
    selector,
    { polling: 200 },
  );
  return `${((performance.now() - since) / 1000).toFixed(1)} s`;
}

export async function benchLargeLevel(browser: Browser): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "cuewire-level-"));
  cpSync(MAPS, folder, { recursive: true });
  const game = { cuewire: 2, scene: { from: "large.tmj" }, graphs: [{ name: "main" }] };
  writeFileSync(join(folder, "cuewire.json"), JSON.stringify(game));
  const rows: string[][] = [];
  for (const { side, objects } of SIZES) {
    writeFileSync(join(folder, "large.tmj"), JSON.stringify(mapOf(side, objects)));
    const { child, url } = startEditing(folder, "--port", "0");
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    try {
      page.setDefaultTimeout(300_000);
      const cdp = await page.context().newCDPSession(page);
      await cdp.send("Performance.enable", { timeDomain: "threadTicks" });
      const walking = async (): Promise<string> => {
        await page.locator(".player-view").focus();
        let isWalking = true;
        const measured = mainThreadPerFrame(page, cdp).finally(() => (isWalking = false));
        // oxlint-disable-next-line no-unmodified-loop-condition
        for (let leg = 0; isWalking; leg++) await page.keyboard.press(leg % 2 ? "a" : "d", { delay: sized(4000, 200) });
        return `${(await measured).ms.toFixed(1)} ms`;
      };
      const address = (await url) as string;
      const opened = performance.now();
      await page.goto(address);
      const drawn = await secondsUntilPainted(page, ".player-views-pane > canvas", opened);
      await button(page, "Play layout").click();
      const frame = await walking();
      await button(page, "Both, side by side").click();
      const mapped = await secondsUntilPainted(page, ".map-backdrop > canvas", performance.now());
      rows.push([`${side} by ${side}`, formatCount(objects), drawn, frame, mapped, await walking()]);
    } finally {
      await page.close();
      child.kill();
    }
  }
  rmSync(folder, { recursive: true });
  const columns = ["Tiles", "Objects", "Page to first picture", "A frame", "The whole map", "A frame, with the map"];
  printTable("The preview of a Tiled level of three layers", columns, rows);
}
