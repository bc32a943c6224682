import { describe, expect, test, vi } from "vitest";
import { compile, createRuntime, defineNode, script } from "../../src/index.ts";
import { begin, file, graph, play, player, say, x } from "./graphs.ts";

describe("time", () => {
  const counting = (seconds) =>
    file(
      { variables: { n: 0 } },
      graph({ beat: ["every", { seconds }], count: ["set", { variable: "n", value: x("n + 1") }] }, "beat > count"),
    );

  test.each([[[30]], [[60]], [[144]], [[30, 30, 10, 6, 6, 2]]])(
    "every 100 ms for an hour, in steps of 1/%j s, fires exactly 36,000 times",
    (parts) => {
      const { runtime } = begin(counting(0.1));
      const rounds = Math.round(3600 / parts.reduce((sum, part) => sum + 1 / part, 0));
      for (let i = 0; i < rounds; i++) for (const part of parts) runtime.tick(1 / part);
      expect([runtime.get("n"), runtime.now]).toEqual([36_000, 3600]);
    },
  );

  test("one long tick visits each due time in turn", () => {
    const { runtime, lines } = begin(
      file(
        {},
        graph(
          { beat: ["every", { seconds: 20 }], w: ["delay", { seconds: 5 }], tell: say("${now}") },
          "beat > w > tell",
        ),
      ),
    );
    runtime.tick(60);
    expect(lines).toEqual(["25 25", "45 45"]);
  });

  test("a condition on the time is re-checked at the end of each tick", () => {
    const { runtime, lines } = begin(
      file({}, graph({ late: ["watch", { if: x("now > 1") }], tell: say("late") }, "late.rose > tell")),
    );
    for (let i = 0; i < 3; i++) runtime.tick(0.75);
    expect(lines).toEqual(["1.5 late"]);
  });
});

describe("a wrong call throws and changes nothing", () => {
  const variables = { n: 1, hp: { type: "int", per: "entity" }, list: { type: "vec3[]" } };
  const document = file(
    { variables, events: { hit: { amount: "int" } } },
    graph({ s: ["start"], tell: say("start") }, "s > tell"),
  );

  test.each([
    [(runtime) => runtime.emit("hti"), /no event "hti".*hit/],
    [(runtime) => runtime.emit("toString"), /no event "toString"/],
    [(runtime) => runtime.emit("hit", { amount: "3" }), /"amount" must be a whole number, not "3"/],
    [(runtime) => runtime.emit("hit", { amount: 1.5 }), /whole number/],
    [(runtime) => runtime.emit("hit", { amuont: 1 }), /"amuont".*amount/],
    [(runtime) => runtime.emit("hit", 3), /must be an object/],
    [(runtime) => runtime.emit("hit", {}, { who: "nobody" }), /no entity "nobody"/],
    [(runtime) => runtime.emit("entityAdded"), /cannot be emitted/],
    [(runtime) => runtime.tick(-1), /not -1/],
    [(runtime) => runtime.tick(NaN), /not NaN/],
    [(runtime) => runtime.tick("1"), /tick must be/],
    [(runtime) => runtime.tick(1e6), /from 0 to 86400 seconds/],
    [(runtime) => runtime.set({ n: 2, missing: 1 }), /no variable "missing"/],
    [(runtime) => runtime.set("n", Infinity), /not Infinity/],
    [(runtime) => runtime.set("list", [[1, 2]]), /three numbers/],
    [(runtime) => runtime.set("hp", 1), /each entity, so say which/],
    [(runtime) => runtime.add("A", { values: { hp: "lots" } }), /whole number/],
    [(runtime) => runtime.add("A", { tags: "player" }), /a list/],
    [(runtime) => runtime.emit("hit", {}, "A"), /options of "emit" must be an object/],
    [(runtime) => runtime.add("A", { position: [0, 0, 0] }), /"position".*tags, values/],
    [(runtime) => runtime.add("A", { values: null }), /must be an object/],
    [() => createRuntime(document), /not a program/],
    [() => script(compile(document)), /takes a runtime/],
    [() => compile(document, { nodes: {} }), /must be a list/],
    [(runtime) => runtime.add(7), /must be text/],
    [(runtime) => runtime.remove("A"), /no entity "A"/],
  ])("%s", (call, message) => {
    const { runtime, lines } = begin(document);
    const before = runtime.snapshot();
    expect(() => call(runtime)).toThrow(message);
    expect([runtime.snapshot(), lines]).toEqual([before, []]);
  });

  test("values are copied on the way in and out", () => {
    const { runtime } = begin(document);
    const list = [[1, 2, 3]];
    runtime.set("list", list);
    list[0][0] = 9;
    runtime.get("list")[0][1] = 9;
    expect(runtime.get("list")).toEqual([[1, 2, 3]]);
  });
});

