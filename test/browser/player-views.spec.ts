import { readFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { file, graph, say, x } from "../runtime/graphs.ts";
import { card } from "./canvas-helpers.ts";
import {
  button,
  gameTime,
  log,
  meanColor,
  placed,
  playFor,
  select,
  timeline,
  withoutWebGL,
} from "./preview-helpers.ts";
import { openDocument, openEmpty } from "./shell-helpers.ts";

const example = (name: string) => readFileSync(`examples/${name}.cuewire.json`, "utf8");
const view = (page: Page, player = 1) => page.getByRole("region", { name: `Player ${player}`, exact: true });
const darkest = async (page: Page, player: number) => Math.min(...(await meanColor(page, player)));
const SPAWNS = [{ position: [-160, 0, 36] }];

/** How many pixels of the first view are red or magenta. Nothing in the bare room is. */
async function redPixels(page: Page) {
  const png = await view(page).screenshot();
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    return data.filter((red, i) => i % 4 === 0 && red > data[i + 1] + 75).length;
  }, png.toString("base64"));
}

test("a flashbang blinds the player who sees it, and not the one behind a wall", async ({ page }) => {
  await openDocument(page, example("flashbang"));
  await button(page, "Add player").click();
  await expect.poll(() => darkest(page, 2)).toBeGreaterThan(40);
  expect(await darkest(page, 1)).toBeLessThan(160);

  await view(page).press("Space");
  await view(page).locator('[data-hud="fade"][style]').waitFor();
  await page.keyboard.press("F8");
  expect(await darkest(page, 1)).toBeGreaterThan(220);
  expect(await darkest(page, 2)).toBeLessThan(160);
});

test("each effect is drawn, and going back to before it takes it away", async ({ page }) => {
  test.slow();
  const color = "#ff00ff";
  const position = [-60, 0, 56];
  const effects = {
    sparks: ["particles", { position, color, count: 100 }],
    smoke: ["particles", { position, color, style: "smoke" }],
    sprite: ["sprite", { position, color, size: 64 }],
    beam: ["beam", { position: [0, 90, 56], end: [0, -90, 56], color, width: 6 }],
    tracer: ["tracer", { position: [-60, 60, 56], end: [-60, -60, 56], color, speed: 100 }],
    light: ["light", { position, color }],
    decal: ["decal", { position: [0, 0, 0], decal: "blood", size: 160 }],
    model: ["tempModel", { position: [-140, 0, 62], model: "shotgunShell", velocity: [0, 0, 0] }],
    muzzle: ["muzzleFlash", { color, size: 24 }],
    fade: ["fade", { color, modulate: true }],
  };
  const names = Object.keys(effects);
  const sources = Object.fromEntries(names.map((name) => [`on_${name}`, ["on", { event: name }]]));
  const events = Object.fromEntries(names.map((name) => [name, undefined]));
  const chains = names.map((name) => `on_${name} > ${name}`);
  await openDocument(
    page,
    file({ events, scene: { spawns: SPAWNS } }, placed(graph({ ...sources, ...effects }, ...chains))),
  );
  await playFor(page, 0.1);
  await button(page, "Pause").click();

  for (const name of names) {
    await timeline(page).press("Home");
    await expect.poll(() => redPixels(page), { message: `before ${name}` }).toBe(0);
    for (const label of ["Forward a tick", name, "Forward a tick"]) await button(page, label).dispatchEvent("click");
    await expect.poll(() => redPixels(page), { message: name }).toBeGreaterThan(10);
  }
});

