import { expect, test } from "vitest";
import { check, compile, createRuntime } from "../../src/index.ts";
import { begin, file, graph, mistakesIn, play, player, say, throughJson, x } from "./graphs.ts";

const logging = (text, more = {}, nodes = {}) =>
  file(more, graph({ s: ["start"], tell: say(`\${${text}}`), ...nodes }, "s > tell"));

test.each(['team == "red"', '"red" != team', 'team < "red"', '[1, 2].includes("red")'])("%s is an error", (text) => {
  expect(check(logging(text, { variables: { team: 1 } }))).toMatchObject([{ severity: "error", node: "tell" }]);
});

test.each(["big + 1", "big * 2", "-big - 2", "floor(1e300)", "(big + 2) - 2"])("%s is a fault", (text) => {
  const { runtime, outputs } = begin(logging(text, { variables: { big: Number.MAX_SAFE_INTEGER } }));
  runtime.tick(0);
  expect(outputs).toMatchObject([{ kind: "fault", message: expect.stringContaining("2^53") }]);
});

test("an id or a tag that nothing gives is a warning with the likely spelling", () => {
  const scene = { props: [{ id: "elder", tags: ["guard"] }] };
  expect(check(logging('exists(entity("eldr")) || tagged("gaurd").length > 0', { scene }))).toMatchObject([
    { severity: "warning", code: "unknown-entity", node: "tell", fix: 'Did you mean "elder"?' },
    { severity: "warning", code: "unknown-tag", node: "tell", fix: 'Did you mean "guard"?' },
  ]);
});

test.each([
  ["the game supplies", { supplied: { ids: ["boss"], tags: ["big"] } }, {}],
  ["a scenario adds", { scenarios: [{ name: "s", until: 1, inputs: [{ at: 0, add: "boss", tags: ["big"] }] }] }, {}],
  ["a Spawn makes", {}, { make: ["spawn", { id: "boss", tags: ["big"] }] }],
])("an id and a tag that %s are known", (_name, more, nodes) => {
  expect(mistakesIn(logging('hasTag(entity("boss"), "big")', more, nodes))).toEqual([]);
});

test("a key that means nothing is a warning, unless it is marked as another tool's", () => {
  expect(check(logging("1", { imports: [], "x-studio": 1 }))).toMatchObject([
    { severity: "warning", code: "unknown-key", message: expect.stringContaining('"imports"') },
  ]);
});

test.each([
  ['tag("A", "t", "false")', (runtime) => runtime.tag("A", "t", "false")],
  ['tag("A", 7)', (runtime) => runtime.tag("A", 7)],
  ['add("B", { tags: "t" })', (runtime) => runtime.add("B", { tags: "t" })],
  ['add("B", ["t"])', (runtime) => runtime.add("B", ["t"])],
  ['add("B", { size: 3 })', (runtime) => runtime.add("B", { size: 3 })],
  ['set("on", "false")', (runtime) => runtime.set("on", "false")],
  ['set("n", "3")', (runtime) => runtime.set("n", "3")],
  ['set("n", 2 ** 53)', (runtime) => runtime.set("n", 2 ** 53)],
  ['set("n")', (runtime) => runtime.set("n")],
  ['set("position", { x: 1 }, "A")', (runtime) => runtime.set("position", { x: 1 }, "A")],
  ['move("A", [1, NaN])', (runtime) => runtime.move("A", [1, NaN])],
  ['emit("go", {}, "A")', (runtime) => runtime.emit("go", {}, "A")],
  ['emit("go", { who: "A" })', (runtime) => runtime.emit("go", { who: "A" })],
  ['tick("0.1")', (runtime) => runtime.tick("0.1")],
  ["entities(7)", (runtime) => runtime.entities(7)],
  ["batch(3)", (runtime) => runtime.batch(3)],
  ["batch(async () => {})", (runtime) => runtime.batch(async () => {})],
])("%s throws, and changes nothing", (_name, call) => {
  const { runtime } = begin(file({ variables: { on: true, n: 0 }, events: { go: {} } }, graph({})));
  runtime.add("A");
  const before = runtime.snapshot();
  expect(() => call(runtime)).toThrow(/must|no |takes/);
  expect(runtime.snapshot()).toEqual(before);
});

test.each([[{ poll: "false" }], [{ onOutput: "log" }], [{ queries: () => 1 }], [{ seed: {} }]])(
  "createRuntime refuses %o",
  (options) => {
    expect(() => createRuntime(compile(logging("1")), options)).toThrow(/must be/);
  },
);

test("compile takes a file's bytes", () => {
  const text = `\uFEFF${JSON.stringify(logging('"né"'))}`;
  for (const bytes of [Buffer.from(text), new TextEncoder().encode(text).buffer])
    expect(play(bytes, 0)).toEqual(["0 né"]);
  expect(check(Buffer.from(text, "latin1"))).toMatchObject([{ message: expect.stringContaining("UTF-8") }]);
});

const acting = (event) =>
  file(
    { variables: { hp: { type: "int", per: "entity" } }, events: { go: {} }, actions: [{ name: "act" }] },
    graph({ heard: ["on", { event }], act: ["do", { action: "act" }], tell: say("after") }, "heard > act > tell"),
  );

test("an action that handles entityRemoved can read that entity", () => {
  const seen = [];
  const act = (_args, { who }) => seen.push(runtime.get("hp", who), runtime.get("position", who), runtime.tags(who));
  const { runtime } = begin(acting("entityRemoved"), { actions: { act } });
  runtime.add("A", { tags: ["imp"], values: { hp: 3, position: [1, 2] } });
  runtime.remove("A");
  expect(seen).toEqual([3, [1, 2, 0], ["imp"]]);
  expect(() => runtime.get("hp", "A")).toThrow(/no entity/);
});

test("an action can save the game, once the chain that called it has ended", () => {
  let save;
  const act = () => runtime.whenIdle(() => (save = { lines: [...lines], snapshot: throughJson(runtime.snapshot()) }));
  const { runtime, lines } = begin(acting("go"), { actions: { act } });
  runtime.emit("go");
  expect(save.lines.at(-1)).toBe("0 after");
  expect(begin(acting("go"), { snapshot: save.snapshot }).runtime.dropped).toEqual([]);
});

test("Gate tells its cooldown left, and Join the rows that it lacks", () => {
  const nodes = {
    s: ["start"],
    g: ["gate", { cooldown: 5 }],
    j: ["join", {}, { red: {}, blue: {}, green: {} }],
    later: ["after", { seconds: 2 }],
    tell: ["log", { text: x("`${g.remaining} ${j.missing}`") }],
  };
  expect(play(file({}, graph(nodes, "s > g", "s > j.blue", "later > tell")), 3, [player("A")])).toEqual([
    "2 3 [red, green]",
  ]);
});
