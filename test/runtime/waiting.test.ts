import { describe, expect, test } from "vitest";
import { begin, file, graph, play, player, say, x } from "./graphs.ts";

const events = { go: { tag: "text" }, stop: {}, ping: { n: "int" } };
const sources = { go: ["on", { event: "go" }], stop: ["on", { event: "stop" }] };
const go = (at, tag = "", who?) => ({ at, emit: "go", args: { tag }, who });

/** One waiting node, `w`, started by `go` and cancelled by `stop`, with a log on each of the named outputs. */
function waiter(node, outputs, declarations = {}) {
  const logs = Object.fromEntries(
    [...outputs, "cancelled"].map((output) => [`say_${output}`, say(`${output} \${tag}`)]),
  );
  const wires = [...outputs, "cancelled"].map((output) => `w.${output} > say_${output}`);
  return file(
    { events, ...declarations },
    graph({ ...sources, w: node, ...logs }, "go > w", "stop > w.cancel", ...wires),
  );
}

describe("again and cancel, on every waiting node", () => {
  const twoSeconds = {
    delay: [{ seconds: 2 }, undefined, "out"],
    timer: [{ every: 1, count: 2 }, undefined, "done"],
    timeline: [{}, { a: { at: 2 } }, "done"],
    waitUntil: [{ if: true, heldFor: 2 }, undefined, "out"],
    waitFor: [{ event: "ping", timeout: 2 }, undefined, "timeout"],
  };
  describe.each(Object.entries(twoSeconds))("%s", (type, [fields, rows, last]) => {
    const withRule = (again) => waiter([type, { ...fields, again }, rows], [last]);

    test.each([
      ["stack", [`2 ${last} x`, `3 ${last} y`]],
      ["restart", [`3 ${last} y`]],
      ["ignore", [`2 ${last} x`]],
      ["queue", [`2 ${last} x`, `4 ${last} y`]],
    ])("%s", (again, lines) => {
      expect(play(withRule(again), 9, [go(0, "x"), go(1, "y")])).toEqual(lines);
    });

    test("cancel drops queued runs too, oldest first, each with its own signal", () => {
      const inputs = [go(0, "x"), go(0.5, "y"), { at: 1, emit: "stop" }, go(2, "z")];
      expect(play(withRule("queue"), 9, inputs)).toEqual(["1 cancelled x", "1 cancelled y", `4 ${last} z`]);
    });

    test("it has stopped running by its last output, which can start it again", () => {
      const nodes = { ...sources, w: [type, { ...fields, again: "ignore" }, rows], tell: say("${w.running}") };
      expect(play(file({ events }, graph(nodes, "go > w", `w.${last} > tell > w`)), 4, [go(0)])).toEqual([
        "2 false",
        "4 false",
      ]);
    });
  });
});

test.each([
  [["delay", { seconds: 4 }], "true 1.5 2.5"],
  [["timer", { every: 1 }], "true 1.5 0.5"],
  [["timeline", {}, { b: { at: 5 }, a: { at: 1 } }], "true 1.5 3.5"],
  [["waitUntil", { if: false, timeout: 3 }], "true 1.5 1.5"],
  [["waitFor", { event: "ping" }], "true 1.5 0"],
])("readouts of %j", (node, during) => {
  const nodes = { ...sources, w: node, tell: say("${w.running} ${w.elapsed} ${w.remaining}") };
  const inputs = [{ at: 0, emit: "stop" }, go(1), { at: 2.5, emit: "stop" }];
  expect(play(file({ events }, graph(nodes, "go > w", "stop > tell")), 3, inputs)).toEqual([
    "0 false 0 0",
    `2.5 ${during}`,
  ]);
});

test("a readout is of the run that ends first, under the reader's own key", () => {
  const nodes = {
    ...sources,
    w: ["delay", { seconds: x("tag.length"), per: x("who") }],
    tell: say("${who} ${w.remaining}"),
  };
  const asks = ["A", "B"].map((who) => ({ at: 2, emit: "stop", who }));
  const inputs = [player("A"), player("B"), go(0, "xxxxxxxx", "A"), go(1, "xxx", "A"), ...asks];
  expect(play(file({ events }, graph(nodes, "go > w", "stop > tell")), 3, inputs)).toEqual(["2 A 2", "2 B 0"]);
});

