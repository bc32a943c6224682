import { expect, test } from "vitest";
import { check, compile, CompileError } from "../../src/index.ts";
import { errorsIn, file, graph, play, say, x } from "./graphs.ts";

const declared = {
  variables: { hp: 1, mine: { type: "int", side: "client" } },
  events: { noise: { loudness: "float" } },
};
const base = { s: ["start"], heard: ["on", { event: "noise" }] };
const formula = (expr, rows) => ["formula", { value: x(expr) }, rows];

test.each([
  ["an unknown node", { n: ["dealy"] }, ["s > n"], { code: "unknown-node", fix: 'Did you mean "delay"?' }],
  [
    "an unknown field",
    { n: ["delay", { secnds: 2 }] },
    [],
    { code: "unknown-field", field: "secnds", fix: 'Did you mean "seconds"?' },
  ],
  ["a missing field", { n: ["branch"] }, [], { code: "missing-field", field: "if" }],
  [
    "a misspelt event",
    { n: ["on", { event: "noize" }], tell: say("${anything}") },
    ["n > tell"],
    { code: "unknown-event", fix: 'Did you mean "noise"?' },
  ],
  [
    "a misspelt argument",
    { n: ["send", { event: "noise" }, { loudnes: { value: 1 } }] },
    [],
    { code: "unknown-row", row: "loudnes" },
  ],
  ["a negative time", { n: ["delay", { seconds: -1 }] }, [], { code: "bad-value", field: "seconds" }],
  [
    "a number in quotes",
    { n: ["delay", { seconds: "2" }] },
    [],
    { code: "bad-value", fix: "To compute 2, make the field an expression." },
  ],
  ["a wrong choice", { n: ["delay", { again: "restrat" }] }, [], { fix: 'Did you mean "restart"?' }],
  [
    "an expression where only a literal can go",
    { n: ["every", { seconds: x("hp") }] },
    [],
    { code: "literal-only", field: "seconds" },
  ],
  [
    "a wire where only a literal can go",
    { n: ["every"] },
    ["heard.loudness > n.seconds"],
    { code: "literal-only", wire: 0 },
  ],
  [
    "text as a key",
    { n: ["gate", { per: "who" }] },
    [],
    { code: "text-for-entity", fix: "Use the expression who, or wire it." },
  ],
  [
    "text as a target",
    { n: ["send", { event: "noise", target: "door" }] },
    [],
    { code: "text-for-entity", field: "target" },
  ],
  ["a dangling wire", { n: ["log"] }, ["n > nowhere"], { code: "dangling-wire", wire: 0 }],
  ["a wire from no such port", { n: ["log"] }, ["s.oot > n"], { code: "unknown-port", fix: 'Did you mean "out"?' }],
  ["a signal into a field", { n: ["log"] }, ["s > n.text"], { code: "wire-kind" }],
  ["a value into a signal input", { n: ["log"] }, ["heard.loudness > n"], { code: "wire-kind" }],
  [
    "two data wires",
    { n: ["log"] },
    ["heard.loudness > n.text", "heard.who > n.text"],
    { code: "two-data-wires", wire: 1 },
  ],
  [
    "a wire of the wrong type",
    { n: ["delay"] },
    ["heard > n", "heard.who > n.seconds"],
    { code: "type-mismatch", field: "seconds" },
  ],
  [
    "a value that one path lacks",
    { n: say("${loudness}") },
    ["heard > n", "s > n"],
    { code: "missing-value", message: expect.stringContaining('from "s"') },
  ],
  [
    "a value from a wire that the signal did not pass",
    { n: ["log"] },
    ["s > n", "heard.loudness > n.text"],
    { code: "missing-value" },
  ],
  [
    "a key that the cancel signal lacks",
    { n: ["delay", { per: x("loudness") }] },
    ["heard > n", "s > n.cancel"],
    { code: "missing-value", field: "per" },
  ],
  [
    "a value with two types",
    { l: ["let", { name: "loudness", value: "very" }], n: say("${loudness}") },
    ["heard > n", "s > l > n"],
    { code: "mixed-value" },
  ],
  ["a cycle of data wires", { a: formula("n.value"), n: formula("a.value + 1") }, [], { code: "data-cycle" }],
  ["a key that reads its own node", { n: ["gate", { per: x("n.count") }] }, [], { code: "data-cycle" }],
  ["dice in a formula", { n: formula("random(0, 1)") }, [], { code: "random-refused" }],
  [
    "dice in a re-checked condition",
    { n: ["when", { if: x("randomInt(1, 2) == 1") }] },
    [],
    { code: "random-refused" },
  ],
  ["a read across sides", { n: say("${mine}") }, [], { code: "wrong-side" }],
  ["a row named like a port", { n: ["switch", {}, { else: { if: true } }] }, [], { code: "bad-name", row: "else" }],
])("%s gives one error that names its place", (_name, nodes, wires, expected) => {
  expect(errorsIn(file(declared, graph({ ...base, ...nodes }, ...wires)))).toMatchObject([
    { graph: "main", node: "n", ...expected },
  ]);
});