test("a player walks, ducks, uses and fires, walls stop them, and the editor's shortcuts stay quiet", async ({
  page,
}) => {
  const scene = {
    spawns: SPAWNS,
    walls: [{ min: [0, -200, 0], max: [16, 200, 128] }],
    props: [{ id: "lever", tags: ["lever"], values: { position: [-2, 0, 64] }, size: [4, 32, 32] }],
    zones: [{ name: "wire", min: [-50.01, -200, 0], max: [-50.01, 200, 128] }],
  };
  const nodes = {
    fired: ["on", { event: "fire" }],
    where: say("at ${who.position} facing ${who.angles.y > 0 ? 'left' : 'ahead'}"),
    used: ["on", { event: "use", for: "lever" }],
    what: say("used ${self}"),
    stopped: ["watch", { each: "player", if: x("who.position.x >= -20") }],
    there: say("at the wall"),
    wire: ["zone", { zone: "wire" }],
    trip: say("tripped"),
  };
  const wired = graph(nodes, "fired > where", "used > what", "stopped.rose > there", "wire.enter > trip");
  await openDocument(page, file({ scene, events: { fire: undefined, use: undefined } }, placed(wired)));
  await select(page, "what");

  await view(page).focus();
  await page.keyboard.down("w");
  await expect(log(page)).toContainText(/tripped.*at the wall/);
  await playFor(page, 0.3);
  await page.keyboard.up("w");
  await page.keyboard.press("e");
  await expect(log(page)).toContainText("used lever");

  for (const key of ["c", "ArrowLeft"]) await page.keyboard.down(key);
  await playFor(page, 0.1);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.press("Space");
  await expect(log(page)).toContainText("at (-20, 0, 18) facing left");

  await page.keyboard.press("Delete");
  await expect(card(page, "what")).toBeVisible();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Delete");
  await expect(card(page, "what")).toBeHidden();
});

test("without WebGL the pane says why, and the HUD and the map still work", async ({ page }) => {
  await withoutWebGL(page);
  const nodes = {
    asked: ["on", { event: "greet" }],
    title: ["hudText", { text: "<b>Welcome</b>", hold: 60 }],
    line: ["chat", { text: "A has joined" }],
    tip: ["hint", { text: "Find the door" }],
    key: ["keyHint", { text: "%+use% opens it" }],
    panel: ["menu", { title: "Rules", text: "Be kind." }],
  };
  const wired = graph(nodes, "asked > title > line > tip > key > panel");
  await openDocument(page, file({ events: { greet: undefined } }, placed(wired)));
  await expect(page.getByText("this browser gives no WebGL")).toBeVisible();
  await button(page, "greet").click();
  for (const text of ["<b>Welcome</b>", "A has joined", "Find the door", "E opens it", "Be kind."])
    await expect(view(page)).toContainText(text);
  await view(page).getByRole("button", { name: "Close" }).click();
  await expect(view(page)).not.toContainText("Be kind.");
  await button(page, "Map").click();
  await expect(button(page, "Move player A")).toBeVisible();
});

test("a sound plays once, and not while seeking or muted", async ({ page }) => {
  await withoutWebGL(page);
  await page.addInitScript(() => {
    const { prototype } = AudioBufferSourceNode;
    window.started = 0;
    prototype.start = new Proxy(Reflect.get(prototype, "start"), {
      apply: (start, source, args) => (window.started++, Reflect.apply(start, source, args)),
    });
  });
  const started = () => page.evaluate(() => window.started);
  const wired = graph({ rung: ["on", { event: "ring" }], bell: ["sound", { sound: "chime" }] }, "rung > bell");
  await openDocument(page, file({ events: { ring: undefined } }, placed(wired)));
  await expect(page.getByText("this browser gives no WebGL")).toBeVisible();
  await button(page, "ring").click();
  await playFor(page, 0.5);
  expect(await started()).toBe(1);

  await button(page, "Mute").click();
  await button(page, "ring").click();
  await playFor(page, 0.5);
  await button(page, "Mute").click();
  await button(page, "Pause").click();
  await button(page, "ring").click();
  for (const key of ["Home", "End"]) {
    await timeline(page).press(key);
    await gameTime(page);
  }
  expect(await started()).toBe(1);
});

