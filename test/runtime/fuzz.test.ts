import fc from "fast-check";
import { expect, test } from "vitest";
import { check, compile, createRuntime, parseDocument, printDocument } from "../../src/index.ts";
import { Interrupt } from "../../src/runtime/engine/fault.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";
import { file, filesIn, graph, throughJson, x } from "./graphs.ts";
import { randomGraph } from "./random-graph.ts";

/** CUEWIRE_RUNS=50000 makes a long search of it. */
const numRuns = Number(process.env.CUEWIRE_RUNS ?? 600);
const settings = { seed: 1, numRuns, endOnFailure: true };
const slowly = { timeout: numRuns * 200 };

const documents = Object.entries({ ...filesIn("examples"), ...filesIn("test/cases/full") })
  .filter(([name]) => name !== "runaway")
  .map(([, document]) => ({ ...document, scenarios: undefined }));

/** If any of these ever ran as code, `breached` would be set. */
const BREAK_OUTS = ['"', "'", "`${", "*/", "\n", "@0@", "</script>"].map(
  (opening) => `${opening};globalThis.breached=1;//`,
);
const ODD_VALUES = [
  null,
  true,
  -1,
  0.5,
  1e308,
  "",
  "__proto__",
  "constructor",
  "who",
  "in",
  "out",
  "a.b",
  [],
  [[]],
  [1, 2, 3],
  {},
  { expr: "" },
  { expr: "[]" },
  { expr: "none" },
  ...BREAK_OUTS,
];

function placesIn(json) {
  return typeof json === "object" && json !== null
    ? Object.keys(json).flatMap((key) => [[json, key], ...placesIn(json[key])])
    : [];
}

const damage = fc.array(
  fc.record({ where: fc.nat(), from: fc.nat(), how: fc.nat(3), odd: fc.constantFrom(...ODD_VALUES) }),
  { minLength: 1, maxLength: 3 },
);

/** A copy with some values removed, made odd, or copied from elsewhere in it. */
function damaged(original, steps) {
  const json = throughJson(original);
  for (const { where, from, how, odd } of steps) {
    const places = placesIn(json);
    const [parent, key] = places[where % places.length];
    const alike = places.filter(
      ([other, otherKey]) => otherKey === key && typeof other[otherKey] === typeof parent[key],
    );
    if (how === 0 && Array.isArray(parent)) parent.splice(Number(key), 1);
    else if (how === 0) delete parent[key];
    else parent[key] = throughJson(how === 1 ? odd : alike[from % alike.length][0][key]);
  }
  return json;
}

/** What JavaScript says when our own code goes wrong, which a user should never be shown. */
const RAW_ERROR = /Cannot (read|set|destructure)|is not (a function|iterable|defined)|undefined/;

function runBriefly(program) {
  const faults = [];
  const onOutput = ({ kind, message }) => {
    if (kind === "fault" && faults.push(message) > 20) throw new Interrupt();
  };
  try {
    const sandbox = new Sandbox(program, { onOutput });
    sandbox.apply({ add: "fuzz", tags: ["player"] });
    for (const { name } of program.server.tables.events.slice(2)) sandbox.apply({ emit: name, who: "fuzz" });
    sandbox.tickTo(3e6);
  } catch (thrown) {
    if (faults.length <= 20) throw thrown;
  }
  expect(faults.filter((message) => RAW_ERROR.test(message))).toEqual([]);
}

function expectClearOrRunning(input) {
  const diagnostics = check(input);
  for (const { code, message } of diagnostics) expect(`${code}: ${message}`).toMatch(/^[a-z-]+: \S/);
  const isSound = !diagnostics.some(({ severity }) => severity === "error");
  if (isSound) runBriefly(compile(input));
  expect(globalThis.breached).toBeUndefined();
  return isSound;
}

test("a damaged document gives diagnostics or a program that runs, and what opens can be saved whole", slowly, () => {
  let ran = 0;
  fc.assert(
    fc.property(fc.constantFrom(...documents), damage, (document, steps) => {
      const json = damaged(document, steps);
      if (expectClearOrRunning(json)) ran++;
      if (!check(json).some(({ code }) => ["shape", "not-cuewire", "newer-format"].includes(code)))
        expect(parseDocument(printDocument(json))).toEqual(json);
    }),
    settings,
  );
  expect(ran).toBeGreaterThan(numRuns / 20);
});

