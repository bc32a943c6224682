import { readFileSync } from "node:fs";
import { deflateSync } from "fflate";
import { expect, test } from "vitest";
import { record } from "../../src/debug/index.ts";
import { BytesOut, WHOLE_DEPTH } from "../../src/debug/recording/bytes.ts";
import { packFile, unpackBlock, unpackFile } from "../../src/debug/recording/file.ts";
import { Recording, readRecording } from "../../src/debug/recording/recording.ts";
import { BLOCK_OVERHEAD, CODE } from "../../src/debug/recording/steps.ts";
import { compile, createRuntime, createServer, localClient, script } from "../../src/index.ts";
import { Runtime } from "../../src/runtime/engine/runtime.ts";
import { hotProgram } from "../../src/runtime/hot.ts";
import { begin, file, graph, say, x } from "../runtime/graphs.ts";
import { seededInts } from "../runtime/seeded.ts";
import { randomGame } from "./random-game.ts";
import { replay } from "./support.ts";

const RUNS = Number(process.env.CUEWIRE_RUNS ?? 300);

/** A door that opens for someone who knocks and has the key. */
const door = (condition = 'has(who, "gold")') =>
  file(
    {
      events: { knock: {} },
      variables: { opened: 0 },
      actions: [{ name: "openDoor" }],
      queries: [{ name: "has", args: { of: "entity", item: "text" }, returns: "bool" }],
    },
    graph(
      {
        knock: ["on", { event: "knock" }],
        test: ["branch", { if: x(condition) }],
        open: ["do", { action: "openDoor" }],
        count: say("opened ${opened}"),
      },
      "knock > test.true > open > count",
    ),
  );

function playDoor(document = door(), options = {}) {
  const game = begin(document, {
    queries: { has: ({ of, item }) => of === "ann" && item === "gold" },
    actions: { openDoor: () => game.runtime.set("opened", 1) },
  });
  const { runtime } = game;
  const recorder = record(runtime, options);
  for (const id of ["bob", "ann"]) {
    runtime.add(id);
    runtime.tick(1.5);
    runtime.emit("knock", {}, { who: id });
  }
  return { ...game, recorder };
}

const labels = (differences) => differences.map(({ at, added, ...rest }) => [at, added?.name ?? added?.text ?? rest]);

test("a query's answers go by its arguments, and an action's own inputs are made again", async () => {
  const { recorder, lines } = playDoor();
  expect(lines).toEqual(["3 openDoor {}", "3 opened 1"]);
  const { outputs, differences } = replay(await recorder.save(), compile(door()));
  expect([outputs.map(({ text }) => text), differences]).toEqual([[undefined, "opened 1"], []]);
});

test("an edited graph is told what differs, and what the game was never asked", async () => {
  const bytes = await playDoor().recorder.save();
  expect(labels(replay(bytes, compile(door('!has(who, "gold")'))).differences)).toEqual([
    [1.5, "openDoor"],
    [1.5, "opened 0"],
    [3, { missing: "action openDoor" }],
    [3, { missing: "log opened 1" }],
  ]);
  expect(replay(bytes, compile(door('has(who, "iron")'))).differences[0]).toEqual({
    at: 1.5,
    unasked: { name: "has", args: { of: "bob", item: "iron" } },
  });
});

test("an input that an edited graph cannot take is reported, and one that only it can take is made", async () => {
  const { runtime, recorder } = playDoor();
  expect(() => runtime.emit("ring")).toThrow('no event "ring"');
  const bell = file(
    { events: { ring: {} } },
    graph({ ring: ["on", { event: "ring" }], say: say("ding") }, "ring > say"),
  );
  const { differences, outputs } = replay(await recorder.save(), compile(bell));
  expect(differences[0]).toMatchObject({ at: 1.5, refusals: expect.stringContaining('no event "knock"') });
  expect(outputs.map(({ text }) => text)).toEqual(["ding"]);
});

