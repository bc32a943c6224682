import { Vector3 } from "three";
import { expect, test } from "vitest";
import { recipeFor } from "../../src/adapters/shared/sound/recipes.ts";
import { soundsOf, mixFor } from "../../src/adapters/shared/sound/started-sounds.ts";
import { SAMPLE_RATE, synthesise } from "../../src/adapters/shared/sound/synth.ts";
import { Space } from "../../src/adapters/three/space.ts";
import { SOUND_NAMES } from "../../src/runtime/world/assets.ts";
import { played } from "./support.ts";

const space = new Space({});
const mix = (fields) => mixFor(soundsOf(played("sound", fields), 0, space)[0], new Vector3(), new Vector3(0, -1, 0));

test.each([...SOUND_NAMES, "weapons/own.wav", "constructor"])("%s can be heard, and does not clip", (name) => {
  const peak = synthesise(recipeFor(name)).reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  expect(peak).toBeGreaterThan(0.1);
  expect(peak).toBeLessThanOrEqual(1);
});

test("a tone has the pitch that it was given", () => {
  const samples = synthesise([{ wave: "sine", hertz: 440, seconds: 1, decay: 0 }]);
  expect(samples).toHaveLength(SAMPLE_RATE);
  expect(samples.filter((sample, i) => sample < 0 && samples[i - 1] >= 0)).toHaveLength(440);
});

test("a sound fades with distance and comes from its own side", () => {
  expect(mix({ position: [0, -500, 0], attenuation: 1, volume: 0.8 })).toEqual({ gain: 0.4, pan: 0.9 });
  expect(mix({ position: [0, 1250, 0], attenuation: 0.8 })).toEqual({ gain: 0, pan: -0.9 });
  expect(mix({ position: [9000, 0, 0], attenuation: 0 }).gain).toBe(1);
  expect(mix({})).toEqual({ gain: 1, pan: 0 });
});

test("a shell is heard as it lands, more softly each time", () => {
  const shown = played("tempModel", { position: [0, 0, 101], velocity: [0, 0, 0], bounceSound: "shell" });
  expect(soundsOf(shown, 0.49, space)).toEqual([]);
  const [first, second] = soundsOf(shown, 1, space);
  expect(first).toMatchObject({ sound: "shell", age: 0.5 });
  expect(second.volume).toBeLessThan(first.volume);
});
