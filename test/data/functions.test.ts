import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { begin, errorsIn, file, graph, play, say, x } from "../runtime/graphs.ts";
import { showing, valueOf } from "./game.ts";

const FAMILY = "👨‍👩‍👧";
const E = "e\u0301";

test.each([
  ["waves.find(w => w.count < 3)", "ogre"],
  ["players().find(p => true)", "none"],
  ["players().minBy(p => p.position.x)", "none"],
  ["waves.minBy(w => -w.count)", "bats"],
  ["waves.maxBy(w => w.count)", "bats"],
  ["waves.maxBy(w => w.id)", "rats"],
  ["waves.sortBy(w => -w.count)", "[bats, rats, ogre]"],
  ["waves.reversed().filter(w => w.count > 1).findIndex(w => w.gap > 0)", "1"],
  ["[1.5, 2].join()", "1.5,2"],
  ['[vec3(1, 2, 3)].join("-") + [].join("-")', "(1, 2, 3)"],
  ["[vec3(1, 2, 3), vec3(0, 0, 0)].indexOf(vec3(0, 0, 0))", "1"],
  ["weighted(waves, w => w.count == 1)", "ogre"],
  [`"a${FAMILY}${E}🇫🇷".slice(1, -1)`, FAMILY + E],
  [`"a${FAMILY}".split("").length`, "2"],
  [`["${FAMILY}".includes("👩"), "${E}".startsWith("e"), "${FAMILY}".endsWith("👧")]`, "[false, false, false]"],
  [
    `["${E}e".includes("e"), "${E}e".startsWith("${E}"), "ab".endsWith(""), "🇫🇷🇺🇸".includes("🇷🇺")]`,
    "[true, true, true, false]",
  ],
  [`"${E}e-e".split("e")`, `[${E}, -, ]`],
  [`"${FAMILY}".padStart(4, "${E}x")`, `${E}x${E}${FAMILY}`],
  ['"7".padStart(3) + "abc".padStart(2) + "a".padStart(3, "")', "  7abca"],
  ['"[" + " \\n a b\\t".trim() + "]"', "[a b]"],
  ['"Straße".toUpperCase() + "ÉA".toLowerCase()', "STRASSEéa"],
  ["[fixed(2.5, 2), fixed(-0.001, 2), fixed(7.6, 0), fixed(1, -3)]", "[2.50, 0.00, 8, 1]"],
  [
    "[clock(0), clock(59.9), clock(600), clock(3725), clock(-61), clock(-0.2), clock(0.7 / 0.1)]",
    "[0:00, 0:59, 10:00, 62:05, -1:01, 0:00, 0:07]",
  ],
  ["[wrap(-1, 3), wrap(3, 3), wrap(-3, 3), wrap(370.5, 360), wrap(-1e-20, 1)]", "[2, 0, 0, 10.5, 0]"],
  ['nearest("player", vec3(0, 0, 0))', "none"],
])("%s is %s", (expr, value) => {
  expect(valueOf(expr)).toBe(value);
});

test.each([
  ["waves.find(w => w.count > 9)", "No member of the list matches. Ask first with some(…)."],
  ["range(0).maxBy(n => n)", "The list is empty."],
  ["waves[3]", "There is no index 3 in a list of 3. To go round, use wrap(index, list.length)."],
  ["wrap(1, 0)", "wrap needs a size above 0, not 0."],
  ["weighted(waves, w => 0)", "Every weight is 0."],
  ["weighted(waves, w => w.gap - 1)", "A weight cannot be below 0, as -0.5 is."],
  ["fixed(1e308 * 10, 1)", "not a finite number"],
  ['"a".padStart(9000000000)', "Too much list work"],
  ['range(100000).map(n => "0123456789abc").join()', "Text can be at most"],
])("%s is a fault", (expr, message) => {
  const { runtime, outputs } = begin(showing(expr));
  runtime.tick(0);
  expect(outputs).toEqual([
    expect.objectContaining({ kind: "fault", node: "l", message: expect.stringContaining(message) }),
  ]);
});

test.each([
  ["waves.sortBy(w => w.then)", "This gives a list (waves[]), which has no order."],
  ["word.trimm()", 'Text has no "trimm".'],
  ["waves.slice()", "slice is given 0 arguments."],
  ["weighted(waves, 2)", "weighted takes an arrow function."],
  ["now.trim()", "This gives a float, but a list or text is needed."],
])("%s is an error", (expr, message) => {
  expect(errorsIn(showing(expr)).map((error) => error.message)).toEqual([message]);
});

