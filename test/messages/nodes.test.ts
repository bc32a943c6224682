import { describe, expect, test } from "vitest";
import { compile, createRuntime } from "../../src/index.ts";
import { standardLibrary } from "../../src/nodes/library.ts";
import { roleOf } from "../../src/runtime/messages/roles.ts";
import { GAMES } from "../../src/source.ts";
import { expr, file, graph, join, play, problems } from "./games.ts";

const one = (type, fields = {}, rest = {}, rows?) => file({ it: [type, fields, rows] }, ["go it"], rest);
const stoppable = (type, fields) => file({ it: [type, fields] }, ["go it", "halt it.stop"]);
const alphas = (game, id, times) => times.map((time) => game.screen(id, time).fade.color[3]);
const hudTexts = ({ hud }) => hud.map(({ lines }) => lines[0].map(({ text }) => text).join(""));

describe("Fade", () => {
  test("is a real message to the one client of a single-player game", () => {
    const outputs = [];
    const program = compile(one("fade", { color: "#ff000080", seconds: 2 }));
    const runtime = createRuntime(program, { onOutput: (output) => outputs.push(output) });
    runtime.tick(1);
    runtime.emit("go");
    runtime.tick(0.5);
    const fields = { duration: 1024, holdTime: 256, flags: 1, color: [255, 0, 0, 128] };
    expect(outputs).toEqual([{ at: 1, kind: "message", client: "local", name: "Fade", fields }]);
  });

  test.for(GAMES)("is clearly seen with no field set, in the profile %s", (messageProfile) => {
    const game = play(one("fade", {}, { messageProfile })).at(10, "go");
    expect(alphas(game, "B", [10, 10.5, 11, 11.6])).toEqual([255, 255, 127, 0]);
  });

  test.for(["in", "out", "outIn"])("%s over no time is seen, even at 30 frames a second", (direction) => {
    const game = play(one("fade", { direction, seconds: 0, hold: 0 })).at(100, "go");
    expect(alphas(game, "A", [100 + 1 / 30, 100.3])).toEqual([255, 0]);
  });

  test("goes out and comes back in", () => {
    const game = play(one("fade", { direction: "outIn", hold: 1 })).at(1, "go");
    expect(alphas(game, "A", [1, 1.5, 2, 3, 3.5, 4.1])).toEqual([0, 128, 255, 255, 127, 0]);
  });

  test("that stays reaches a late joiner, and clears for all on stop", () => {
    const game = play(stoppable("fade", { stay: true, reliable: false }))
      .at(1, "go")
      .at(200, join("C"));
    expect(["A", "C"].flatMap((id) => alphas(game, id, [202]))).toEqual([255, 255]);
    game.at(210, "halt").at(210, join("D"));
    expect(["A", "C", "D"].flatMap((id) => alphas(game, id, [210.5]))).toEqual([127, 127, 0]);
    game.at(220, "halt");
    expect(game.fields("A")).toHaveLength(2);
  });

  test("that stays is replaced by the next with its key, and stopped for one player alone", () => {
    const color = expr("amount > 0 ? rgb(255, 0, 0) : rgb(0, 0, 255)");
    const game = play(stoppable("fade", { stay: true, to: "who", color, seconds: 0 }));
    game.at(1, { emit: "go", who: "A" }, { emit: "go", who: "A", args: { amount: 1 } }, { emit: "go", who: "B" });
    game.at(2, { emit: "halt", who: "A" });
    expect(game.screen("A", 2.5).fade.color).toEqual([255, 0, 0, 127]);
    expect(game.screen("B", 9).fade.color).toEqual([0, 0, 255, 255]);
    const clearing = game.outputs.findLast(({ client }) => client === "A");
    expect(clearing.fields.color).toEqual([255, 0, 0, 255]);
  });

  test("that stays does not uncover the view when it is sent again", () => {
    const game = play(one("fade", { stay: true })).at(1, "go");
    expect(alphas(game.at(5, "go"), "A", [5, 5.5])).toEqual([255, 255]);
  });

  test("with purge ends one that stays, for later joiners too", () => {
    const game = play(
      file({ held: ["fade", { stay: true }], wipe: ["fade", { purge: true }] }, ["go held", "halt wipe"]),
    );
    game.at(1, "go").at(5, "halt").at(6, join("C"));
    expect(["A", "C"].flatMap((id) => alphas(game, id, [9]))).toEqual([0, 0]);
  });

  test("faults on a computed time that its profile cannot carry", () => {
    const game = play(one("fade", { seconds: expr("amount") }, { messageProfile: "csgo" }));
    game.at(1, ...[200, -1].map((amount) => ({ emit: "go", args: { amount } })));
    expect(game.texts("fault")).toEqual([
      expect.stringMatching(/127.99 s in CS:GO, not 200 s/),
      expect.stringMatching(/not -1 s/),
    ]);
    expect(game.fields("A")).toEqual([]);
  });
});

