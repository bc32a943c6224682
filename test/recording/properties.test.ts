import fc from "fast-check";
import { expect, test } from "vitest";
import { record } from "../../src/debug/index.ts";
import { compile, createRuntime, localClient } from "../../src/index.ts";
import { begin, effectNodes, effectsFile, steps, take } from "../playback/random-effects.ts";
import { throughJson } from "../runtime/graphs.ts";
import { seededInts } from "../runtime/seeded.ts";
import { randomGame } from "./random-game.ts";
import { replay, withoutWarnings } from "./support.ts";

/** CUEWIRE_RUNS=5000 makes a long search of it. */
const RUNS = Number(process.env.CUEWIRE_RUNS ?? 60);

test("a random game replays exactly, from any moment", { timeout: RUNS * 3000 }, async () => {
  let seen = 0;
  for (let seed = 0; seed < RUNS; seed++) {
    const below = seededInts(`moments ${seed}`);
    const game = randomGame(seed);
    const play = async (inputs) => {
      for (let i = 0; i < inputs && !game.isOver; i++) await game.input();
    };
    await play(below(3) * below(40));
    if (seed % 5 < 2) game.load();
    const recorders = [];
    for (let i = 0; i < 2; i++) {
      recorders.push({ recorder: record(game.runtime, { seconds: 40 }), first: game.outputs.length });
      await play(50 + below(50));
    }
    const traced = compile(game.document, { trace: true });
    for (const { recorder, first } of recorders) {
      const expected = withoutWarnings(game.outputs.slice(first));
      const file = await recorder.save();
      const whole = replay(file, traced);
      expect(whole.differences, `seed ${seed}`).toEqual([]);
      expect(whole.outputs, `seed ${seed}`).toEqual(expected);
      const restored = replay(file, traced, { each: (player) => below(8) === 0 && throughJson(player.save()) });
      expect(restored.differences, `seed ${seed}, restored`).toEqual([]);
      const late = replay(file, traced, { from: whole.recording.savedBy(below(whole.recording.end + 1)) });
      expect(late.differences, `seed ${seed}, from a later state`).toEqual([]);
      expect(late.runtime.now).toBe(game.runtime.now);
      seen += expected.length;
    }
  }
  expect(seen).toBeGreaterThan(RUNS * 30);
});

test("recording changes nothing in a game", async () => {
  for (let seed = 0; seed < RUNS / 4; seed++) {
    const [plain, recorded] = [randomGame(4 * seed), randomGame(4 * seed)];
    const recorder = record(recorded.runtime, { seconds: 5 });
    for (let i = 0; i < 150 && !plain.isOver; i++) {
      if (i === 100) recorder.stop();
      await plain.input();
      await recorded.input();
    }
    expect(recorded.outputs, `seed ${4 * seed}`).toEqual(plain.outputs);
  }
});

test.each(["server", "client"])(
  "the effects and messages of %s graphs replay exactly",
  { timeout: RUNS * 1000 },
  (side) => {
    const property = fc.property(effectNodes, steps, fc.nat(4), (nodes, inputs, unrecorded) => {
      const program = compile(effectsFile(nodes, {}, side));
      const outputs = [];
      const runtime = createRuntime(program, { onOutput: (output) => outputs.push(output) });
      const play = (input) =>
        side === "client" && input.emit ? localClient(runtime).emit(input.emit, input.args) : take(runtime, input);
      begin(runtime);
      inputs.slice(0, unrecorded).forEach(play);
      outputs.length = 0;
      const recorder = record(runtime);
      inputs.slice(unrecorded).forEach(play);
      const played = replay(recorder.saveNow(), program, { each: (player) => player.step % 3 === 0 && player.save() });
      expect(played.differences).toEqual([]);
      expect(played.outputs).toEqual(withoutWarnings(outputs));
    });
    fc.assert(property, { seed: 17, numRuns: RUNS });
  },
);
