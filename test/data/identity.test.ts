import { describe, expect, test } from "vitest";
import { analyze } from "../../src/compiler/check/analyze.ts";
import { compile, parseDocument, printDocument } from "../../src/index.ts";
import { standardLibrary as library } from "../../src/nodes/library.ts";
import { copyFragment } from "../../src/refactor/clipboard/copy.ts";
import { pasteFragment } from "../../src/refactor/clipboard/paste.ts";
import { saveLosses } from "../../src/refactor/compare/save-losses.ts";
import { findNamed } from "../../src/refactor/names/find.ts";
import { applyRenaming, planRename } from "../../src/refactor/names/rename.ts";
import { testScenario } from "../../src/sandbox/expectations.ts";
import { begin, errorsIn, file, graph, say, throughJson, x } from "../runtime/graphs.ts";
import { game } from "./game.ts";

const original = game(
  {
    events: { go: { next: "waves" }, late: { what: "waves" } },
    actions: [{ name: "send", args: { row: "waves" } }],
    scene: { props: [{ id: "boss", values: { temper: "wary" } }] },
    scenarios: [
      {
        name: "one",
        until: 1,
        inputs: [
          { at: 0, set: { mood: "wary", queue: ["ogre"] } },
          { at: 0, emit: "go", args: { next: "ogre" } },
        ],
        expect: [{ kind: "action", name: "send", args: { row: { id: "ogre", mood: "calm", gap: 2 } } }],
      },
    ],
  },
  graph(
    {
      on: ["on", { event: "go" }],
      once: ["gate", { limit: 1, per: x("next") }],
      twice: ["gate", { limit: 2, per: x("[next.mood]") }],
      act: ["do", { action: "send" }, { row: { value: x("next") } }],
      later: ["send", { event: "late", delay: 3 }, { what: { value: x("next") } }],
      wait: ["delay", { seconds: 2, again: "stack" }],
      l: say('${next.gap} ${f.value} ${next.id == "ogre"} ${waves["ogre"].then.length}'),
      f: ["formula", { value: x('a == "wary"') }, { a: { type: "Mood", value: "wary" } }],
      idle: ["delay", { seconds: 2, again: "stack" }],
      done: say("done"),
      no: say("refused"),
      heard: ["on", { event: "late" }],
      told: say("late ${what.count}"),
    },
    "on > once > twice > act > later > wait > l",
    "later > idle > done",
    "once.refused > no",
    "twice.refused > no",
    "heard > told",
  ),
);

function renamed(document, kind, old, name) {
  const [id] = findNamed(analyze(document, library, { references: true }), kind, old);
  const after = structuredClone(document);
  applyRenaming(after, planRename(document, library, id, name));
  return parseDocument(printDocument(after));
}

function saved() {
  const { runtime } = begin(original);
  runtime.set({ mood: "calm", wave: "ogre", queue: ["bats", "ogre", "rats"] });
  runtime.set("temper", "all out", "boss");
  for (const next of ["ogre", "bats", "rats"]) runtime.emit("go", { next });
  runtime.tick(1);
  return throughJson(runtime.snapshot());
}

const losses = (after) => saveLosses(analyze(original, library), analyze(after, library));
const logs = (lines) => lines.filter((line) => !/ (send|warning) /.test(line));

describe("a rename", () => {
  const after = [
    ["value", "Mood/calm", "at ease"],
    ["value", "Mood/wary", "calm"],
    ["row", "waves/ogre", "troll"],
    ["row", "waves/bats", "ogre"],
    ["column", "waves/gap", "pause"],
    ["column", "waves/mood", "gap"],
    ["enum", "Mood", "Temper"],
    ["table", "waves", "attacks"],
  ].reduce((document, [kind, old, name]) => renamed(document, kind, old, name), original);

  test("reaches every use", () => {
    expect(errorsIn(after)).toEqual([]);
    expect(testScenario(compile(after), after.scenarios[0])).toBeUndefined();
    const text = (document) => JSON.stringify(document, (key, value) => (key.startsWith("uid") ? undefined : value));
    const names = {
      calm: "at ease",
      wary: "calm",
      ogre: "troll",
      bats: "ogre",
      gap: "pause",
      Mood: "Temper",
      waves: "attacks",
    };
    const expected = text(parseDocument(printDocument(original)))
      .replace(/\b(calm|wary|ogre|bats|gap|Mood|waves)\b/g, (name) => names[name])
      .replace(/"mood":(?!"calm","queue")/g, '"gap":')
      .replace("next.mood", "next.gap")
      // This one is plain text.
      .replace('"text","value":"troll"', '"text","value":"ogre"');
    expect(text(after)).toBe(expected);
  });

  test("keeps old saves whole, even where names are swapped", () => {
    const [before, now] = [original, after].map((document) => begin(document, { snapshot: saved() }));
    expect(now.runtime.dropped).toEqual([]);
    expect(losses(after)).toEqual([]);
    expect(["mood", "wave", "queue"].map((name) => now.runtime.get(name))).toEqual([
      "at ease",
      "troll",
      ["ogre", "troll", "rats"],
    ]);
    before.runtime.emit("go", { next: "ogre" });
    now.runtime.emit("go", { next: "troll" });
    for (const { runtime } of [before, now]) runtime.tick(5);
    expect(logs(now.lines)).toEqual(logs(before.lines));
    expect(logs(now.lines).slice(0, 2)).toEqual(["1 refused", "2 2 true true 0"]);
  });

  test.each([
    ["value", "Mood/calm", "wary", "is used twice"],
    ["row", "waves/ogre", " ", "cannot be empty"],
    ["column", "waves/gap", "id", "already"],
    ["column", "waves/gap", "two words", "must be letters"],
    ["enum", "Mood", "waves", "is used twice"],
    ["table", "waves", "next", "would change the meaning"],
    ["table", "waves", "float", "is a built-in type"],
    ["row", "ogre", "x", "Write it as TABLE/ID."],
  ])("of the %s %s to %j is refused", (kind, old, name, reason) => {
    expect(() => renamed(original, kind, old, name)).toThrow(reason);
  });
});

