import { describe, expect, test } from "vitest";
import { analyze } from "../../src/compiler/check/analyze.ts";
import { completionsAt } from "../../src/compiler/complete.ts";
import { compile, createRuntime, script, sendMessage } from "../../src/index.ts";
import { standardLibrary } from "../../src/nodes/library.ts";
import { testScenario } from "../../src/sandbox/expectations.ts";
import { runScenario } from "../../src/sandbox/scenario.ts";
import { begin, errorsIn, file, graph, play, player, say, x } from "../runtime/graphs.ts";
import { DATA, game, showing, valueOf } from "./game.ts";

const said = (document) => errorsIn(document).map(({ message, fix }) => `${message} ${fix ?? ""}`.trim());

test.each([
  ["mood", "wary"],
  ["wave", "bats"],
  ["queue", "[rats, bats]"],
  ["Mood", "[calm, wary, all out]"],
  ['mood == "wary" && "calm" != mood', "true"],
  ["mood == word", "false"],
  ['mood == (now > 5 ? "calm" : "wary")', "true"],
  ['now > 5 ? mood : "all out"', "all out"],
  ['["calm", "wary"].includes(mood)', "true"],
  ['["ogre", "bats"].indexOf(wave.id)', "1"],
  ['queue.includes("ogre")', "false"],
  ["queue.includes(word)", "false"],
  ['queue == ["rats", "bats"]', "true"],
  ['(queue + ["ogre"])[2].gap', "2"],
  ["waves[1].count + waves.length", "4"],
  ['waves["rats"].gap', "0"],
  ["waves[word].mood", "calm"],
  ['wave.then[0] == waves["ogre"]', "true"],
  ['wave.id == "bats"', "true"],
  ["Mood[wrap(Mood.indexOf(mood) + 2, Mood.length)]", "calm"],
  ["mood.toUpperCase()", "WARY"],
  ["waves.sortBy(w => w.mood)", "[ogre, bats, rats]"],
  ["Mood[word]", "fault l"],
])("%s is %s", (expr, value) => {
  expect(valueOf(expr)).toBe(value);
});

