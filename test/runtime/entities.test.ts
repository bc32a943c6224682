import { describe, expect, test } from "vitest";
import { begin, file, graph, play, player, say, x } from "./graphs.ts";

const events = { go: {}, stop: {} };
const sources = { go: ["on", { event: "go" }], stop: ["on", { event: "stop" }] };
const hp = { hp: { type: "int", per: "entity", value: 10 } };

test("a removed entity can be read but not written, stops at nodes keyed on it, and its id is not its heir's", () => {
  const nodes = {
    ...sources,
    w: ["delay"],
    hurt: ["set", { variable: "hp", value: 0 }],
    tell: say('${who.hp} ${entity("A").hp} ${who == entity("A")}'),
    g: ["gate", { per: x("who") }],
    never: say("never"),
  };
  const inputs = [
    player("A", 0, { hp: 3 }),
    { at: 0, emit: "go", who: "A" },
    { at: 0.5, remove: "A" },
    player("A", 0.5),
  ];
  expect(play(file({ events, variables: hp }, graph(nodes, "go > w > hurt > tell > g > never")), 2, inputs)).toEqual([
    "1 3 10 false",
  ]);
});

test("queries list entities in the order they were added, whenever they were tagged", () => {
  const inputs = [
    { at: 0, add: "A" },
    { at: 0, add: "B", tags: ["x"] },
    { at: 0, tag: "x", of: "A" },
    { at: 1, emit: "go" },
  ];
  expect(play(file({ events }, graph({ ...sources, tell: say('${tagged("x")}') }, "go > tell")), 1, inputs)).toEqual([
    "1 [A, B]",
  ]);
});

test("a spawned entity is set up by its handlers before anything watches it", () => {
  const nodes = {
    beat: ["every"],
    make: ["spawn", { tags: ["imp"], position: [1, 2, 3] }],
    made: say("${entity} at ${entity.position}"),
    added: ["on", { event: "entityAdded", for: "imp" }],
    heal: ["set", { variable: "hp", value: 50 }],
    weak: ["watch", { each: "imp", if: x("who.hp < 20") }],
    never: say("never"),
  };
  expect(
    play(file({ variables: hp }, graph(nodes, "beat > make > made", "added > heal", "weak.rose > never")), 2),
  ).toEqual(["1 added imp1", "1 imp1 at (1, 2, 3)", "2 added imp2", "2 imp2 at (1, 2, 3)"]);
});

test("a watch follows a tag as it is given and taken", () => {
  const nodes = {
    ...sources,
    mark: ["tag", { tag: "it" }],
    clear: ["tag", { tag: "it", present: false }],
    eye: ["watch", { each: "it", if: x("who.hp > 0") }],
    tell: say("${who}"),
    never: say("never"),
  };
  const inputs = [
    player("A"),
    { at: 1, emit: "go", who: "A" },
    { at: 2, emit: "stop", who: "A" },
    { at: 3, set: { hp: 0 }, of: "A" },
  ];
  expect(
    play(
      file({ events, variables: hp }, graph(nodes, "go > mark", "stop > clear", "eye.rose > tell", "eye.fell > never")),
      4,
      inputs,
    ),
  ).toEqual(["1 A"]);
});

test("a per-player watch reads only the players that changed", () => {
  const { runtime } = begin(
    file({ variables: hp }, graph({ eye: ["watch", { each: "player", if: x("who.hp < 0") }] })),
  );
  for (let i = 0; i < 500; i++) runtime.add(`p${i}`, { tags: ["player"] });
  const [reader] = runtime.engine.program.readers;
  const read = [];
  const { code } = reader;
  reader.code = (engine, self, signal) => (read.push(signal.who.id), code(engine, self, signal));
  runtime.set("hp", 5, "p7");
  runtime.set("position", [1, 1, 1], "p8");
  runtime.tick(1);
  expect(read).toEqual(["p7"]);
});