describe("HUD Text", () => {
  test.for(["protobuf", "tf2", "dota2"])("is clearly seen with no field set, in the profile %s", (messageProfile) => {
    const game = play(one("hudText", {}, { messageProfile })).at(1, "go");
    expect(game.screen("A", 2).hud[0].lines).toEqual([[{ text: "Hello", color: [254, 254, 254, 255], hidden: false }]]);
    expect(game.screen("A", 5).hud).toEqual([]);
  });

  test("with no times at all is still seen", () => {
    const game = play(one("hudText", { hold: 0, fadeIn: 0, fadeOut: 0 })).at(1, "go");
    expect(hudTexts(game.screen("A", 1.05))).toEqual(["Hello"]);
  });

  test("replaces text at the same position, and leaves other positions and named channels alone", () => {
    const nodes = {
      a: ["hudText", { text: "named", channel: 0 }],
      b: ["hudText", { text: "old" }],
      c: ["hudText", { text: "score", x: 0.05, y: 0.05 }],
      d: ["hudText", { text: "new" }],
    };
    expect(
      hudTexts(
        play(file(nodes, ["go a b c d"]))
          .at(1, "go")
          .screen("A", 2),
      ),
    ).toEqual(["named", "score", "new"]);
  });

  test("cuts computed text that is too long", () => {
    const game = play(one("hudText", { text: expr("text") }, { messageProfile: "tf2" }));
    game.at(1, { emit: "go", args: { text: "🎮".repeat(56) } });
    expect(game.texts("fault")).toEqual([]);
    expect(game.fields("A")).toMatchObject([{ text: "🎮".repeat(55) }]);
  });
});

test.for(["protobuf", "hl2dm"])("the text nodes show text as it was given, in the profile %s", (messageProfile) => {
  const text = "100%s1 é";
  const nodes = {
    a: ["chat", { text: `\x04${text}`, color: "#f80" }],
    b: ["centerText", { text }],
    c: ["hint", { text }],
    d: ["keyHint", { text }],
    e: ["menu", { text }, { cmd: "1" }],
  };
  const game = play(file(nodes, ["go a b c d e", "halt e.stop"], { messageProfile })).at(1, "go");
  expect(game.screen("A", 2)).toMatchObject({
    chat: [{ spans: [{ text: ` ${text}`, color: [255, 136, 0, 255] }] }],
    center: { text },
    hint: { text },
    keyHint: { text },
    menus: [{ name: "info", keys: Object.entries({ title: "Welcome", type: "0", msg: text, cmd: "1" }) }],
  });
  expect(game.at(3, "halt").screen("A", 3).menus).toEqual([]);
});

test("Shake moves the view until it is stopped", () => {
  const game = play(stoppable("shake", {})).at(1, "go");
  const sizes = [1.05, 1.1, 1.15, 1.2].map((time) => Math.hypot(...game.screen("A", time).shake.offset));
  expect(Math.max(...sizes)).toBeGreaterThan(2);
  expect(game.at(1.3, "halt").screen("A", 1.4).shake.offset).toEqual([0, 0, 0]);
});

test("Shake weakens with distance", () => {
  const game = play(one("shake", { radius: 400 }));
  const place = (of, x) => ({ set: { position: [x, 0, 0] }, of });
  game.at(1, join("C"), place("A", 0), place("B", 300), place("C", 400), { emit: "go", who: "A" });
  expect(["A", "B", "C"].map((id) => game.fields(id)[0]?.amplitude)).toEqual([8, 2, undefined]);
});

test("Shake with a radius works in a single-player game, with or without a player", () => {
  const amplitudes = [];
  const program = compile(one("shake", { radius: 400, position: [0, 0, 0] }));
  const runtime = createRuntime(program, { onOutput: ({ fields }) => amplitudes.push(fields.amplitude) });
  runtime.emit("go");
  runtime.add("hero", { tags: ["player"], values: { position: [200, 0, 0] } });
  runtime.emit("go");
  runtime.tick(0.1);
  expect(amplitudes).toEqual([8, 4]);
});

test("a looping Rumble reaches a late joiner, and stops", () => {
  const game = play(stoppable("rumble", { loop: true, strength: 0.5 }))
    .at(1, "go", "go")
    .at(5, join("C"));
  for (const id of ["A", "C"]) expect(game.screen(id, 9).rumbles).toMatchObject([{ index: 14, strength: 0.5 }]);
  expect(game.at(10, "halt").screen("C", 10).rumbles).toEqual([]);
});

