/** The canvas beside stock React Flow and litegraph: production builds, 1600x900, real input, main-thread CPU time. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Browser, CDPSession, Page } from "@playwright/test";
import { build, preview } from "vite";
import { formatCount, median, printTable, sized } from "../measure.ts";
import { measureBulkEdits } from "./canvas-bulk.ts";
import { cuewire, type Editor, litegraph, reactFlow, type Spot } from "./canvas-editors.ts";
import { gridOfTriggers } from "./canvas-graph.ts";
import { launchBrowser } from "./launch.ts";

const MOST_MOVES = sized(60, 3);
const MOST_GESTURE_MS = 4000;
const COLUMNS = [
  "Open, on the clock",
  "Open",
  "Drag",
  "Pan",
  "Keystroke",
  "Fit all",
  "Drag at fit-all",
  "Pan at fit-all",
] as const;

type Figures = Partial<Record<(typeof COLUMNS)[number], number>>;

const local = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

class Meter {
  constructor(
    private readonly editor: Editor,
    private readonly page: Page,
    private readonly cdp: CDPSession,
  ) {}

  /** Milliseconds of main thread for some work and the frame that shows it. */
  async cost(work: () => Promise<unknown>): Promise<number> {
    const before = await this.busyMs();
    await work();
    await this.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
    return (await this.busyMs()) - before;
  }

  /** Milliseconds a move. The browser hands the page one move a frame. Throws if nothing moved. */
  async gesture(from: Spot, button: "left" | "middle", [dx, dy]: [number, number]): Promise<number> {
    const { page, editor } = this;
    await page.mouse.move(from.x, from.y);
    await page.mouse.down({ button });
    await this.cost(() => page.mouse.move(from.x + Math.sign(dx) * 6, from.y));
    const before = await editor.state(page);
    let moves = 0;
    const cost = await this.cost(async () => {
      for (const end = Date.now() + MOST_GESTURE_MS; moves < MOST_MOVES && (moves < 3 || Date.now() < end);)
        await page.mouse.move(from.x + dx * (++moves + 1), from.y + dy * moves);
    });
    if ((await editor.state(page)) === before) throw new Error(`A gesture moved nothing in ${editor.name}.`);
    await page.mouse.up({ button });
    await this.settle();
    return cost / moves;
  }

  /** Lets checking, saving and the like finish, so that they are not charged to the next measurement. */
  async settle(): Promise<void> {
    for (let tries = 0; tries < sized(6, 0); tries++)
      if ((await this.cost(() => this.page.waitForTimeout(700))) < 60 && tries > 0) return;
  }

  private async busyMs(): Promise<number> {
    const { metrics } = await this.cdp.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration")!.value * 1000;
  }
}

async function measure(browser: Browser, baseURL: string, editor: Editor, text: string): Promise<Figures> {
  const context = await browser.newContext({ baseURL, viewport: { width: 1600, height: 900 } });
  const page = await context.newPage();
  page.setDefaultTimeout(600_000);
  await editor.load(page);
  const cdp = await context.newCDPSession(page);
  await cdp.send("Performance.enable", { timeDomain: "threadTicks" });
  const meter = new Meter(editor, page, cdp);
  await meter.settle();
  const openedAt = performance.now();
  const figures: Figures = { Open: await meter.cost(() => editor.open(page, text)) };
  // Checking is done in a worker, so only the clock counts it.
  figures["Open, on the clock"] = performance.now() - openedAt;
  const grip = await editor.ready(page);
  await meter.settle();
  if (editor.startTyping) {
    await editor.startTyping(page);
    await meter.settle();
    const costs: number[] = [];
    for (const key of "keystroke") costs.push(await meter.cost(() => page.keyboard.press(key)));
    figures.Keystroke = median(costs);
    await page.keyboard.press("Escape");
    await meter.settle();
  }
  // Steps of a whole grid square, so that a node which snaps still moves in every frame.
  figures.Drag = await meter.gesture(grip, "left", [20, 5]);
  figures.Pan = await meter.gesture({ x: 1500, y: grip.y - 60 }, editor.panButton, [-20, 0]);
  let onNode: Spot | undefined;
  figures["Fit all"] = await meter.cost(async () => (onNode = await editor.fitAll(page)));
  await meter.settle();
  if (onNode) figures["Drag at fit-all"] = await meter.gesture(onNode, "left", [10, 5]);
  figures["Pan at fit-all"] = await meter.gesture({ x: 8, y: 300 }, editor.panButton, [10, 3]);
  await context.close();
  return figures;
}

export async function measureCanvas(
  sizes = sized([100, 2000, 10_000], [50]),
  editors = [cuewire, reactFlow, litegraph],
): Promise<void> {
  const outDir = mkdtempSync(join(tmpdir(), "cuewire-bench-"));
  const quiet = { logLevel: "error", base: "./" } as const;
  await build({ ...quiet, configFile: local("../../vite.config.ts"), build: { outDir } });
  await build({ ...quiet, configFile: false, root: local("canvas-peers"), build: { outDir: join(outDir, "peers") } });
  const server = await preview({
    ...quiet,
    configFile: false,
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const browser = await launchBrowser();
  const rows: string[][] = [];
  const addRow = async (label: string, editor: Editor, document: object): Promise<void> => {
    const figures = await measure(browser, server.resolvedUrls!.local[0]!, editor, JSON.stringify(document));
    rows.push([
      label,
      editor.name,
      ...COLUMNS.map((column) => figures[column]?.toFixed(figures[column] < 100 ? 1 : 0) ?? ""),
    ]);
  };
  try {
    for (const size of sizes)
      for (const editor of editors) await addRow(formatCount(size), editor, gridOfTriggers(size));
    const firing = sized(1000, 50);
    await addRow(`${formatCount(firing)}, all firing`, cuewire, gridOfTriggers(firing, true));
  } finally {
    await browser.close();
    await server.close();
    rmSync(outDir, { recursive: true });
  }
  printTable(
    "The canvas: milliseconds of main thread, a frame for drags and pans",
    ["Nodes", "Editor", ...COLUMNS],
    rows,
  );
  measureBulkEdits(sizes);
}
