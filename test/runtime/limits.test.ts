import { expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { begin, errorsIn, file, graph, say, x } from "./graphs.ts";

const count = ["set", { variable: "n", value: x("n + 1") }];
const variables = { n: 0 };

function run(document, seconds = 0) {
  const game = begin(document);
  game.runtime.tick(seconds);
  return game;
}

function chain(length, nodeAt, wireAt, ends = {}) {
  const nodes = Object.fromEntries(Array.from({ length }, (_, i) => [`n${i}`, nodeAt(i)]));
  return [
    { s: ["start"], ...nodes, ...ends },
    ...Array.from({ length: length - 1 }, (_, i) => wireAt(`n${i}`, `n${i + 1}`)),
  ];
}

test.each([
  ["sets", () => count, (a, b) => `${a} > ${b}`, 30_000],
  [
    "branches and gates",
    (i) => [count, ["branch", { if: x("n > 0") }], ["gate"]][i % 3],
    (a, b) => `${a}${a.slice(1) % 3 === 1 ? ".true" : ""} > ${b}`,
    10_000,
  ],
  [
    "lets that each read the one before",
    (i) =>
      i === 29_999
        ? ["set", { variable: "n", value: x("v29998") }]
        : ["let", { name: `v${i}`, value: x(i ? `v${i - 1} + 1` : "0") }],
    (a, b) => `${a} > ${b}`,
    29_998,
  ],
])("a chain of 30,000 %s compiles and runs", (_name, nodeAt, wireAt, result) => {
  const { runtime, lines } = run(file({ variables }, graph(...chain(30_000, nodeAt, wireAt), "s > n0")));
  expect([runtime.get("n"), lines]).toEqual([result, []]);
});

test("a chain of 30,000 formulas compiles and runs", () => {
  const add = () => ["formula", { value: x("a + 1") }, { a: { type: "int" } }];
  const nodes = chain(30_000, add, (a, b) => `${a}.value > ${b}.a`, { tell: say("${n29999.value}") });
  expect(run(file({}, graph(...nodes, "s > tell"))).lines).toEqual(["0 30000"]);
});

test("shared formulas are not evaluated exponentially", () => {
  const diamond = (i) => ["formula", { value: x(i ? `(n${i - 1}.value + n${i - 1}.value) / 2` : "3") }];
  const [nodes] = chain(200, diamond, () => "", { tell: say("${n199.value}") });
  expect(run(file({}, graph(nodes, "s > tell"))).lines).toEqual(["0 3"]);
});

test.each([
  ["a cycle of wires", { s: ["start"], a: count, b: ["branch", { if: true }] }, ["s > a > b.true > a"], "a, b"],
  [
    "an event that raises itself",
    { s: ["start"], first: ["send", { event: "e" }], heard: ["on", { event: "e" }], again: ["send", { event: "e" }] },
    ["s > first", "heard > again"],
    "heard, again",
  ],
  [
    "a timeline that takes no time",
    { s: ["start"], t: ["timeline", {}, { r: {} }], each: ["forEach", { list: x("range(100)") }] },
    ["s > t.r > each", "t.done > t"],
    "t, each",
  ],
  [
    "a watch that undoes itself",
    { odd: ["watch", { if: x("n % 2 == 0") }], flip: count },
    ["odd.rose > flip", "odd.fell > flip"],
    "odd",
  ],
])("%s is dropped with one fault that names its nodes, and the game goes on", (_name, nodes, wires, names) => {
  const document = file(
    { variables, events: { e: {} } },
    graph({ ...nodes, later: ["after"], tell: say("alive") }, ...wires, "later > tell"),
  );
  const { outputs } = run(document, 2);
  expect(outputs).toMatchObject([
    { at: 0, kind: "fault", message: expect.stringContaining(names) },
    { at: 1, text: "alive" },
  ]);
});

test("a cycle is warned of only if it has no wait", () => {
  const codes = (middle) =>
    check(file({ variables }, graph({ s: ["start"], a: count, middle }, "s > a > middle > a"))).map(({ code }) => code);
  expect([codes(["timeline", {}, { out: {} }]), codes(["delay"])]).toEqual([["signal-cycle"], []]);
});

test("waits that multiply meet the limit once, and the rest carries on", () => {
  const nodes = {
    s: ["start"],
    w: ["delay"],
    twice: ["forEach", { list: x("range(8)") }],
    later: ["after", { seconds: 60 }],
    tell: say("alive"),
  };
  const { runtime, outputs } = run(file({}, graph(nodes, "s > w > twice.each > w", "later > tell")), 60);
  expect(outputs).toMatchObject([
    { kind: "fault", node: "w", message: expect.stringContaining("1000000 waits") },
    { text: "alive" },
  ]);
  expect(runtime.engine.runCount).toBe(0);
});

test("a tick with too much to do ends early and says so", () => {
  const { runtime, outputs } = run(
    file({ variables }, graph({ beat: ["every", { seconds: 0.000001 }], count }, "beat > count")),
    86_400,
  );
  expect(outputs).toMatchObject([{ kind: "fault", message: expect.stringContaining("One tick took over") }]);
  expect(runtime.now).toBeLessThan(60);
});

test.each([
  ["text that doubles", { s: "ab" }, "s + s"],
  ["a list that doubles", { s: { type: "int[]", value: [1] } }, "s + s"],
  ["a list of long texts", { s: "a".repeat(9000) }, "`${range(100000).map(i => s)}`"],
  ["a huge range", { s: { type: "int[]" } }, "range(1e12)"],
  ["nested passes", { s: false }, "range(100000).some(a => range(100000).some(b => a + b < 0))"],
])("%s faults instead of hanging or running out of memory", (_name, declared, expr) => {
  const { lines } = run(
    file(
      { variables: declared },
      graph({ go: ["start"], grow: ["set", { variable: "s", value: x(expr) }] }, "go > grow > grow"),
    ),
  );
  expect(lines).toEqual(["0 fault grow"]);
});

test.each([
  ["(".repeat(4000) + "1" + ")".repeat(4000), "too-deep"],
  ["1" + "+1".repeat(3000), "too-deep"],
  ["!".repeat(9000) + "1", "too-deep"],
  [`"${"a".repeat(20_000)}"`, "too-large"],
])("an expression past the limits is refused (%#)", (expr, code) => {
  expect(errorsIn(file({}, graph({ tell: ["log", { text: x(expr) }] })))).toMatchObject([
    { code, node: "tell", field: "text" },
  ]);
});

test("the deepest expression allowed compiles and runs", () => {
  expect(
    run(
      file(
        { variables: { n: 1 } },
        graph({ s: ["start"], tell: ["log", { text: x("8" + "/n".repeat(250)) }] }, "s > tell"),
      ),
    ).lines,
  ).toEqual(["0 8"]);
});