test.each([
  [{ variables: { who: 1 } }, "variables[0].name"],
  [{ variables: { "my hp": 1 } }, "variables[0].name"],
  [{ variables: { n: { type: "int", value: "ten" } } }, "variables[0].value"],
  [{ events: { entityAdded: {} } }, "events[0].name"],
  [{ scene: { zones: [{ name: "z", min: [1, 0, 0], max: [0, 0, 0] }] } }, "scene.zones[0]"],
  [{ scene: { props: [{ id: "a", values: { parent: "a" } }] } }, "scene.props[0]"],
])("a wrong declaration is named by its path (%#)", (declarations, path) => {
  expect(errorsIn(file(declarations))).toMatchObject([{ path }]);
});

test("a node that is not yet wired to anything is no error, though it reads a signal value", () => {
  expect(errorsIn(file(declared, graph({ ...base, n: ["log"] }, "heard.loudness > n.text")))).toEqual([]);
});

test("an input with no wire may read a value that a Let gives elsewhere", () => {
  const nodes = { s: ["start"], l: ["let", { name: "v", value: 1 }], m: ["meter", { amount: x("v") }], n: say("${v}") };
  expect(errorsIn(file({}, graph(nodes, "s > l > m.add")))).toEqual([]);
});

test("shadowing a variable and a misspelt key are warnings, and the graph still runs", () => {
  const document = file(
    { ...declared, senarios: [] },
    graph({ s: ["start"], l: ["let", { name: "hp", value: 2 }], n: say("${hp}") }, "s > l > n"),
  );
  expect(check(document).map(({ severity, code }) => [severity, code])).toEqual([
    ["warning", "unknown-key"],
    ["warning", "shadowed-variable"],
    ["warning", "unhandled-event"],
  ]);
  expect(play(document, 0)).toEqual(["0 2"]);
});

test("compile throws an error that carries every diagnostic", () => {
  const document = file({}, graph({ a: ["branch"], b: ["nope"] }));
  expect(() => compile(document)).toThrow(CompileError);
  expect(() => compile(document)).toThrow(
    expect.objectContaining({
      diagnostics: check(document),
      message: expect.stringContaining('graph "main", node "a", field "if"'),
    }),
  );
});

test.each(["__proto__", "constructor", "здоровье", "体力", "m", "s", "k"])("%s works as every kind of name", (name) => {
  const text = JSON.stringify({
    cuewire: 2,
    variables: [{ name, type: "int", per: "entity", value: 4 }],
    events: [{ name, args: { [name]: "int" } }],
    graphs: [
      {
        name,
        nodes: [
          { id: name, type: "on", fields: { event: name } },
          { id: "w", type: "timeline", rows: [{ id: name, at: 1 }] },
          { id: "tell", type: "log", fields: { text: x(`${name} + who.${name} + ${name}.${name}`) } },
        ],
        wires: [
          [`${name}.out`, "w.in"],
          [`w.${name}`, "tell.in"],
        ],
      },
    ],
  });
  expect(
    play(text, 2, [
      { at: 0, add: name },
      { at: 0, emit: name, who: name, args: { [name]: 1 } },
    ]),
  ).toEqual(["1 6"]);
});
