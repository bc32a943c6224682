import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freePort, openPage, output, ROOT, serve } from "../cli/programs.ts";
import { developAdventure } from "./phaser-page.ts";

const VITE = "node_modules/vite/bin/vite.js";
const objectsOf = (map) => map.layers.find(({ objects }) => objects).objects;
const named = (map, name) => objectsOf(map).find((object) => object.name === name);

test("the adventure has at most 20 lines of glue, no problems, and scenarios that pass at any rate", () => {
  expect(readFileSync(join(ROOT, "hosts/phaser/game.ts"), "utf8").trimEnd().split("\n").length).toBeLessThanOrEqual(20);
  expect(output("node", ["dist/cli/main.js", "check", "hosts/phaser/game"])).toContain("no problems");
  const tested = output("node", [
    "dist/cli/main.js",
    "test",
    "hosts/phaser/game",
    "--fps",
    "7",
    "--restore-every",
    "0.7",
  ]);
  expect(tested).toContain("2 passed");
});

test("the adventure is played to its end with the keys, through a reload and a patch", async () => {
  const { page, errors, open, edit, run } = await developAdventure();
  expect(await run("use('keepDoor', 26); read()")).toContain("Locked");
  await expect(run("goTo('toKeep', 4)")).rejects.toThrow("no way there");
  expect(await run("use('maren'); wait(2); read()")).toContain("Forty years");
  expect(await run("press('KeyE'); wait(2); read()")).toMatch(/^(?![^]*Forty)[^]*Only the old ember/);
  expect(await run("press('KeyQ'); read()")).toMatch(/^(?![^]*old ember)[^]*Keys 1/);
  expect(await run("use('keepDoor', 26); goTo('toKeep', 4); wait(2); read()")).toMatch(/^(?=[^]*Keys 0)[^]*The Keep/);

  // Whoever stands on a guard's round is thrown out.
  await run("goTo('westRound', 50); for (let i = 0; i < 150 && placeOf('player')[1] < 290; i++) wait(0.2)");
  expect(await run("read()")).toContain("Out you go");
  await run("use('westLever'); goTo('toVillage', 4)");
  expect(await run("[host().runtime.level, exists('keepDoor')]")).toEqual(["village", false]);

  // The patch renames and moves a lever, and adds a rule. The save was made on leaving the keep.
  await page.goto("about:blank");
  edit("game/maps/keep.tmj", (map) => Object.assign(named(map, "eastLever"), { name: "winch", x: 400 }));
  edit("game/hero.cuewire.json", ({ graphs: [hero] }) => {
    hero.nodes.push(
      { id: "patched", type: "start" },
      { id: "bonus", type: "set", fields: { variable: "coins", value: 100 } },
    );
    hero.wires.push(["patched.out", "bonus.in"]);
  });
  await expect.poll(() => open().then(() => run("read()")), { timeout: 90_000 }).toMatch(/Coins 100/);
  expect(await run("goTo('toKeep', 4); [exists('portcullis'), host().runtime.tags('westLever')]")).toEqual([
    true,
    ["lever", "pulled"],
  ]);
  await run("use('winch'); use('strongbox'); use('cryptDoor', 26); goTo('toCrypt', 4); goTo('arena', 8)");

  // Whoever does not fight back is beaten, and starts the crypt again.
  await run("for (let i = 0; i < 300 && placeOf('player')[1] < 240; i++) wait(0.2)");
  expect(await run("[host().runtime.entities('foe'), host().runtime.get('hearts', 'player')]")).toEqual([[], 5]);
  const foes = await run("goTo('arena', 8); fightUntilGone('shrineGate')");
  expect(foes).toEqual([...Array(3).fill("bat"), "wraith", "wraith", ...Array(6).fill("bat")]);
  await run("for (const id of host().runtime.entities('loot')) if (exists(id)) goTo(id, 8)");
  const coins = await run("host().runtime.get('coins', 'player')");
  expect(coins).toBeGreaterThan(102);

  expect(await run("use('ember'); use('beacon', 26); wait(5); read()")).toContain(`You came home with ${coins} coins`);
  await page.screenshot({ path: "test-results/phaser-host.png" });
  expect(await run("press('KeyN'); game.step(0, 0); wait(1); read()")).toMatch(/Talk to Maren/);
  expect(await run("exists('keepDoor')")).toBe(true);
  expect(errors).toEqual([]);
}, 300_000);

test("saving a map moves its objects, walls and tiles in the running game", async () => {
  const { errors, folder, edit, run } = await developAdventure();
  const isWater = async () =>
    (([red, green, blue]) => blue > green + 20 && blue > red + 40)((await run("colorAt(424, 216)")) as number[]);
  await run("use('maren'); press('KeyQ'); window.before = placeOf('player')");
  await expect.poll(isWater).toBe(true);
  edit("game/maps/village.tmj", (map) => {
    Object.assign(named(map, "maren"), { x: 300 });
    objectsOf(map).splice(0, 0, { ...named(map, "beacon"), id: map.nextobjectid++, name: "second", x: 100 });
    map.layers.find(({ name }) => name === "walls").data.fill(0, 12 * map.width, 17 * map.width);
  });
  await expect
    .poll(() => run("wait(0.1); [host().objectOf('maren').x, host().objectOf('second')?.x]"))
    .toEqual([308, 116]);
  await expect.poll(isWater).toBe(false);
  expect(await run("host().solids().some(({ x, y }) => x > 340 && x < 460 && y > 190 && y < 250)")).toBe(false);
  expect(await run("[placeOf('player').join() === before.join(), host().runtime.get('quest')]")).toEqual([
    true,
    "seek",
  ]);

  const grass = await run("colorAt(424, 216)");
  copyFileSync(join(folder, "game/maps/figures.png"), join(folder, "game/maps/ground.png"));
  await expect.poll(() => run("colorAt(424, 216)")).not.toEqual(grass);
  expect(errors).toEqual([]);
}, 300_000);

test("the production build runs by Phaser's own clock, with its pictures", async () => {
  output("node", [VITE, "build", "hosts/phaser"]);
  const port = String(await freePort());
  await serve("node", [VITE, "preview", "hosts/phaser", "--host", "127.0.0.1", "--port", port], /Local/);
  const { page, errors } = await openPage();
  const ground = page.waitForResponse(/ground-.*\.png$/, { timeout: 90_000 });
  await page.goto(`http://127.0.0.1:${port}/`);
  await page.getByText("Talk to Maren").waitFor({ timeout: 90_000 });
  expect([(await ground).status(), errors]).toEqual([200, []]);
}, 300_000);
