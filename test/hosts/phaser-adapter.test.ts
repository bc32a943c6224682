import { expect, test } from "vitest";
import { file, graph, x } from "../runtime/graphs.ts";
import { developAdventure } from "./phaser-page.ts";

const on = (event) => ["on", { event }];
const rules = file(
  {
    variables: { visits: 0 },
    events: { warp: {}, drop: {}, shine: {}, dim: {}, ask: {} },
    actions: [{ name: "think", waits: true }],
    supplied: { ids: ["hero"] },
    scene: {
      space: "y-down",
      walls: [{ min: [200, 0, -1], max: [216, 400, 1] }],
      zones: [{ name: "line", min: [60, 0, -1], max: [61, 400, 1] }],
      props: [{ id: "door", values: { position: [120, 50, 0] }, size: [16, 100, 0] }],
    },
  },
  graph(
    {
      crossed: ["zone", { zone: "line" }],
      count: ["set", { variable: "visits", value: x("visits + 1") }],
      warp: on("warp"),
      jump: ["set", { variable: "position", value: [80, 300, 0] }],
      drop: on("drop"),
      crate: ["spawn", { id: "crate", tags: ["crate"], position: [10, 20, 0], angles: [0, 270, 0] }],
      shine: on("shine"),
      halo: ["sprite", { sprite: "halo", lasting: true, follow: true }],
      plain: ["sprite", { sprite: "glow", size: 200, life: 60, position: [600, 300, 0] }],
      ring: ["sound", { sound: "bell" }],
      dim: on("dim"),
      ask: on("ask"),
      think: ["do", { action: "think" }],
    },
    "crossed.enter > count",
    "warp > jump",
    "drop > crate",
    "shine > halo > plain > ring",
    "dim > halo.stop",
    "ask > think",
  ),
);

const GAME = `import { PhaserHost } from "cuewire/phaser";
import Phaser from "phaser";
import program from "./own.cuewire.json";
window.calls = [];
window.heard = [];
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () { heard.push(this.buffer.length); start.call(this); };
function create() {
  this.cache.audio.add("bell", new AudioBuffer({ length: 4321, sampleRate: 8000 }));
  this.host = new PhaserHost(this, program, {
    saveAs: "own",
    objects: { crate: () => this.add.rectangle(0, 0, 8, 8) },
    effects: { sprite: ({ sprite }) => (sprite === "halo" ? (window.halo = this.add.circle(0, 0, 9)) : undefined) },
    actions: { think: (_, call) => void (calls.push(call.resumed), call.onCancel(() => calls.push("cancelled"))) },
  });
  window.hero = this.physics.add.existing(this.add.rectangle(20, 50, 10, 10));
  this.host.attach("hero", hero, { tags: ["player"] });
  this.physics.add.collider(hero, this.host.walls);
  window.emit = (event) => (this.host.runtime.emit(event, {}, { who: "hero" }), wait(0.1));
}
export const game = new Phaser.Game({ scene: { create }, physics: { default: "arcade" } });`;