describe("a mistake is one error, with the likely spelling", () => {
  const WRAY = 'The enum Mood has no value "wray". Did you mean "wary"?';
  const OGER = 'The table waves has no row "oger". Did you mean "ogre"?';

  test.each([
    ['mood == "wray"', WRAY],
    ['"wray" != who.temper', WRAY],
    ['mood == (now > 1 ? "calm" : `wray`)', WRAY],
    ['["calm", "wray"].includes(mood)', WRAY],
    ['Mood.indexOf("wray")', WRAY],
    ['waves["oger"]', OGER],
    ['wave.id == "oger"', OGER],
    ['queue + ["oger"]', OGER],
    ["wave.cuont", 'The table waves has no column "cuont". Did you mean "count"?'],
    ["wavs[0]", 'There is no variable or signal value "wavs". Did you mean "wave"?'],
    ["Mood.calm", 'This gives a list (Mood[]), which has no "calm". Write Mood["calm"].'],
    ["waves.gap", 'This gives a list (waves[]), which has no "gap". Take one row first, as in waves[0].gap.'],
    ["mood == wave", '"==" cannot be used between one of Mood and one of waves.'],
    ["mood == 1", '"==" cannot be used between one of Mood and an int.'],
  ])("%s", (expr, message) => {
    expect(said(showing(expr))).toEqual([message]);
  });

  const setting = (variable, value) => game({}, graph({ s: ["start"], w: ["set", { variable, value }] }, "s > w"));
  const edited = (change) => {
    const document = showing("mood");
    change(document);
    return document;
  };

  test.each([
    ["a field", setting("mood", "wray"), WRAY],
    ["a field's expression", setting("mood", x('"wray"')), WRAY],
    ["a list in a field", setting("queue", ["bats", "oger"]), OGER],
    ["a number for an enum", setting("mood", 1), "This must be one of Mood, not 1."],
    [
      "computed text",
      setting("mood", x("word")),
      "This gives text, which cannot become one of Mood. To look it up by its name, write Mood[name].",
    ],
    ["a variable's value", edited((each) => (each.variables[0].value = "wray")), WRAY],
    ["a prop's value", edited((each) => (each.scene = { props: [{ id: "p", values: { temper: "wray" } }] })), WRAY],
    ["a cell", edited((each) => (each.tables[0].rows[1].mood = "wray")), WRAY],
    ["a cell of rows", edited((each) => (each.tables[0].rows[1].then = ["oger"])), OGER],
    [
      "a cell's type",
      edited((each) => (each.tables[0].rows[1].count = 1.5)),
      "Its count must be a whole number, not 1.5.",
    ],
    [
      "a cell's key",
      edited((each) => (each.tables[0].rows[1].gapp = 1)),
      'The table waves has no column "gapp". Did you mean "gap"?',
    ],
    [
      "an enum's cell left out",
      edited((each) => delete each.tables[0].rows[1].mood),
      "It has no mood. Choose a value of Mood.",
    ],
    ["a type", edited((each) => (each.variables[0].type = "Moood")), 'There is no type "Moood". Did you mean "Mood"?'],
    [
      "a built-in type",
      edited((each) => (each.variables[0].type = "flaot")),
      'There is no type "flaot". Did you mean "float"?',
    ],
    [
      "a repeated value",
      edited((each) => each.enums[0].values.push("calm")),
      'The value "calm" of Mood is used twice. Rename it.',
    ],
    [
      "a repeated row",
      edited((each) => ((each.tables[0].rows[2].id = "ogre"), each.variables.splice(2, 1))),
      'The row "ogre" of waves is used twice. Rename it.',
    ],
    [
      "a type's name",
      edited((each) => each.enums.push({ name: "int", values: [] })),
      'The name "int" is a built-in type. Rename it.',
    ],
    [
      "a table named as a variable",
      edited((each) => each.tables.push({ name: "word" })),
      'The name "word" is used for a variable and a table. Rename it.',
    ],
    [
      "a type with no values",
      edited(
        (each) => (
          each.enums.push({ name: "Empty", values: [] }),
          (each.variables[0] = { name: "mood", type: "Empty" })
        ),
      ),
      "Nothing can be of the type Empty, for it has no values. Add one.",
    ],
  ])("in %s", (_where, document, message) => {
    expect(said(document)).toEqual([message]);
  });

  test("a table whose file has not been read is the only error", () => {
    const document = showing('waves["bats"].count');
    Object.assign(document.tables[0], { from: "waves.csv", rows: undefined });
    expect(errorsIn(document).map(({ path, message }) => [path, message])).toEqual([
      ["tables[0].from", '"waves.csv" has not been read, and compiling reads no files.'],
    ]);
  });
});

test("names that JavaScript's objects have are ordinary names", () => {
  const data = JSON.parse(`{
    "enums": [{ "name": "constructor", "values": ["__proto__", "toString"] }],
    "tables": [{ "name": "__proto__", "columns": { "valueOf": "constructor", "class": "int" }, "rows": [{ "id": "@1@", "valueOf": "toString" }] }]
  }`);
  const nodes = { s: ["start"], l: say('${v} ${__proto__["@1@"].valueOf} ${__proto__[0].class}') };
  expect(play(file({ ...data, variables: { v: { type: "constructor" } } }, graph(nodes, "s > l")), 1)).toEqual([
    "0 __proto__ toString 0",
  ]);
});