test("every number of a move comes back as it was given", () => {
  const below = seededInts("moves");
  const odd = [0, -0, 1e-320, 1e308, -1e308, 1 / 3, 2 ** 53, -7];
  const { runtime } = begin(file({}, graph({})));
  const ids = ["a", "né 🎮", "\ud800", "__proto__"];
  for (const id of ids) runtime.add(id);
  const recorder = record(runtime);
  const placesIn = (game) => ids.map((id) => [game.get("position", id), game.get("angles", id)]);
  const expected = [];
  for (let frame = 0, time = 0; frame < 300; frame++) {
    const seconds = (1 + below(30)) / 1000;
    time += seconds;
    for (const [i, id] of ids.entries()) {
      if (below(10) > 0) runtime.move(id, [100 + time * i, 7 - time * 3.3]);
      else runtime.set(below(2) ? "angles" : "position", [odd[below(8)], odd[below(8)], odd[below(8)]], id);
    }
    runtime.tick(seconds);
    expected.push(placesIn(runtime));
  }
  const seen = [];
  const each = (player) => {
    if (player.step % 2 === 0) seen.push(placesIn(player.runtime));
  };
  replay(recorder.saveNow(), runtime.engine.whole, { each });
  expect(seen).toEqual(expected);
});

test("it keeps the time that it is asked to, and never more memory", () => {
  const { runtime } = begin(file({}, graph({})));
  runtime.add("a");
  const [byTime, bySize] = [record(runtime, { seconds: 100 }), record(runtime, { bytes: 100_000 })];
  const below = seededInts("day");
  for (let tick = 0; tick < 20_000; tick++) {
    runtime.move("a", [below(1e9) / 7, below(1e9) / 7]);
    runtime.tick(0.05);
  }
  const kept = readRecording(byTime.saveNow());
  expect([kept.end, kept.end - kept.start >= 100e6, kept.end - kept.start <= 106e6]).toEqual([1000e6, true, true]);
  const size = bySize.blocksFrom(0).blocks.reduce((sum, { length }) => sum + length, 0);
  expect(size).toBeLessThan(100_000);
  expect(size).toBeGreaterThan(40_000);
  expect(replay(bySize.saveNow(), runtime.engine.whole).runtime.get("position", "a")).toEqual(
    runtime.get("position", "a"),
  );
});

test("a stopped recorder leaves the runtime as it found it, and can still be saved", async () => {
  const { runtime, recorder } = playDoor();
  recorder.stop();
  runtime.tick(5);
  expect(
    Object.entries(runtime).filter(([name, value]) => value instanceof Function && value !== Runtime.prototype[name]),
  ).toEqual([]);
  expect(readRecording(await recorder.save()).end).toBe(3e6);
});

test("the game hears of a fault in time to save a recording that has it", () => {
  const saved = [];
  const { runtime } = begin(door(), { queries: { has: () => JSON.parse("{") } });
  const recorder = record(runtime, { onFault: ({ node }) => saved.push([node, recorder.saveNow()]) });
  runtime.emit("knock");
  expect(saved.map(([node]) => node)).toEqual(["test"]);
  expect(replay(saved[0][1], compile(door()))).toMatchObject({ outputs: [{ kind: "fault" }], differences: [] });
});

test("it can begin, be saved and stop inside an action", async () => {
  let recorder;
  let saving: Promise<Uint8Array>;
  const steps = [() => (recorder = record(runtime)), () => (saving = recorder.save()), () => recorder.stop(), () => {}];
  const { runtime } = begin(door("true"), { actions: { openDoor: () => steps.shift()() } });
  for (let i = 0; i < 4; i++) runtime.emit("knock");
  expect(replay(await saving, compile(door("true"))).outputs).toHaveLength(4);
});

test("a replay takes up the game's own state at a hot reload", async () => {
  const hot = { data: {}, invalidate() {} };
  const outputs = [];
  const runtime = createRuntime(hotProgram(compile(door("false")), hot), {
    actions: { openDoor: () => runtime.set("opened", runtime.get("opened") + 1) },
    onOutput: (output) => outputs.push(output),
  });
  const recorder = record(runtime);
  runtime.emit("knock");
  hotProgram(compile(door("true")), hot);
  runtime.tick(1);
  runtime.emit("knock");
  const played = replay(await recorder.save(), compile(door("true")));
  expect(played.differences.map(({ at }) => at)).toEqual([0, 0]);
  expect(played.outputs.slice(2)).toEqual(outputs);
});