test("a rename can give a table the name that its uses already have", () => {
  const broken = structuredClone(original);
  broken.tables[0].name = "table";
  expect(errorsIn(renamed(broken, "table", "table", "waves"))).toEqual([]);
});

test("a save holds no cells, and follows the file's", () => {
  const after = structuredClone(original);
  after.tables[0].rows.reverse()[1].gap = 77;
  after.enums[0].values.reverse();
  const { runtime, lines } = begin(after, { snapshot: saved() });
  runtime.tick(1);
  expect([runtime.dropped, lines[0], runtime.get("mood")]).toEqual([[], "2 77 true true 0", "calm"]);
});

test("a removed row or value is named in dropped, and is foreseen, and nothing else is lost", () => {
  const after = structuredClone(original);
  after.tables[0].rows.pop();
  after.variables[2].value = [];
  after.enums[0].values.pop();
  const snapshot = saved();
  const { runtime, lines } = begin(after, { snapshot });
  expect(snapshot).toEqual(saved());
  expect(runtime.dropped.map((notice) => notice.replace(/^Dropped | from the snapshot/g, "")).sort()).toEqual([
    '"rats" of waves in the variable "queue": it no longer exists.',
    'a wait of "main/later": "rats" of waves no longer exists.',
    'a wait of "main/wait": "rats" of waves no longer exists.',
    'some memory and waits of "main/once": "rats" of waves no longer exists.',
    'the variable "temper": its value, "all out" of Mood, no longer exists.',
    'the waiting value "rats" of waves: it no longer exists.',
  ]);
  expect([runtime.get("queue"), runtime.get("temper", "boss")]).toEqual([["bats", "ogre"], "wary"]);
  runtime.tick(5);
  expect(logs(lines)).toEqual([
    "2 2 true true 0",
    "2 done",
    "2 0.5 true false 0",
    "2 done",
    "2 done",
    "3 late 1",
    "3 late 3",
  ]);
  expect(losses(after)).toEqual([
    'The value "all out" of Mood is gone, so whatever holds it loses it.',
    'The row "rats" of waves is gone, so whatever holds it loses it.',
  ]);
});

test("a variable that has become a constant takes the file's value, and says so", () => {
  const [plain, fixed] = [false, true].map((isConstant) =>
    file({ variables: { most: { type: "int", value: 4, const: isConstant } } }),
  );
  const { runtime } = begin(plain);
  runtime.set("most", 9);
  const loaded = begin(fixed, { snapshot: runtime.snapshot() }).runtime;
  expect([loaded.get("most"), loaded.snapshot().variables]).toEqual([4, []]);
  expect(loaded.dropped).toEqual(['Dropped the variable "most" from the snapshot: it is now a constant.']);
  expect(saveLosses(analyze(plain, library), analyze(fixed, library))).toEqual([
    expect.stringContaining("now a constant"),
  ]);
  expect(saveLosses(analyze(fixed, library), analyze(file({}), library))).toEqual([]);
});

test("a paste brings the tables and enums that its declarations need, and says what the file's own lack", () => {
  const fragment = copyFragment(
    { document: original, graph: original.graphs[0], library },
    new Set(["heard", "told"]),
    new Set(),
  );
  const into = (document) => pasteFragment({ document, graph: document.graphs[0], library }, fragment, [0, 0]);
  const empty = file({}, graph({}));
  expect(into(empty).declared).toEqual(["enum Mood", "table waves", "event late"]);
  expect(errorsIn(empty)).toEqual([]);
  expect(into(empty)).toMatchObject({ declared: [], clashes: [] });
  expect(into(file({ enums: [{ name: "Mood", values: ["calm"] }] }, graph({}))).clashes).toEqual([
    'The enum "Mood" has no value "wary" here, unlike what was pasted. It stays as it is here.',
  ]);
});