describe("actions and queries", () => {
  const declarations = {
    events: { go: {}, echo: {} },
    actions: [{ name: "hurt", args: { target: "entity", by: "int" } }],
    queries: [{ name: "armour", args: { of: "entity" }, returns: "int" }],
  };
  const nodes = {
    go: ["on", { event: "go" }],
    act: ["do", { action: "hurt" }, { by: { value: x("10 - armour(who)") }, target: { value: x("who") } }],
    tell: say("after"),
    echo: ["on", { event: "echo" }],
    heard: say("echo"),
  };
  const document = file(declarations, graph(nodes, "go > act > tell", "echo > heard"));
  const called = '0 hurt {"target":"A","by":7}';
  const run = (hurt, armour = () => 3) => {
    const game = begin(document, { actions: { hurt: (...args) => hurt(game.runtime, ...args) }, queries: { armour } });
    game.runtime.add("A");
    game.runtime.emit("go", {}, { who: "A" });
    return game;
  };

  test("an action gets its arguments, and an event that it raises is queued", () => {
    const seen = [];
    const { lines } = run((runtime, ...args) => (seen.push(...args), runtime.emit("echo")));
    expect([seen, lines]).toEqual([
      [{ target: "A", by: 7 }, { who: "A" }],
      [called, "0 after", "0 echo"],
    ]);
  });

  test("a tick inside a tick is refused, and ends only that branch", () => {
    const { runtime, outputs } = run((inner) => inner.tick(1));
    expect(outputs[1]).toMatchObject({ kind: "fault", node: "act", message: expect.stringContaining("Cannot tick") });
    expect([outputs.length, runtime.now]).toEqual([2, 0]);
  });

  test("an answer of the wrong type is a fault that says so", () => {
    expect(
      run(
        () => {},
        () => "thick",
      ).outputs,
    ).toMatchObject([{ node: "act", message: 'The answer to "armour" must be a whole number, not "thick".' }]);
  });

  test("a condition that asks the game never sleeps", () => {
    let armour = 0;
    const { runtime, lines } = begin(
      file(
        declarations,
        graph({ eye: ["watch", { if: x("armour(none) > 0") }], tell: say("armoured") }, "eye.rose > tell"),
      ),
      { queries: { armour: () => armour } },
    );
    runtime.tick(1);
    armour = 1;
    runtime.tick(1);
    expect(lines).toEqual(["2 armoured"]);
  });

  test("with no onOutput, a fault goes to the console", () => {
    const error = vi.spyOn(console, "error").mockImplementation(() => {});
    createRuntime(compile(file({}, graph({ s: ["start"], tell: say("${1 / 0}") }, "s > tell")))).tick(0);
    expect(error.mock.calls).toMatchObject([["Cuewire:", { kind: "fault", node: "tell" }]]);
    error.mockRestore();
  });

  test.each(["onOutput", "onTrace"])("what %s throws reaches the game once the tick is whole", (callback) => {
    const nodesOfTwo = { beat: ["every"], tell: say("beat"), count: ["set", { variable: "n", value: x("n + 1") }] };
    const runtime = createRuntime(
      compile(file({ variables: { n: 0 } }, graph(nodesOfTwo, "beat > tell > count")), { trace: true }),
      { [callback]: () => JSON.parse("{") },
    );
    expect(() => runtime.tick(3)).toThrow(SyntaxError);
    expect([runtime.get("n"), runtime.now]).toEqual([3, 3]);
  });
});

