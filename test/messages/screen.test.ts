import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sampleShakes } from "../../src/runtime/messages/screen/shakes.ts";
import { applyMessage, createScreen, FADE, placeHud, RUMBLE, sampleScreen, SHAKE } from "../../src/source.ts";

const { IN, OUT, MODULATE, STAYOUT, PURGE } = FADE;
const RED = [255, 0, 0, 200];
const BLUE = [0, 0, 255, 100];

/** Each message is `[time, name, fields, key?]`. Gives what is seen at a time. */
function showing(...messages) {
  const screen = createScreen();
  for (const [at, name, fields, key] of messages) applyMessage(screen, name, fields, at, key);
  return (now) => sampleScreen(screen, now);
}

const fade = (at, flags, color = RED, key?) => [at, "Fade", { duration: 512, holdTime: 256, flags, color }, key];

describe("fades", () => {
  test.for([
    [OUT, [0, 100, 200, 200, 0]],
    [IN, [200, 200, 100, 0, 0]],
    [IN | OUT, [0, 100, 200, 200, 0]],
    [OUT | STAYOUT, [0, 100, 200, 200, 200]],
    [0, [200, 200, 200, 200, 0]],
  ])("with the flags %i", ([flags, alphas]) => {
    const at = showing(fade(10, flags));
    expect([10, 10.5, 11, 11.5, 12].map((now) => at(now).fade.color[3])).toEqual(alphas);
  });

  test("overlap as the mean colour and the highest alpha, and a purge ends them", () => {
    const both = [fade(0, OUT | STAYOUT | MODULATE), fade(5, IN, BLUE)];
    expect(showing(...both)(5).fade).toEqual({ color: [127, 0, 127, 200], modulate: true });
    expect(showing(...both, fade(5, IN | PURGE, BLUE))(5).fade).toEqual({ color: BLUE, modulate: false });
  });

  test("the end of a lasting fade starts from where it stood, and spares the others", () => {
    const held = fade(0, OUT | STAYOUT | PURGE, RED, "a");
    const stop = fade(0.5, IN | PURGE, BLUE, "a");
    expect(showing(held, stop)(0.5).fade.color).toEqual([255, 0, 0, 100]);
    expect(showing(held, fade(0, OUT | STAYOUT | PURGE, BLUE, "b"), stop)(9).fade.color).toEqual(BLUE);
  });
});

describe("HUD text", () => {
  const hud = (at, fields) => [at, "HudMsg", { color1: RED, color2: BLUE, holdTime: 2, ...fields }];

  test("has six channels, each holding its latest text", () => {
    const texts = (...messages) => showing(...messages)(1).hud.map(({ lines }) => lines[0][0].text);
    const two = [hud(0, { channel: 1, text: "a" }), hud(0, { channel: 2, text: "b" })];
    expect(texts(...two, hud(1, { channel: 7, text: "c" }))).toEqual(["b", "c"]);
    expect(texts(...two, hud(1, { channel: 2, text: "" }))).toEqual(["a"]);
    expect(texts(hud(0, { effect: 3, text: "a" }))).toEqual([]);
  });

  test.for([0, 1])("fades in, holds and fades out with effect %i", (effect) => {
    const at = showing(hud(0, { effect, fadeIn: 1, fadeOut: 1, text: "a" }));
    expect([0, 0.5, 2, 3.5, 4.1].map((now) => at(now).hud[0]?.lines[0][0].color[3])).toEqual([
      0,
      128,
      255,
      128,
      undefined,
    ]);
  });

  test("types whole characters, across lines, from the highlight to the colour", () => {
    const at = showing(hud(0, { effect: 2, fadeIn: 1, fxTime: 0.5, text: "a\n🎮bc" }));
    expect(at(2).hud[0].lines).toEqual([
      [{ text: "a", color: [254, 0, 0, 255], hidden: false }],
      [
        { text: "🎮", color: [0, 0, 253, 255], hidden: false },
        { text: "bc", color: [0, 0, 0, 255], hidden: true },
      ],
    ]);
  });

  test("is centred, placed from either edge, and kept on the screen", () => {
    expect([-1, 0.25, -0.25, 0.99, -3].map((x) => placeHud(x, 1000, 100, 200))).toEqual([450, 250, 550, 900, 0]);
  });
});

