import { describe, expect, test } from "vitest";
import { errorsIn, file, graph, play, say, x } from "./graphs.ts";

const within = (state, [type, fields, rows]) => [type, fields, rows, { state }];
const emit = (at, name) => ({ at, emit: name });
const events = { a: {}, b: {}, ping: {} };
const sources = { a: ["on", { event: "a" }], b: ["on", { event: "b" }] };

describe("states", () => {
  test("sources listen only while it is active, and count from entry", () => {
    const nodes = {
      ...sources,
      s: ["state"],
      first: within("s", ["start"]),
      beat: within("s", ["every", { seconds: 2 }]),
      heard: within("s", ["on", { event: "ping" }]),
      eye: within("s", ["watch", { if: true }]),
    };
    const logs = {
      l1: say("start"),
      l2: say("beat"),
      l3: say("ping"),
      l4: say("watch"),
      l5: say("entered ${s.active}"),
      l6: say("left ${s.active}"),
    };
    const document = file(
      { events },
      graph(
        { ...nodes, ...logs },
        "a > s.enter",
        "b > s.leave",
        "first > l1",
        "beat > l2",
        "heard > l3",
        "eye.rose > l4",
        "s.entered > l5",
        "s.left > l6",
      ),
    );
    const inputs = [
      emit(0.5, "ping"),
      emit(1.1, "a"),
      emit(2, "ping"),
      emit(2.5, "a"),
      emit(4, "b"),
      emit(5, "ping"),
      emit(8, "a"),
    ];
    expect(play(document, 9, inputs)).toEqual([
      "1.1 entered true",
      "1.1 start",
      "1.1 watch",
      "2 ping",
      "3.1 beat",
      "4 left false",
      "8 entered true",
      "8 start",
      "8 watch",
    ]);
  });

  test("leaving cancels its waits and delayed events, and none can start afterwards", () => {
    const nodes = {
      ...sources,
      s: ["state", { initial: true }],
      w: within("s", ["delay", { seconds: 3 }]),
      later: within("s", ["send", { event: "ping", delay: 3 }]),
      heard: ["on", { event: "ping" }],
      never: say("never"),
      off: say("cancelled"),
    };
    const document = file(
      { events },
      graph(nodes, "a > later > w > never", "heard > never", "w.cancelled > off", "b > s.leave"),
    );
    expect(play(document, 9, [emit(1, "a"), emit(2, "b"), emit(3, "a")])).toEqual(["2 cancelled"]);
  });

  test("entering one of a group leaves the other first, so states can take turns", () => {
    const nodes = {
      day: ["state", { initial: true }],
      night: ["state"],
      dusk: within("day", ["after", { seconds: 2 }]),
      dawn: within("night", ["after", { seconds: 1 }]),
      l1: say("day ends"),
      l2: say("night"),
      l3: say("day"),
    };
    const document = file(
      {},
      graph(nodes, "dusk > night.enter", "dawn > day.enter", "day.left > l1", "night.entered > l2", "day.entered > l3"),
    );
    expect(play(document, 5)).toEqual(["0 day", "2 day ends", "2 night", "3 day", "5 day ends", "5 night"]);
  });

  test("an inner state starts and stops with the outer", () => {
    const nodes = {
      ...sources,
      outer: ["state"],
      inner: within("outer", ["state", { initial: true }]),
      beat: within("inner", ["every"]),
      tell: say("beat"),
      gone: say("inner left"),
    };
    const document = file(
      { events },
      graph(nodes, "a > outer.enter", "b > outer.leave", "beat > tell", "inner.left > gone"),
    );
    expect(play(document, 9, [emit(2, "a"), emit(3.5, "b")])).toEqual(["3 beat", "3.5 inner left"]);
  });

  test("an initial state hears what start sends", () => {
    const nodes = {
      s: ["start"],
      raise: ["send", { event: "ping" }],
      idle: ["state", { initial: true }],
      heard: within("idle", ["on", { event: "ping" }]),
      tell: say("heard"),
    };
    expect(play(file({ events }, graph(nodes, "s > raise", "heard > tell")), 1)).toEqual(["0 heard"]);
  });

  test("a misspelt state is an error with the likely spelling", () => {
    expect(errorsIn(file({}, graph({ chase: ["state"], s: within("chsae", ["start"]) })))).toMatchObject([
      { code: "unknown-state", node: "s", fix: 'Did you mean "chase"?' },
    ]);
  });

  test("a state cannot be inside itself", () => {
    expect(errorsIn(file({}, graph({ a: within("b", ["state"]), b: within("a", ["state"]) })))).toMatchObject([
      { code: "unknown-state", node: "b" },
    ]);
  });
});

