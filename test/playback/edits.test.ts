/** What becomes of lasting effects and messages when a game is saved, and loaded into an edited graph. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile, createClient, createRuntime, createServer, localClient } from "../../src/index.ts";
import { hotProgram } from "../../src/runtime/hot.ts";
import { sampleScreen } from "../../src/source.ts";
import { begin, effectNode, effectNodes, effectsFile, NODES } from "./random-effects.ts";
import { expr, lines } from "./support.ts";

const json = (value) => JSON.parse(JSON.stringify(value));
const ARGS = { n: 1, x: 0.5, words: "hum" };

/** What is on for good, leaving out when it began. */
function on(client) {
  const { fade, rumbles } = sampleScreen(client.screen, client.now);
  return {
    effects: client
      .lasting()
      .map(({ at: _at, client: _client, ...effect }) => effect)
      .sort((a, b) => a.key.localeCompare(b.key)),
    fade,
    rumbles: lines(rumbles, "index", "strength").sort(),
  };
}

const ofEffects = (dropped) => dropped.filter((notice) => !notice.includes("memory and waits"));

const NOTHING = { effects: [], fade: { color: [0, 0, 0, 0], modulate: false }, rumbles: [] };

/** Each way of running a graph and then moving to another. `emit` reaches the side that has the nodes. */
const GAMES = {
  "a single-player game": (side) => (nodes) => solo(nodes, side, false),
  "a hot reload": (side) => (nodes) => solo(nodes, side, true),
  "a server and its client": (side) => (nodes) => remote(nodes, side),
};

function solo(nodes, side, isHot) {
  const outputs = [];
  const onOutput = (output) => outputs.push(output);
  const hot = { data: {}, invalidate: (reason) => expect.fail(reason) };
  const first = compile(effectsFile(nodes, {}, side));
  let runtime = createRuntime(isHot ? hotProgram(first, hot) : first, { onOutput });
  begin(runtime);
  const game = {
    outputs,
    client: localClient(runtime),
    emit: (event) => (side === "server" ? runtime.emit(event, ARGS, { who: "A" }) : game.client.emit(event, ARGS)),
    tick: (seconds) => runtime.tick(seconds),
    edit(edited) {
      const program = compile(effectsFile(edited, {}, side));
      outputs.length = 0;
      if (isHot) hotProgram(program, hot);
      else {
        runtime = createRuntime(program, { onOutput, snapshot: json(runtime.snapshot()) });
        game.client = localClient(runtime);
      }
      return ofEffects(runtime.dropped);
    },
  };
  return game;
}

function remote(nodes, side) {
  const outputs = [];
  let server;
  const start = (each, saved = {}) => {
    const program = compile(effectsFile(each, {}, side));
    server = createServer(program, { onOutput() {}, snapshot: saved.server });
    game.client = createClient(program, { snapshot: saved.client, onOutput: (output) => outputs.push(output) });
    server.connect("A", { send: (bytes) => game.client.receive(bytes) });
  };
  const game = {
    outputs,
    emit: (event) => (side === "server" ? server.emit(event, ARGS, { who: "A" }) : game.client.emit(event, ARGS)),
    tick(seconds) {
      server.tick(0);
      server.tick(seconds);
      game.client.tick(seconds);
    },
    edit(edited) {
      outputs.length = 0;
      start(edited, json({ server: server.snapshot(), client: game.client.snapshot() }));
      return ofEffects([...server.dropped, ...game.client.runtime.dropped]);
    },
  };
  start(nodes);
  begin(server);
  game.client.see([{ id: "A", tags: ["player"], position: [0, 0, 36], angles: [0, 0, 0] }]);
  game.tick(0);
  return game;
}

const ways = Object.entries(GAMES).flatMap(([name, open]) =>
  ["server", "client"].map((side) => [name, side, open(side)]),
);
const CHIME = ["chat", {}];

