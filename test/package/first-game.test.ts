import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { folderWith, freePort, openPage, ROOT, run, serve } from "../cli/programs.ts";
import { install } from "./game.ts";

const { vite, phaser } = manifest.devDependencies;

/** Each block of code that names a file, in the page's order. */
const filesOf = (page: string) =>
  Array.from(readFileSync(join(ROOT, page), "utf8").matchAll(/^```\w+ (\S+)\n([^]*?)^```/gm), ([, name, code]) => [
    name,
    code,
  ]);

const tutorial = filesOf("docs/first-game.md");
const [withoutRule, withRule] = tutorial.filter(([name]) => name === "game/cuewire.json").map(([, code]) => code);

test.each([
  [`phaser@${phaser}`, []],
  ["pixi.js@8.23.0", filesOf("docs/other-engines.md")],
])(
  "the manual leads from an empty folder to a door that opens, with %s",
  { timeout: 300_000 },
  async (engine, instead) => {
    const folder = folderWith({
      ...Object.fromEntries([...tutorial, ...instead]),
      "game/cuewire.json": withoutRule,
      "package.json": {},
    });
    install(folder, `vite@${vite}`, engine);
    const port = String(await freePort());
    await serve("node", ["node_modules/vite/bin/vite.js", "--host", "127.0.0.1", "--port", port], /Local/, {
      cwd: folder,
    });
    const { page, errors } = await openPage();
    page.setDefaultTimeout(90_000);
    await page.goto(`http://127.0.0.1:${port}/`);
    const reaches = (x: number) => page.waitForFunction(`window.host?.objectOf("player")?.x === ${x}`);
    const doorIsDrawn = async () => {
      const picture = await page.screenshot({ clip: { x: 470, y: 300, width: 1, height: 1 } });
      return page.evaluate(
        async (bytes) => {
          const context = new OffscreenCanvas(1, 1).getContext("2d")!;
          context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
          return context.getImageData(0, 0, 1, 1).data.join() === "150,97,59,255";
        },
        [...picture],
      );
    };
    await reaches(24);
    await expect.poll(doorIsDrawn).toBe(true);
    await page.keyboard.down("ArrowRight");
    await reaches(72);

    await page.keyboard.up("ArrowRight");

    const updated = page.waitForEvent("console", (message) => /hot updated.*json\.js/.test(message.text()));
    writeFileSync(join(folder, "game/cuewire.json"), withRule);
    await updated;
    await reaches(72);
    await page.keyboard.down("ArrowLeft");
    await reaches(24);
    await page.keyboard.up("ArrowLeft");
    await page.keyboard.down("ArrowRight");
    await reaches(120);
    await expect.poll(doorIsDrawn).toBe(false);
    expect(errors).toEqual([]);

    const map = join(folder, "game/room.tmx");
    writeFileSync(map, readFileSync(map, "utf8").replace('name="door"', 'name="gate"'));
    const { status, stdout, stderr } = run("npx", ["cuewire", "check", "game"], folder);
    expect([status, stdout + stderr]).toEqual([1, expect.stringMatching(/node "remove".*"door"/)]);
  },
);