describe("script", () => {
  const document = file(
    { variables: { a: 0, b: 1 }, events: { built: { owner: "int" } } },
    graph({ s: ["after"], bump: ["set", { variable: "a", value: 5 }] }, "s > bump"),
  );

  test("the five kinds of trigger share the graph's scheduler", () => {
    const { runtime } = begin(document);
    const seen = [];
    const note = (name) => (args) => seen.push(`${runtime.now} ${name}${args?.owner ?? ""}`);
    const { conditionalEvent, callbackEvent, initEvent, repeatingEvent, delayedEvent } = script(runtime);
    initEvent(note("init"));
    const stop = repeatingEvent(note("repeat"), 0.75);
    delayedEvent(stop, 2);
    conditionalEvent(note("ahead"), "a > b", 0.5, false);
    conditionalEvent(note("function"), () => runtime.now > 2, 1.5);
    callbackEvent(note("built"), "built");
    const deafen = script(runtime).callbackEvent(note("other"), "built");
    runtime.emit("built", { owner: 3 });
    deafen();
    runtime.tick(3);
    runtime.emit("built", { owner: 4 });
    expect(seen).toEqual([
      "0 init",
      "0 built3",
      "0 other3",
      "0.75 repeat",
      "1 ahead",
      "1.5 repeat",
      "3 function",
      "3 built4",
    ]);
  });

  test("a handler that re-arms itself with no delay goes once a tick", () => {
    const { runtime } = begin(document);
    let runs = 0;
    const again = () => void (runs++, script(runtime).delayedEvent(again, 0));
    script(runtime).initEvent(again);
    for (let i = 0; i < 3; i++) runtime.tick(1);
    expect(runs).toBe(3);
  });

  test("a condition can cancel its own trigger", () => {
    const { runtime } = begin(document);
    let checks = 0;
    const stop = script(runtime).conditionalEvent(
      () => {},
      () => ++checks === 2 && stop(),
      1,
    );
    runtime.tick(9);
    expect(checks).toBe(2);
  });

  test("a handler that throws is a fault, and keeps repeating", () => {
    const { runtime, outputs } = begin(document);
    script(runtime).repeatingEvent(() => null.x, 1);
    runtime.tick(2);
    expect(outputs.map(({ at, kind }) => [at, kind])).toEqual([
      [1, "fault"],
      [2, "fault"],
    ]);
  });

  test("a wrong expression or period is refused when it is registered", () => {
    const { conditionalEvent, delayedEvent } = script(begin(document).runtime);
    expect(() => conditionalEvent(() => {}, "a and b", 1)).toThrow(/&&/);
    expect(() => delayedEvent(() => {}, -1)).toThrow(/not -1/);
  });

  test("a snapshot names the triggers that it cannot hold", () => {
    const { runtime } = begin(document);
    script(runtime).delayedEvent(() => {}, 0.5);
    script(runtime).repeatingEvent(() => {}, 7);
    runtime.tick(1);
    expect(begin(document, { snapshot: runtime.snapshot() }).runtime.dropped).toEqual([
      expect.stringMatching(/period of 7 s.*Register it again/),
    ]);
  });
});

test("a custom node has per-key memory, waits, values and readouts, all of which survive a snapshot", () => {
  const combo = defineNode({
    type: "combo",
    title: "Combo",
    kind: "condition",
    help: "Counts signals that come close together.",
    fields: {
      window: { type: "float", default: 1, help: "" },
      per: { type: "any", mode: "key", optional: true, help: "" },
    },
    outputs: { ended: { adds: { hits: "int" } } },
    memory: () => ({ hits: 0 }),
    readouts: { soFar: { type: "int", help: "", read: ({ memory }) => memory.hits } },
    summary: () => "combo",
    on: { in: (node, { window }) => node.wait(window, "check", ++node.memory.hits) },
    steps: {
      check(node, hits) {
        if (hits !== node.memory.hits) return;
        node.forget();
        node.fire("ended", { hits });
      },
    },
  });
  const nodes = {
    hit: ["on", { event: "hit" }],
    c: ["combo", { per: x("who") }],
    tell: say("${who} ${hits}"),
    hot: ["watch", { each: "player", if: x("c.soFar > 1") }],
    cheer: say("${who} hot"),
  };
  const inputs = [
    player("A"),
    player("B"),
    ...[
      [1, "A"],
      [1.5, "B"],
      [1.7, "A"],
    ].map(([at, who]) => ({ at, emit: "hit", who })),
  ];
  expect(
    play(file({ events: { hit: {} } }, graph(nodes, "hit > c.ended > tell", "hot.rose > cheer")), 5, inputs, {
      nodes: [combo],
    }),
  ).toEqual(["1.7 A hot", "2.5 B 1", "2.7 A 2"]);
  expect(() => compile(file({}), { nodes: [{ ...combo, type: "gate" }] })).toThrow(/already a node type "gate"/);
});

