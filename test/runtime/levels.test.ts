import { describe, expect, test } from "vitest";
import { begin, errorsIn, file, graph, play, player, say, throughJson } from "./graphs.ts";
import { randomGraph } from "./random-graph.ts";

const level = (name, more, nodes = {}, ...wires) => ({ name, ...more, graphs: [graph(nodes, ...wires)] });
const goTo = (at, name) => ({ at, level: name });
const texts = (lines) => lines.map((line) => line.slice(line.indexOf(" ") + 1));

const bat = {
  ...graph(
    { s: ["start"], w: ["delay", { seconds: 3 }], t: say("${self} flaps"), pup: ["spawn", { id: "pup" }] },
    "s > w > t > pup",
  ),
  name: "bat",
  for: "bat",
};
const cave = (remember) =>
  level(
    "cave",
    {
      remember,
      scene: { props: [{ id: "b", tags: ["bat"] }], zones: [{ name: "pad", center: [0, 0, 0], radius: 1 }] },
    },
    {
      s: ["start"],
      a: say('start ${tagged("bat").length}'),
      added: ["on", { event: "entityAdded" }],
      c: say("added ${who}"),
      z: ["zone", { zone: "pad" }],
      i: say("+${who}"),
      o: say("-${who}"),
    },
    "s > a",
    "added > c",
    "z.enter > i",
    "z.exit > o",
  );

test("a level opens as a game does, and takes with it what it and its props spawned", () => {
  const count = graph({ gone: ["on", { event: "entityRemoved" }], t: say("gone ${who}") }, "gone > t");
  const lines = play(file({ levels: [cave(false)] }, bat, count), 9, [player("A"), goTo(1, "cave"), goTo(5, "cave")]);
  const visit = ["level cave", "start 1", "added b", "+A", "b flaps", "added pup", "added pup"];
  expect(texts(lines)).toEqual([...visit, "-A", "gone b", "gone pup", ...visit]);
});

test("a remembered level comes back as it was left, with no time passed and no Start", () => {
  const document = file({ levels: [cave(true), level("yard", {})] }, bat);
  const lines = play(document, 20, [player("A"), goTo(1, "cave"), goTo(2, "yard"), goTo(10, "cave")]);
  expect(lines.slice(4, 9)).toEqual(["2 -A", "2 level yard", "10 level cave", "10 +A", "12 b flaps"]);
});

test("the game reads the loaded level's variables and entities, and hears of a change when they exist", () => {
  const levels = ["a", "b"].map((name, value) =>
    level(name, { variables: [{ name: "n", type: "int", value }], scene: { props: [{ id: name, tags: ["t"] }] } }),
  );
  const { runtime } = begin(file({ levels }, graph({})));
  expect(() => runtime.get("n")).toThrow(/no variable/);
  expect(() => runtime.enterLevel("c")).toThrow(/no level "c".*a, b/);
  runtime.enterLevel("a");
  runtime.set("n", 7);
  runtime.enterLevel("b");
  expect([runtime.level, runtime.get("n"), runtime.entities(), runtime.tags("b")]).toEqual(["b", 1, ["b"], ["t"]]);
  runtime.enterLevel("a");
  expect(runtime.get("n")).toBe(0);
});

test("a level changes once the chain has ended, and the last one asked for wins", () => {
  const main = graph(
    { s: ["start"], one: ["level", { level: "a" }], two: ["level", { level: "b" }], t: say("still here") },
    "s > one > two > t",
  );
  expect(texts(play(file({ levels: [level("a", {}), level("b", {})] }, main), 1))).toEqual(["still here", "level b"]);
});

test("levels that enter each other for ever are stopped as a runaway", { timeout: 60_000 }, () => {
  const bounce = (name, other) => level(name, {}, { s: ["start"], go: ["level", { level: other }] }, "s > go");
  const { runtime, outputs } = begin(file({ levels: [bounce("a", "b"), bounce("b", "a")] }, graph({})));
  runtime.enterLevel("a");
  expect(outputs.filter(({ kind }) => kind === "fault")).toHaveLength(1);
});

test.each([false, true])("a level's looping sound and pending call end when it is left (remember: %s)", (remember) => {
  const nodes = { s: ["start"], hum: ["sound", { sound: "hum", loop: true }], q: ["do", { action: "ask" }] };
  const document = file(
    { actions: [{ name: "ask", waits: true }], levels: [level("a", { remember }, nodes, "s > hum > q")] },
    graph({}),
  );
  const seen = [];
  const actions = {
    ask: (_args, call) => (seen.push(`call ${call.resumed}`), call.onCancel(() => seen.push("cancel"))),
  };
  const first = begin(document, { actions });
  first.runtime.enterLevel("a");
  first.runtime.enterLevel(null);
  const second = begin(document, { actions, snapshot: throughJson(first.runtime.snapshot()) });
  second.runtime.tick(1);
  second.runtime.enterLevel("a");
  const effects = [...first.outputs, ...second.outputs].flatMap(({ kind, action }) =>
    kind === "effect" ? action : [],
  );
  expect([seen, effects]).toEqual([
    ["call false", "cancel", `call ${remember}`],
    ["play", "stop", "play"],
  ]);
});

test("a level's walls block sight only while it is loaded", () => {
  const main = graph(
    { beat: ["every", { seconds: 1 }], t: say("${lineOfSight(vec3(0, 0, 5), vec3(9, 0, 5))}") },
    "beat > t",
  );
  const walled = level("a", { scene: { walls: [{ min: [4, -9, 0], max: [5, 9, 9] }] } });
  expect(play(file({ levels: [walled] }, main), 2, [goTo(1.5, "a")])).toEqual(["1 true", "1.5 level a", "2 false"]);
});

