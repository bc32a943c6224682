import { describe, expect, test } from "vitest";
import { record } from "../../src/debug/index.ts";
import { readRecording } from "../../src/debug/recording/recording.ts";
import { changeWords, kindOfChange, unaskedText } from "../../src/debug/replay/comparison.ts";
import { MARK } from "../../src/debug/replay/marks.ts";
import { playScenario } from "../../src/debug/replay/recorded-scenario.ts";
import { RecordingReplay } from "../../src/debug/replay/recording-replay.ts";
import { toScenario, withExpectations } from "../../src/debug/replay/to-scenario.ts";
import { deliveriesOf } from "../../src/debug/trace/calls.ts";
import { isShown } from "../../src/debug/trace/journal.ts";
import { listPending } from "../../src/debug/why/pending.ts";
import { explain } from "../../src/debug/why/why.ts";
import { compile, createRuntime, createServer } from "../../src/index.ts";
import { hotProgram } from "../../src/runtime/hot.ts";
import { testScenario } from "../../src/sandbox/expectations.ts";
import { randomGame } from "../recording/random-game.ts";
import { withoutWarnings } from "../recording/support.ts";
import { file, graph, say, throughJson, x } from "../runtime/graphs.ts";
import { seededInts } from "../runtime/seeded.ts";
import { door, playDoor } from "./door.ts";
import { answerOf, logOf, SECOND, tracedOf } from "./replays.ts";

const replayOf = (bytes, document) =>
  new RecordingReplay(tracedOf(document), readRecording(bytes), "", { checkpointSpacing: 40 });

const changesOf = ({ comparison }) =>
  [...comparison.changes.values()].map((change) => [change.micros / SECOND, kindOfChange(change), changeWords(change)]);

const runTest = (document, scenario, options = {}) =>
  testScenario(compile(document), throughJson(scenario), options, playScenario);

describe("the door that never opened", () => {
  test("Why gives the answers that the game gave, and names the game's own call", () => {
    const replay = replayOf(playDoor(), door());
    replay.seek(6 * SECOND);
    expect(answerOf(replay, "main/open").obstacles[0]).toMatch(/^fits .*\[keysOf\(who\) = 1\]/);
    expect(explain(replay.journal, "main/open")!.obstacles[0].chain[0].text).toBe("The game raised knock for ann");
    replay.seek(3 * SECOND);
    expect(answerOf(replay, "main/open").obstacles[0]).toMatch(/\[keysOf\(who\) = 0\]/);
  });

  test("a survey marks the inputs and compares to the end, and leaves the moment alone", () => {
    const replay = replayOf(playDoor(), door());
    replay.seek(SECOND);
    let calls = 0;
    for (; !replay.isSurveyed; calls++) replay.survey(() => true);
    expect(calls).toBeGreaterThan(1);
    expect([replay.micros, replay.surveyed, changesOf(replay)]).toEqual([SECOND, 10 * SECOND, []]);
    expect(replay.marks.next(3 * SECOND, 1, MARK.input)! / SECOND).toBeCloseTo(5, 1);
  });

  test("an edit says what is new and what is gone, and undoing it leaves no difference", () => {
    const replay = replayOf(playDoor(), door());
    replay.load(tracedOf(door("keysOf(who) >= 1")));
    replay.survey();
    expect(changesOf(replay)).toEqual([
      [5, "gone", "locked"],
      [6, "new", "openDoor()"],
    ]);
    replay.seek(5.5 * SECOND);
    expect(listPending(replay.journal).items).toMatchObject([{ owner: "ann", left: SECOND / 2 }]);
    replay.load(tracedOf(door()));
    replay.survey();
    expect(changesOf(replay)).toEqual([]);
  });

  test("a question that the game was never asked is named, but not one that only Why reads", () => {
    const replay = replayOf(playDoor(), door("keysOf(who) > 1 && isNight()"));
    replay.seek(replay.end);
    expect(answerOf(replay, "main/open").obstacles[0]).not.toMatch(/isNight\(\) = false/);
    expect(replay.comparison.unasked.size).toBe(0);
    replay.load(tracedOf(door("keysOf(who) > 1 || isNight()")));
    replay.survey();
    expect([...replay.comparison.unasked.values()].map(unaskedText)).toEqual([
      "The game was never asked isNight() (2 such questions), so the replay guessed the answer.",
    ]);
  });

  test("it goes by the game's own ticks, and takes no input", () => {
    const replay = replayOf(playDoor(), door());
    const { source } = replay;
    expect([source.tickBy(0.09 * SECOND), source.tickAfter(0.03 * SECOND)]).toEqual([0.08 * SECOND, 0.05 * SECOND]);
    expect([source.tickBy(-1), source.tickAfter(replay.end)]).toEqual([0, replay.end]);
    expect(replay.send({ emit: "knock" })).toMatch(/takes no new input/);
  });

  test("a stretch is a test that keeps the state at its start and each answer", () => {
    const mended = door("keysOf(who) >= 1");
    const replay = replayOf(playDoor(), mended);
    replay.seek(8 * SECOND);
    const save = (from) => withExpectations(compile(mended), toScenario(replay, "saved", from * SECOND));
    const whole = save(4);
    expect(whole).toMatchObject({ until: 8, expect: [{ at: 6, kind: "action", name: "openDoor" }] });
    expect([runTest(mended, whole), runTest(mended, whole, { restoreEvery: 0.1 })]).toEqual([undefined, undefined]);
    expect(runTest(door(), whole)).toMatchObject({ index: 0, actual: { text: "locked" } });
    // The wait that the mended graph began is in its snapshot, though the game never had one.
    expect(save(5.5).expect).toEqual(whole.expect);
    expect(() => save(8)).toThrow(/would be empty/);
    expect(() => runTest(door("isNight()"), whole)).toThrow(/At 5 s, the graph asks isNight\(\), and it has no answer/);
    const renamed = JSON.parse(JSON.stringify(mended).replaceAll("knock", "rap"));
    expect(() => runTest(renamed, whole)).toThrow(/At 5 s, an input no longer fits. There is no event "knock"/);
    for (const [change, cause] of [
      [{ recording: "?" }, /not base64/],
      [{ recording: whole.recording.slice(0, -24) }, /cut short/],
      [{ inputs: [{ at: 1, emit: "knock" }] }, /cannot have "inputs"/],
    ] as const)
      expect(() => runTest(mended, { ...whole, ...change })).toThrow(cause);
  });
});

