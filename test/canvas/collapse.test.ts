import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { check, compile } from "../../src/api/compile.ts";
import { collapse } from "../../src/refactor/collapse/collapse.ts";
import { EditRefused } from "../../src/refactor/edits/scope.ts";
import { runScenario } from "../../src/sandbox/scenario.ts";
import { file, scopeOf } from "./editing.ts";

function collapsed(document, ids: string[], index = 0) {
  const { outer, inner } = collapse(scopeOf(document, index), new Set(ids), () => [0, 0]);
  return { ...document, graphs: [...document.graphs.with(index, { ...document.graphs[index], ...outer }), inner] };
}

/** A fault names its node, and so does a lasting effect's key. That node now has another path. */
function outputs(document, scenario = { name: "run", until: 5 }) {
  const records: object[] = [];
  const onOutput = (record) =>
    records.push(
      record.kind === "fault"
        ? { at: record.at, kind: "fault" }
        : { ...record, key: record.key?.replace("/part/", "/") },
    );
  runScenario(compile(document), scenario, { fps: 7, onOutput });
  return records;
}

const say = (id: string, expr: string) => [id, "log", { text: { expr } }];
const name = (id: string, as: string, value: unknown) => [id, "let", { name: as, value }];

const tangle = file(
  [
    ["start", "start"],
    name("one", "n", 1),
    name("two", "n", 2),
    ["wait", "delay", { seconds: 1 }],
    ["sum", "formula", { value: { expr: "n + one.n" } }, { rows: [{ id: "n" }] }],
    say("a", "`a ${n} ${one.n} ${two.n}`"),
    say("b", "''"),
    say("c", "`c ${sum.value}`"),
    name("three", "word", { expr: "`n${n}`" }),
    say("d", "word"),
    say("e", "`e ${n}`"),
  ],
  [
    "start.out one.in",
    "one.out e.in",
    "one.out two.in",
    "two.out a.in",
    "two.out wait.in",
    "two.out b.in",
    "two.out e.in",
    "two.n sum.n",
    "sum.value b.text",
    "wait.out three.in",
    "three.out c.in",
    "c.out d.in",
  ],
);

test("any part of a tangle of values and wire orders does the same as a subgraph", () => {
  const expected = outputs(tangle);
  expect(expected.map(({ text }) => text)).toEqual(["e 1", "a 2 1 2", "3", "e 2", "c 3", "n2"]);
  const ids = tangle.graphs[0].nodes.map(({ id }) => id);
  let made = 0;
  fc.assert(
    fc.property(fc.subarray<string>(ids, { minLength: 1 }), (chosen) => {
      let result;
      try {
        result = collapsed(tangle, chosen);
      } catch (thrown) {
        expect(thrown).toBeInstanceOf(EditRefused);
        return;
      }
      made++;
      expect(outputs(result)).toEqual(expected);
    }),
    { seed: 9, numRuns: 300 },
  );
  expect(made).toBeGreaterThan(280);
});

// Dice are seeded by their node's path, so they roll differently inside a subgraph.
const samples = ["test/cases/basic", "test/cases/full", "examples"]
  .flatMap((folder) => readdirSync(folder).map((entry) => `${folder}/${entry}`))
  .filter((path) => path.endsWith(".json") && !/random|shuffle|oneOf|runaway/.test(path + readFileSync(path, "utf8")));

test.each(samples)("parts of %s do the same as subgraphs", (path) => {
  const document = JSON.parse(readFileSync(path, "utf8"));
  const scenario = { ...document.scenarios[0], until: Math.min(30, document.scenarios[0].until) };
  const expected = outputs(document, scenario);
  const ids = document.graphs[0].nodes.map(({ id }) => id);
  let made = 0;
  for (const chosen of fc.sample(fc.subarray<string>(ids, { minLength: 1 }), { seed: 10, numRuns: 25 })) {
    try {
      expect(outputs(collapsed(document, chosen), scenario), chosen.join()).toEqual(expected);
      made++;
    } catch (thrown) {
      if (!(thrown instanceof EditRefused)) throw thrown;
    }
  }
  expect(made).toBeGreaterThan(0);
});

test("a value keeps its own name at the new ports", () => {
  const events = [{ name: "noise", args: { loudness: "float" } }];
  const document = file(
    [["heard", "on", { event: "noise" }], ["loud", "branch"], say("say", "loudness")],
    ["heard.out loud.in", "heard.loudness loud.if", "loud.true say.in"],
    { events },
  );
  const result = collapsed(document, ["loud"]);
  expect(check(result)).toEqual([]);
  expect(result.graphs[1].wires).toContainEqual(["enter.loudness", "loud.if"]);
});

test.each([
  [["g"], /"g.count" is read as it is at the time/],
  [["first", "third"], /"third" would then fire before "second"/],
])("collapsing %j is refused", (ids, reason) => {
  const document = file(
    [["first", "start"], ["second", "start"], ["third", "start"], ["g", "gate"], say("say", "g.count")],
    ["first.out g.in", "g.out say.in"],
  );
  expect(() => collapsed(document, ids)).toThrow(reason);
});

test("states that take turns are not parted", () => {
  const document = file([
    ["day", "state"],
    ["night", "state"],
  ]);
  expect(() => collapsed(document, ["night"])).toThrow(/"day" and "night" take turns/);
  expect(collapsed(document, ["day", "night"]).graphs[1].nodes).toHaveLength(2);
});