test.each([
  [
    "another level's variable",
    [level("a", { variables: [{ name: "n", type: "int" }] }), level("b", {}, { t: say("${n}") })],
    { level: "b", graph: "main", message: expect.stringContaining('belongs to the level "a"') },
  ],
  [
    "a name that the game has",
    [level("a", { variables: [{ name: "gold", type: "int" }] })],
    { path: "levels[0].variables[0].name" },
  ],
  ["a misspelt level", [level("cave", {}, { go: ["level", { level: "caev" }] })], { fix: 'Did you mean "cave"?' }],
])("%s is an error", (_name, levels, expected) => {
  expect(errorsIn(file({ variables: { gold: 0 }, levels }, graph({})))).toMatchObject([expected]);
});

describe("a save from before an edit", () => {
  const { runtime } = begin(file({ levels: [cave(true), level("yard", {})] }, bat));
  runtime.enterLevel("cave");
  runtime.tick(1);
  runtime.enterLevel("yard");
  const snapshot = throughJson(runtime.snapshot());

  test("starts what is new in a level that is put away, only once that is entered", () => {
    const edited = cave(true);
    edited.scene.props.push({ id: "c", tags: ["bat"] });
    edited.graphs.push({
      ...graph({ n: ["after", { seconds: 1 }], e: ["watch", { if: true }], t: say("new") }, "n > t", "e.rose > t"),
      name: "more",
    });
    const game = begin(file({ levels: [edited, level("yard", {})] }, bat), { snapshot });
    game.runtime.tick(9);
    game.runtime.enterLevel("cave");
    game.runtime.tick(2);
    expect(game.lines.slice(0, 5)).toEqual(["10 level cave", "10 added c", "10 new", "11 new", "12 b flaps"]);
  });

  test("lists a level that is gone, and lets its entities go", () => {
    const game = begin(file({ levels: [level("yard", {})] }, bat), { snapshot });
    game.runtime.tick(9);
    expect(game.runtime.dropped).toContainEqual(expect.stringContaining('the level "cave"'));
    expect([game.runtime.engine.runCount, game.lines.filter((line) => !line.includes("warning"))]).toEqual([0, []]);
  });
});

test("being put away changes nothing in a random level but when things happen", { timeout: 200_000 }, () => {
  let compared = 0;
  for (let seed = 0; seed < Number(process.env.CUEWIRE_RUNS ?? 40); seed++) {
    const { graphs, scene, scenarios, ...declared } = randomGraph(seed, { asBehaviour: seed % 2 > 0 });
    const props = ["A", "B", "C"].map((id) => ({ id, tags: ["player", "actor"] }));
    const document = {
      ...declared,
      graphs: [],
      levels: [{ name: "here", remember: true, scene: { ...scene, props: [...scene.props, ...props] }, graphs }],
    };
    const inputs = scenarios[0].inputs.filter((input) => input.set || input.emit);
    const run = (gap) => {
      const { runtime, lines } = begin(document, { seed });
      let game = runtime;
      runtime.enterLevel("here");
      for (let at = 0; at < 12 && lines.length < 3000; at += 0.25) {
        for (const { set, of, emit, who } of inputs.filter((input) => input.at === at))
          if (set) game.set(set, of);
          else game.emit(emit, {}, { who });
        game.tick(0.125);
        if (gap > 0 && at === 5) {
          game.enterLevel(null);
          game.tick(gap);
          const loaded = begin(document, { snapshot: throughJson(game.snapshot()) });
          loaded.lines.push = (line) => lines.push(line);
          (game = loaded.runtime).enterLevel("here");
        }
        game.tick(0.125);
      }
      const shifted = lines.map((line) =>
        line.replace(/^\S+/, (at) => (at > 5.125 ? Math.round((at - gap) * 1e6) / 1e6 : at)),
      );
      return shifted.filter((line) => !/ (level|cancel) /.test(line));
    };
    const expected = run(0);
    if (expected.length >= 2900) continue;
    expect(run(64), `seed ${seed}`).toEqual(expected);
    compared += expected.length;
  }
  expect(compared).toBeGreaterThan(1000);
});

describe("where players arrive", () => {
  const scene = {
    spawns: [{ position: [10, 0, 0] }, { position: [20, 0, 0] }],
    props: [{ id: "stairs", values: { position: [0, 50, 0] } }],
    zones: [{ name: "pit", center: [0, 0, 0], radius: 1 }],
  };
  const nodes = {
    s: ["start"],
    t: say("${players().map(p => p.position)}"),
    z: ["zone", { zone: "pit" }],
    f: say("fell"),
  };
  const going = (at) =>
    file(
      { levels: [level("cave", { scene }, nodes, "s > t", "z.enter > f")] },
      graph({ later: ["after"], go: ["level", { level: "cave", at }] }, "later > go"),
    );
  const visit = (at) => texts(play(going(at), 2, [player("A"), player("B")])).slice(1);

  test("at the spawn points or the named prop, before any zone finds them where they were", () => {
    expect(visit("")).toEqual(["[(10, 0, 0), (20, 0, 0)]"]);
    expect(visit("stairs")).toEqual(["[(0, 50, 0), (0, 50, 0)]"]);
  });

  test("a prop that the level lacks is an error, or if it is computed, a fault", () => {
    expect(errorsIn(going("stair"))).toMatchObject([{ code: "unknown-arrival", fix: 'Did you mean "stairs"?' }]);
    expect(visit({ expr: "`stair${now}`" })).toEqual([expect.stringMatching(/^fault/), "[(10, 0, 0), (20, 0, 0)]"]);
  });
});