test("messages arrive once and in order under loss and jitter", () => {
  const game = play(one("chat", { text: expr("amount") }), { latency: 0.05, jitter: 0.04, loss: 0.3 });
  const numbers = Array.from({ length: 40 }, (_, i) => i);
  for (const amount of numbers) game.at(1 + amount / 50, { emit: "go", args: { amount } });
  game.until(30);
  for (const id of ["A", "B"]) expect(game.fields(id).map(({ text }) => Number(text))).toEqual(numbers);
});

describe("a declared message", () => {
  const messages = [{ name: "Score", args: { points: "int", by: "entity", tint: "color" } }];
  const receiving = graph(
    { got: ["onMessage", { message: "Score" }], say: ["log", { text: expr("`${who}: ${points} by ${by} ${tint}`") }] },
    ["got say"],
    "client",
  );

  test.for(["protobuf", "css"])("reaches a client graph in the profile %s", (messageProfile) => {
    const rows = { points: expr("amount"), by: expr("who") };
    const game = play(
      one("sendMessage", { message: "Score", to: "others" }, { messageProfile, messages, graphs: [receiving] }, rows),
    );
    game.at(1, { emit: "go", who: "A", args: { amount: -3 } });
    expect(game.fields("B")).toEqual([{ points: -3, by: "A", tint: "#00000000" }]);
    expect(game.texts("log")).toEqual(["B: -3 by A #00000000"]);
  });

  test("is checked", () => {
    const wrong = [
      { name: "Fade" },
      { name: "M", args: { to: "int", hp: "int" }, bits: { hp: "coord" } },
      { name: "M" },
    ];
    expect(problems(file({}, [], { messages: wrong }))).toEqual([
      "error bad-name messages[0].name",
      "error bad-name messages[1].args",
      "error bad-value messages[1].bits",
      "error bad-name messages[2].name",
    ]);
    const small = [{ name: "M", args: { hp: "int" }, bits: { hp: "byte" } }];
    expect(problems(one("sendMessage", { message: "M" }, { messages: small }, { hp: 256 }))).toEqual([
      "error message-limit it hp",
    ]);
    expect(problems(one("sendMessage", { message: "Nope" }))).toEqual(["error bad-value it message"]);
  });
});

test("a client graph receives standard messages in seconds and colours, and shows its own", () => {
  const nodes = { got: ["onMessage", { message: "Fade" }], show: ["hint", { text: expr("`${duration} ${color}`") }] };
  const game = play(
    one(
      "fade",
      { seconds: 1.5, to: "who" },
      { messageProfile: "csgo", graphs: [graph(nodes, ["got show"], "client")] },
    ),
  );
  game.at(1, { emit: "go", who: "A" });
  expect(["A", "B"].map((id) => game.screen(id, 2).hint?.text)).toEqual(["1.5 #000000ff", undefined]);
});

test.for([
  ["protobuf", "fade", { seconds: 500 }, []],
  ["tf2", "fade", { seconds: 127 }, []],
  ["tf2", "fade", { seconds: 128 }, ["error message-limit it seconds"]],
  ["csgo", "fade", { hold: 128 }, ["error message-limit it hold"]],
  ["tf2", "fade", { seconds: -1 }, ["error bad-value it seconds"]],
  ["tf2", "hudText", { text: "a".repeat(220) }, []],
  ["tf2", "hudText", { text: "a".repeat(221) }, ["error message-limit it text"]],
  ["tf2", "chat", { text: "é".repeat(127) }, ["error message-limit it text"]],
  ["l4d2", "hudText", {}, ["warning undrawn-message it"]],
  ["dota2", "hudText", { hold: 9 }, ["warning message-limit it hold"]],
  ["dota2", "hint", {}, ["error message-limit it text"]],
  ["dota2", "menu", {}, ["error message-limit it"]],
])("the profile %s checks a %s (%#)", ([messageProfile, type, fields, expected]) => {
  expect(problems(one(type, fields, { messageProfile }))).toEqual(expected);
});

test.for([...standardLibrary.values()].filter(roleOf))(
  "$title has no problem fresh from the palette, and nor have its presets",
  (definition) => {
    const { type, side, starter = {}, presets = [] } = definition;
    for (const { fields, rows } of [starter, ...presets])
      expect(
        problems({ cuewire: 2, graphs: [{ name: "main", side, nodes: [{ id: "it", type, fields, rows }] }] }),
      ).toEqual([]);
  },
);

test("a seventh position for HUD text is warned that it shares a channel", () => {
  const nodes = Object.fromEntries(
    [0, 1, 2, 3, 4, 5, 0, 6].map((line, i) => [`text${i}`, ["hudText", { y: line / 10 }]]),
  );
  expect(problems(file(nodes, []))).toEqual(["warning hud-channels text7 channel"]);
});
