import { describe, expect, test } from "vitest";
import { file, graph, player, say, x } from "../runtime/graphs.ts";
import { alarm, logOf, noise, replayOf, SECOND, tracedOf } from "./replays.ts";

const at = (id, condition = "") => ({ breakpoints: new Map([[`main/${id}`, condition]]) });

test("a breakpoint stops in mid-chain with the signal's values, and going on loses and repeats nothing", () => {
  const replay = replayOf(alarm(), [noise(1, 0.75), noise(1, 1)], 0);
  replay.advance(10 * SECOND, at("tell"));
  expect(replay.halt?.values).toEqual([
    ["who", "A"],
    ["loudness", 0.75],
  ]);
  expect([replay.sandbox.server.get("alarms"), logOf(replay)]).toEqual([1, []]);
  replay.advance(10 * SECOND, at("tell"));
  expect([replay.halt?.values?.[1], logOf(replay)]).toEqual([["loudness", 1], ["3 alarm 1"]]);
  replay.advance(10 * SECOND, at("tell"));
  expect([replay.halt, logOf(replay)]).toEqual([null, ["3 alarm 1", "3 alarm 2"]]);
});

test.each([
  ["loudness > 0.8", 2],
  ["heard.loudness == 0.6 && who.id == 'A'", 1],
  ["alarms == 1", 3.5],
  ["fuse.running", 2],
])("the condition %s stops at %d s", (condition, seconds) => {
  const replay = replayOf(alarm(), [noise(1, 0.6), noise(2, 0.9), noise(3.5, 0.7)], 0);
  replay.advance(10 * SECOND, at("loud", condition));
  expect([replay.micros, replay.halt?.problem]).toEqual([seconds * SECOND, undefined]);
});

test.each([
  ["volume > 1", /no variable or signal value "volume"/],
  ["random(0, 1) > 0.5", /would change the game/],
  ["loudness >", /ends too soon/],
  ["constructor", /no variable/],
])("the condition %s stops and says what is wrong with it", (condition, problem) => {
  const replay = replayOf(alarm(), [noise(1, 1)], 0);
  replay.advance(10 * SECOND, at("loud", condition));
  expect(replay.halt?.problem).toMatch(problem);
});

test("a live input can stop at a source, and another input finishes its chain first", () => {
  const replay = replayOf(alarm(), [], 1);
  replay.send({ emit: "noise", args: { loudness: 1 } }, at("heard"));
  expect(replay.halt?.node?.document.id).toBe("heard");
  replay.send({ set: { alarms: 7 } });
  replay.advance(5 * SECOND);
  expect(logOf(replay)).toEqual(["3 alarm 8"]);
});

const twoItems = file(
  { events: { next: {} } },
  graph(
    {
      due: ["after", { seconds: 5 }],
      raise: ["send", { event: "next" }],
      one: say("one"),
      heard: ["on", { event: "next" }],
      two: ["log", { text: x("`two`") }],
    },
    "due > raise > one",
    "heard > two",
  ),
);

test("going to the next item skips the quiet ticks and runs one item at a time, then stays put", () => {
  const replay = replayOf(twoItems, [], 0);
  const stops = [1, 2, 3].map(() => [
    replay.advanceToNext({ next: "item" }),
    logOf(replay).length,
    replay.end / SECOND,
  ]);
  expect(stops).toEqual([
    [true, 1, 5],
    [true, 2, 5],
    [false, 2, 5],
  ]);
});

test("going to the next node visits each in turn", () => {
  const replay = replayOf(twoItems, [], 0);
  const visited = [];
  while (replay.advanceToNext({ next: "node" })) visited.push(replay.halt?.node?.document.id);
  expect(visited).toEqual(["due", "raise", "one", "heard", "two"]);
  expect(logOf(replay)).toEqual(["5 one", "5 two"]);
});

