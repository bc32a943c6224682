import { readFileSync } from "node:fs";
import { basename } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MARK } from "../../src/debug/replay/marks.ts";
import { PreviewReplay } from "../../src/debug/replay/preview-replay.ts";
import { toScenario, withExpectations } from "../../src/debug/replay/to-scenario.ts";
import { isShown } from "../../src/debug/trace/journal.ts";
import { listPending, statusOf } from "../../src/debug/why/pending.ts";
import { explain } from "../../src/debug/why/why.ts";
import { compile } from "../../src/index.ts";
import { testScenario } from "../../src/sandbox/expectations.ts";
import { isSinglePlayer, runScenario } from "../../src/sandbox/scenario.ts";
import { tickAfter, tickAt, tickTime } from "../../src/sandbox/ticks.ts";
import { GRAPH_FILES } from "../cli/programs.ts";
import { describeOutput, file, graph, player, say, x } from "../runtime/graphs.ts";
import { randomGraph } from "../runtime/random-graph.ts";
import { seededInts } from "../runtime/seeded.ts";
import { alarm, tracedOf, logOf, MANY_CHECKPOINTS, noise, replayOf, SECOND } from "./replays.ts";

const wordsOf = (explanation) =>
  JSON.stringify(explanation ?? "", (name, value) => (["node", "unless", "mentions"].includes(name) ? 0 : value));

test("a time lies between its tick and the next", () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 2e9 }), fc.integer({ min: 0, max: 100 }), (micros, hours) => {
      const time = micros + hours * 3600 * SECOND;
      return tickTime(tickAt(time)) <= time && time < tickAfter(time);
    }),
    { seed: 1 },
  );
});

/** With a check in every tick, which leaves no mark but makes checkpoints worth taking. */
const busy = (document) => ({
  ...document,
  graphs: [...document.graphs, { ...graph({ never: ["when", { if: x("now < 0"), every: 0 }] }), name: "busy" }],
});

