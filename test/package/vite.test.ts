import { readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { build, createLogger, createServer } from "vite";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { chain, SHOUT_NODE, SHOUTING } from "../cli/graphs.ts";
import { freePort, openPage, ROOT } from "../cli/programs.ts";
import { objectLayer, property, TILESET, tmj } from "../levels/support.ts";
import { GAME, inGame, INSTALLED } from "./game.ts";

const { default: cuewire } = await import(join(INSTALLED, "dist/adapters/vite/index.js"));

// A game that uses the plug-in has Vite.
symlinkSync(join(ROOT, "node_modules/vite"), join(GAME, "node_modules/vite"));
afterAll(() => rmSync(join(GAME, "node_modules/vite")));

const fuse = (expr: string) =>
  chain(
    [
      { id: "lit", type: "on", fields: { event: "light" } },
      { id: "count", type: "set", fields: { variable: "fuses", value: { expr: "fuses + 1" } } },
      { id: "burn", type: "delay", fields: { seconds: 5 } },
      { id: "say", type: "log", fields: { text: { expr } } },
    ],
    { variables: [{ name: "fuses", type: "int" }], events: [{ name: "light" }] },
  );

const PAGE = {
  "index.html": '<script type="module" src="./game.js"></script>',
  "game.js": `import { createRuntime } from "cuewire/runtime";
    import program from "./g.cuewire.json";
    window.outputs = [];
    window.start = () => createRuntime(program, { onOutput: ({ at, text }) => outputs.push([at, text]) });
    window.runtime = start();`,
};

async function develop(files: object, options?: object) {
  const { folder } = inGame({ ...PAGE, ...files });
  const server = await createServer({
    configFile: false,
    root: folder,
    cacheDir: join(folder, "cache"),
    customLogger: createLogger("silent"),
    plugins: [cuewire(options)],
    server: { host: "127.0.0.1", port: await freePort() },
  });
  onTestFinished(() => server.close());
  await server.listen();
  const { page } = await openPage();
  await page.goto(server.resolvedUrls!.local[0]);
  /** Null removes the file. */
  const save = async (document: object | null, name = "g.cuewire.json") => {
    // Vite's watcher ignores a change within 50 ms of the last.
    await setTimeout(200);
    if (document) writeFileSync(join(folder, name), JSON.stringify(document, null, 2));
    else rmSync(join(folder, name));
  };
  const reload = async (document: object | null, name?: string) => {
    const updated = page.waitForEvent("console", (message) => message.text().includes("hot updated"));
    await save(document, name);
    await updated;
  };
  return { page, folder, save, reload, overlay: page.locator("vite-error-overlay") };
}

test("hot reload keeps variables and pending waits, through a mistake that shows in the overlay", async () => {
  const { page, folder, save, reload, overlay } = await develop({ "g.cuewire.json": fuse("`bang ${fuses}`") });
  await page.waitForFunction("window.runtime");
  await page.evaluate("runtime.emit('light'); runtime.tick(1); runtime.emit('light'); runtime.tick(1)");
  expect(readFileSync(join(folder, "g.cuewire.d.json.ts"), "utf8")).toContain("fuses: number;");

  await reload(fuse("`boom ${fuses}`"));
  expect(await page.evaluate("runtime.tick(3.5), outputs")).toEqual([[5, "boom 2"]]);

  const mistaken = fuse("fuzes");
  await save(mistaken);
  expect(await overlay.locator(".message-body").textContent()).toMatch(
    /node "say", field "text".*Did you mean "fuses"/,
  );
  const line = JSON.stringify(mistaken, null, 2)
    .split("\n")
    .findIndex((text) => text.includes('"id": "say"'));
  expect(await overlay.locator(".file").textContent()).toContain(`g.cuewire.json:${line}:`);

  await reload(fuse("`pop ${fuses}`"));
  expect(await overlay.count()).toBe(0);
  expect(await page.evaluate("runtime.tick(1), outputs.pop()")).toEqual([6, "pop 2"]);
  expect(await page.evaluate("runtime = start(), runtime.emit('light'), runtime.tick(5), outputs.pop()")).toEqual([
    5,
    "pop 1",
  ]);
});

test("a project follows its parts as they change, come and go, and a mistake names its part", async () => {
  const pulse = (name: string, text: unknown) => ({
    cuewire: 2,
    graphs: chain([
      { id: "pulse", type: "every" },
      { id: "say", type: "log", fields: { text } },
    ]).graphs.map((graph) => ({ ...graph, name })),
  });
  const { page, folder, save, reload, overlay } = await develop({
    "game.js": PAGE["game.js"].replace("g.cuewire.json", "rules/cuewire.json"),
    "rules/cuewire.json": { cuewire: 2, variables: [{ name: "gold", type: "int", value: 7 }], graphs: [] },
    "rules/a.cuewire.json": pulse("a", "first"),
  });
  const said = () => page.evaluate("runtime.tick(1), outputs.splice(0).flatMap(([, text]) => text ?? [])");
  await page.waitForFunction("window.runtime");
  expect(await said()).toEqual(["first"]);
  expect(readFileSync(join(folder, "rules/cuewire.d.json.ts"), "utf8")).toContain("gold: number;");
  await reload(pulse("b", { expr: "gold" }), "rules/b.cuewire.json");
  expect(await said()).toEqual(["first", "7"]);
  await save(pulse("a", { expr: "glod" }), "rules/a.cuewire.json");
  expect(await overlay.locator(".file").textContent()).toMatch(/rules\/a.cuewire.json:\d+:/);
  await reload(null, "rules/a.cuewire.json");
  expect(await said()).toEqual(["7"]);
});

test("saving a public map or its tileset reaches the running game, which is not sent how to draw it", async () => {
  const map = (x: number) =>
    tmj([objectLayer([{ name: "chest", gid: 1, x, y: 16 }])], { tilesets: [{ firstgid: 1, source: "../chests.tsj" }] });
  const tileset = (gold: number) => ({ ...TILESET, tiles: [{ id: 0, properties: [property("gold", "int", gold)] }] });
  const variables = [{ name: "gold", type: "int", per: "entity" }];
  const { page, save, reload, overlay } = await develop({
    "g.cuewire.json": { cuewire: 2, variables, scene: { from: "public/a.tmj" }, graphs: [] },
    "public/a.tmj": map(0),
  });
  expect(await overlay.locator(".message-body").textContent()).toContain('The tileset "chests.tsj" cannot be read');
  await save(tileset(5), "chests.tsj");
  await page.waitForFunction("window.runtime");
  const chest = () => page.evaluate("[runtime.get('position', 'chest')[0], runtime.get('gold', 'chest')]");
  expect(await chest()).toEqual([8, 5]);
  await reload(map(100), "public/a.tmj");
  await reload(tileset(9), "chests.tsj");
  expect(await chest()).toEqual([108, 9]);
  expect(await page.evaluate("JSON.stringify(runtime.engine.whole.client.tables)")).not.toContain("png");
});

test("a page that began with a broken graph starts once it is mended", async () => {
  const { page, save, overlay } = await develop({ "g.cuewire.json": '{ "cuewire": 2, "gra' });
  expect(await overlay.locator(".message-body").textContent()).toContain("The file ends too soon.");
  await save(fuse("1"));
  await page.waitForFunction("window.runtime");
});

test("the page reloads when triggers from code would be lost", async () => {
  const game = `${PAGE["game.js"]}\nimport { script } from "cuewire"; script(runtime).repeatingEvent(() => {}, 1);`;
  const { page, save } = await develop({ "g.cuewire.json": fuse("1"), "game.js": game });
  await page.waitForFunction("window.runtime");
  const reloaded = page.waitForEvent("load");
  await save(fuse("2"));
  await reloaded;
  await page.waitForFunction("window.runtime");
  expect(await page.evaluate("runtime.emit('light'), runtime.tick(5), outputs")).toEqual([[5, "2"]]);
});

test("an edit to the game's own nodes reaches the running graph", async () => {
  const graph = structuredClone(SHOUTING);
  graph.graphs[0].nodes[0].type = "every";
  const { page, folder } = await develop({ "g.cuewire.json": graph, "nodes.js": SHOUT_NODE }, { nodes: "nodes.js" });
  await page.waitForFunction("window.runtime");
  expect(await page.evaluate("runtime.tick(1), outputs")).toEqual([[1, "HEY"]]);
  writeFileSync(join(folder, "nodes.js"), SHOUT_NODE.replace("toUpperCase()", "repeat(2)"));
  await expect.poll(() => page.evaluate("runtime.tick(1), outputs.pop()[1]")).toBe("heyhey");
});

test.each(["js", "ts"])("an edit to a file that nodes.%s imports reaches the compiler", async (ending) => {
  const graph = chain([
    { id: "pulse", type: "every" },
    { id: "hey", type: "shout" },
  ]);
  // A field's default is compiled into the graph.
  const nodes = `import { word } from "./word.js";\n${SHOUT_NODE.replace('default: ""', "default: word")}`;
  const { page, folder } = await develop(
    { "g.cuewire.json": graph, [`nodes.${ending}`]: nodes, "word.js": 'export const word = "old";' },
    { nodes: `nodes.${ending}` },
  );
  await page.waitForFunction("window.runtime");
  expect(await page.evaluate("runtime.tick(1), outputs")).toEqual([[1, "OLD"]]);
  writeFileSync(join(folder, "word.js"), 'export const word = "new";');
  await expect.poll(() => page.evaluate("runtime.tick(1), outputs.pop()[1]")).toBe("NEW");
});

test("a page that imports ?client reloads when the graph is saved", async () => {
  const game = 'import program from "./g.cuewire.json?client"; window.sides = Object.keys(program);';
  const { page, save } = await develop({ "g.cuewire.json": fuse("1"), "game.js": game });
  expect(await (await page.waitForFunction("window.sides")).jsonValue()).toEqual(["client"]);
  const reloaded = page.waitForEvent("load");
  await save(fuse("2"));
  await reloaded;
});

test("a map outside the root is followed, even with hot reloading off", async () => {
  const map = (name: string) => JSON.stringify(tmj([objectLayer([{ name }])]));
  const { folder } = inGame({
    "web/g.cuewire.json": { cuewire: 2, scene: { from: "../maps/a.tmj" }, graphs: [] },
    "maps/a.tmj": map("before"),
  });
  const server = await createServer({
    configFile: false,
    root: join(folder, "web"),
    logLevel: "silent",
    plugins: [cuewire()],
    server: { middlewareMode: true, hmr: false, ws: false },
  });
  onTestFinished(() => server.close());
  const propId = async () => (await server.ssrLoadModule("/g.cuewire.json")).default.server.tables.props[0].id;
  expect(await propId()).toBe("before");
  await setTimeout(200);
  writeFileSync(join(folder, "maps/a.tmj"), map("after"));
  await expect.poll(propId).toBe("after");
});

test("a production build fails with the diagnostic", async () => {
  const { folder } = inGame({ ...PAGE, "g.cuewire.json": fuse("fuzes") });
  const building = build({ configFile: false, root: folder, logLevel: "silent", plugins: [cuewire()] });
  await expect(building).rejects.toThrow('Did you mean "fuses"?');
});
