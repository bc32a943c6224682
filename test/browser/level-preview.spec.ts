import { mkdirSync, writeFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page, test } from "@playwright/test";
import { objectLayer, property, tmj } from "../levels/support.ts";
import { file, graph, say, x } from "../runtime/graphs.ts";
import { button, log, meanColor, placed, playFor, preview } from "./preview-helpers.ts";
import { currentDocument, dropFiles, notices, openEmpty, startEditing } from "./shell-helpers.ts";

const COLORS = { floor: "#208040", wall: "#604020", guard: "#ff00ff", water: "#0040ff" };
const tilesWith = (colors: string[]) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="48" height="16">${colors
    .map((color, i) => `<rect x="${16 * i}" width="16" height="16" fill="${color}"/>`)
    .join("")}</svg>`;

/** A map of 12 by 8 tiles, with walls wherever `isWall` says. */
function mapWith(isWall: (column: number, row: number) => boolean, objects: object[]) {
  const layer = (name: string, gidAt: (column: number, row: number) => number) => {
    const data = Array.from({ length: 96 }, (_, i) => gidAt(i % 12, Math.floor(i / 12)));
    return { type: "tilelayer", name, width: 12, height: 8, data };
  };
  const tileset = { firstgid: 1, image: "tiles.svg", tilewidth: 16, tileheight: 16, columns: 3 };
  return tmj([layer("Ground", () => 1), layer("Walls", (...at) => (isWall(...at) ? 2 : 0)), objectLayer(objects)], {
    width: 12,
    height: 8,
    tilesets: [tileset],
  });
}

const yardWith = (wall: number) =>
  mapWith(
    (column, row) => column === wall && row < 6,
    [
      { name: "start", x: 24, y: 24, point: true },
      { name: "stairs", x: 0, y: 112, width: 32, height: 16 },
      { name: "ann", type: "guard", gid: 3, x: 112, y: 32, width: 16, height: 16 },
      {
        name: "sign",
        type: "sign",
        x: 160,
        y: 96,
        width: 16,
        height: 16,
        properties: [property("solid", "bool", true)],
      },
    ],
  );
const CELLAR = mapWith((column, row) => row === 7 || (column === 4 && row > 4), [{ name: "start", x: 24, y: 24 }]);

const GAME = file(
  {
    events: { use: undefined, fire: undefined, patrol: undefined },
    actions: [{ name: "walkTo", args: { to: "vec3" }, waits: true, standIn: "walk" }],
    levels: [
      {
        name: "yard",
        scene: { from: "yard.tmj" },
        graphs: [
          placed(graph({ down: ["zone", { zone: "stairs" }], go: ["level", { level: "cellar" }] }, "down.enter > go")),
        ],
      },
      { name: "cellar", scene: { from: "cellar.tmj" } },
    ],
  },
  placed(
    graph(
      {
        used: ["on", { event: "use" }],
        where: say("${who} at ${who.position.x}, ${who.position.y}."),
        fired: ["on", { event: "fire" }],
        glow: ["light", { position: x("who.position"), color: "#ff0000", radius: 400, life: 600 }],
        text: ["hudText", { text: "Lit", hold: 600, to: "who" }],
      },
      "used > where",
      "fired > glow",
      "fired > text",
    ),
  ),
  {
    ...placed(
      graph(
        {
          told: ["on", { event: "patrol", all: true }],
          go: ["do", { action: "walkTo" }, { to: { value: [120, 88, 0] } }],
        },
        "told > go",
      ),
    ),
    name: "guard",
    for: "guard",
  },
  {
    name: "walk",
    subgraph: true,
    nodes: [
      { id: "called", type: "input", at: [0, 0], rows: [{ id: "to", type: "vec3" }] },
      { id: "stride", type: "move", at: [300, 0], fields: { to: x("to"), seconds: 0.5 } },
    ],
    wires: [["called.out", "stride.in"]],
  },
);

const view = (page: Page, player = 1) => page.getByRole("region", { name: `Player ${player}`, exact: true });
const played = (page: Page) => page.getByRole("combobox", { name: "Level being played" });
const viewed = (page: Page) =>
  page.getByRole("navigation", { name: "Graphs", includeHidden: true }).getByLabel("Level", { exact: true });

/** The box round the pixels of a colour on the views' canvas or the map's, on the page. */
function boxOfColor(page: Page, color: string, canvas = ".player-views-pane > canvas") {
  return page.locator(canvas).evaluate((element: HTMLCanvasElement, hex) => {
    const { width, height } = element;
    const { data } = element.getContext("2d")!.getImageData(0, 0, width, height);
    const wanted = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
    const { x: left, y: top } = element.getBoundingClientRect();
    let [x, y, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let i = 0; i < width * height; i++) {
      if (wanted.some((part, channel) => data[4 * i + channel] !== part)) continue;
      const [column, row] = [left + (i % width), top + Math.floor(i / width)];
      [x, y, right, bottom] = [Math.min(x, column), Math.min(y, row), Math.max(right, column), Math.max(bottom, row)];
    }
    return x === Infinity ? null : { x, y, width: right + 1 - x, height: bottom + 1 - y };
  }, color);
}

/** Asks with the use key until the player is at a place. */
async function expectAt(page: Page, place: RegExp) {
  await expect(async () => {
    await page.keyboard.press("e");
    await expect(log(page).locator("> *").last()).toContainText(place, { timeout: 1000 });
  }).toPass({ timeout: 30_000 });
}

async function walk(page: Page, key: string, until: RegExp) {
  await page.keyboard.down(key);
  await expectAt(page, until);
  await playFor(page, 0.2);
  await page.keyboard.up(key);
  await expectAt(page, until);
}

test("a Tiled level is drawn, walked, left for another and saved again under the player", async ({ page }, info) => {
  test.slow();
  mkdirSync(info.outputPath("game"));
  const write = (name: string, contents: object | string) =>
    writeFileSync(info.outputPath("game", name), typeof contents === "string" ? contents : JSON.stringify(contents));
  write("cuewire.json", GAME);
  write("yard.tmj", yardWith(5));
  write("cellar.tmj", CELLAR);
  write("tiles.svg", tilesWith([COLORS.floor, COLORS.wall, COLORS.guard]));
  const { child, url } = startEditing(info.outputPath("game"), "--port", "0");
  try {
    await page.goto(await url);
    await button(page, "Play layout").click();
    await button(page, "Both, side by side").click();
    await expect(played(page)).toHaveValue("yard");
    await view(page).hover();
    await page.mouse.wheel(0, 400);
    await expect.poll(async () => (await boxOfColor(page, COLORS.floor))?.width).toBe(192);
    const floor = (await boxOfColor(page, COLORS.floor))!;
    const onPage = (across: number, down: number) => [floor.x + across, floor.y + down] as const;
    const placeOf = async (color: string) => {
      const box = await boxOfColor(page, color);
      return box && [box.x - floor.x, box.y - floor.y, box.width, box.height].map(Math.round);
    };

    await test.step("tiles and sprites are where Tiled has them, and a stand-in moves the guard", async () => {
      expect(await placeOf(COLORS.wall)).toEqual([80, 0, 16, 96]);
      expect(await placeOf(COLORS.guard)).toEqual([112, 16, 16, 16]);
      await preview(page).getByRole("button", { name: "patrol" }).click();
      await expect.poll(() => placeOf(COLORS.guard)).toEqual([112, 80, 16, 16]);
      const onMap = (await boxOfColor(page, COLORS.guard, ".map-backdrop > canvas"))!;
      await page.mouse.move(onMap.x + onMap.width / 2, onMap.y + onMap.height / 2);
      await expect(page.getByText("ann, tagged guard")).toBeVisible();
    });

    await test.step("a wall stops the keys and a drag, and the level's edge does too", async () => {
      await view(page).focus();
      await walk(page, "d", /A at 72, 24\./);
      await walk(page, "ArrowUp", /A at 72, 8\./);
      await page.mouse.move(...onPage(72, 8));
      await page.mouse.down();
      await page.mouse.move(...onPage(150, 40), { steps: 3 });
      await page.mouse.up();
      await expectAt(page, /A at 72, (39|40)(\.\d+)?\./);
    });

    await test.step("saving the map and its picture changes the running level", async () => {
      write("yard.tmj", yardWith(6));
      write("tiles.svg", tilesWith([COLORS.floor, COLORS.water, COLORS.guard]));
      await expect.poll(() => placeOf(COLORS.water)).toEqual([96, 0, 16, 96]);
      await walk(page, "d", /A at 88, /);
    });

    await test.step("the stairs lead to the cellar, and the editor follows", async () => {
      await walk(page, "a", /A at 8, /);
      await page.keyboard.down("s");
      await expect(played(page)).toHaveValue("cellar");
      await page.keyboard.up("s");
      await expect(viewed(page).locator("option:checked")).toHaveText("cellar");
      await expect.poll(() => boxOfColor(page, COLORS.guard)).toBeNull();
    });

    await test.step("from the side, a player falls, and jumps onto a wall", async () => {
      await button(page, "From the side, with gravity").click();
      await expect(preview(page)).toContainText("jump");
      await view(page).focus();
      // One who walks before landing can pass over the wall.
      await expectAt(page, /, 104\./);
      await walk(page, "d", /A at 56, 104\./);
      await page.keyboard.down("w");
      await walk(page, "d", /A at 184, /);
      await page.keyboard.up("w");
      await expectAt(page, /A at 184, 104\./);
    });

    await test.step("each player has their own view and HUD, and both see an effect", async () => {
      await page.keyboard.press("Escape");
      await button(page, "Add player").click();
      await view(page, 2).focus();
      const [red] = await meanColor(page, 1);
      await page.keyboard.press("Space");
      await expect(view(page, 2)).toContainText("Lit");
      await expect(view(page, 1)).not.toContainText("Lit");
      await expect.poll(async () => (await meanColor(page, 1))[0]).toBeGreaterThan(red + 2);
    });

    await test.step("looking at another level leaves a played game alone, and the map edits that level", async () => {
      await page.keyboard.press("Escape");
      await button(page, "Build layout").click();
      await viewed(page).selectOption({ label: "yard" });
      await button(page, "Play layout").click();
      await expect(page.getByText("The game is in cellar.")).toBeVisible();
      const { violations } = await new AxeBuilder({ page }).include('[aria-label="Preview"]').analyze();
      expect(violations).toEqual([]);
      await button(page, "Place a prop").click();
      await page.getByRole("group", { name: "Floor plan" }).press("Enter");
      await button(page, "Prop crate").press("ArrowDown");
      const { levels } = await currentDocument(page);
      expect(levels[0].scene.props[0]).toMatchObject({ id: "crate", values: { position: [96, 72, 0] } });
      expect(levels[1].scene.view).toBe("side");
      await button(page, "Play here").click();
      await expect(played(page)).toHaveValue("yard");
    });
  } finally {
    child.kill();
  }
});

test("an unplayed preview follows the level looked at, and a level's own player stands in for A", async ({ page }) => {
  const levels = ["yard", "hall"].map((name) => ({ name, scene: { from: `${name}.tmj` } }));
  const hall = mapWith(() => false, [{ name: "hero", type: "player", x: 16, y: 16, width: 12, height: 12 }]);
  const players = () => preview(page).getByRole("button", { name: /^Control / });
  await openEmpty(page);
  const game = file({ levels }, graph({}));
  await dropFiles(page.locator("body"), { "game.cuewire.json": game, "yard.tmj": yardWith(5), "hall.tmj": hall });
  await expect(played(page)).toHaveValue("yard");
  await viewed(page).selectOption({ label: "hall" });
  await expect(played(page)).toHaveValue("hall");
  await expect(players()).toHaveText(["hero"]);
  await button(page, "Add player").click();
  await expect(players()).toHaveText(["A", "hero"]);
  await playFor(page, 1);
  await button(page, "Restart").click();
  await playFor(page, 0);
  await expect(log(page)).toHaveText(/^[\d.\s]*The level hall is loaded$/);
  await expect(players()).toHaveText(["A", "hero"]);
});

/** A red ramp that rises by 2 metres along z, to a wall. */
function rampModel() {
  const corners = [-4, 0, 2, -4, 2, 10, 4, 2, 10, -4, 0, 2, 4, 2, 10, 4, 0, 2];
  const bytes = Buffer.from(new Float32Array(corners).buffer);
  const box = { type: "box", box: { size: [8, 8, 1] } };
  return {
    asset: { version: "2.0" },
    extensions: { OMI_physics_shape: { shapes: [box] } },
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: "VEC3", min: [-4, 0, 2], max: [4, 2, 10] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] } }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    nodes: [
      { name: "Ramp", mesh: 0, extras: { class: "ramp" } },
      { name: "Start" },
      { name: "End", translation: [0, 4, 8.9], extensions: { OMI_physics_body: { collider: { shape: 0 } } } },
    ],
    scenes: [{ nodes: [0, 1, 2] }],
  };
}

test("a glTF scene is drawn and walked in metres, and its props' meshes go with them", async ({ page }) => {
  test.slow();
  const nodes = {
    used: ["on", { event: "use" }],
    where: say("at ${fixed(who.position.y, 1)} high, ${fixed(who.position.z, 1)} along"),
    cleared: ["on", { event: "clear" }],
    gone: ["remove", { of: x('entity("Ramp")') }],
  };
  const game = file(
    { events: { use: undefined, clear: undefined }, scene: { from: "ramp.gltf" } },
    placed(graph(nodes, "used > where", "cleared > gone")),
  );
  const redness = async () => meanColor(page, 1).then(([red, green]) => red - green);
  await openEmpty(page);
  await dropFiles(page.locator("body"), { "game.cuewire.json": game, "ramp.gltf": rampModel() });
  // The view is replaced as the file opens, which can fail a screenshot.
  await expect(async () => expect(await redness()).toBeGreaterThan(10)).toPass({ timeout: 60_000 });

  await view(page).focus();
  await walk(page, "w", /at 2\.4 high, 8\.0 along/);
  await preview(page).getByRole("button", { name: "clear" }).click();
  await view(page).focus();
  await walk(page, "w", /at 0\.9 high, 8\.0 along/);
  await expect.poll(redness, { timeout: 60_000 }).toBeLessThan(0);

  await test.step("a model whose meshes cannot be read is still played", async () => {
    const damaged = { ...rampModel(), buffers: [{ byteLength: 72, uri: "lost.bin" }] };
    await dropFiles(page.locator("body"), { "game.cuewire.json": game, "ramp.gltf": damaged });
    await expect(notices(page)).toContainText("ramp.gltf cannot be drawn");
    await view(page).focus();
    await walk(page, "w", /at 0\.9 high, 8\.0 along/);
  });
});