describe("subgraphs", () => {
  const sub = (name, ...parts) => ({ ...graph(...parts), name, subgraph: true });
  const slowOnce = sub(
    "slow once",
    {
      in_: ["input", {}, { wait: { type: "float" } }],
      g: ["gate", { limit: 1 }],
      secret: ["let", { name: "v", value: 99 }],
      w: ["delay", { seconds: x("wait") }],
      done: ["output", {}, { doubled: { type: "int", value: x("wait * 2") } }],
    },
    "in_ > g > secret > w > done",
  );
  const use = (wait) => ["subgraph", { graph: "slow once" }, { wait: { value: wait } }];

  test("each use has its own memory, and values are converted on the way in and out", () => {
    const nodes = {
      beat: ["every"],
      mine: ["let", { name: "v", value: 1 }],
      one: use(0.75),
      two: use(x("true")),
      tell: say("${doubled} ${v}"),
    };
    const main = graph(nodes, "beat > mine > one.in_", "mine > two.in_", "one.done > tell", "two.done > tell");
    expect(play(file({}, main, slowOnce), 9)).toEqual(["1.75 1 1", "2 2 1"]);
  });

  test("the caller's values are not seen inside, nor the inner ones outside", () => {
    const peek = sub(
      "peek",
      { go: ["input"], mine: ["let", { name: "inner", value: 1 }], tell: say("${outer}"), out: ["output"] },
      "go > mine > tell > out",
    );
    const nodes = {
      s: ["start"],
      give: ["let", { name: "outer", value: 1 }],
      u: ["subgraph", { graph: "peek" }],
      tell: say("${inner}"),
    };
    expect(errorsIn(file({}, graph(nodes, "s > give > u.go", "u.out > tell"), peek))).toMatchObject([
      { graph: "peek", node: "tell", code: "unknown-name" },
      { graph: "main", node: "tell", code: "unknown-name" },
    ]);
  });

  test("sources inside run once for each use, nested too, and never in an unused subgraph", () => {
    const pulse = sub("pulse", { beat: ["after"], tell: say("beat") }, "beat > tell");
    const pair = sub("pair", { a: ["subgraph", { graph: "pulse" }], b: ["subgraph", { graph: "pulse" }] });
    expect(
      play(file({}, graph({ u: ["subgraph", { graph: "pair" }] }), pair, pulse, { ...pulse, name: "unused" }), 2),
    ).toEqual(["1 beat", "1 beat"]);
  });

  test("the waits inside a use belong to the state that the use is in", () => {
    const nodes = { ...sources, s: ["state", { initial: true }], u: within("s", use(2)), never: say("never") };
    expect(
      play(file({ events }, graph(nodes, "a > u.in_", "b > s.leave", "u.done > never"), slowOnce), 9, [
        emit(1, "a"),
        emit(2, "b"),
      ]),
    ).toEqual([]);
  });

  test("recursion is a compile error that names the circle", () => {
    const uses = (name, other) => sub(name, { u: ["subgraph", { graph: other }] });
    expect(errorsIn(file({}, uses("a", "b"), uses("b", "a")))).toMatchObject([
      { code: "recursive-subgraph", message: expect.stringContaining("a → b → a") },
    ]);
  });

  test("uses that double at each level are refused quickly", () => {
    const levels = Array.from({ length: 40 }, (_, i) =>
      sub(
        `g${i}`,
        i === 39 ? {} : { a: ["subgraph", { graph: `g${i + 1}` }], b: ["subgraph", { graph: `g${i + 1}` }] },
      ),
    );
    expect(errorsIn(file({}, ...levels))).toMatchObject([{ code: "too-large" }]);
  });
});