test("a hot reload before the first recorded input is replayed too", () => {
  const nodes = { go: ["start"], walk: ["do", { action: "walk" }], say: say("there") };
  const document = { ...file({}, graph(nodes, "go > walk.done > say")), actions: [{ name: "walk", waits: true }] };
  const hot = { data: {}, invalidate() {} };
  const runtime = createRuntime(hotProgram(compile(document), hot), {
    actions: { walk: (_, call) => (call.resumed ? call.finish() : undefined) },
    onOutput() {},
  });
  runtime.tick(1);
  const recorder = record(runtime);
  hotProgram(compile(document), hot);
  runtime.tick(1);
  const played = replay(recorder.saveNow(), compile(document));
  expect(played).toMatchObject({ outputs: [{ at: 1, kind: "log", text: "there" }], differences: [] });
});

test("the actions and queries of a client graph outlast a player's saves", () => {
  const document = door("true");
  const nodes = { press: ["on", { event: "press" }], aim: ["do", { action: "aim" }], say: say("zoom ${zoom()}") };
  document.graphs.push({ ...graph(nodes, "press > aim.done > say"), name: "view", side: "client" });
  document.events.push({ name: "press", side: "client" });
  document.actions.push({ name: "aim", waits: true, side: "client" });
  document.queries.push({ name: "zoom", returns: "int", side: "client" });
  const calls = [];
  const options = { actions: { aim: (_, call) => void calls.push(call) }, queries: { zoom: () => calls.length } };
  const { runtime, outputs } = begin(document, options);
  const recorder = record(runtime);
  for (let i = 0; i < 2; i++) {
    localClient(runtime).emit("press");
    runtime.tick(1);
    calls[i].finish();
  }
  expect(outputs.flatMap(({ text }) => text ?? [])).toEqual(["zoom 1", "zoom 2"]);
  const played = replay(recorder.saveNow(), compile(document), { each: (player) => player.save() });
  expect(played).toMatchObject({ outputs, differences: [] });
});

test("it crosses levels", async () => {
  const level = (name) => ({ name, graphs: [{ ...graph({ go: ["start"], say: say(name) }, "go > say"), name }] });
  const document = file({ levels: [level("cave"), level("town")] });
  const { runtime, outputs } = begin(document);
  const recorder = record(runtime, { seconds: 20 });
  for (const name of ["cave", "town", null, "cave"]) {
    runtime.enterLevel(name);
    runtime.tick(2);
  }
  const played = replay(await recorder.save(), compile(document), { each: (player) => player.save() });
  expect([played.outputs, played.differences, played.runtime.level]).toEqual([outputs, [], "cave"]);
});

test("what the game's own triggers do is made at the time that they did it", async () => {
  const { runtime, lines } = begin(door("true"));
  const recorder = record(runtime);
  script(runtime).repeatingEvent(() => runtime.emit("knock"), 0.4);
  runtime.tick(1);
  expect(lines).toHaveLength(4);
  expect(replay(await recorder.save(), compile(door("true"))).differences).toEqual([]);
});

test("a reader that follows a running game gets it a block at a time, and begins again if it falls behind", () => {
  const { runtime } = begin(door("true"));
  const recorder = record(runtime, { seconds: 20 });
  const recording = new Recording();
  let cursor = 0;
  const catchUp = () => {
    const news = recorder.blocksFrom(cursor);
    for (const block of news.blocks) recording.append(block);
    ({ cursor } = news);
    return [recording.start / 1e6, recording.end / 1e6];
  };
  runtime.tick(0.25);
  expect(catchUp()).toEqual([0, 0.25]);
  runtime.tick(0.75);
  expect(catchUp()).toEqual([0, 1]);
  for (let i = 0; i < 99; i++) runtime.tick(1);
  expect(catchUp()).toEqual([80, 100]);
});

