import { expect, test } from "vitest";
import { file, graph, say } from "../runtime/graphs.ts";
import { answerOf, replayOf } from "./replays.ts";

const on = (event, state?) => ["on", { event }, undefined, { state }];
const state = (initial = false, within?) => ["state", { initial }, undefined, { state: within }];
const raise = (emit, at) => ({ at, emit, who: "A" });
const events = { go: {}, pause: {} };

test.each([
  [undefined, "flee was not entered, because an earlier handler of the same event had moved to hunt"],
  [
    "idle",
    "flee did not change, because the signal came from idle, which an earlier handler of the same event had left",
  ],
])("a move that is refused is explained, to the state and to what follows it (%s)", (within, reason) => {
  const states = { idle: state(true), hunt: state(), flee: state() };
  const nodes = { ...states, first: on("go", within), second: on("go", within), tell: say("fled") };
  const document = file({ events }, graph(nodes, "first > hunt.enter", "second > flee.enter", "flee.entered > tell"));
  const replay = replayOf(document, [raise("go", 1)], 2);
  expect(answerOf(replay).obstacles).toEqual([reason]);
  expect(answerOf(replay, "main/flee")).toEqual({
    headline: "flee has not been entered. A signal was stopped at 1 s. No other is on its way.",
    obstacles: [reason],
  });
});

test("a zone's last exit says why it moved nothing", () => {
  const scene = { zones: [{ name: "pit", center: [0, 0, 0], radius: 100 }] };
  const trap = ["zone", { zone: "pit" }, undefined, { state: "idle" }];
  const nodes = { idle: state(true), hunt: state(), flee: state(), trap, first: on("go") };
  const document = file({ events, scene }, graph(nodes, "first > hunt.enter", "trap.exit > flee.enter"));
  expect(answerOf(replayOf(document, [raise("go", 1)], 2), "main/flee").obstacles).toEqual([
    "flee did not change, because a Zone's last exit cannot enter or leave states",
  ]);
});

test("a state that resuming will bring back is expected, and is then put down to that signal", () => {
  const states = { play: state(true), menu: state(), one: state(true, "play"), two: state(false, "play") };
  const nodes = { ...states, next: on("go"), stop: on("pause"), again: ["after", { seconds: 3 }], tell: say("two") };
  const wires = ["next > two.enter", "stop > menu.enter", "again > play.resume", "two.entered > tell"];
  const at = (seconds) =>
    replayOf(file({ events }, graph(nodes, ...wires)), [raise("go", 1), raise("pause", 2)], seconds);
  expect(answerOf(at(2.5)).headline).toBe(
    "tell last ran at 1 s for A. A signal is due in 0.5 s, unless “play” stops it.",
  );
  expect(answerOf(at(4), "main/two")).toMatchObject({
    headline: "two was last entered at 3 s. No signal is on its way.",
    chain: [expect.stringMatching(/^again /), "play was entered", "two was entered"],
  });
});
