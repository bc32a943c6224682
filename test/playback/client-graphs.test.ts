import { describe, expect, test } from "vitest";
import { check, compile, createClient, createRuntime, createServer } from "../../src/index.ts";
import { mistakesIn } from "../runtime/graphs.ts";
import { clientGraph, expr, file, graph, join, lines, oneEffect, run } from "./support.ts";

const go = (at, who = "A") => ({ at, emit: "go", who });
const players = [join("A", 0, [10, 0, 36]), join("B", 0, [200, 0, 36])];
const sender = (fields = {}, rows?) =>
  graph({ go: ["on", { event: "go" }], play: ["playEvent", { event: "shot", ...fields }, rows] }, ["go.out play.in"]);
const hooker = (text) =>
  clientGraph({ hook: ["hookEvent", { event: "SHOT" }], say: ["log", { text: expr(text) }] }, ["hook.out say.in"]);
const story = (outputs) => lines(outputs, "client", "text");

describe("a hook", () => {
  test("receives the whole call, and the values that its event declares", () => {
    const fields = { angles: [1, 2, 3], fparam2: 0.29, iparam1: -7, bparam1: true, delay: 0.5, hostOnly: true };
    const rows = [
      { id: "words", value: "naïve ✓" },
      { id: "victims", value: expr("players()") },
    ];
    const text =
      "`${who} ${origin} ${angles} ${ducking} ${fparam2} ${iparam1} ${bparam1} ${words} ${victims[1].position}`";
    const events = [{ name: "go" }, { name: "Shot", side: "client", args: { words: "text", victims: "entity[]" } }];
    const outputs = run(file([sender(fields, rows), hooker(text)], { events }), [
      ...players,
      { at: 0, tag: "ducking", of: "A" },
      go(1),
    ]);
    expect(lines(outputs, "at", "text")).toEqual([
      "1.5 A (10, 0, 36) (1, 2, 3) true 0.29 -7 true naïve ✓ (200, 0, 36)",
    ]);
  });

  test("can ask about the local player, and any player's body", () => {
    const text =
      "`${isLocal(who)} ${localPlayer()} ${viewHeight(who)} ${eye(who)} ${boundsMin(who)} ${boundsMax(who).z}`";
    expect(
      story(run(file([sender(), hooker(text)]), [...players, go(1), { at: 2, tag: "ducking", of: "B" }, go(2, "B")])),
    ).toEqual([
      "A true A 28 (10, 0, 64) (-16, -16, -36) 36",
      "B false B 28 (10, 0, 64) (-16, -16, -36) 36",
      "A false A 12 (200, 0, 48) (-16, -16, -18) 18",
      "B true B 12 (200, 0, 48) (-16, -16, -18) 18",
    ]);
  });

  test("asks the game, where it answers for itself", () => {
    const text = '`${modelIndex("shell")} ${modelIndex("nothing")} ${viewHeight(who)} ${boundsMax(who)}`';
    const answers = (world) => {
      const outputs = [];
      const runtime = createRuntime(compile(file([sender(), hooker(text)])), {
        world,
        onOutput: (o) => outputs.push(o),
      });
      runtime.add("A");
      runtime.emit("go", {}, { who: "A" });
      return outputs[0].text;
    };
    expect(answers(undefined)).toBe("1 0 0 (0, 0, 0)");
    const world = { modelIndex: (name) => name.length, viewHeight: () => 1.7, bounds: () => ({ max: [1, 1, 2] }) };
    expect(answers(world)).toBe("5 7 1.7 (1, 1, 2)");
  });

  test("works on a client that is shown no entities", () => {
    const program = compile(file([sender(), hooker("`${who} ${isLocal(who)} ${who.position}`")]));
    const outputs = [];
    const [server, client] = [createServer(program), createClient(program, { onOutput: (o) => outputs.push(o) })];
    server.connect("A", { send: (bytes) => client.receive(bytes) });
    server.add("A", { values: { position: [1, 2, 3] } });
    server.emit("go", {}, { who: "A" });
    client.tick(0);
    expect(story(outputs)).toEqual(["A A true (1, 2, 3)"]);
  });

  test("is told of an invoker that has since been removed", () => {
    const inputs = [join("A"), { at: 0, add: "bomb" }, go(1, "bomb"), { at: 1.5, remove: "bomb" }];
    expect(story(run(file([sender({ delay: 1 }), hooker("`${who} ${exists(who)}`")]), inputs))).toEqual([
      "A bomb false",
    ]);
  });

  test("that plays its own event again cannot spin", () => {
    const loop = clientGraph(
      { hook: ["hookEvent", { event: "shot" }], again: ["playEvent", { event: "shot" }], say: ["log", { text: "x" }] },
      ["hook.out again.in", "again.out say.in"],
    );
    const { length } = run(file([sender(), loop]), [join("A"), go(0)], 1, { fps: 10 });
    expect(length).toBeGreaterThan(9);
    expect(length).toBeLessThan(25);
  });

  test("can cancel an invoker's queued events", () => {
    const nodes = {
      go: ["on", { event: "go" }],
      play: ["playEvent", { event: "shot", delay: 2 }],
      halt: ["on", { event: "halt" }],
      stop: ["playEvent", { event: "stop" }],
    };
    const canceller = {
      ...clientGraph({ hook: ["hookEvent", { event: "stop" }], drop: ["cancelEvents", { event: "Shot" }] }, [
        "hook.out drop.in",
      ]),
      name: "other",
    };
    const document = file([graph(nodes, ["go.out play.in", "halt.out stop.in"]), hooker("who"), canceller]);
    expect(story(run(document, [...players, go(1), go(1, "B"), { at: 2, emit: "halt", who: "A" }]))).toEqual([
      "A B",
      "B B",
    ]);
  });
});