test("damaged text gives diagnostics or a program that runs", slowly, () => {
  const insertion = fc.oneof(fc.constantFrom(...'{}[]",:\\\n'.split("")), fc.string({ unit: "binary", maxLength: 3 }));
  fc.assert(
    fc.property(
      fc.constantFrom(...documents.map(printDocument)),
      fc.nat(),
      fc.nat(40),
      insertion,
      (text, where, cut, inserted) => {
        const at = where % text.length;
        expectClearOrRunning(text.slice(0, at) + inserted + text.slice(at + cut));
      },
    ),
    settings,
  );
});

test("any expression gives a diagnostic or runs", slowly, () => {
  const atoms =
    "i f word v list tint who none now true 0 1.5 'a' [] who.hp who.parent players() s.out constructor".split(" ");
  const names =
    "min abs round clamp vec3 distance range exists hasTag tagged entity oneOf randomInt rgb sum forward eval".split(
      " ",
    );
  const { expression } = fc.letrec((tie) => {
    const inner = tie("expression");
    const join = (...parts) =>
      fc
        .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
        .map((texts) => texts.join(""));
    const list = fc.array(inner, { maxLength: 3 }).map((items) => items.join());
    return {
      expression: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(...atoms, ...BREAK_OUTS.map((text) => JSON.stringify(text))),
        join(
          "(",
          inner,
          fc.constantFrom(..."+ - * / % ** < == != && || , = ??".split(" ").map((sign) => ` ${sign} `)),
          inner,
          ")",
        ),
        join(fc.constantFrom("-", "!", "- -", "~"), "(", inner, ")"),
        join("(", inner, " ? ", inner, " : ", inner, ")"),
        join(fc.constantFrom(...names), "(", list, ")"),
        join("[", list, "]"),
        join("`${", inner, "}`"),
        join("(", inner, ")", fc.constantFrom(".length", ".x", ".id", "[0]", ".constructor")),
        join("(", inner, ").", fc.constantFrom("map(i => ", "filter(who => ", "some(() => ", "includes("), inner, ")"),
      ),
    };
  });
  const variables = {
    i: 7,
    f: 2.5,
    word: "hi",
    v: { type: "vec3" },
    tint: { type: "color" },
    list: { type: "int[]", value: [1] },
    hp: { type: "int", per: "entity" },
  };
  let ran = 0;
  fc.assert(
    fc.property(fc.oneof({ weight: 5, arbitrary: expression }, fc.string()), (expr) => {
      const nodes = {
        s: ["on", { event: "go" }],
        keep: ["let", { name: "kept", value: x(expr) }],
        tell: ["log", { text: x("kept") }],
      };
      if (expectClearOrRunning(file({ variables, events: { go: {} } }, graph(nodes, "s > keep > tell")))) ran++;
    }),
    settings,
  );
  expect(ran).toBeGreaterThan(numRuns / 10);
});

test("a damaged snapshot is refused with a cause, or gives a game that ticks", slowly, () => {
  const games = [1, 2, 3, 4, 5, 6].map((seed) => {
    const document = randomGraph(seed, { framed: true });
    const program = compile(document);
    const runtime = createRuntime(program);
    runtime.add("A", { tags: ["player"] });
    for (const { name } of document.events) runtime.emit(name, {}, { who: "A" });
    runtime.tick(1.1);
    return { program, snapshot: runtime.snapshot() };
  });
  fc.assert(
    fc.property(fc.constantFrom(...games), damage, ({ program, snapshot }, steps) => {
      let runtime;
      try {
        runtime = createRuntime(program, { snapshot: damaged(snapshot, steps) });
      } catch ({ message }) {
        expect(message).toMatch(/^This (snapshot is damaged|is not a Cuewire snapshot|snapshot has format)/);
        return;
      }
      const { now } = runtime;
      runtime.tick(2);
      expect(runtime.now).toBeCloseTo(now + 2, 3);
      expect(globalThis.breached).toBeUndefined();
    }),
    settings,
  );
});