test("a sound, rendered offline, is on the side that it comes from and fades with distance", async ({ page }) => {
  await withoutWebGL(page);
  await page.addInitScript(() => {
    window.AudioContext = class extends OfflineAudioContext {
      constructor() {
        super(2, 24_000, 48_000);
      }
      override async resume() {}
      close() {}
    };
    const { prototype } = AudioBufferSourceNode;
    prototype.start = new Proxy(Reflect.get(prototype, "start"), {
      apply(start, source, args) {
        Reflect.apply(start, source, args);
        // The player sets the voice's level and side later in this task.
        queueMicrotask(async () => {
          const rendered = await source.context.startRendering();
          window.levels = [0, 1].map(
            (side) => Math.hypot(...rendered.getChannelData(side)) / Math.sqrt(rendered.length),
          );
        });
      },
    });
  });
  /** The left and right levels of a hum, for a player at the origin who faces along X. */
  const levelsOf = async (position, volume = 1) => {
    await openEmpty(page);
    const wired = graph({ go: ["start"], hum: ["sound", { sound: "hum", loop: true, position, volume }] }, "go > hum");
    await openDocument(page, file({ scene: { spawns: [{ position: [0, 0, 36] }] } }, placed(wired)));
    await expect(page.getByText("this browser gives no WebGL")).toBeVisible();
    await page.keyboard.press("Shift");
    return (await page.waitForFunction(() => window.levels)).jsonValue();
  };
  const [left, right, ahead] = [
    await levelsOf([0, 200, 64]),
    await levelsOf([0, -200, 64]),
    await levelsOf([200, 0, 64]),
  ];
  expect(left[0]).toBeGreaterThan(5 * left[1]);
  expect(right[1]).toBeGreaterThan(5 * right[0]);
  expect(ahead[0]).toBeGreaterThan(0.01);
  expect(ahead[0] / ahead[1]).toBeCloseTo(1, 2);
  // Both are too quiet for the compressor to act. The gains are 0.2 × (1 − 0.8 × distance / 1000).
  const [near, far] = [await levelsOf([625, 0, 64], 0.2), await levelsOf([1000, 0, 64], 0.2)];
  expect(far[0] / near[0]).toBeCloseTo(0.4, 1);
});

test("four views share one WebGL context, and restarting frees what the run made", async ({ page }) => {
  await page.addInitScript(() => {
    const { prototype } = WebGL2RenderingContext;
    window.gpu = { made: 0, freed: 0, freedBeforeLastMade: 0, drawers: new Set() };
    const watch = (method, note) =>
      (prototype[method] = new Proxy(prototype[method], {
        apply: (call, context, args) => (note(context), Reflect.apply(call, context, args)),
      }));
    for (const kind of ["Buffer", "Texture", "VertexArray"]) {
      watch(`create${kind}`, () => (window.gpu.made++, (window.gpu.freedBeforeLastMade = window.gpu.freed)));
      watch(`delete${kind}`, () => window.gpu.freed++);
    }
    watch("drawElements", (context) => window.gpu.drawers.add(context));
  });
  const gpu = () => page.evaluate(() => ({ ...window.gpu, drawers: window.gpu.drawers.size }));
  await openDocument(page, example("showpiece"));
  for (let added = 0; added < 3; added++) await button(page, "Add player").click();
  await expect(view(page, 4)).toBeVisible();
  await button(page, "Pause").click();

  // Pausing in the same task holds the game at time 0, so each restart draws the same picture however long it takes.
  const afterRestart = async () => {
    const { freed } = await gpu();
    await button(page, "Restart").evaluate((restart: HTMLElement) => {
      restart.click();
      document.querySelector<HTMLElement>(".preview-play")!.click();
    });
    await expect.poll(async () => (await gpu()).freedBeforeLastMade).toBeGreaterThan(freed);
    expect(await gameTime(page)).toBe(0);
    return gpu();
  };
  await afterRestart();
  const first = await afterRestart();
  await afterRestart();
  const last = await afterRestart();
  expect(last.drawers).toBe(1);
  expect(last.made).toBeGreaterThan(first.made + 20);
  expect(last.made - last.freed).toBe(first.made - first.freed);
});
