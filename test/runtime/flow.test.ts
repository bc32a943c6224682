import { describe, expect, test } from "vitest";
import { begin, file, graph, play, player, say, x } from "./graphs.ts";

const on = (...names) => Object.fromEntries(names.map((name) => [name, ["on", { event: name }]]));
const eventsNamed = (...names) => Object.fromEntries(names.map((name) => [name, {}]));
const emits = (script) =>
  script
    .split(", ")
    .map((step) => step.split(" "))
    .map(([at, emit, who]) => ({ at: Number(at), emit, who }));

describe("gate", () => {
  const names = ["go", "open", "close", "reset"];
  const gated = (fields) =>
    file(
      { events: eventsNamed(...names) },
      graph(
        {
          ...on(...names),
          g: ["gate", fields],
          yes: say("${who} out ${g.count}"),
          last: say("last"),
          no: say("refused"),
        },
        ...["go > g > yes", "g.last > last", "g.refused > no", "open > g.open", "close > g.close", "reset > g.reset"],
      ),
    );

  test("counts before out, and last follows the out that reaches the limit", () => {
    expect(play(gated({ limit: 2 }), 9, emits("1 go, 2 go, 3 go, 4 reset, 5 go"))).toEqual([
      "1 none out 1",
      "2 none out 2",
      "2 last",
      "3 refused",
      "5 none out 1",
    ]);
  });

  test("exactly the cooldown is long enough, a refusal costs nothing, and each player has their own", () => {
    const inputs = [player("A"), player("B"), ...emits("1 go A, 2 go B, 3.9 go A, 4 go A")];
    expect(play(gated({ cooldown: 3, per: x("who") }), 9, inputs)).toEqual([
      "1 A out 1",
      "2 B out 1",
      "3.9 refused",
      "4 A out 2",
    ]);
  });

  test("reset leaves a closed gate closed", () => {
    expect(play(gated({ startOpen: false }), 9, emits("1 reset, 2 go, 3 open, 4 go, 5 close, 6 go"))).toEqual([
      "2 refused",
      "4 none out 1",
      "6 refused",
    ]);
  });
});

describe("pick", () => {
  const picks = (order, rows, seed = 1) => {
    const logs = Object.fromEntries(Object.keys(rows).map((id) => [`say${id}`, say(id)]));
    const wires = Object.keys(rows).map((id) => `p.${id} > say${id}`);
    const { runtime, outputs } = begin(
      file({}, graph({ beat: ["every"], p: ["pick", { order }, rows], ...logs }, "beat > p", ...wires)),
      { seed },
    );
    runtime.tick(3000);
    return outputs.map(({ text }) => text).join("");
  };

  test("shuffle uses every row once a round and never repeats", () => {
    const order = picks("shuffle", { a: {}, b: {}, c: {} });
    expect(order).not.toMatch(/(.)\1/);
    expect(new Set(order.match(/.../g))).toEqual(new Set(["abc", "acb", "bac", "bca", "cab", "cba"]));
  });

  test("random goes by weight, and by the seed", () => {
    const rows = { a: { weight: 3 }, b: { weight: 0 }, c: {} };
    const order = picks("random", rows);
    expect(order).not.toContain("b");
    expect(order.match(/a/g).length / 3000).toBeCloseTo(0.75, 1);
    expect(picks("random", rows)).toBe(order);
    expect(picks("random", rows, 2)).not.toBe(order);
  });
});

test("join keeps each key apart, and reset forgets", () => {
  const nodes = { ...on("a", "b", "reset"), j: ["join", { per: x("who") }, { a: {}, b: {} }], tell: say("${who}") };
  const document = file(
    { events: eventsNamed("a", "b", "reset") },
    graph(nodes, "a > j.a", "b > j.b", "reset > j.reset", "j > tell"),
  );
  expect(play(document, 9, [player("A"), player("B"), ...emits("1 a A, 2 b B, 3 reset B, 4 a B, 5 b A")])).toEqual([
    "5 A",
  ]);
});

test("forEach skips an entity removed meanwhile, and done has the incoming signal", () => {
  const nodes = {
    ...on("go"),
    all: ["forEach", { list: x("players()") }],
    tell: say("${index} ${who}"),
    drop: ["remove", { of: x('entity("B")') }],
    isA: ["branch", { if: x('who == "A"') }],
    end: say("done ${who}"),
  };
  const document = file(
    { events: { go: {} } },
    graph(nodes, "go > all.each > tell > isA.true > drop", "all.done > end"),
  );
  expect(play(document, 2, [player("A"), player("B"), player("C"), ...emits("1 go C")])).toEqual([
    "1 0 A",
    "1 removed B",
    "1 2 C",
    "1 done C",
  ]);
});