test("a game that is followed frame by frame still forgets its past", () => {
  const { runtime } = begin(door("true"));
  const [byTime, bySize] = [record(runtime, { seconds: 20 }), record(runtime, { bytes: 100_000 })];
  let mostBlocks = 0;
  for (let frame = 0, cursor = 0; frame < 5000; frame++) {
    runtime.tick(0.02);
    ({ cursor } = byTime.blocksFrom(cursor));
    if (frame % 100 === 99) mostBlocks = Math.max(mostBlocks, bySize.blocksFrom(0).blocks.length);
  }
  const { start, end } = readRecording(byTime.saveNow());
  expect([end, start >= 78e6, start <= 80e6]).toEqual([100e6, true, true]);
  expect(mostBlocks * BLOCK_OVERHEAD).toBeLessThan(100_000);
});

test("what a game does once the graph is idle is replayed after the tick, with its own ticks", () => {
  const document = door("true");
  const nodes = {
    soon: ["after", { seconds: 1 }],
    open: ["do", { action: "openDoor" }],
    wait: ["delay", { seconds: 0.25 }],
  };
  document.graphs.push({ ...graph({ ...nodes, say: say("later") }, "soon > open > wait > say"), name: "timer" });
  const afterwards = [() => [runtime.tick(0.5), runtime.emit("knock")], () => {}];
  const { runtime, outputs } = begin(document, { actions: { openDoor: () => runtime.whenIdle(afterwards.shift()) } });
  const recorder = record(runtime);
  runtime.tick(1);
  runtime.tick(1);
  const played = replay(recorder.saveNow(), compile(document));
  expect([played.differences, played.outputs, played.runtime.now]).toEqual([[], outputs, 2.5]);
});

test("a tick counts on the timeline even if the game's own code threw in it", () => {
  const document = file({}, graph({ soon: ["after", { seconds: 0.5 }], say: say("hello") }, "soon > say"));
  const runtime = createRuntime(compile(document), { onOutput: () => JSON.parse("{") });
  const recorder = record(runtime);
  expect(() => runtime.tick(1)).toThrow(SyntaxError);
  expect(() => runtime.tick(100_000)).toThrow(RangeError);
  runtime.tick(1);
  const { recording, differences } = replay(recorder.saveNow(), compile(document));
  expect([differences, recording.tickAfter(0), recording.tickBy(2e6)]).toEqual([[], 1e6, 2e6]);
});

test("an edit that a paused game takes is started by the next input, as in any game", () => {
  const hot = { data: {}, invalidate() {} };
  const edited = door("true");
  edited.graphs.push({ ...graph({ go: ["start"], say: say("started") }, "go > say"), name: "new" });
  const outputs = [];
  const runtime = createRuntime(hotProgram(compile(door("true")), hot), { onOutput: (each) => outputs.push(each) });
  const recorder = record(runtime);
  runtime.debugging = { isPaused: true, selected: null };
  hotProgram(compile(edited), hot);
  runtime.tick(1);
  runtime.emit("knock");
  expect([runtime.now, outputs.map(({ text }) => text)]).toEqual([0, ["started", undefined, "opened 0"]]);
  expect(replay(recorder.saveNow(), compile(edited))).toMatchObject({ outputs, differences: [] });
});

test("wrong arguments are refused", () => {
  const server = createServer(compile(door()));
  expect(() => record(compile(door()))).toThrow("record() takes what createRuntime() or createServer() returns.");
  expect(() => record(server, { minutes: 3 })).toThrow('There is no option of "record" called "minutes"');
  expect(() => record(server, { seconds: 0 })).toThrow('"seconds" must be above 0');
  expect(() => record(server, { bytes: 2 ** 30 })).toThrow('"bytes" must be above 0 and at most');
});

async function longFile() {
  const game = randomGame(7);
  const recorder = record(game.runtime, { seconds: 200 });
  for (let i = 0; i < 400; i++) await game.input();
  return { bytes: await recorder.save(), program: compile(game.document) };
}

test("a file that is cut short plays as far as it goes, and says so", async () => {
  const { bytes, program } = await longFile();
  const whole = replay(bytes, program);
  const ends = [0.5, 0.75, 0.95].map((part) => {
    const { recording, outputs, differences } = replay(bytes.subarray(0, bytes.length * part), program);
    expect([recording.truncated, differences]).toEqual([true, []]);
    expect(outputs).toEqual(whole.outputs.slice(0, outputs.length));
    return recording.end;
  });
  expect([whole.recording.truncated, ends[0] > 0, ends[2] > ends[0]]).toEqual([false, true, true]);
  expect(() => readRecording(bytes.subarray(0, 20))).toThrow("cut short before its first snapshot ended");
});