test("two delayed signals keep their own values though the game reuses one object, and variables are current", () => {
  const nodes = { heard: ["on", { event: "ping" }], w: ["delay", { seconds: 5 }], tell: say("${n} ${v}") };
  const { runtime, lines } = begin(file({ events, variables: { v: 0 } }, graph(nodes, "heard > w > tell")));
  const args = { n: 1 };
  runtime.emit("ping", args);
  args.n = 0;
  runtime.emit("ping", args);
  runtime.set("v", 7);
  runtime.tick(5);
  expect(lines).toEqual(["5 1 7", "5 0 7"]);
});

describe("timer", () => {
  test("three passes with a wait between them, then done", () => {
    const nodes = { s: ["start"], t: ["timer", { every: 0.5, count: 3 }], pass: say("${n - 1}"), end: say("done") };
    expect(play(file({}, graph(nodes, "s > t > pass", "t.done > end")), 9)).toEqual([
      "0.5 0",
      "1 1",
      "1.5 2",
      "1.5 done",
    ]);
  });

  test("first 0 fires within the chain, and every is read afresh before out", () => {
    const nodes = {
      s: ["start"],
      t: ["timer", { every: x("gap"), first: 0, count: 4 }],
      grow: ["set", { variable: "gap", value: x("gap * 2") }],
      beat: say("${n}"),
      later: say("later"),
    };
    expect(play(file({ variables: { gap: 1 } }, graph(nodes, "s > t > grow > beat", "s > later")), 9)).toEqual([
      "0 1",
      "0 later",
      "1 2",
      "3 3",
      "7 4",
    ]);
  });

  test("a cancel from downstream stops it, even at the last beat", () => {
    const nodes = {
      s: ["start"],
      t: ["timer", { count: 2 }],
      two: ["branch", { if: x("n == 2") }],
      end: say("done"),
      off: say("cancelled"),
    };
    expect(play(file({}, graph(nodes, "s > t > two.true > t.cancel", "t.done > end", "t.cancelled > off")), 9)).toEqual(
      ["2 cancelled"],
    );
  });

  test("it keeps its first place in ties", () => {
    const nodes = {
      s: ["start"],
      fast: ["timer", { every: 1 }],
      slow: ["delay", { seconds: 2 }],
      a: say("timer"),
      b: say("delay"),
    };
    expect(play(file({}, graph(nodes, "s > fast > a", "s > slow > b")), 2)).toEqual(["1 timer", "2 timer", "2 delay"]);
  });

  test("a period that turns negative ends the run with one fault", () => {
    const document = waiter(["timer", { every: x("gap") }], ["out"], { variables: { gap: 1 } });
    expect(play(document, 9, [go(0), { at: 1.5, set: { gap: -1 } }])).toEqual(["1 out ", "2 fault w"]);
  });

  test("a period of 0 fires once a tick", () => {
    const { runtime, lines } = begin(waiter(["timer", { every: 0 }], ["out"]));
    runtime.emit("go");
    for (let i = 0; i < 3; i++) runtime.tick(1);
    expect(lines).toEqual(["0 out ", "0 out ", "1 out ", "2 out "]);
  });
});

test("a timeline fires by offset, ties in row order, and rows at 0 within the chain", () => {
  const rows = { c: { at: 1 }, a: { at: 0 }, d: { at: 1 }, b: { at: 0 }, e: { at: 1 } };
  const document = waiter(["timeline", {}, rows], ["a", "b", "c", "d", "e", "done"]);
  expect(play(document, 2, [go(0.5)]).map((line) => line.trim())).toEqual([
    "0.5 a",
    "0.5 b",
    "1.5 c",
    "1.5 d",
    "1.5 e",
    "1.5 done",
  ]);
});