describe("rewinding", () => {
  test("shows the log and variables of that moment, and the future is still there", () => {
    const replay = replayOf(busy(alarm()), [noise(1, 1), noise(100, 1)], 200);
    expect(replay.checkpoints.count).toBeGreaterThan(2);
    replay.seek(50 * SECOND);
    expect([logOf(replay), replay.sandbox.server.get("alarms")]).toEqual([["3 alarm 1"], 1]);
    replay.seek(2 * SECOND);
    expect([logOf(replay), replay.sandbox.server.get("alarms")]).toEqual([[], 0]);
    replay.seek(replay.end);
    expect(logOf(replay)).toEqual(["3 alarm 1", "102 alarm 2"]);
  });

  test("an input in the past starts a new future, unless it is refused", () => {
    const replay = replayOf(busy(alarm()), [noise(1, 1), noise(100, 1)], 200);
    replay.seek(50 * SECOND);
    expect(replay.send({ emit: "nonsense" })).toMatch(/no event "nonsense"/);
    expect([replay.end, replay.inputs.length]).toEqual([200 * SECOND, 3]);
    expect(replay.send({ set: { alarms: 10 } })).toBeUndefined();
    expect(replay.end).toBe(50 * SECOND);
    replay.seek(200 * SECOND);
    expect([logOf(replay), replay.sandbox.server.get("alarms")]).toEqual([["3 alarm 1"], 10]);
  });

  test("a new future has none of the old one's inputs, checkpoints or marks", () => {
    const replay = replayOf(busy(alarm()), [noise(100, 1)], 200);
    expect(replay.marks.next(60 * SECOND, 1, MARK.input)! / SECOND).toBeCloseTo(100, 0);
    replay.seek(50 * SECOND);
    replay.send({ set: { alarms: 1 } });
    replay.seek(200 * SECOND);
    expect([logOf(replay), replay.marks.next(60 * SECOND, 1, MARK.input | MARK.firing)]).toEqual([[], undefined]);
  });

  test("going on from a breakpoint in the past plays the later inputs", () => {
    const replay = replayOf(alarm(), [noise(1, 1), noise(5, 1)], 10);
    replay.seek(0);
    replay.advanceToNext({ next: "node" });
    replay.advance(10 * SECOND);
    expect([logOf(replay), replay.futures]).toEqual([["3 alarm 1", "7 alarm 2"], []]);
  });

  test("every future that was set aside comes back whole, at the moment that it was left", () => {
    const below = seededInts("futures");
    const traced = tracedOf(busy(alarm()));
    const replay = new PreviewReplay(traced, [player("A")], MANY_CHECKPOINTS);
    const stateOf = (other) => [logOf(other), other.sandbox.snapshot().server.variables, other.micros];
    let switches = 0;
    for (let i = 0; i < 80; i++) {
      const future = replay.futures[below(replay.futures.length * 3)];
      if (future) {
        replay.switchTo(future);
        replay.seek(future.bookmark);
        expect([replay.inputs, replay.end, replay.micros]).toEqual([future.inputs, future.end, future.bookmark.micros]);
        switches++;
      } else {
        replay.seek(below(replay.end + 60 * SECOND));
        replay.send(below(2) ? { emit: "noise", args: { loudness: 1 } } : { set: { alarms: below(3) } });
      }
      replay.seek(replay.end + 3 * SECOND);
      const fresh = new PreviewReplay(traced, replay.inputs);
      fresh.seek(replay.micros);
      expect(stateOf(replay)).toEqual(stateOf(fresh));
    }
    expect(switches).toBeGreaterThan(15);
  });

  test("a long walk has no limit, and comes back exactly, on either side of a new future", () => {
    const walk = Array.from({ length: 320_000 }, (_, i) => ({ at: i / 1000, move: [i / 7, -i, 0], of: "A" }));
    const replay = new PreviewReplay(tracedOf(alarm()), [player("A"), ...walk]);
    const place = () => replay.sandbox.server.get("position", "A");
    replay.seek(replay.end);
    expect([replay.send({ set: { alarms: 1 } }), place()]).toEqual([undefined, walk.at(-1).move]);
    // The first of these is the last input of a block.
    for (const index of [510, 509, 700]) {
      replay.seek(index * 1000);
      replay.send({ set: { alarms: 2 } });
      expect([replay.inputs.length, replay.futures[0].parting.inputs]).toEqual([index + 3, index + 2]);
      expect([...replay.inputs].slice(1, -1)).toEqual(walk.slice(0, index + 1));
      replay.switchTo(replay.futures[0]);
    }
    replay.seek(2 * SECOND);
    expect([replay.inputs.length, place()]).toEqual([320_002, walk[2000].move]);
  });

  test("a wait remembers what began it, across checkpoints", () => {
    const replay = replayOf(busy(alarm(150)), [noise(1, 1)], 200);
    replay.seek(140 * SECOND);
    replay.seek(152 * SECOND);
    expect(explain(replay.journal, "main/tell")!.fired!.chain[0]).toMatchObject({
      micros: SECOND,
      text: "The game raised noise for A",
    });
  });

  test("random graphs give the runner's outputs, however they are sought, stopped at and asked about", () => {
    let compared = 0;
    let stops = 0;
    for (let seed = 0; seed < 40; seed++) {
      const document = randomGraph(seed, { framed: true, asBehaviour: seed % 3 === 2 });
      const [scenario] = document.scenarios;
      const traced = tracedOf(document);
      const replay = new PreviewReplay(traced, scenario.inputs, { ...MANY_CHECKPOINTS, seed: scenario.seed });
      const end = scenario.until * SECOND;
      let slices = 0;
      if (!replay.seek(end, () => ++slices > 400) || replay.halt) continue;
      const keys = [...traced.server.uses.keys()];
      const breakpoints = new Map(keys.map((key) => [key, ""]));
      for (const part of [0.6, 0.1, 0.9]) {
        replay.seek(end * part);
        for (let i = 0; i < 4; i++) {
          replay.advance(end, i % 2 ? { breakpoints } : { next: "item" });
          stops += Number(replay.halt !== null);
          for (const key of keys) expect(wordsOf(explain(replay.journal, key))).not.toMatch(/undefined|NaN/);
        }
      }
      replay.advance(end);
      const expected = [];
      runScenario(compile(document), scenario, { onOutput: (output) => expected.push(describeOutput(output)) });
      expect(logOf(replay), `seed ${seed}`).toEqual(expected.slice(-500));
      compared += expected.length;
    }
    expect(compared).toBeGreaterThan(500);
    expect(stops).toBeGreaterThan(100);
  });
});

test("a quiet day takes a few ticks, and its wait is marked all along", () => {
  const replay = replayOf(alarm(80_000), [noise(1, 1)], 86_400);
  expect([logOf(replay), replay.checkpoints.count]).toEqual([["80001 alarm 1"], 0]);
  expect(replay.marks.next(40_000 * SECOND, 1, MARK.wait)! / SECOND).toBeLessThan(40_100);
});

test.each(GRAPH_FILES.map((path) => [basename(path), path]))("%s replays as its scenarios run", (_name, path) => {
  const document = JSON.parse(readFileSync(path, "utf8"));
  const traced = tracedOf(document);
  for (const scenario of document.scenarios ?? []) {
    const { inputs = [], seed } = scenario;
    const until = tickAfter(scenario.until * SECOND);
    const replay = new PreviewReplay(traced, inputs, {
      ...MANY_CHECKPOINTS,
      seed,
      local: isSinglePlayer(traced.program, inputs),
    });
    const keys = [...traced.server.uses.keys(), ...traced.client.uses.keys()];
    const breakpoints = new Map(keys.map((key) => [key, ""]));
    for (const part of [1, 0.5, 0]) replay.seek(until * part);
    for (let stops = 0; stops < 25; stops++) replay.advance(until, { breakpoints });
    replay.advance(until);
    const outputs = [];
    runScenario(traced.program, { ...scenario, until: until / SECOND }, { onOutput: (output) => outputs.push(output) });
    expect(replay.journal.log.items()).toEqual(outputs.filter((output) => !isShown(output)).slice(-500));
    expect(replay.journal.shown.items()).toEqual(outputs.filter(isShown).slice(-400));
    for (const key of keys) expect(wordsOf(explain(replay.journal, key)), key).not.toMatch(/undefined|NaN|null s/);
  }
});