describe("the game", () => {
  const document = game(
    {
      variables: { most: { type: "int", value: 4, const: true }, rank: { type: "int", per: "entity", const: true } },
      events: { go: { next: "waves", how: "Mood" } },
      actions: [{ name: "send", args: { row: "waves", rows: "waves[]", as: "Mood" } }],
      queries: [{ name: "judge", args: { row: "waves" }, returns: "Mood" }],
      scene: { props: [{ id: "boss", values: { temper: "all out", rank: 9 } }] },
    },
    graph(
      {
        on: ["on", { event: "go" }],
        act: [
          "do",
          { action: "send" },
          { row: { value: x("next") }, rows: { value: ["rats"] }, as: { value: x("how") } },
        ],
        keep: ["set", { variable: "mood", value: x("judge(next)") }],
      },
      "on > act > keep",
    ),
  );
  const BATS = { id: "bats", mood: "wary", count: 3, gap: 0.5, then: ["ogre", "bats"] };
  const RATS = { id: "rats", mood: "wary", count: 3, gap: 0, then: [] };

  test("writes names, and is given text for an enum and a plain copy of a row", () => {
    const calls = [];
    const send = (args) => (calls.push(structuredClone(args)), args.row.then.pop(), (args.row.count = 0));
    const { runtime } = begin(document, { actions: { send }, queries: { judge: ({ row }) => row.mood } });
    runtime.emit("go");
    runtime.emit("go", { next: "bats", how: "all out" });
    expect(calls).toStrictEqual([
      { row: BATS, rows: [RATS], as: "calm" },
      { row: BATS, rows: [RATS], as: "all out" },
    ]);
    runtime.emit("go", { next: "ogre" });
    runtime.set("queue", ["ogre"]);
    runtime.add("e", { values: { temper: "wary" } });
    expect(["mood", "wave", "queue"].map((name) => runtime.get(name))).toEqual(["calm", "bats", ["ogre"]]);
    expect(["e", "boss"].map((id) => runtime.get("temper", id))).toEqual(["wary", "all out"]);
  });

  test("cannot write a wrong name or a constant", () => {
    const { runtime, outputs } = begin(document, { queries: { judge: () => "cross" } });
    expect(() => runtime.set("mood", "wray")).toThrow('The variable "mood" must be one of Mood, not "wray".');
    expect(() => runtime.emit("go", { next: "calm" })).toThrow('must be one of waves, not "calm"');
    expect(() => runtime.set({ word: "new", most: 5 })).toThrow('"most" is a constant');
    expect(() => runtime.add("e", { values: { rank: 1 } })).toThrow('"rank" is a constant');
    expect([runtime.get("word"), runtime.get("most"), runtime.get("rank", "boss")]).toEqual(["ogre", 4, 9]);
    runtime.emit("go");
    expect(outputs.at(-1).message).toBe('The answer to "judge" must be one of Mood, not "cross".');
    const setsIt = game(
      { variables: { most: { type: "int", const: true } } },
      graph({ w: ["set", { variable: "most", value: 1 }] }),
    );
    expect(errorsIn(setsIt).map(({ code }) => code)).toEqual(["constant"]);
  });

  test("is played by a scenario, which may expect a row by its id or by its cells", () => {
    const expecting = (row) =>
      testScenario(compile(document), {
        name: "t",
        until: 1,
        inputs: [{ at: 0, emit: "go" }],
        expect: [{ kind: "action", args: { row } }],
      });
    expect([expecting("bats"), expecting({ count: 3 })]).toEqual([undefined, undefined]);
    expect(expecting("ogre")).toBeDefined();
  });

  test("can name data in a script's condition", () => {
    const runtime = createRuntime(compile(document));
    let fired = 0;
    script(runtime).conditionalEvent(() => fired++, 'mood == "calm" && waves["ogre"].gap == 2', 1);
    runtime.tick(2);
    runtime.set("mood", "calm");
    runtime.tick(1);
    expect(fired).toBe(1);
  });
});

test("values pass through signals, keys, formulas, subgraphs and muted nodes", () => {
  const inner = graph(
    {
      enter: ["input", {}, { w: { type: "waves" } }],
      out: ["output", {}, { m: { type: "Mood", value: x("w.mood") } }],
    },
    "enter > out",
  );
  const main = graph(
    {
      s: ["start"],
      each: ["forEach", { list: x("waves") }],
      once: ["gate", { limit: 1, per: x("item.mood") }],
      wait: ["delay", { seconds: x("item.gap"), again: "stack" }],
      use: ["subgraph", { graph: "inner" }, { w: { value: x("item") } }],
      off: ["let", { name: "last", value: x("waves[2]") }, undefined, { muted: true }],
      f: ["formula", { value: x("a == b") }, { a: { type: "Mood", value: x("m") }, b: { type: "Mood" } }],
      l: say("${item} ${m} ${f.value} ${last}"),
    },
    "s > each",
    "each.each > once > wait > use.enter",
    "use > off > l",
  );
  expect(play(game({}, main, { ...inner, name: "inner", subgraph: true }), 3)).toEqual([
    "0.5 bats wary false bats",
    "2 ogre calm true bats",
  ]);
});