test("after a loaded save, Why speaks only of the recording, and knows the copies that were running", () => {
  const guard = graph(
    { idle: ["state", { initial: true }], poked: ["on", { event: "poke" }], tell: say("ouch") },
    "poked > tell",
  );
  const document = file({ events: { poke: {} } }, { ...guard, for: "guard" });
  const program = compile(document);
  const first = createRuntime(program, { onOutput() {} });
  first.add("bob", { tags: ["guard"] });
  first.emit("poke");
  first.tick(3600);
  const game = createRuntime(program, { onOutput() {}, snapshot: throughJson(first.snapshot()) });
  const recorder = record(game);
  game.tick(1);
  game.emit("poke");
  game.tick(1);
  game.tick(1);
  const replay = replayOf(recorder.saveNow(), document);
  replay.seek(replay.start);
  expect([replay.start, replay.end]).toEqual([3600 * SECOND, 3603 * SECOND]);
  expect(answerOf(replay).headline).toMatch(/^bob's tell has not fired since the recording began\./);
  expect(answerOf(replay, "main/idle").headline).toMatch(/active since before the recording began/);
  replay.seek(replay.end);
  expect(answerOf(replay).chain).toEqual(["The game raised poke", expect.stringMatching(/poked/), expect.anything()]);
  expect(replay.marks.next(replay.start, 1, MARK.firing)! / SECOND).toBeCloseTo(3601, 1);
});

test("a hot reload keeps Why's past, sets earlier differences apart, and can be inside a test", () => {
  const counting = (by) =>
    file(
      { variables: { n: 0 }, events: { go: {} } },
      graph(
        { heard: ["on", { event: "go" }], add: ["set", { variable: "n", value: x(`n + ${by}`) }], tell: say("${n}") },
        "heard > add > tell",
      ),
    );
  const hot = { data: {}, invalidate() {} };
  const game = createRuntime(hotProgram(compile(counting(1)), hot), { onOutput() {} });
  const recorder = record(game);
  for (let i = 1; i <= 4; i++) {
    game.tick(1);
    if (i === 2) hotProgram(compile(counting(10)), hot);
    if (i % 2 === 1) game.emit("go");
  }
  const replay = replayOf(recorder.saveNow(), counting(10));
  replay.seek(3 * SECOND - 1);
  expect(answerOf(replay).headline).toMatch(/last ran at 1 s/);
  replay.seek(replay.end);
  expect([logOf(replay), changesOf(replay)]).toEqual([["1 10", "3 11"], []]);
  expect(replay.comparison.reload).toEqual({ micros: 2 * SECOND, differedAt: SECOND });
  const scenario = withExpectations(compile(counting(10)), toScenario(replay, ""));
  expect(scenario.expect.map(({ text }) => text)).toEqual(["10", "11"]);
});

test("a recording crosses levels, and a stretch can begin in one that has since been left", () => {
  const level = (name) => ({
    name,
    graphs: [graph({ go: ["start"], fuse: ["delay", { seconds: 2 }], tell: say(name) }, "go > fuse > tell")],
  });
  const document = file({ levels: [level("cellar"), level("roof")] });
  const game = createRuntime(compile(document), { onOutput() {} });
  const recorder = record(game);
  for (const name of ["cellar", "roof"]) {
    game.enterLevel(name);
    for (let i = 0; i < 3; i++) game.tick(1);
  }
  const replay = replayOf(recorder.saveNow(), document);
  replay.seek(2 * SECOND);
  expect(replay.game.server.level).toBe("cellar");
  replay.seek(replay.end);
  expect([answerOf(replay, "roof/main/tell").chain[0], changesOf(replay)]).toEqual(["The game went to roof", []]);
  const { expect: outputs } = withExpectations(compile(document), toScenario(replay, "", SECOND));
  expect(outputs.map(({ at, text, name }) => `${at} ${text ?? name}`)).toEqual(["2 cellar", "3 roof", "5 roof"]);
});

test("a crowd stands exactly where it stood, wherever a long recording is sought", () => {
  const below = seededInts("crowd");
  const document = file({});
  const game = createRuntime(compile(document));
  const recorder = record(game);
  const ids = [];
  const placesOf = (runtime) =>
    runtime.entities().map((id) => [runtime.get("position", id), runtime.get("angles", id)]);
  const moments = [];
  for (let tick = 0; tick < 3000; tick++) {
    if (tick % 5 === 0) game.add(ids[ids.push(`e${tick}`) - 1]);
    for (const [i, id] of ids.entries()) {
      if (i % 9 === 0) game.set("angles", [0, below(360), 0], id);
      else if (below(20) > 0) game.move(id, [i + game.now * 3.1, i * game.now, i % 2]);
    }
    game.tick((15 + below(5)) / 1000);
    if (tick % 5 === 3 && below(40) === 0) moments.push([Math.round(game.now * SECOND), placesOf(game)]);
  }
  const replay = new RecordingReplay(tracedOf(document), readRecording(recorder.saveNow()), "");
  replay.survey();
  expect(moments.length).toBeGreaterThan(8);
  for (const [micros, places] of moments.reverse()) {
    // The next tick's moves have the same time as this one's end.
    replay.seek(micros - 1);
    const { inputs } = replay.reached;
    replay.seek({ micros, position: { micros, inputs: inputs + 1 }, halt: null });
    expect(placesOf(replay.game.server)).toEqual(places);
  }
});

test("a server's recording says that a call was sent, and nothing of its arriving", () => {
  const document = file(
    { events: { go: {} } },
    graph({ heard: ["on", { event: "go" }], tell: ["hint", { text: "hi" }] }, "heard > tell"),
  );
  const server = createServer(compile(document), { onOutput() {} });
  server.connect("A", { send() {} });
  server.add("A", { tags: ["player"] });
  const recorder = record(server);
  server.emit("go", {}, { who: "A" });
  server.tick(1);
  const replay = replayOf(recorder.saveNow(), document);
  replay.seek(replay.end);
  expect(replay.journal.calls.items().flatMap(deliveriesOf)).toMatchObject([{ client: "A", state: "sent" }]);
});

test("random games give the game's outputs, however they are sought, stopped at, asked about and cut", async () => {
  let [compared, stops, cuts] = [0, 0, 0];
  for (let seed = 0; seed < Number(process.env.CUEWIRE_RUNS ?? 24); seed++) {
    const below = seededInts(`debugging ${seed}`);
    const game = randomGame(seed);
    for (let i = below(2) * 30; i > 0; i--) await game.input();
    if (seed % 5 < 2) game.load();
    const [recorder, first] = [record(game.runtime), game.outputs.length];
    for (let i = 0; i < 120 && !game.isOver; i++) await game.input();
    if (game.isOver) continue;
    const expected = withoutWarnings(game.outputs.slice(first));
    const replay = replayOf(await recorder.save(), game.document);
    const keys = [...replay.traced.server.uses.keys()];
    const breakpoints = new Map(keys.map((key) => [key, ""]));
    const someTime = () => replay.start + below(replay.end - replay.start + 1);
    for (let i = 0; i < 12; i++) {
      if (i % 4 === 0) replay.seek(someTime());
      if (i === 5) replay.survey();
      replay.advance(replay.end, i % 2 ? { breakpoints } : { next: "item" });
      stops += Number(replay.halt !== null);
      for (const key of keys) explain(replay.journal, key);
    }
    replay.advance(replay.end);
    const { comparison, skipped, journal } = replay;
    expect([comparison.count, comparison.unasked.size, skipped.size], `seed ${seed}`).toEqual([0, 0, 0]);
    const logged = withoutWarnings(journal.log.items());
    expect(logged, `seed ${seed}`).toEqual(expected.filter((output) => !isShown(output)).slice(-logged.length));
    compared += logged.length;

    const from = replay.source.tickBy(someTime());
    if (from === replay.start || from === replay.end) continue;
    const outputs = [];
    playScenario(compile(game.document), toScenario(replay, "", from), { onOutput: (output) => outputs.push(output) });
    const isLater = ({ at }) => Math.round(at * SECOND) > from;
    expect(withoutWarnings(outputs).filter(isLater), `seed ${seed}, cut`).toEqual(expected.filter(isLater));
    cuts++;
  }
  expect(compared).toBeGreaterThan(500);
  expect(stops).toBeGreaterThan(100);
  expect(cuts).toBeGreaterThan(10);
});