test("a game's own objects, physics, effects and scene keep in step with the graph", async () => {
  const { errors, run } = await developAdventure({ "game.ts": GAME, "own.cuewire.json": rules });
  const near = (...numbers) => numbers.map((each) => expect.closeTo(each, 1));
  const pushRight = "for (let i = 0; i < 30; i++) { hero.body.setVelocityX(100); wait(0.1) }";
  expect(await run(`${pushRight}; [...placeOf("hero"), host().runtime.get("visits")]`)).toEqual(near(107, 50, 0, 1));
  expect(await run(`host().runtime.remove("door"); ${pushRight}; placeOf("hero")`)).toEqual(near(195, 50, 0));
  // A graph's move wins over the body's, which keeps its speed.
  expect(await run("hero.body.setVelocity(0, 10); emit('warp'); [hero.x, hero.body.velocity.y]")).toEqual([80, 10]);
  expect(await run("hero.body.stop(); hero.y")).toBeGreaterThanOrEqual(300);

  expect(await run("emit('drop'); window.crate = host().objectOf('crate'); [crate.x, crate.y, crate.angle]")).toEqual(
    near(10, 20, -90),
  );
  expect(await run("host().runtime.get('angles', 'crate')")).toEqual([0, 270, 0]);
  expect(await run("crate.angle = 45; wait(0.1); host().runtime.get('angles', 'crate')")).toEqual(near(0, 45, 0));
  expect(await run("crate.destroy(); wait(0.1); exists('crate')")).toBe(false);
  expect(
    await run(
      "emit('drop'); crate = host().objectOf('crate'); host().runtime.remove('crate'); wait(0.1); crate.isDestroyed",
    ),
  ).toBe(true);

  const misspelt = "try { new (host().constructor)(host().scene, {}, { saveas: 'own' }) } catch (e) { e.message }";
  expect(await run(misspelt)).toContain('called "saveas". Choose from: art, walkSpeed, saveAs');

  await run("press('KeyZ')");
  expect(await run("colorAt(600, 300)")).toEqual([0, 0, 0]);
  expect(await run("emit('shine'); hero.x = 90; wait(0.1); [colorAt(600, 300)[0] > 200, halo.x]")).toEqual([true, 90]);
  expect(await run("heard")).toContain(4321);
  expect(await run("emit('dim'); read(); halo.isDestroyed")).toBe(true);

  // A scene that starts again leaves nothing behind, and carries on from the save.
  const restart = "host().scene.scene.restart(); game.step(0, 0); wait(0.1); read();";
  const counts = "[game.textures.getTextureKeys().length, document.body.children.length, host().scene.children.length]";
  const before = await run(`emit('ask'); host().save(); read(); ${counts}`);
  expect(await run(`${restart} ${counts}`)).toEqual(before);
  expect(await run("[calls, hero.x, exists('door')]")).toEqual([[false, "cancelled", true], 90, false]);
  expect(errors).toEqual([]);

  await run(`localStorage.own = localStorage.own.slice(0, 99); ${restart}`);
  expect(await run("[hero.x, exists('door'), localStorage['own.unreadable'].length]")).toEqual([20, true, 99]);
  expect(errors).toEqual([expect.stringContaining('The save "own" cannot be loaded')]);

  await run("Storage.prototype.setItem = () => { throw new Error('Full') }; host().save()");
  await expect.poll(() => errors.at(-1)).toBe('The browser refuses to keep the save "own". Full');
}, 300_000);

test("in a side view the walking player falls, and jumps onto a ledge", async () => {
  const walls = [
    { min: [0, 100, -1], max: [400, 116, 1] },
    { min: [60, 68, -1], max: [400, 100, 1] },
  ];
  const { errors, run } = await developAdventure({
    "game.ts": GAME.replace(
      /function create[^]*\n}\n/,
      `function create() {
        this.host = new PhaserHost(this, program, { walkSpeed: 120, saveAs: "own", actions: { save: () => this.host.save() } });
      }`,
    ),
    "own.cuewire.json": file(
      {
        actions: [{ name: "save" }],
        scene: { space: "y-down", view: "side", walls, spawns: [{ position: [20, 20, 0] }] },
      },
      graph({ go: ["start"], keep: ["do", { action: "save" }] }, "go > keep"),
    ),
  });
  const hold = (...codes) =>
    run(`for (let i = 0; i < 20; i++) stepHolding(${JSON.stringify(codes)}); wait(1); placeOf("player")`);
  // The save is from before the player was added.
  await run("host().scene.scene.restart(); game.step(0, 0); wait(1)");
  expect(await hold("ArrowRight")).toEqual([52, 92, 0]);
  expect(await hold("ArrowRight", "Space")).toEqual([expect.toSatisfy((x) => x > 60), 60, 0]);
  const paused =
    "host().scene.sys.pause(); key('keydown', 'ArrowRight'); host().scene.sys.resume(); wait(1); placeOf('player')";
  const before = await run("placeOf('player')");
  expect(await run(paused)).toEqual(before);
  expect(errors).toEqual([]);
}, 300_000);
