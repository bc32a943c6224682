import { once } from "node:events";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import sirv from "sirv";
import { expect, onTestFinished, test } from "vitest";
import { counter } from "../cli/graphs.ts";
import { folderWith, openPage, output, ROOT, serve } from "../cli/programs.ts";
import { GAME, INSTALLED } from "./game.ts";

async function expectEditorAt(url: string) {
  const { page, errors } = await openPage();
  const missing: string[] = [];
  page.on("response", (response) => response.status() >= 400 && missing.push(response.url()));
  await page.goto(url);
  await page.getByRole("region", { name: "Preview" }).waitFor();
  await page.locator(".react-flow__node").first().waitFor();
  expect([...errors, ...missing]).toEqual([]);
  return page;
}

async function expectWorkingInstall(game: string) {
  // Other tests leave Vite's caches there, whose names begin with a dot.
  const packages = readdirSync(join(game, "node_modules")).filter((name) => !name.startsWith("."));
  expect(packages.filter((name) => /react|three|colyseus|vite|phaser/.test(name))).toEqual([]);
  const folder = folderWith(
    {
      "g.cuewire.json": counter({ name: "Installed counter" }),
      "play.js": `import { compile, createRuntime } from "cuewire";
        import { encodeMessage } from "cuewire/source";
        import plugin from "cuewire/vite";
        import { readFileSync } from "node:fs";
        const schema = JSON.parse(readFileSync(new URL(import.meta.resolve("cuewire/schema.json")), "utf8"));
        const runtime = createRuntime(compile(readFileSync("g.cuewire.json", "utf8")));
        runtime.tick(3);
        console.log(runtime.get("n"), typeof encodeMessage, plugin().name, schema.title);`,
    },
    game,
  );
  expect(output("node", ["play.js"], folder)).toBe("3 function cuewire Cuewire graph file\n");
  const bin = join(game, "node_modules/.bin/cuewire");
  expect(output(bin, ["run", "g.cuewire.json", "--until", "1", "--json"], folder)).toContain('"text":"1"');

  await expectWorkingProject(bin, game);
}

/** A game of several parts and Tiled maps is tested, built, played and edited. */
async function expectWorkingProject(bin: string, game: string) {
  const play = `import { createRuntime } from "cuewire/runtime";
    import program from "./built.js";
    const runtime = createRuntime(program, { onOutput() {} });
    runtime.enterLevel("keep");
    runtime.tick(1);
    console.log(runtime.level, runtime.entities("lever").length);`;
  const folder = folderWith({ "play.js": play }, game);
  cpSync(join(ROOT, "hosts/phaser/game"), join(folder, "game"), { recursive: true });
  expect(output(bin, ["test", "game"], folder)).toContain("2 passed, 0 failed.");
  output(bin, ["build", "game", "-o", "built.js"], folder);
  expect(output("node", ["play.js"], folder)).toBe("keep 2\n");

  const { match } = await serve(bin, ["edit", "game", "--no-open", "--port", "0"], /(http:\/\/\S+)\s/, { cwd: folder });
  const page = await expectEditorAt(match[1]);
  await page.getByText("The Last Ember").first().waitFor();
}

test("installed from a tarball, the library, the commands and the editor run a project", () =>
  expectWorkingInstall(GAME));

test("installed from a git URL, they work too", { timeout: 300_000 }, async () => {
  const repository = folderWith({});
  const ignored = new Set([".git", ...readFileSync(join(ROOT, ".gitignore"), "utf8").split(/\/?\n/)]);
  cpSync(ROOT, repository, { recursive: true, filter: (path) => path === ROOT || !ignored.has(basename(path)) });
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "Copy"]]) output("git", args, repository);

  const game = folderWith({ "package.json": { private: true, type: "module" } });
  output("npm", ["install", "--prefer-offline", `git+${pathToFileURL(repository).href}`], game);
  await expectWorkingInstall(game);
});

test("the built editor works as static files under any path", async () => {
  const site = folderWith({});
  cpSync(join(INSTALLED, "dist/editor"), join(site, "tools/level-design"), { recursive: true });
  const server = createServer(sirv(site)).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  await expectEditorAt(`http://127.0.0.1:${(server.address() as AddressInfo).port}/tools/level-design/`);
});