test("a breakpoint in a client graph stops for each player, as the packet arrives", () => {
  const document = file(
    {},
    graph({ due: ["after", { seconds: 1 }], shoot: ["playEvent", { event: "shot", global: true }] }, "due > shoot"),
    {
      ...graph({ hook: ["hookEvent", { event: "shot" }], tell: say("bang") }, "hook > tell"),
      name: "fx",
      side: "client",
    },
  );
  const replay = replayOf(document, [player("B"), { at: 0, network: { latency: 0.5 }, of: "B" }], 0);
  const stops = [1, 2, 3].map(() => {
    replay.advance(2 * SECOND, { breakpoints: new Map([["fx/tell", ""]]) });
    return [replay.halt?.player, replay.micros / SECOND];
  });
  expect(stops).toEqual([
    ["A", 1],
    ["B", 1.5],
    [undefined, 2],
  ]);
  expect(logOf(replay)).toEqual(["1 bang", "1.5 bang"]);
});

test.each([x("loudness > 0.5"), false])(
  "a breakpoint on a handler stops when its filter %o turns the event down",
  (filter) => {
    const nodes = { heard: ["on", { event: "noise", if: filter }], tell: say("loud") };
    const replay = replayOf(
      file({ events: { noise: { loudness: "float" } } }, graph(nodes, "heard > tell")),
      [noise(1, 0.2), noise(2, 0.3)],
      0,
    );
    replay.advance(5 * SECOND, at("heard", "loudness > 0.25"));
    expect([replay.micros, replay.halt?.isFiltered, replay.halt?.values?.[1]]).toEqual([
      2 * SECOND,
      true,
      ["loudness", 0.3],
    ]);
    replay.advance(5 * SECOND, at("heard"));
    expect([replay.halt, logOf(replay)]).toEqual([null, []]);
  },
);

describe("an edit keeps a stop", () => {
  const loop = ({ first = "first", id = "tell", list = "range(3)", extra = false } = {}) =>
    file(
      { events: { go: {}, next: {} } },
      graph(
        {
          heard: ["on", { event: "go" }],
          ...(extra && { added: ["let", { name: "n", value: 1 }] }),
          raise: ["send", { event: "next" }],
          each: ["forEach", { list: x(list) }],
          [id]: say(`${first} \${item}`),
          later: ["on", { event: "next" }],
          last: say("last"),
        },
        `heard > ${extra ? "added > " : ""}raise > each.each > ${id}`,
        "later > last",
      ),
    );
  const twice = [
    { at: 1, emit: "go" },
    { at: 1, emit: "go" },
  ];
  const edited = (replay, changes) => {
    const { bookmark } = replay;
    replay.load(tracedOf(loop(changes)));
    replay.seek(bookmark);
    return [replay.halt?.node?.document.id ?? replay.halt?.reason, ...logOf(replay).map((line) => line.slice(2))];
  };
  const stopped = (times, stops) => {
    const replay = replayOf(loop(), twice, 0);
    for (let i = 0; i < times; i++) replay.advanceToNext(stops);
    return replay;
  };

  test.each([
    ["at the next node", 5, { next: "node" }],
    ["at a breakpoint that was gone on from", 2, at("tell")],
  ])("%s, with a node added before it or the node renamed", (_name, times, stops) => {
    expect(edited(stopped(times, stops), { first: "new", extra: true })).toEqual(["tell", "new 0"]);
    expect(edited(stopped(times, stops), { id: "renamed" })).toEqual(["renamed", "first 0"]);
  });

  test("after an item, whether in an input or between two", () => {
    const three = ["new 0", "new 1", "new 2"];
    expect(edited(stopped(1, { next: "item" }), { first: "new", extra: true })).toEqual(["item", ...three]);
    expect(edited(stopped(2, { next: "item" }), { first: "new" })).toEqual([undefined, ...three, "last"]);
  });

  test("through a version that never comes there", () => {
    const replay = stopped(2, at("tell"));
    expect(edited(replay, { list: "range(0)" })).toEqual([undefined, "last"]);
    expect(edited(replay, { list: "range(9)" })).toEqual(["tell", "first 0"]);
  });
});