describe("waitUntil", () => {
  const until = (fields) =>
    waiter(["waitUntil", { if: x("ok"), ...fields }], ["out", "timeout"], { variables: { ok: false } });
  const ok = (at, value = true) => ({ at, set: { ok: value } });

  test.each([
    ["passes at once if already true", {}, [ok(0), go(1)], "1 out "],
    ["sees a change at once", {}, [go(0), ok(1.234)], "1.234 out "],
    ["a break restarts the hold", { heldFor: 2 }, [go(0), ok(1), ok(2.5, false), ok(3)], "5 out "],
    ["times out", { heldFor: 2, timeout: 3 }, [go(0), ok(1.5)], "3 timeout "],
    ["success wins a tie", { heldFor: 2, timeout: 3 }, [go(0), ok(1)], "3 out "],
    ["looks only once a period", { checkEvery: 2 }, [go(0.5), ok(1), ok(2, false), ok(3)], "4.5 out "],
    ["does not look at a timeout between periods", { checkEvery: 2, timeout: 3 }, [go(0), ok(2.5)], "3 timeout "],
  ])("%s", (_name, fields, inputs, line) => {
    expect(play(until(fields), 9, inputs)).toEqual([line]);
  });

  test("wakes exactly when a gate's cooldown ends", () => {
    const nodes = {
      s: ["start"],
      g: ["gate", { cooldown: 1.2345 }],
      w: ["waitUntil", { if: x("g.ready") }],
      tell: say("ready"),
    };
    expect(play(file({}, graph(nodes, "s > g > w > tell")), 3)).toEqual(["1.2345 ready"]);
  });

  test("a condition that keeps faulting is reported once until it recovers", () => {
    const document = waiter(["waitUntil", { if: x("6 / d == 2") }], ["out"], { variables: { d: 0, other: 0 } });
    const inputs = [
      go(0),
      { at: 1, set: { other: 1 } },
      { at: 2, set: { d: 1 } },
      { at: 3, set: { d: 0 } },
      { at: 4, set: { d: 3 } },
    ];
    expect(play(document, 9, inputs)).toEqual(["0 fault w", "3 fault w", "4 out "]);
  });
});

describe("waitFor", () => {
  test("ignores the event that started it, and hears the next after the handlers", () => {
    const nodes = {
      heard: ["on", { event: "ping" }],
      w: ["waitFor", { event: "ping", again: "stack", if: x("n > heard.n") }],
      first: say("on ${n}"),
      second: say("${heard.n} then ${n}"),
    };
    const inputs = [5, 3, 4].map((n, at) => ({ at, emit: "ping", args: { n } }));
    expect(play(file({ events }, graph(nodes, "heard > first > w > second")), 9, inputs)).toEqual([
      "0 on 5",
      "1 on 3",
      "2 on 4",
      "2 3 then 4",
    ]);
  });

  test("with a key of the team, a teammate's event counts and who stays the waiter", () => {
    const nodes = { ...sources, w: ["waitFor", { event: "ping", per: x("who.team") }], tell: say("${who}") };
    const variables = { team: { type: "text", per: "entity" } };
    const inputs = [
      player("A", 0, { team: "red" }),
      player("B", 0, { team: "blue" }),
      player("C", 0, { team: "red" }),
      go(0, "", "A"),
      { at: 0.5, emit: "ping" },
      { at: 1, emit: "ping", who: "B" },
      { at: 2, emit: "ping", who: "C" },
    ];
    expect(play(file({ events, variables }, graph(nodes, "go > w > tell")), 9, inputs)).toEqual(["2 A"]);
  });

  test("does not hear an event that a handler consumed", () => {
    const nodes = {
      s: ["start"],
      w: ["waitFor", { event: "ping" }],
      tell: say("${n}"),
      small: ["on", { event: "ping", if: x("n < 2") }],
      eat: ["consume"],
    };
    const inputs = [1, 2].map((n) => ({ at: n, emit: "ping", args: { n } }));
    expect(play(file({ events }, graph(nodes, "s > w > tell", "small > eat")), 9, inputs)).toEqual(["2 2"]);
  });
});