describe("a client's view of entities", () => {
  const moves = [join("A"), { at: 1.234, set: { position: [50, 0, 0] }, of: "A" }];

  test("wakes a condition at the instant of a move", () => {
    const nodes = {
      far: ["watch", { if: expr("localPlayer().position.x > 9"), quiet: true }],
      say: ["log", { text: "far" }],
    };
    expect(lines(run(file([clientGraph(nodes, ["far.rose say.in"])]), moves, 3, { fps: 1 }), "at")).toEqual(["1.234"]);
  });

  test("is up to date for a timer and for a press, in the middle of a timed move too", () => {
    const slide = graph({ go: ["on", { event: "go" }], slide: ["move", { to: [150, 0, 0] }] }, ["go.out slide.in"]);
    const nodes = {
      beat: ["every", { seconds: 1.25 }],
      pressed: ["on", { event: "fire" }],
      say: ["log", { text: expr("localPlayer().position.x") }],
    };
    const events = [{ name: "go" }, { name: "fire", side: "client" }];
    const document = file([slide, clientGraph(nodes, ["beat.out say.in", "pressed.out say.in"])], { events });
    const outputs = run(document, [...moves, go(2), { at: 2.75, press: "fire", of: "A" }], 3, { fps: 1 });
    expect(lines(outputs, "at", "text")).toEqual(["1.25 50", "2.5 100", "2.75 125"]);
  });
});

test("a client graph that runs every tick keeps the outputs in time order", () => {
  const beat = (seconds) => ({ beat: ["every", { seconds }], say: ["log", { text: "x" }] });
  const document = file([graph(beat(0.03), ["beat.out say.in"]), clientGraph(beat(0), ["beat.out say.in"])]);
  const outputs = run(document, [join("A")], 1, { fps: 10 });
  const times = outputs.map(({ at }) => at);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(outputs.filter(({ client }) => client)).toHaveLength(11);
});

describe("mistakes", () => {
  const found = (document) => mistakesIn(document).map(({ severity, code, node }) => `${severity} ${code} ${node}`);

  test("an event that nobody hooks is a warning when compiled, and when played", () => {
    expect(found(file([sender()]))).toEqual(["warning unhooked-event play"]);
    expect(check(file([sender({ event: "shoot" }), hooker("1")]))[0].fix).toBe('Did you mean "shot"?');
    expect(run(file([sender()]), [join("A"), go(1)])).toEqual([
      { at: 1, kind: "warning", client: "A", message: 'The event "shot" was played, but nothing hooks it.' },
    ]);
  });

  test("a second hook is a warning, and the first stays", () => {
    const document = file([sender(), hooker("1"), { ...hooker("2"), name: "other" }]);
    expect(found(document)).toEqual(["warning hooked-twice hook"]);
    expect(story(run(document, [join("A"), go(1)]))).toEqual(["A 1"]);
  });

  test.each([
    ["error wrong-side fx", oneEffect("branch", { if: expr("isLocal(who)") })],
    ["error wrong-side hook", file([graph({ hook: ["hookEvent", { event: "shot" }] })])],
    ["error missing-field play", file([sender({ event: " " })])],
    ["error closed-event tell", file([clientGraph({ tell: ["raise", { event: "go" }] })])],
    [
      "error bad-name play",
      file([sender()], { events: [{ name: "go" }, { name: "shot", side: "client", args: { origin: "int" } }] }),
    ],
    ["warning unused-field fx", oneEffect("sound", { players: expr("players()") })],
    ["warning unused-field fx", oneEffect("light", { key: "lamp" })],
  ])("%s", (expected, document) => {
    expect(found(document)).toEqual([expected]);
  });

  test("a fault in a client graph names its client, at game time", () => {
    const outputs = run(file([sender(), hooker("[1][iparam1 + 5]")]), [join("A", 3), go(4)]);
    expect(outputs).toMatchObject([{ at: 4, kind: "fault", client: "A", graph: "client", node: "say" }]);
  });

  test("a muted effect plays nothing and passes its signal on", () => {
    const nodes = { go: ["on", { event: "go" }], fx: ["sound"], say: ["log", { text: "on" }] };
    const document = file([graph(nodes, ["go.out fx.in", "fx.out say.in"])]);
    document.graphs[0].nodes[1].muted = true;
    expect(lines(run(document, [join("A"), go(1)]), "kind")).toEqual(["log"]);
  });
});