test("a parent cannot be its own descendant", () => {
  const nodes = { ...sources, loop: ["set", { variable: "parent", value: x('entity("B")') }] };
  const inputs = [player("A"), player("B", 0, { parent: "A" }), { at: 1, emit: "go", who: "A" }];
  expect(play(file({ events }, graph(nodes, "go > loop")), 1, inputs)).toEqual(["1 fault loop"]);
});

describe("zones and moves", () => {
  const scene = {
    zones: [{ name: "pad", min: [10, -5, -5], max: [20, 5, 5] }],
    props: [{ id: "door", tags: ["door"] }],
  };
  const walk = (at, of, distance) => ({ at, set: { position: [distance, 0, 0] }, of });

  test("a zone sees only its tag, counts, and lets a removed player out", () => {
    const nodes = {
      z: ["zone", { zone: "pad" }],
      came: say("in ${who} ${z.count}"),
      went: say("out ${who} ${z.occupants}"),
    };
    const inputs = [
      player("A"),
      player("B", 1, { position: [10, 0, 0] }),
      walk(2, "door", 15),
      walk(3, "A", 20),
      walk(4, "A", 12),
      { at: 5, remove: "B" },
      walk(6, "A", 21),
    ];
    expect(play(file({ scene }, graph(nodes, "z.enter > came", "z.exit > went")), 9, inputs)).toEqual([
      "1 in B 1",
      "3 in A 2",
      "5 out B [A]",
      "6 out A []",
    ]);
  });

  const door = x('entity("door")');
  const moving = {
    ...sources,
    m: ["move", { of: door, to: [40, 0, 0], seconds: 4 }],
    there: say("there"),
    off: say("cancelled"),
    beat: ["every", { seconds: 1.5 }],
    where: say('${entity("door").position.x}'),
  };
  const wires = ["go > m > there", "stop > m.cancel", "m.cancelled > off", "beat > where"];

  test("a move is exact at every instant", () => {
    expect(play(file({ events, scene }, graph(moving, ...wires)), 4.5, [{ at: 0, emit: "go" }])).toEqual([
      "1.5 15",
      "3 30",
      "4 there",
      "4.5 40",
    ]);
  });

  test("cancel leaves it where it is, and setting the position takes over", () => {
    const inputs = [{ at: 0, emit: "go" }, { at: 1, emit: "stop" }, { at: 2, emit: "go" }, walk(2.5, "door", -1)];
    expect(play(file({ events, scene }, graph(moving, ...wires)), 7, inputs)).toEqual([
      "1 cancelled",
      "1.5 10",
      "3 -1",
      "4.5 -1",
      "6 -1",
    ]);
  });

  test("a sleeping condition notices a moving entity", () => {
    const nodes = {
      ...moving,
      onPad: ["when", { if: x('inside(entity("door"), "pad")'), every: 0.75 }],
      tell: say("on the pad"),
    };
    expect(play(file({ events, scene }, graph(nodes, "go > m", "onPad > tell")), 9, [{ at: 1, emit: "go" }])).toEqual([
      "2.25 on the pad",
      "3 on the pad",
    ]);
  });

  test("props exist for start, and are announced after it", () => {
    const nodes = {
      added: ["on", { event: "entityAdded" }],
      s: ["start"],
      a: say("added ${who}"),
      b: say('start ${entity("door")}'),
    };
    expect(play(file({ scene }, graph(nodes, "added > a", "s > b")), 1)).toEqual(["0 start door", "0 added door"]);
  });
});

test.each([[{ remove: "A" }], [{ untag: "player", of: "A" }]])("zones let %j out in file order", (input) => {
  const scene = { zones: [{ name: "all", min: [-99, -99, -99], max: [99, 99, 99] }] };
  const nodes = { z1: ["zone", { zone: "all" }], z2: ["zone", { zone: "all" }], one: say("1"), two: say("2") };
  expect(
    play(file({ scene }, graph(nodes, "z1.exit > one", "z2.exit > two")), 1, [
      player("A", 0, { position: [0, 0, 0] }),
      { at: 1, ...input },
    ]),
  ).toEqual(["1 1", "1 2"]);
});
