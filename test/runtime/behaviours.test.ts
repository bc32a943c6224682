import { describe, expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { begin, errorsIn, file, graph, play, player, say, throughJson, x } from "./graphs.ts";
import { seededInts } from "./seeded.ts";

const behaviour = (tag, variables, nodes, ...wires) => ({ ...graph(nodes, ...wires), name: tag, for: tag, variables });
const add = (id, tags, at = 0, values = {}) => ({ at, add: id, tags, values });
const on = (event, fields = {}) => ["on", { event, ...fields }];
const texts = (lines) => lines.map((line) => line.slice(line.indexOf(" ") + 1));

describe("a copy", () => {
  const life = behaviour(
    "imp",
    [{ name: "hp", type: "int", value: 3 }],
    {
      idle: ["state", { initial: true }],
      inner: ["start", undefined, undefined, { state: "idle" }],
      s: ["start"],
      born: on("entityAdded"),
      gone: on("entityRemoved"),
      w: ["delay", { seconds: 2 }],
      ...Object.fromEntries(
        ["entered", "left", "inner", "start", "born", "gone", "late", "cancelled"].map((word) => [
          `t_${word}`,
          say(`\${self} ${word} \${hp}`),
        ]),
      ),
    },
    "idle.entered > t_entered",
    "idle.left > t_left",
    "inner > t_inner",
    "s > t_start > w > t_late",
    "w.cancelled > t_cancelled",
    "born > t_born",
    "gone > t_gone",
  );
  const setUp = graph(
    { added: on("entityAdded", { for: "imp" }), boost: ["set", { variable: "hp", value: x("who.hp + 1") }] },
    "added > boost",
  );
  const document = file({}, life, setUp);

  test("starts after other graphs have heard of its entity, hears only its own, and stops in silence", () => {
    const inputs = [add("a", ["imp"]), add("b", ["imp"], 1, { hp: 7 }), { at: 1.5, remove: "a" }];
    expect(texts(play(document, 9, inputs))).toEqual([
      ...["entered", "start", "inner", "born"].map((word) => `a ${word} 4`),
      ...["entered", "start", "inner", "born"].map((word) => `b ${word} 8`),
      "a gone 4",
      "b late 8",
    ]);
  });

  test("starts and stops with the tag, each time afresh", () => {
    const inputs = [
      add("a", []),
      { at: 1, tag: "imp", of: "a" },
      { at: 2, untag: "imp", of: "a" },
      { at: 2.5, tag: "imp", of: "a" },
    ];
    expect(play(document, 9, inputs).filter((line) => /start|late|born|left/.test(line))).toEqual([
      "1 a start 3",
      "2.5 a start 3",
      "4.5 a late 3",
    ]);
  });

  test("is not started again by a chain that goes on after it has stopped", () => {
    const nodes = {
      begin: ["start"],
      hello: say("${self} starts"),
      go: on("go"),
      drop: ["tag", { tag: "imp", present: false, of: x('entity("b")') }],
      angry: ["state"],
      beat: ["every", { seconds: 1 }, undefined, { state: "angry" }],
      tell: say("${self} growls"),
    };
    const imp = behaviour("imp", [], nodes, "begin > hello", "go > drop > angry.enter", "beat > tell");
    for (const target of ["b", undefined]) {
      const inputs = [add("a", ["imp"]), add("b", ["imp"]), { at: 1, emit: "go", target }];
      expect(play(file({ events: { go: {} } }, imp), 2.5, inputs)).toEqual([
        "0 a starts",
        "0 b starts",
        ...(target ? [] : ["2 a growls"]),
      ]);
    }
  });

  test("keeps no Meter that a chain sets running after it has stopped", () => {
    const nodes = {
      go: on("go"),
      drop: ["tag", { tag: "imp", present: false }],
      rage: ["meter", { max: 2, rate: 1 }],
      tell: say("full"),
    };
    const imp = behaviour("imp", [], nodes, "go > drop > rage.add", "rage.full > tell");
    expect(play(file({ events: { go: {} } }, imp), 5, [add("a", ["imp"]), { at: 1, emit: "go" }])).toEqual([]);
  });

  test.each([
    [["zone"], "enter"],
    [["watch", { each: "player", if: x("distance(self, who) < 5") }], "rose"],
  ])("that removes itself for one player, on %j, does not fire for a second", (source, output) => {
    const nodes = { near: source, tell: say("${who} takes it"), gone: ["remove"] };
    const { runtime, lines } = begin(file({}, behaviour("coin", [], nodes, `near.${output} > tell > gone`)));
    runtime.add("coin", { tags: ["coin"], size: [4, 4, 4] });
    for (const id of ["A", "B"]) runtime.add(id, { tags: ["player"], values: { position: [9, 0, 0] } });
    for (const id of ["A", "B"]) runtime.move(id, [1, 0, 0]);
    runtime.tick(1);
    expect(lines).toEqual(["0 A takes it", "0 removed coin"]);
  });

  test("leaves nothing behind", () => {
    const { runtime } = begin(document);
    const size = () => JSON.stringify({ ...runtime.snapshot(), checksum: 0 }).length;
    const churn = () => {
      for (let i = 0; i < 300; i++) runtime.add(`e${i}`, { tags: ["imp"] });
      for (let i = 0; i < 300; i++) runtime.remove(`e${i}`);
      return size();
    };
    expect(churn()).toBe(churn());
    expect([runtime.engine.runCount, runtime.engine.scheduler.nextDue]).toEqual([0, Infinity]);
  });
});

describe("who hears an event", () => {
  const ears = (tag) =>
    behaviour(
      tag,
      [],
      {
        one: on("ping"),
        two: on("ping"),
        every: on("ping", { all: true, priority: -1 }),
        s: ["start"],
        w: ["waitFor", { event: "ping" }],
        ...Object.fromEntries(["one", "two", "every", "w"].map((id) => [`t_${id}`, say(`\${self}.${id}`)])),
      },
      "one > t_one",
      "two > t_two",
      "every > t_every",
      "s > w > t_w",
    );
  const document = file({ events: { ping: {} } }, ears("unit"));
  const cast = [add("a", ["unit"]), add("b", ["unit"]), add("arm", [], 0, { parent: "b" }), add("hero", [])];
  const heard = (more) => texts(play(document, 2, [...cast, { at: 1, emit: "ping", ...more }])).join(" ");

  test.each([
    [{}, "a.one a.two b.one b.two a.every b.every a.w b.w"],
    [{ who: "hero" }, "a.one a.two b.one b.two a.every b.every a.w b.w"],
    [{ who: "b" }, "b.one b.two a.every b.every b.w"],
    [{ who: "a", target: "arm" }, "b.one b.two a.every b.every b.w"],
    [{ target: "hero" }, "a.every b.every"],
  ])("%j", (more, expected) => expect(heard(more)).toBe(expected));

  test("the others do not hear what one of their kind sent before it was removed", () => {
    const nodes = { quit: on("quit"), later: ["send", { event: "ping", delay: 0.5 }], gone: ["remove"] };
    const leaving = file({ events: { ping: {}, quit: {} } }, ears("unit"), graph(nodes, "quit > later > gone"));
    expect(play(leaving, 2, [...cast, { at: 1, emit: "quit", who: "a" }])).toEqual(["1 removed a", "1.5 b.every"]);
  });

  test("a copy can consume it before its parent's hears", () => {
    const greedy = behaviour("unit", [], { o: on("ping"), t: say("${self}"), eat: ["consume"] }, "o > t > eat");
    const inputs = [add("b", ["unit"]), add("a", ["unit"], 0, { parent: "b" }), { at: 1, emit: "ping", target: "a" }];
    expect(play(file({ events: { ping: {} } }, greedy), 2, inputs)).toEqual(["1 a"]);
  });

  test("a chain goes on in its own copy after an immediate event has run in another", () => {
    const relay = behaviour(
      "unit",
      [{ name: "next", type: "entity" }],
      {
        o: on("ping"),
        more: ["branch", { if: x("exists(next)") }],
        pass: ["send", { event: "ping", target: x("next"), immediate: true }],
        t: say("${self}"),
      },
      "o > more.true > pass > t",
      "more.false > t",
    );
    const inputs = [
      add("c", ["unit"]),
      add("b", ["unit"], 0, { next: "c" }),
      add("a", ["unit"], 0, { next: "b" }),
      { at: 1, emit: "ping", target: "a" },
    ];
    expect(texts(play(file({ events: { ping: {} } }, relay), 2, inputs))).toEqual(["c", "b", "a"]);
  });
});

test("each copy has its own memory and dice", () => {
  const roller = behaviour(
    "die",
    [],
    { o: on("roll"), once: ["gate", { limit: 2 }], t: say("${random(0, 1)}") },
    "o > once > t",
  );
  const rolls = [1, 2, 3].map((at) => ({ at, emit: "roll" }));
  const lines = play(file({ events: { roll: {} } }, roller), 4, [add("a", ["die"]), add("b", ["die"]), ...rolls]);
  expect(new Set(texts(lines)).size).toBe(4);
  expect(lines).toHaveLength(4);
});

test("behaviours share a variable, and each entity starts with its own behaviour's value", () => {
  const mover = (tag, value) =>
    behaviour(tag, [{ name: "speed", type: "float", value }], { s: ["start"], t: say("${self} ${speed}") }, "s > t");
  const make = graph(
    { s: ["after", { seconds: 1 }], cub: ["spawn", { tags: ["dog"], id: "cub" }, { speed: { value: 9 } }] },
    "s > cub",
  );
  const scene = {
    props: [
      { id: "rex", tags: ["dog"] },
      { id: "old", tags: ["dog"], values: { speed: 1 } },
    ],
  };
  const lines = play(file({ scene }, mover("guard", 2), mover("dog", 5), make), 2, [add("g", ["guard"])]);
  expect(texts(lines)).toEqual(["rex 5", "old 1", "g 2", "added cub", "cub 9"]);
});

test.each([
  ["watch", { if: x("hp < 2 || alarm") }, "n.rose", ["1 b", "2.25 a"]],
  ["when", { if: x("hp < 2 || alarm"), every: 0.5, repeat: false }, "n", ["1.5 b", "2.5 a"]],
])("a %s in a behaviour sees its own entity's changes and the game's", (type, fields, from, expected) => {
  const eye = behaviour(
    "imp",
    [{ name: "hp", type: "int", value: 3 }],
    { n: [type, fields], t: say("${self}") },
    `${from} > t`,
  );
  const inputs = [
    add("a", ["imp"]),
    add("b", ["imp"]),
    { at: 1, set: { hp: 1 }, of: "b" },
    { at: 2.25, set: { alarm: true } },
  ];
  expect(play(file({ variables: { alarm: false } }, eye), 4, inputs)).toEqual(expected);
});

test("inState follows a copy's states, and its stopping", () => {
  const guard = behaviour("guard", [], { chase: ["state"], o: on("spot") }, "o > chase.enter");
  const siren = graph(
    { eye: ["watch", { if: x('tagged("unit").some(g => inState(g, "chase"))') }], up: say("on"), down: say("off") },
    "eye.rose > up",
    "eye.fell > down",
  );
  const inputs = [add("g", ["guard", "unit"]), { at: 1, emit: "spot" }, { at: 2, untag: "guard", of: "g" }];
  expect(play(file({ events: { spot: {} } }, guard, siren), 3, inputs)).toEqual(["1 on", "2 off"]);
});

describe("a Zone with no zone", () => {
  const scene = {
    props: [{ id: "saw", tags: ["saw", "player"], size: [10, 10, 10], values: { position: [0, 0, 0] } }],
  };
  const saw = behaviour(
    "saw",
    [],
    { z: ["zone"], i: say("+${who}"), o: say("-${who}"), go: on("go"), m: ["move", { to: [100, 0, 0], seconds: 10 }] },
    "z.enter > i",
    "z.exit > o",
    "go > m",
  );
  const document = file({ scene, events: { go: {} } }, saw);
  const hero = player("A", 0, { position: [50, 0, 0] });

  test("is its entity's body, which the game can move", () => {
    const inputs = [
      hero,
      { at: 1, set: { position: [45, 0, 0] }, of: "saw" },
      { at: 2, move: [0, 0], of: "A" },
      { at: 3, move: [90, 0], of: "A" },
    ];
    expect(play(document, 4, inputs)).toEqual(["1 +A", "2 -A", "3 +A", "3 -A"]);
  });

  test.each([
    ["it travels through one who stands", [{ move: [90, 0], of: "saw" }], true],
    [
      "both travel, and cross",
      [
        { move: [90, 0], of: "saw" },
        { move: [0, 0], of: "A" },
      ],
      true,
    ],
    [
      "it barely moves as one goes through",
      [
        { move: [0, 1], of: "saw" },
        { move: [-50, 0], of: "A" },
      ],
      true,
    ],
    [
      "it follows where one has been",
      [
        { move: [90, 0], of: "saw" },
        { move: [140, 0], of: "A" },
      ],
      false,
    ],
    ["it jumps", [{ set: { position: [90, 0] }, of: "saw" }], false],
    [
      "the other jumps",
      [
        { move: [90, 0], of: "saw" },
        { set: { position: [0, 0] }, of: "A" },
      ],
      false,
    ],
  ])("and in one tick %s", (_case, moves, touches) => {
    const { runtime, lines } = begin(document);
    runtime.add("A", { tags: ["player"], values: hero.values });
    for (const { move, set, of } of moves)
      if (move) runtime.move(of, move);
      else runtime.set(set, of);
    runtime.tick(0);
    expect(lines).toEqual(touches ? ["0 +A", "0 -A"] : []);
  });

  // The larger crowd changes little in each frame, so that it is searched through an index.
  test.each([
    [25, 90, 7],
    [120, 200, 140],
  ])("and in a crowd of %i, each holds just those that it overlaps", (count, width, savedEvery) => {
    const below = seededInts("bodies");
    const nodes = {
      z: ["zone", { for: "ball" }],
      i: say("+${self} ${who}"),
      o: say("-${self} ${who}"),
      roll: ["on", { event: "roll" }],
      go: ["move", { to: x("to"), seconds: 0.737 }],
    };
    const balls = file(
      { events: { roll: { to: "vec3" } } },
      behaviour("ball", [], nodes, "z.enter > i", "z.exit > o", "roll > go"),
    );
    let game = begin(balls);
    const touching = new Set();
    for (let frame = 0; frame < 300; frame++) {
      const { runtime, lines } = game;
      for (let i = below(6); i > 0; i--) {
        const [id, position] = [`e${below(count)}`, [below(width), below(width), 0]];
        if (!runtime.entities().includes(id))
          runtime.add(id, { tags: ["ball"], values: { position }, size: [12, 12, 12] });
        else if (below(12) === 0) {
          runtime.remove(id);
          lines.push(`0 x${id}`);
        } else if (below(3) === 0) runtime.emit("roll", { to: position }, { target: id });
        else if (below(2) === 0) runtime.move(id, position);
        else runtime.set("position", position, id);
      }
      if (frame % savedEvery === 3) game = begin(balls, { snapshot: throughJson(runtime.snapshot()) });
      game.runtime.tick(0.1);
      for (const text of texts([...lines.splice(0), ...game.lines.splice(0)])) {
        // A copy that stops gives no exits.
        if (text[0] === "x") {
          for (const pair of touching as Set<string>) if (pair.startsWith(`${text.slice(1)} `)) touching.delete(pair);
          continue;
        }
        expect(touching.has(text.slice(1)), text).toBe(text[0] === "-");
        touching[text[0] === "+" ? "add" : "delete"](text.slice(1));
      }
      const ids = game.runtime.entities();
      const places = ids.map((id) => [id, game.runtime.get("position", id)] as [string, number[]]);
      const overlapping = places.flatMap(([a, at]) =>
        places.flatMap(([b, other]) =>
          a !== b && at.every((value, i) => Math.abs(value - other[i]) <= 12) ? `${a} ${b}` : [],
        ),
      );
      expect(touching, `frame ${frame}`).toEqual(new Set(overlapping));
    }
  });

  test("and a Move carries it past one who stands still, at exact times", () => {
    expect(play(document, 12, [hero, { at: 1, emit: "go" }])).toEqual(["5.5 +A", "6.5 -A"]);
  });
});

describe("a subgraph's variables", () => {
  const blinker = {
    ...graph(
      {
        go: ["input"],
        beat: ["every", { seconds: 1 }],
        up: ["set", { variable: "n", value: x("n + step") }],
        t: say("${n}"),
      },
      "beat > up > t",
    ),
    name: "blinker",
    subgraph: true,
    variables: [
      { name: "n", type: "int" },
      { name: "step", type: "int", value: 1 },
    ],
  };
  const uses = {
    plain: ["subgraph", { graph: "blinker" }],
    fast: ["subgraph", { graph: "blinker" }, { step: { value: 10 }, n: { value: x("by") } }],
    o: on("jump"),
  };
  const events = { jump: { by: "int" } };
  const jump = { at: 1.5, emit: "jump", args: { by: 500 } };

  test("are one set for each use, which the use can set", () => {
    expect(texts(play(file({ events }, graph(uses, "o > fast.go"), blinker), 2, [jump]))).toEqual([
      "1",
      "10",
      "2",
      "510",
    ]);
  });

  test("and in a behaviour, for each copy too", () => {
    const inputs = [add("a", ["lamp"]), add("b", ["lamp"]), { ...jump, target: "b" }];
    expect(
      texts(play(file({ events }, behaviour("lamp", [], uses, "o > fast.go"), blinker), 2, inputs)).slice(4),
    ).toEqual(["2", "20", "2", "510"]);
  });
});

test("each copy's looping sound is its own, and ends with its entity", () => {
  const hum = behaviour("fan", [], { s: ["start"], loop: ["sound", { sound: "hum", loop: true }] }, "s > loop");
  const { runtime, outputs } = begin(file({}, hum));
  for (const id of ["a", "b"]) runtime.add(id, { tags: ["fan"] });
  runtime.remove("a");
  runtime.tick(1);
  const effects = outputs.filter(({ kind }) => kind === "effect");
  expect(effects.map(({ action, entity }) => `${action} ${entity}`)).toEqual(["play a", "play b", "stop a"]);
  expect(effects[0].key).not.toBe(effects[1].key);
});

test("a behaviour runs on a client, for the entities that it sees", () => {
  const bar = {
    ...behaviour("imp", [], { s: ["after", { seconds: 1 }], t: say("bar ${self}") }, "s > t"),
    side: "client",
  };
  expect(play(file({}, bar), 3, [player("A"), add("i", ["imp"], 1)])).toEqual(["2 bar i"]);
});

test("a behaviour that spawns its own kind without end is stopped, with one fault", { timeout: 60_000 }, () => {
  const { runtime, outputs } = begin(
    file({}, behaviour("germ", [], { s: ["start"], split: ["spawn", { tags: ["germ"] }] }, "s > split")),
  );
  runtime.add("first", { tags: ["germ"] });
  expect(outputs.filter(({ kind }) => kind === "fault")).toMatchObject([
    { message: expect.stringMatching(/steps.*Going round: s, split\.$/), node: "s" },
  ]);
});

test.each([
  ["self in a plain graph", [graph({ t: say("${self}") })], /Only a behaviour/],
  [
    "a misspelt state",
    [behaviour("g", [], { chase: ["state"], t: say('${inState(self, "chsae")}') })],
    /Did you mean "chase"/,
  ],
  [
    "a misspelt setting",
    [behaviour("g", [{ name: "speed", type: "int" }], { s: ["spawn", {}, { sped: { value: 1 } }] })],
    /Did you mean "speed"/,
  ],
  [
    "one name with two types",
    [behaviour("a", [{ name: "v", type: "int" }], {}), behaviour("b", [{ name: "v", type: "text" }], {})],
    /"v" is text here, but an int in "a"/,
  ],
  [
    "variables in a plain graph",
    [{ ...graph({}), variables: [{ name: "v", type: "int" }] }],
    /Only a behaviour or a subgraph/,
  ],
  ["a Zone with no zone in a plain graph", [graph({ z: ["zone"] })], /needs a value/],
  [
    "a hook in a behaviour",
    [behaviour("g", [], { h: ["hookMessage", { message: "SayText" }] })],
    /cannot be in a behaviour/,
  ],
])("%s is an error", (_name, graphs, message) => {
  expect(errorsIn(file({}, ...graphs)).map((each) => `${each.message} ${each.fix}`)).toEqual([
    expect.stringMatching(message),
  ]);
});

test("a behaviour whose tag nothing gives is a warning", () => {
  const document = file({ scene: { props: [{ id: "p", tags: ["guard"] }] } }, behaviour("gaurd", [], {}));
  expect(check(document)).toMatchObject([{ code: "unknown-tag", graph: "gaurd", fix: 'Did you mean "guard"?' }]);
});

describe("a save from before an edit", () => {
  const ticking = behaviour(
    "imp",
    [],
    { s: ["start"], w: ["delay", { seconds: 5 }], t: say("${self} due") },
    "s > w > t",
  );
  const { runtime } = begin(file({}, ticking));
  runtime.add("a", { tags: ["imp", "loud"] });
  runtime.tick(1);
  const snapshot = throughJson(runtime.snapshot());
  const resumed = (...graphs) => {
    // Saving again before the first tick must lose nothing.
    const first = begin(file({}, ...graphs), { snapshot }).runtime;
    const game = begin(file({}, ...graphs), { snapshot: throughJson(first.snapshot()) });
    game.runtime.tick(9);
    return [game.lines, first.dropped];
  };

  test("starts a new behaviour, and new sources in each copy", () => {
    const more = graph({ e: ["watch", { if: true }], n: ["start"], t2: say("${self} new") }, "e.rose > t2", "n > t2");
    const edited = { ...ticking, nodes: [...ticking.nodes, ...more.nodes], wires: [...ticking.wires, ...more.wires] };
    const loud = behaviour("loud", [], { s: ["start"], t: say("${self} loud") }, "s > t");
    expect(resumed(edited, loud)).toEqual([["1 a new", "1 a loud", "1 a new", "5 a due"], []]);
  });

  test.each([
    ["is gone", [graph({})], /copies of "imp"/],
    ["is gone, and another is left", [behaviour("other", [], {})], /copies of "imp"/],
    ["has another tag", [{ ...ticking, for: "ogre" }], /copy of "imp"/],
    ["has lost a node", [behaviour("imp", [], { s: ["start"] })], /imp\/w/],
  ])("lists what is lost when a behaviour %s", (_name, graphs, notice) => {
    expect(resumed(...graphs)).toEqual([[], [expect.stringMatching(notice)]]);
  });
});

describe("an event for the copies on props", () => {
  const doors = behaviour(
    "door",
    [],
    {
      hear: on("open"),
      tell: say("${self} opens"),
      go: ["start"],
      wait: ["waitFor", { event: "open" }],
      late: say("${self} waited"),
    },
    "hear > tell",
    "go > wait > late",
  );
  const sending = (source, fields) =>
    file(
      {
        events: { open: {} },
        variables: { linked: { type: "entity" } },
        scene: { props: ["a", "b"].map((id) => ({ id, tags: ["door"] })) },
      },
      graph(
        { source, send: ["send", { event: "open", ...fields }], hear: on("open"), tell: say("heard") },
        "source > send",
        "hear > tell",
      ),
      doors,
    );

  test("reaches them from a Start, which fires before they begin", () => {
    expect(play(sending(["start"], { target: x('entity("b")') }), 1)).toEqual(["0 b opens", "0 heard", "0 b waited"]);
    expect(texts(play(sending(["start"], {}), 1))).toEqual(["heard", "a opens", "b opens", "a waited", "b waited"]);
  });

  test.each([{}, { delay: 1 }, { immediate: true }])("reaches none if its target comes to none (%j)", (fields) => {
    expect(texts(play(sending(["after", { seconds: 1 }], { target: x("linked"), ...fields }), 3))).toEqual(["heard"]);
  });
});