test("a file that is not a recording, or is newer or too large, is refused with the cause", async () => {
  const { bytes } = await longFile();
  expect(() => readRecording(new TextEncoder().encode('{"cuewire":2}'))).toThrow("This is not a Cuewire recording.");
  expect(() => readRecording(new Uint8Array())).toThrow("This is not a Cuewire recording.");
  expect(() => readRecording(bytes.with(6, 2))).toThrow("has format 2, so it needs a newer Cuewire");
  const huge = Buffer.concat([bytes.subarray(0, 7), deflateSync(new Uint8Array(270 * 2 ** 20), { level: 1 })]);
  expect(() => readRecording(huge)).toThrow("holds more than 256 MB, which is the limit");
}, 60_000);

test("a file of very many parts is refused, or played in a time that follows its length", async () => {
  const { recorder } = playDoor();
  const [state] = unpackFile(await recorder.save()).blocks.map(unpackBlock);
  const empty = { ...state, bytes: new Uint8Array() };
  expect(() => readRecording(packFile([state, ...Array(800_000).fill(empty)]))).toThrow("more than 256 MB");

  const tick = new BytesOut().count(CODE.tick).signed(1).take();
  const segments = Array.from({ length: 100_000 }, (_, i) => [
    { ...(i === 0 ? state : empty), firstStep: i, micros: i },
    { ...empty, firstStep: i, steps: 1, micros: i + 1, bytes: tick },
  ]);
  expect(replay(packFile(segments.flat()), compile(door())).runtime.now).toBe(0.1);
});

test("a state that lacks a part is refused as damage", () => {
  const { runtime, recorder } = playDoor();
  const [state] = unpackFile(recorder.saveNow()).blocks.map(unpackBlock);
  const bytes = new BytesOut().value({ snapshot: runtime.snapshot() }, WHOLE_DEPTH).take();
  expect(() => readRecording(packFile([{ ...state, bytes }])).savedBy(0)).toThrow("This recording is damaged: ");
});

test("a damaged file is refused, or plays a part of the real game", { timeout: RUNS * 1000 }, async () => {
  const { bytes, program } = await longFile();
  const below = seededInts("damage");
  let refused = 0;
  for (let run = 0; run < RUNS / 5; run++) {
    const at = 7 + below(bytes.length - 7);
    let recording;
    try {
      recording = readRecording(bytes.with(at, bytes[at] ^ (1 + below(255))));
    } catch (thrown) {
      expect(thrown.message).toMatch(/^This recording (is damaged: |was cut short)/);
      refused++;
      continue;
    }
    expect(replay(recording, program).differences).toEqual([]);
  }
  expect(refused).toBeGreaterThan(RUNS / 10);
});

test("damage under right checksums plays, or is refused as damage", { timeout: RUNS * 1000 }, async () => {
  const { bytes, program } = await longFile();
  const blocks = unpackFile(bytes).blocks.map(unpackBlock).slice(0, 5);
  const below = seededInts("forged");
  const outcomes = new Set();
  for (let run = 0; run < RUNS; run++) {
    const index = below(blocks.length);
    const changed = blocks[index].bytes.slice();
    for (let count = below(3); count >= 0; count--) changed[below(changed.length)] = below(256);
    try {
      replay(packFile(blocks.with(index, { ...blocks[index], bytes: changed })), program);
      outcomes.add("played");
    } catch (thrown) {
      expect(thrown.message, `run ${run}`).toMatch(/^This recording is damaged: /);
      outcomes.add("refused");
    }
  }
  expect([outcomes.size, Object.keys(Object.prototype)]).toEqual([2, []]);
});

test("a recording of format 1 plays", () => {
  const document = JSON.parse(readFileSync("test/stored/recording-1.cuewire.json", "utf8"));
  const { outputs, differences } = replay(readFileSync("test/stored/recording-1.cuerec"), compile(document));
  // A fault's wording may have changed since.
  const others = differences.filter(({ added, missing }) => added?.kind !== "fault" && !missing?.startsWith("fault"));
  expect([outputs.length, others]).toEqual([337, []]);
});