test("a shake sampled at any frame equals one stepped frame by frame", () => {
  const step = 1 / 64;
  const changes = fc.array(fc.tuple(fc.nat(127), fc.constantFrom(2, 3), fc.integer({ min: 1, max: 150 })));
  const property = fc.property(fc.integer({ min: 1, max: 150 }), changes, (firstFrequency, commands) => {
    const screen = createScreen(step);
    let [amplitude, frequency, next, offset] = [8, firstFrequency, 0, 0];
    applyMessage(screen, "Shake", { command: SHAKE.START, amplitude, frequency, duration: 2 }, 1);
    for (let frame = 0; frame < 128; frame++) {
      const now = 1 + frame * step;
      for (const [, command, value] of commands.filter(([at]) => at === frame)) {
        applyMessage(screen, "Shake", { command, amplitude: value, frequency: value }, now);
        if (command === SHAKE.AMPLITUDE) amplitude = value;
        else frequency = value;
      }
      if (now > next) [next, offset] = [now + 1 / frequency, amplitude];
      const left = (3 - now) / 2;
      const expected = offset * left ** 2 * Math.sin((now * frequency) / left);
      expect(sampleShakes(screen.shakes, now, step, () => 1).offset[0]).toBeCloseTo(expected, 6);
      amplitude *= 1 - step / (2 * frequency);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 40 });
});

test("chat takes colour codes, but not from a player's name or words", () => {
  const fields = { client: 2, format: "\x03%s1\x01: %s2\x07ff8000%s3\n", params: ["A", "\x04%s1", "!"] };
  const at = showing([0, "SayText2", fields]);
  expect(at(1).chat[0].spans).toEqual([
    { text: "A", style: "playerName", color: null },
    { text: ":  %s1", style: "normal", color: null },
    { text: "!", style: "normal", color: [255, 128, 0, 255] },
  ]);
  expect(at(12).chat).toEqual([]);
});

test("centre text and hints come and go on Source's times", () => {
  const at = showing(
    [0, "TextMsg", { dest: 4, format: "%s1!", params: ["Go"] }],
    [0, "HintText", { text: "h" }],
    [0, "KeyHintText", { hints: ["k"] }],
    [0, "KeyHintText", { hints: ["two", "ignored"] }],
  );
  expect(at(0.15)).toMatchObject({
    center: { text: "Go!" },
    hint: { amount: 0.5 },
    keyHint: { text: "k", amount: 0.3 },
  });
  expect(at(2)).toMatchObject({ center: null, hint: { amount: 1 } });
  expect(at(12.5)).toMatchObject({ hint: null, keyHint: { amount: 0.5 } });
});

test("a rumble loops, is rescaled and stops", () => {
  const loop = [0, "Rumble", { index: 14, data: 50, flags: RUMBLE.LOOP | RUMBLE.INITIAL_SCALE }];
  const after = (fields) => showing(loop, [1, "Rumble", fields])(9).rumbles.map(({ strength }) => strength);
  expect(after({ index: 2 })).toEqual([0.5]);
  expect(after({ index: 14, data: 25, flags: RUMBLE.UPDATE_SCALE })).toEqual([0.25]);
  expect(after({ index: 14, flags: RUMBLE.STOP })).toEqual([]);
  expect(after({ index: 0 })).toEqual([]);
});

test("a menu opens and closes, and opens only web addresses", () => {
  const page = (msg) => [0, "VGUIMenu", { name: "info", show: 1, keys: Object.entries({ type: "2", msg }) }];
  expect(showing(page("https://example.com"))(1).menus).toHaveLength(1);
  expect(showing(page("https://example.com"), [1, "VGUIMenu", { name: "info", show: 0 }])(1).menus).toEqual([]);
  expect(showing(page("file:///notes.txt"))(1).menus).toEqual([]);
});

test("a flooded screen stays small, says so, survives JSON and is not changed by sampling", () => {
  const screen = createScreen();
  const warnings = new Set();
  for (let i = 0; i < 300; i++) {
    const fields = { duration: 9999, flags: 2, amplitude: 1, frequency: 9, index: 1, dest: 1, show: 1, channel: i };
    for (const name of ["Fade", "HudMsg", "Shake", "SayText", "TextMsg", "Rumble", "VGUIMenu"])
      warnings.add(applyMessage(screen, name, { ...fields, text: "t", name: `m${i}` }, i / 1000));
  }
  const saved = JSON.stringify(screen);
  expect(saved.length).toBeLessThan(20_000);
  expect([...warnings].filter(Boolean)).toHaveLength(4);
  expect(sampleScreen(screen, 1)).toEqual(sampleScreen(JSON.parse(saved), 1));
  expect(JSON.stringify(screen)).toBe(saved);
});