describe("signals", () => {
  test("what one wire adds, no other sees, and a node's own value outlives shadowing", () => {
    const nodes = {
      s: ["start"],
      one: ["let", { name: "v", value: 1 }],
      two: ["let", { name: "v", value: 2 }],
      a: say("${v} ${one.v}"),
      b: say("${v}"),
    };
    expect(play(file({}, graph(nodes, "s > one > two > a", "one > b")), 1)).toEqual(["0 2 1", "0 1"]);
  });

  test("a name takes the value of whichever path the signal came by", () => {
    const nodes = {
      s: ["start"],
      one: ["let", { name: "v", value: 1 }],
      two: ["let", { name: "v", value: 2 }],
      tell: say("${v}"),
    };
    expect(play(file({}, graph(nodes, "s > two > tell", "s > one > tell")), 1)).toEqual(["0 2", "0 1"]);
  });

  test("a value can count round a loop, and the signal does not grow", () => {
    const nodes = {
      s: ["start"],
      first: ["let", { name: "i", value: 0 }],
      w: ["delay"],
      next: ["let", { name: "i", value: x("i + 1") }],
      keep: ["set", { variable: "seen", value: x("i") }],
    };
    const { runtime } = begin(file({ variables: { seen: 0 } }, graph(nodes, "s > first > w > next > keep > w")));
    runtime.tick(500);
    expect(runtime.get("seen")).toBe(500);
    expect(runtime.snapshot().signals).toHaveLength(3);
  });

  test("one roll shows one value to all its readers", () => {
    const nodes = {
      beat: ["every"],
      roll: ["let", { name: "damage", value: x("randomInt(1, 1000000)") }],
      a: say("${damage}"),
      b: ["log"],
    };
    const lines = play(file({}, graph(nodes, "beat > roll > a > b", "roll.damage > b.text")), 2);
    expect([lines[0], lines[2]]).toEqual([lines[1], lines[3]]);
    expect(lines[0].slice(2)).not.toBe(lines[2].slice(2));
  });

  test("a shared formula is computed once for a reading", () => {
    let asked = 0;
    const sum = ["formula", { value: x("shared.value + shared.value") }];
    const nodes = {
      s: ["start"],
      shared: ["formula", { value: x("ask()") }],
      left: sum,
      right: sum,
      tell: say("${left.value + right.value}"),
    };
    const { runtime, lines } = begin(file({ queries: [{ name: "ask", returns: "int" }] }, graph(nodes, "s > tell")), {
      queries: { ask: () => ++asked },
    });
    runtime.tick(0);
    expect([lines, asked]).toEqual([["0 4"], 1]);
  });

  test("a muted node does nothing and passes the signal on", () => {
    const muted = (node) => [node[0], node[1], undefined, { muted: true }];
    const nodes = {
      s: ["start"],
      off: muted(["start"]),
      eye: muted(["watch", { if: true }]),
      w: muted(["delay"]),
      quiet: muted(say("no")),
      tell: say("yes"),
    };
    expect(play(file({}, graph(nodes, "s > w > quiet > tell", "off > tell", "eye.rose > tell")), 2)).toEqual(["0 yes"]);
  });
});

describe("events", () => {
  const events = { a: {}, b: {} };

  test("a raised event waits for the chain, and ties are first in, first out", () => {
    const nodes = {
      ...on("a"),
      heard: ["on", { event: "n" }],
      one: ["send", { event: "n" }, { i: { value: 1 } }],
      two: ["send", { event: "n" }, { i: { value: 2 } }],
      write: ["set", { variable: "v", value: 9 }],
      tell: say("${i} ${v}"),
    };
    const document = file(
      { events: { a: {}, n: { i: "int" } }, variables: { v: 0 } },
      graph(nodes, "a > one > two > write", "heard > tell"),
    );
    expect(play(document, 1, emits("1 a"))).toEqual(["1 1 9", "1 2 9"]);
  });

  test("handlers go by priority, and consume in an immediate event leaves the outer one alone", () => {
    const nodes = {
      late: ["on", { event: "a" }],
      early: ["on", { event: "a", priority: 1 }],
      now_: ["send", { event: "b", immediate: true }],
      ...on("b"),
      eat: ["consume"],
      second: ["on", { event: "b" }],
      never: say("never"),
      one: say("early"),
      two: say("late"),
    };
    expect(
      play(
        file({ events }, graph(nodes, "early > now_ > one", "late > two", "b > eat", "second > never")),
        1,
        emits("1 a"),
      ),
    ).toEqual(["1 early", "1 late"]);
  });

  test("immediate events stop at 64 deep with one fault", () => {
    const nodes = {
      ...on("a"),
      count: ["set", { variable: "v", value: x("v + 1") }],
      again: ["send", { event: "a", immediate: true }],
    };
    const { runtime, lines } = begin(file({ events, variables: { v: 0 } }, graph(nodes, "a > count > again")));
    runtime.emit("a");
    expect([lines, runtime.get("v")]).toEqual([["0 fault again"], 65]);
  });

  test("a watch never sees a half-finished chain, and is checked between queued events", () => {
    const write = (value) => ["set", { variable: "v", value }];
    const nodes = {
      ...on("a", "b"),
      dip: write(-1),
      raise: ["send", { event: "b" }],
      back: write(5),
      reset: write(0),
      negative: ["watch", { if: x("v < 0") }],
      positive: ["watch", { if: x("v > 0") }],
      never: say("never"),
      up: say("up"),
      down: say("down"),
    };
    const document = file(
      { events, variables: { v: 0 } },
      graph(
        nodes,
        "a > dip > raise > back",
        "b > reset",
        "negative.rose > never",
        "positive.rose > up",
        "positive.fell > down",
      ),
    );
    expect(play(document, 1, emits("1 a"))).toEqual(["1 up", "1 down"]);
  });

  test("watches are re-checked in file order, pass after pass", () => {
    const nodes = {
      first: ["watch", { if: x("v == 2") }],
      second: ["watch", { if: x("v == 1") }],
      third: ["watch", { if: x("v == 2") }],
      bump: ["set", { variable: "v", value: 2 }],
      one: say("first"),
      three: say("third"),
    };
    const document = file(
      { variables: { v: 0 } },
      graph(nodes, "first.rose > one", "second.rose > bump", "third.rose > three"),
    );
    expect(play(document, 1, [{ at: 1, set: { v: 1 } }])).toEqual(["1 third", "1 first"]);
  });
});