test("any chain of list methods gives what JavaScript's own would", () => {
  const sorted = (list, key) => list.toSorted((a, b) => key(a) - key(b));
  const steps = [
    ["filter((n, i) => (n + i) % 3 != 0)", (list) => list.filter((n, i) => (n + i) % 3 !== 0)],
    ["map(n => n * 2 + 1)", (list) => list.map((n) => n * 2 + 1)],
    ["sortBy(n => n % 4)", (list) => sorted(list, (n) => n % 4)],
    ["reversed()", (list) => list.toReversed()],
    ["slice(1, -1)", (list) => list.slice(1, -1)],
    ["slice(-5)", (list) => list.slice(-5)],
    ["map(n => xs.count(m => m < n))", (list, xs) => list.map((n) => xs.filter((m) => m < n).length)],
  ];
  const ends = [
    ['join("+")', (list) => list.join("+")],
    ["count(n => n > 4)", (list) => list.filter((n) => n > 4).length],
    ["indexOf(3)", (list) => list.indexOf(3)],
    ["findIndex((n, i) => n < i)", (list) => list.findIndex((n, i) => n < i)],
    ["find(n => n > 4)", (list) => list.find((n) => n > 4)],
    ["minBy(n => n % 3)", (list) => sorted(list, (n) => n % 3)[0]],
    ["maxBy(n => n % 3)", (list) => sorted(list, (n) => -(n % 3))[0]],
  ];
  const chains = fc.tuple(fc.array(fc.constantFrom(...steps), { maxLength: 4 }), fc.constantFrom(...ends));
  fc.assert(
    fc.property(fc.array(fc.nat(9), { maxLength: 14 }), chains, (xs, [middle, end]) => {
      const chain = [...middle, end];
      const expr = ["xs", ...chain.map(([text]) => text)].join(".");
      const { runtime, lines } = begin(showing(expr, { variables: { xs: { type: "int[]", value: xs } } }));
      runtime.tick(0);
      expect(lines).toEqual([`0 ${chain.reduce((list, [, apply]) => apply(list, xs), xs) ?? "fault l"}`]);
    }),
    { numRuns: 400, seed: 1 },
  );
});

test("a chain that ends in one value makes no list", () => {
  const { source } = compile(showing("waves.filter(w => w.count > 1).map(w => w.gap).maxBy(g => g)"));
  expect(source.server.match(/for\(let i/g)).toHaveLength(1);
  expect(source.server).not.toContain("push");
});

test("weighted rolls in proportion, and only where dice may be rolled", () => {
  const counts = valueOf("range(3000).map(n => weighted(range(4), w => w)).join(``)");
  expect([0, 1, 2, 3].map((n) => Math.round((counts.split(n).length - 1) / 250))).toEqual([0, 2, 4, 6]);
  const watching = file({}, graph({ w: ["watch", { if: x("weighted([true], b => 1)") }] }));
  expect(errorsIn(watching).map(({ code }) => code)).toEqual(["random-refused"]);
});

test("nearest and within give what looking at every entity does, ties included", () => {
  const agree = (point) =>
    `nearest("e", ${point}) == tagged("e").minBy(e => distance(e, ${point})) && ` +
    `within("e", ${point}, r) == tagged("e").slice(0).filter(e => distance(e, ${point}) <= r)`;
  const all = `tagged("e").every(p => ${agree("p")} && ${agree("p + spot")}) && ${agree("spot * 1000")}`;
  const document = file(
    { variables: { r: 0.5, spot: { type: "vec3" } }, events: { ask: {} } },
    graph(
      { on: ["on", { event: "ask" }], l: say(`\${${all}}`), w: ["watch", { if: x(all) }], fell: say("differs") },
      "on > l",
      "w.fell > fell",
    ),
  );
  const place = fc.tuple(
    fc.integer({ min: -12, max: 12 }),
    fc.integer({ min: -12, max: 12 }),
    fc.constantFrom(0, 0, 0, 1, 900),
  );
  const crowd = fc.array(place, { minLength: 20, maxLength: 90, size: "max" });
  fc.assert(
    fc.property(crowd, place, fc.constantFrom(-1, 0, 1, 2.5, 5, 40), (places, spot, r) => {
      const { runtime, lines } = begin(document);
      runtime.batch(() => {
        for (const [i, position] of places.entries())
          runtime.add(`e${i}`, { tags: i % 5 ? ["e"] : [], values: { position } });
      });
      runtime.set({ r, spot });
      runtime.emit("ask");
      runtime.tag("e0", "e");
      runtime.remove("e1");
      runtime.set("position", spot, "e2");
      runtime.set("r", r + 1);
      runtime.emit("ask");
      runtime.tick(0);
      expect(lines).toEqual(["0 true", "0 true"]);
    }),
    { numRuns: 40, seed: 2 },
  );
});

test("a crowd in which each looks for its nearest does not cost its square", () => {
  const expr = 'tagged("e").count(p => nearest("e", p + vec3(3, 0, 0)) == p && within("e", p, 10).length > 2)';
  const { runtime, lines } = begin(
    file({ events: { ask: {} } }, graph({ on: ["on", { event: "ask" }], l: say(`\${${expr}}`) }, "on > l")),
  );
  for (let i = 0; i < 10_000; i++)
    runtime.add(`e${i}`, { tags: ["e"], values: { position: [(i % 100) * 10, Math.floor(i / 100) * 10, 0] } });
  runtime.emit("ask");
  expect(lines).toEqual(["0 10000"]);
  expect(runtime.engine.listVisits).toBeLessThan(500_000);
});

test("a format 1 file keeps its variables and queries that are named like newer functions", () => {
  const variables = { clock: 5, count: 2, within: 3, find: { type: "int", per: "entity", value: 7 } };
  const queries = ["wrap", "nearest", "weighted", "fixed"].map((name) => ({
    name,
    args: { a: "int" },
    returns: "int",
  }));
  const nodes = {
    s: ["after", { seconds: 1 }],
    l: say('${clock + count + within} ${entity("p").find} ${wrap(1) + nearest(2) + weighted(3) + fixed(4)}'),
  };
  const document = {
    ...file({ variables, queries, scene: { props: [{ id: "p" }] } }, graph(nodes, "s > l")),
    cuewire: 1,
  };
  expect(play(document, 1, [{ at: 0, answer: { wrap: 1, nearest: 10, weighted: 100, fixed: 1000 } }])).toEqual([
    "1 10 7 1111",
  ]);
});