test("an edit replays the inputs, and skips those that no longer fit until it is undone", () => {
  const replay = replayOf(alarm(), [noise(1, 1), { at: 2, set: { alarms: 1 } }], 10);
  const renamed = JSON.parse(JSON.stringify(alarm(5)).replaceAll("alarms", "count"));
  replay.load(tracedOf(renamed));
  replay.seek(10 * SECOND);
  expect(logOf(replay)).toEqual(["6 alarm 1"]);
  expect([...replay.skipped]).toMatchObject([[2, { why: expect.stringMatching(/no variable "alarms"/) }]]);
  expect(() => toScenario(replay, "")).toThrow(/“The game set alarms to 1” at 2 s no longer fits/);
  replay.load(tracedOf(alarm()));
  replay.seek(10 * SECOND);
  expect([logOf(replay), replay.skipped.size]).toEqual([["3 alarm 2"], 0]);
});

test("a saved recording passes as a test, and fails once the graph is changed", () => {
  const replay = replayOf(alarm(), [], 1.01);
  replay.send({ emit: "noise", args: { loudness: 1 } });
  replay.advance(5 * SECOND);
  const scenario = withExpectations(compile(alarm()), toScenario(replay, "saved"));
  expect(scenario).toMatchObject({ until: 5, expect: [{ at: 3, kind: "log", text: "alarm 1" }] });
  expect(testScenario(compile(alarm()), scenario)).toBeUndefined();
  expect(testScenario(compile(alarm(3)), scenario)).toMatchObject({ index: 0, actual: { at: 4 } });
});

test("a recording that is saved at a breakpoint holds the input that led there, and its outputs", () => {
  const document = file(
    { events: { go: {} } },
    graph({ heard: ["on", { event: "go" }], tell: say("gone") }, "heard > tell"),
  );
  const replay = replayOf(document, [], 1);
  replay.send({ emit: "go" }, { breakpoints: new Map([["main/tell", ""]]) });
  expect(logOf(replay)).toEqual([]);
  expect(withExpectations(compile(document), toScenario(replay, "")).expect).toMatchObject([{ at: 1, text: "gone" }]);
});

test("pending waits have owners and time left, and nodes a status for each key", () => {
  const document = file(
    { events: { noise: { loudness: "float" } } },
    graph(
      {
        heard: ["on", { event: "noise" }],
        fuse: ["delay", { seconds: 5, per: x("who") }],
        beat: ["every", { seconds: 60 }],
      },
      "heard > fuse",
    ),
  );
  const { journal, traced } = replayOf(document, [player("B"), noise(1, 1, "B"), noise(2, 1)], 3);
  expect(listPending(journal).items.map(({ node, owner, left }) => [node.document.id, owner, left / SECOND])).toEqual([
    ["fuse", "B", 3],
    ["fuse", "A", 4],
    ["beat", null, 57],
  ]);
  expect(statusOf(journal.server, traced.server.at("main/fuse")!)).toEqual(["B: 3.0 s", "A: 4.0 s"]);
});

describe("a graph that never lets up", () => {
  test("is held in a bounded number of checkpoints and outputs", () => {
    const replay = replayOf(
      file({}, graph({ beat: ["every", { seconds: 0 }], tell: say("${now}") }, "beat > tell")),
      [],
      3600,
    );
    expect(replay.journal.log.total).toBeGreaterThan(216_000);
    expect(replay.journal.log.items()).toHaveLength(500);
    expect(replay.checkpoints.count).toBeLessThanOrEqual(400);
    expect(replay.checkpoints.count).toBeGreaterThan(190);
  });

  const loop = (seconds) =>
    file(
      {},
      graph(
        { beat: ["every", { seconds }], a: ["branch", { if: true }], b: ["branch", { if: true }] },
        "beat > a.true > b.true > a",
      ),
    );

  test("reports an endless loop as a game would, and plays on", () => {
    const replay = replayOf(loop(1), [], 1.5);
    expect([logOf(replay), replay.halt, replay.micros]).toEqual([["1 fault a"], null, 1.5 * SECOND]);
  });

  test("stops in a tick that has too much to do, and can be rewound from it", () => {
    const replay = replayOf(loop(0.001), [], 1);
    expect(replay.halt?.reason).toBe("overload");
    expect(replay.send({ add: "crate" })).toMatch(/stuck/);
    expect(() => toScenario(replay, "")).toThrow(/stuck/);
    replay.seek(0);
    expect(replay.halt).toBeNull();
  });
});
