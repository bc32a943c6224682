/** Serves a 2D game from a folder of its own, in a page whose time moves only when the test steps it. */
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createServer } from "vite";
import { onTestFinished } from "vitest";
import { folderWith, freePort, openPage, ROOT } from "../cli/programs.ts";

const { default: cuewire } = await import(join(ROOT, "dist/adapters/vite/index.js"));

/** A copy of hosts/phaser, with these files in place of its own. Its game.ts must export `game`. */
export async function developAdventure(files = {}) {
  const folder = folderWith({});
  cpSync(join(ROOT, "hosts/phaser"), folder, { recursive: true, filter: (path) => !path.endsWith("built") });
  cpSync(folderWith(files), folder, { recursive: true });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(ROOT, join(folder, "node_modules/cuewire"));
  symlinkSync(join(ROOT, "node_modules/phaser"), join(folder, "node_modules/phaser"));
  const server = await createServer({
    configFile: false,
    root: folder,
    logLevel: "silent",
    plugins: [cuewire()],
    optimizeDeps: { include: ["phaser"], noDiscovery: true },
    server: { host: "127.0.0.1", port: await freePort() },
  });
  onTestFinished(() => server.close());
  await server.listen();
  const { page, errors } = await openPage();
  page.setDefaultTimeout(90_000);
  await page.addInitScript("requestAnimationFrame = () => 0");
  await page.addInitScript({ path: join(import.meta.dirname, "phaser-player.js") });
  const open = async () => {
    await page.goto(server.resolvedUrls!.local[0]);
    await page.evaluate("ready()");
  };
  await open();
  const edit = (name: string, change: (json) => void) => {
    const json = JSON.parse(readFileSync(join(folder, name), "utf8"));
    change(json);
    writeFileSync(join(folder, name), JSON.stringify(json));
  };
  return { page, errors, folder, open, edit, run: (code: string) => page.evaluate(code) };
}