describe("clients", () => {
  const secrets = { name: "secrets", columns: { code: "text" }, rows: [{ id: "vault", code: "swordfish" }] };
  const document = game(
    { tables: [...DATA.tables, secrets], messages: [{ name: "Coming", args: { rows: "waves[]", how: "Mood" } }] },
    graph(
      {
        on: ["on", { event: "ask" }],
        play: ["playEvent", { event: "roar", reliable: true, global: true }, { next: { value: x("pick") } }],
        tell: ["sendMessage", { message: "Coming" }, { rows: { value: x("queue") }, how: { value: "all out" } }],
        chat: ["centerText", { text: x("pick.mood") }],
      },
      "on > play > tell > chat",
    ),
    {
      ...graph(
        {
          s: ["after", { seconds: 0.5 }],
          ask: ["raise", { event: "ask" }, { pick: { value: "ogre" } }],
          hook: ["hookEvent", { event: "roar" }],
          heard: say("roar ${next.gap}"),
          got: ["onMessage", { message: "Coming" }],
          shown: say("${rows.map(w => w.count)} ${how}"),
        },
        "s > ask",
        "hook > heard",
        "got > shown",
      ),
      name: "screen",
      side: "client",
    },
  );
  document.events = [
    { name: "ask", args: { pick: "waves" }, open: true },
    { name: "roar", args: { next: "waves" }, side: "client" },
  ];

  test.each([[[]], [[player("A")]]])("send and receive them, with the inputs %j", (inputs) => {
    for (const restoreEvery of [Infinity, 0.01]) {
      const outputs = [];
      runScenario(
        compile(document),
        { name: "t", until: 2, inputs },
        { restoreEvery, onOutput: (each) => outputs.push(each) },
      );
      expect(
        outputs
          .filter(({ kind }) => kind !== "message")
          .map(({ text }) => String(text))
          .sort(),
      ).toEqual(["[3, 3] all out", "roar 2"]);
      expect(JSON.stringify(outputs.at(-1).fields ?? outputs.at(-2).fields)).toContain("calm");
    }
  });

  test("fault on a value that their version does not have", () => {
    const { runtime, outputs } = begin(document);
    runtime.tick(0);
    sendMessage(runtime, "Coming", { how: "cross" });
    runtime.tick(0.1);
    expect(outputs.filter(({ kind }) => kind !== "message")).toMatchObject([
      { kind: "fault", node: "got", message: 'There is no "cross" in Mood.' },
    ]);
  });

  test("never get a table that they do not use", () => {
    const { client, server } = compile(document);
    const sent = JSON.stringify([client.tables, server.tables.shared.clientGraphs]);
    expect(sent).toContain("rats");
    expect(sent).not.toMatch(/swordfish|vault|secrets/);
    expect(errorsIn(server.tables.shared.clientGraphs[0])).toEqual([]);
  });
});

test.each([
  ['mood == "', ["calm", "wary", "all out"]],
  ['waves["', ["bats", "ogre", "rats"]],
  ["waves.map(w => w.", ["id", "mood", "count", "gap", "then"]],
  ["wa", expect.arrayContaining(["waves", "Mood", "weighted"])],
])("completion after %s", (text, names) => {
  const place = { graph: 0, node: "l", field: "text" };
  const { candidates } = completionsAt(analyze(showing("1"), standardLibrary), place, text, text.length);
  expect(candidates.map(({ name }) => name)).toEqual(names);
});
