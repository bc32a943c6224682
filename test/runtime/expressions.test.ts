import fc from "fast-check";
import { expect, test } from "vitest";
import { begin, errorsIn, file, graph, x } from "./graphs.ts";

const declarations = {
  variables: {
    i: 7,
    f: 2.5,
    yes: true,
    word: "hi",
    v: { type: "vec3", value: [3, 4, 0] },
    tint: { type: "color", value: "#F80" },
    list: { type: "int[]", value: [1, 2, 3] },
    hp: { type: "int", per: "entity", value: 5 },
  },
  events: { go: {} },
};
const showing = (expr) =>
  file(declarations, graph({ go: ["on", { event: "go" }], tell: ["log", { text: x(expr) }] }, "go > tell"));

function evaluate(expr) {
  const { runtime, outputs } = begin(showing(expr));
  runtime.add("A", { tags: ["player"], values: { position: [0, 0, 5] } });
  runtime.emit("go", {}, { who: "A" });
  return outputs[0].text ?? `fault: ${outputs[0].message}`;
}

test.each([
  ["i / 2", "3.5"],
  ["-i % 4", "-3"],
  ["2 ** -1 + (-2) ** 2", "4.5"],
  ["1 - -1", "2"],
  ["1 / 3", "0.333333"],
  ["-1e-9", "0"],
  ["0 * -1", "0"],
  ["yes + yes", "2"],
  ["0.49 || -3", "false"],
  ["0.5 && who", "true"],
  ["word + 1 + yes", "hi1true"],
  ["'a' < 'b'", "true"],
  ["list[f]", "3"],
  ["v == vec3(3, 4, 0) && list != [1, 2]", "true"],
  ["v * 2 - who", "(6, 8, -5)"],
  ["[v.length, v.x, distance(who, vec3(0, 0, 0)), word.length]", "[5, 3, 5, 2]"],
  ["`${tint} ${tint == '#ff8800'} ${rgb(300, 12.8, -1)}`", "#ff8800ff true #ff0c00ff"],
  ["[who, none, who.parent]", "[A, none, none]"],
  ["yes ? 1 : 2.5", "1"],
  ["yes ? [] : [word]", "[]"],
  [
    "[min(3, f, 9), max(1, 2), abs(-2), floor(-f), ceil(f), round(f), round(1.2345, 2), clamp(i, 0, 5), lerp(0, 10, 0.25), sqrt(16)]",
    "[2.5, 2, 2, -3, 3, 3, 1.23, 5, 2.5, 4]",
  ],
  ["[sin(0), cos(0), sign(-f), sum(list), dot(v, normalize(v))]", "[0, 1, -1, 6, 5]"],
  ["forward(vec3(0, 90, 0))", "(0, 1, 0)"],
  ["list.filter(n => n > 1).map((n, at) => n * i + at)", "[14, 22]"],
  [
    "[list.includes(2.0), list.some(i => i == 7), range(0).every(n => false), [v].includes(vec3(3, 4, 0))]",
    "[true, false, true, true]",
  ],
  ["list.map(a => list.filter(b => b < a).length)", "[0, 1, 2]"],
  ["players().map(p => p.hp + p.id)", "[5A]"],
  ["[exists(none), hasTag(who, 'player'), entity('A') == who]", "[false, true, true]"],
  ["[randomInt(4, 4), oneOf([9])]", "[4, 9]"],
  ["'@0@ k[b+0] </script>'", "@0@ k[b+0] </script>"],
])("%s is %s", (expr, text) => {
  expect(evaluate(expr)).toBe(text);
});

test.each([
  ["1 / (i - 7) > 0", /not a finite number/],
  ["i % 0", /not a finite number/],
  ["sqrt(-1)", /NaN/],
  ["1e308 * 10", /Infinity/],
  ["list[3]", /no index 3 in a list of 3/],
  ["list[-1]", /no index -1/],
  ["who.parent.hp", /none/],
  ["oneOf(range(0))", /empty/],
])("%s is a fault", (expr, message) => {
  expect(evaluate(expr)).toMatch(message);
});

test.each([
  ["i and f", "and f", /&&/],
  ["not yes", "yes", /"!"/],
  ["i = 3", "i = 3", /==/],
  ["i +", "+", /ends too soon/],
  ["i ^ 2", "i ^ 2", /\*\*/],
  ["7 // 2", "// 2", /floor/],
  ["1,5", "1,5", /decimal/],
  ["0 < i < 9", "0 < i < 9", /chained/],
  ["“hi”", "“", /straight quotes/],
  ["1 + wrod", "wrod", /Did you mean "word"/],
  ["hp + 1", "hp", /who\.hp/],
  ["who.i", "who.i", /not kept for each entity/],
  ["flor(f)", "flor", /Did you mean "floor"/],
  ["pow(2, 3)", "pow(2, 3)", /a \*\* b/],
  ["Math.floor(f)", "Math.floor(f)", /Write floor/],
  ["clamp(1, 2)", "clamp(1, 2)", /clamp\(x, least, most\)/],
  ["abs(word)", "word", /text, which cannot become/],
  ["list ? 1 : 2", "list", /length/],
  ["v < 1", "v < 1", /cannot be used between a vec3 and an int/],
  ["[[1]]", "[[1]]", /cannot hold lists/],
  ["inside(who, 'moon')", "'moon'", /no zone "moon"/],
  ["globalThis", "globalThis", /no variable/],
  ["word.constructor", "word.constructor", /has no "constructor"/],
  ["who.__proto__", "who.__proto__", /no variable "__proto__"/],
  ["word['length']", "word", /list is needed/],
  ["toString()", "toString", /no function/],
  ["(() => 1)()", "(() => 1)()", /Only a function's name/],
  ["import('x')", "import('x')", /cannot hold/],
  ["this", "this", /cannot hold/],
  ["/a/", "/a/", /cannot hold/],
])("%s is refused at %s", (expr, part, advice) => {
  const [error, ...others] = errorsIn(showing(expr));
  expect(others).toEqual([]);
  expect(error).toMatchObject({ graph: "main", node: "tell", field: "text" });
  expect(expr.slice(...error.range)).toBe(part);
  expect(`${error.message} ${error.fix}`).toMatch(advice);
});

test("a colour field takes a choice between colours written as text", () => {
  const nodes = {
    s: ["start"],
    paint: ["set", { variable: "tint", value: x("i < 0 ? '#f00' : i < 9 ? '#0F0' : '#00f'") }],
  };
  const { runtime } = begin(file(declarations, graph(nodes, "s > paint")));
  runtime.tick(0);
  expect(runtime.get("tint")).toBe("#00ff00ff");
});

test("arithmetic and comparisons agree with JavaScript, precedence included", () => {
  const { expression } = fc.letrec((tie) => ({
    expression: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("i", "f", "3", "0.25", "12"),
      fc.tuple(tie("expression"), fc.constantFrom("+", "-", "*"), tie("expression")).map((parts) => parts.join(" ")),
      tie("expression").map((inner) => `-(${inner}) / 4`),
      fc
        .tuple(tie("expression"), fc.constantFrom("<", ">=", "==", "!="), tie("expression"), tie("expression"))
        .map(([a, is, b, c]) => `(${a} ${is} ${b} ? ${c} : 1)`),
    ),
  }));
  fc.assert(
    fc.property(expression, (expr) => {
      // oxlint-disable-next-line typescript/no-implied-eval
      expect(Number(evaluate(expr))).toBeCloseTo(new Function("i", "f", `return ${expr}`)(7, 2.5), 5);
    }),
    { seed: 1, numRuns: 200 },
  );
});