describe.each(ways)("in %s, with the nodes on the %s", (_name, side, open) => {
  function playing(nodes) {
    const game = open(nodes);
    game.emit("all");
    game.tick(10);
    return game;
  }

  test.each([
    ["sound", { loop: true, pitch: expr("x * 100") }, { volume: 0.3 }],
    ["sound", { loop: true, key: "old" }, { key: "new", sound: "wind" }],
    ["light", { lasting: true, follow: true, position: [0, 0, 60] }, { position: [0, 8, 90] }],
    ["fade", { stay: true }, { color: "#ff000080", modulate: true }],
    ["fade", { stay: true, color: expr("rgb(n, 9, 0)") }, { key: "new" }],
    ["rumble", { loop: true }, { strength: 0.25, preset: 12 }],
  ])("a %s with %j that is given %j carries on as the edited node would, and stops", (type, fields, edit) => {
    const edited = [[type, { ...fields, ...edit }], CHIME];
    const game = playing([[type, fields], CHIME]);
    const before = on(game.client);
    expect(game.edit(edited)).toEqual([]);
    game.tick(10);
    expect(on(game.client)).toEqual(on(playing(edited).client));
    if (!edit.key) expect(on(game.client)).not.toEqual(before);
    game.emit("stop0");
    game.tick(10);
    expect(on(game.client)).toEqual(NOTHING);
  });

  test.each([
    [["sound", { loop: true }], null, "sound", "the node is gone"],
    [["sound", { loop: true }], ["light", { lasting: true }], "sound", "the node is gone"],
    [["sound", { loop: true }], ["sound", {}], "sound", "it no longer lasts"],
    [["sound", { loop: true }], ["sound", { loop: true, to: "who" }], "sound", "it now goes to other players"],
    [
      ["sound", { loop: true }],
      ["sound", { loop: true, key: expr("words") }],
      "sound",
      "it now computes a value that it did not",
    ],
    [["fade", { stay: true }], null, "Fade", "the node is gone"],
    [["fade", { stay: true }], ["fade", {}], "Fade", "it no longer lasts"],
    [["rumble", { loop: true }], ["fade", { stay: true }], "Rumble", "the node is gone"],
  ])("%j that becomes %j is ended, and listed", (before, after, name, why) => {
    const game = playing([before, CHIME]);
    expect(on(game.client)).not.toEqual(NOTHING);
    expect(game.edit([after, CHIME])).toEqual([`Dropped the ${name} of ${side}/fx0 from the snapshot: ${why}.`]);
    game.tick(10);
    expect(on(game.client)).toEqual(NOTHING);
  });

  test("one is listed even when no effect node is left", () => {
    const game = playing([
      ["sound", { loop: true }],
      ["fade", { stay: true }],
    ]);
    expect(game.edit([null, null])).toEqual([expect.stringContaining("sound of"), expect.stringContaining("Fade of")]);
    game.tick(10);
    // A single-player game with nothing to show has no client.
    if (game.client) expect(on(game.client)).toEqual(NOTHING);
  });

  test("after any edit, unless something is listed, what is on is what the edited graph would have on", () => {
    const edit = fc.tuple(fc.nat(NODES - 1), fc.option(effectNode), fc.boolean());
    let compared = 0;
    fc.assert(
      fc.property(effectNodes, edit, (given, [place, other, merges]) => {
        // Nodes that share a key or purge would make the order of their calls matter.
        const apart = (node, i) =>
          node && [
            node[0],
            {
              ...node[1],
              ...(node[1].key !== undefined && { key: `k${i}` }),
              ...(node[1].purge && { purge: false }),
              ...(node[0] === "rumble" && { preset: i + 1 }),
            },
          ];
        const nodes = given.map(apart);
        const [type, fields] = nodes[place];
        const literals = Object.entries(other?.[0] === type ? other[1] : {}).filter(([, value]) => !value.expr);
        const edited = nodes
          .with(place, merges ? [type, { ...fields, ...Object.fromEntries(literals) }] : other)
          .map(apart);
        const [game, fresh] = [playing([...nodes, CHIME]), playing([...edited, CHIME])];
        const wasOn =
          JSON.stringify(on(game.client)) !== JSON.stringify(on(playing([...nodes.with(place, null), CHIME]).client));
        const dropped = game.edit([...edited, CHIME]);
        game.tick(10);
        const expected = dropped.length > 0 || !wasOn ? playing([...edited.with(place, null), CHIME]) : fresh;
        expect(on(game.client)).toEqual(on(expected.client));
        for (const notice of dropped) expect(notice).toContain(`/fx${place} `);
        compared += Number(wasOn && dropped.length === 0);
      }),
      { seed: 8, numRuns: Number(process.env.CUEWIRE_RUNS ?? 30) },
    );
    expect(compared).toBeGreaterThan(0);
  }, 600_000);
});

describe("in a single-player game", () => {
  const loop = (fields) => [
    ["sound", { loop: true, ...fields }],
    ["hudText", { hold: 60 }],
  ];

  test("only what has changed is output again, and the rest of the screen stays", () => {
    const game = solo([...loop({}), ["light", { lasting: true }]], "server", false);
    game.emit("all");
    game.edit([...loop({ volume: 0.5 }), ["light", { lasting: true }]]);
    expect(game.client.lasting()).toMatchObject([{ name: "sound", volume: 0.5 }, { name: "light" }]);
    game.tick(1);
    expect(lines(game.outputs, "name", "action", "volume")).toEqual(["sound play 0.5"]);
    expect(game.client.screen.hud).toHaveLength(1);
  });

  test("one that is waiting out its delay still starts on time", () => {
    const game = solo(loop({ delay: 2 }), "server", false);
    game.emit("in0");
    game.tick(0.5);
    game.edit(loop({ delay: 2, volume: 0.5 }));
    game.tick(5);
    expect(lines(game.outputs, "at", "volume")).toEqual(["2 0.5"]);
  });

  test("a held fade keeps the colour that a hook gave it, until its node is edited", () => {
    const hooked = (color) => {
      const document = effectsFile([["fade", { stay: true, color }]]);
      const hook = { id: "hook", type: "hookMessage", fields: { message: "Fade", mode: "intercept" } };
      const dim = { id: "dim", type: "changeMessage", fields: { message: "Fade", field: "color", value: "#010203" } };
      document.graphs.push({ name: "hooks", nodes: [hook, dim], wires: [["hook.out", "dim.in"]] });
      return compile(document);
    };
    const first = createRuntime(hooked("#fff"));
    first.emit("all");
    const colors = ["#fff", "#f00"].map((color) => {
      const runtime = createRuntime(hooked(color), { snapshot: first.snapshot() });
      runtime.tick(5);
      return on(localClient(runtime)).fade.color;
    });
    expect(colors).toEqual([
      [1, 2, 3, 255],
      [255, 0, 0, 255],
    ]);
  });
});
