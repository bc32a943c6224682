import { expect, test } from "vitest";
import { record } from "../../src/debug/index.ts";
import { readRecording } from "../../src/debug/recording/recording.ts";
import { LiveReplay } from "../../src/debug/replay/live-replay.ts";
import { tracedOf } from "../replay/replays.ts";
import { begin, file, graph } from "../runtime/graphs.ts";

/** Each beat sends a signal round for ever. */
const document = file(
  {},
  graph(
    { beat: ["every", { seconds: 0.001 }], a: ["branch", { if: true }], b: ["branch", { if: true }] },
    "beat > a.true > b.true > a",
  ),
);

function followBeats(seconds) {
  const { runtime } = begin(document);
  const recorder = record(runtime);
  runtime.tick(seconds);
  const told = [];
  const replay = new LiveReplay(tracedOf(document), readRecording(recorder.saveNow()), "", (each) => told.push(each));
  return { replay, told };
}

test("a breakpoint in the game's present pauses it, and one in its past does not", () => {
  const { replay, told } = followBeats(0.001);
  const stops = { breakpoints: new Map([["main/b", ""]]) };
  replay.advance(Infinity, stops);
  expect([replay.isKeepingUp, told]).toEqual([false, [{ kind: "pause", isPaused: true }]]);
  replay.pauseGame(false);
  replay.advance(Infinity, stops);
  expect([replay.halt?.reason, replay.isGamePaused]).toEqual(["breakpoint", false]);
});

test("a step that is too much for the editor does not leave the game paused", () => {
  const { replay } = followBeats(0.01);
  replay.pauseGame(true);
  replay.advance(Infinity);
  expect([replay.halt?.reason, replay.isKeepingUp, replay.isGamePaused]).toEqual(["overload", false, false]);
});