describe("meter", () => {
  const metered = (fields, rows) => {
    const outputs = [...Object.keys(rows), "full", "empty"];
    const logs = Object.fromEntries(outputs.map((id) => [`say_${id}`, say(`${id} \${who}`)]));
    const nodes = { ...on("add", "put", "reset"), m: ["meter", { amount: x("by"), ...fields }, rows], ...logs };
    const wires = outputs.map((id) => `m.${id} > say_${id}`);
    return file(
      { events: eventsNamed("add", "put", "reset"), variables: { by: 0, pace: 0 } },
      graph(nodes, "add > m.add", "put > m.set", "reset > m.reset", ...wires),
    );
  };
  const step = (at, emit, by, who?) => [
    { at, set: { by } },
    { at, emit, who },
  ];
  const words = (lines) => lines.map((line) => line.replace(" none", ""));

  test("every mark crossed fires in travel order, and landing on a mark is not falling past it", () => {
    const rows = { up: { at: 50 }, low: { at: 20, when: "falling" }, half: { at: 50, when: "falling" } };
    const inputs = [...step(1, "add", 500), ...step(2, "add", 1), ...step(3, "put", 50), ...step(4, "add", -500)];
    expect(words(play(metered({}, rows), 9, inputs))).toEqual(["1 up", "1 full", "4 half", "4 low", "4 empty"]);
  });

  test("once rows are re-armed by reset, which fires nothing", () => {
    const inputs = [
      ...step(1, "put", 60),
      ...step(2, "put", 1),
      ...step(3, "put", 60),
      ...emits("4 reset"),
      ...step(5, "put", 60),
    ];
    expect(words(play(metered({}, { up: { at: 50, once: true } }), 9, inputs))).toEqual(["1 up", "5 up"]);
  });

  test("under a rate, crossing times are exact and each mark fires once", () => {
    const document = metered({ max: 10, rate: x("pace") }, { up: { at: 1 }, down: { at: 7, when: "falling" } });
    const inputs = [
      { at: 0, set: { pace: 3 } },
      { at: 4, set: { pace: -4 } },
    ];
    expect(words(play(document, 9, inputs))).toEqual(["0.333333 up", "3.333333 full", "4.75 down", "6.5 empty"]);
  });

  test("with a key it runs from that key's first input, and crossings carry its signal", () => {
    const inputs = [player("A"), player("B"), ...step(1, "add", 0, "A"), ...step(2, "add", 40, "B")];
    expect(play(metered({ rate: 20, per: x("who") }, {}), 9, inputs)).toEqual(["5 full B", "6 full A"]);
  });
});

test("ten tenths fill a meter", () => {
  const nodes = { beat: ["every"], m: ["meter", { max: 1, amount: 0.1 }], tell: say("full") };
  expect(play(file({}, graph(nodes, "beat > m.add", "m.full > tell")), 12)).toEqual(["10 full"]);
});

test("a guard protects a formula, whose fault counts only if its value is used", () => {
  const nodes = {
    s: ["start"],
    hurt: ["formula", { value: x("who.position.z < 5") }],
    both: ["formula", { value: x("a && b") }, { a: { type: "bool", value: x("exists(who)") }, b: { type: "bool" } }],
    which: ["switch", {}, { nobody: { if: x("!who") }, low: {} }],
    guarded: say("${both.value}"),
    unguarded: say("${hurt.value}"),
  };
  const wires = ["hurt.value > both.b", "hurt.value > which.low", "s > which.nobody > guarded > unguarded"];
  expect(play(file({}, graph(nodes, ...wires)), 0)).toEqual(["0 false", "0 fault hurt"]);
});

test("lists that read alike are different keys", () => {
  const nodes = {
    heard: ["on", { event: "e" }],
    once: ["gate", { limit: 1, per: x("list") }],
    tell: say("${list.length}"),
  };
  const inputs = [["a", "b"], ["a, b"], [], [""], []].map((list) => ({ at: 0, emit: "e", args: { list } }));
  expect(play(file({ events: { e: { list: "text[]" } } }, graph(nodes, "heard > once > tell")), 0, inputs)).toEqual([
    "0 2",
    "0 1",
    "0 0",
    "0 1",
  ]);
});