test("an input that answers a fault outside any chain is taken before the tick ends", () => {
  const document = file(
    { events: { ring: {} }, variables: { zero: 0 }, levels: [{ name: "cave" }] },
    graph(
      { poll: ["when", { if: x("1 / zero > 1"), every: 1 }], rung: ["on", { event: "ring" }], tell: say("ding") },
      "rung > tell",
    ),
  );
  const kinds = [];
  const runtime = createRuntime(compile(document), {
    onOutput({ kind }) {
      if (kinds.push(kind) > 1) return;
      runtime.emit("ring");
      runtime.enterLevel("cave");
    },
  });
  runtime.tick(1);
  expect(kinds).toEqual(["fault", "level", "log"]);
});

test("an input that answers a condition's fault is handled at that moment", () => {
  const nodes = {
    broken: ["when", { if: x("1 / zero > 0"), every: 0.25 }],
    on: ["on", { event: "help" }],
    say: say("helped"),
  };
  const seen = [];
  const runtime = createRuntime(
    compile(file({ variables: { zero: 0 }, events: { help: {} } }, graph(nodes, "on > say"))),
    {
      onOutput({ at, kind }) {
        seen.push(`${at} ${kind}`);
        if (kind === "fault") runtime.emit("help");
      },
    },
  );
  runtime.tick(1);
  expect(seen).toEqual(["0.25 fault", "0.25 log"]);
});

test("a condition that the game mends when it hears of its fault is checked again", () => {
  for (const [source, output] of [
    [["when", { every: 0.25, repeat: false }], "out"],
    [["watch", {}], "rose"],
  ] as const) {
    const nodes = { c: [source[0], { ...source[1], if: x("1 / n > 0") }], t: say("true") };
    const seen = [];
    const runtime = createRuntime(compile(file({ variables: { n: 0 } }, graph(nodes, `c.${output} > t`))), {
      onOutput({ kind }) {
        seen.push(kind);
        if (kind === "fault") runtime.set("n", 1);
      },
    });
    runtime.tick(1);
    expect(seen, source[0]).toEqual(["fault", "log"]);
  }
});

test.each(["when", "watch"])("a level that the game enters on hearing of a %s's fault is entered at once", (type) => {
  const levels = [{ name: "safe", graphs: [] }];
  const document = file({ variables: { n: 1 }, levels }, graph({ c: [type, { if: x("1 / (n - now) > 5") }] }));
  const runtime = createRuntime(compile(document), {
    onOutput: ({ kind }) => kind === "fault" && runtime.enterLevel("safe"),
  });
  runtime.tick(0.5);
  expect(runtime.level).toBe(null);
  runtime.tick(0.5);
  expect(runtime.level).toBe("safe");
});

test.each(["who", 'entity("A")'])("a save keeps the check that cutting short the Move of %s has made due", (of) => {
  const nodes = {
    far: ["watch", { each: "player", if: x(`isLate() && ${of}.position.x >= 0`) }],
    t: say("late"),
    go: ["on", { event: "go" }],
    m: ["move", { to: [10, 0, 0], seconds: 10 }],
  };
  const declared = { events: { go: {}, other: {} }, supplied: { ids: ["A"] } };
  const document = {
    ...file(declared, graph(nodes, "far.rose > t", "go > m")),
    queries: [{ name: "isLate", returns: "bool" }],
  };
  let isLate = false;
  const queries = { isLate: () => isLate };
  const played = begin(document, { queries });
  played.runtime.add("A", { tags: ["player"] });
  played.runtime.emit("go", {}, { who: "A" });
  played.runtime.tick(1);
  played.runtime.set("position", [5, 0, 0], "A");
  const loaded = begin(document, { queries, snapshot: played.runtime.snapshot() });
  isLate = true;
  for (const { runtime, lines } of [played, loaded]) {
    runtime.emit("other");
    expect(lines).toEqual(["1 late"]);
  }
});
