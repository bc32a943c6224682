import { expect, test } from "vitest";
import { analyze } from "../../src/compiler/check/analyze.ts";
import { valueAt } from "../../src/document/name-ids.ts";
import { check } from "../../src/index.ts";
import { standardLibrary } from "../../src/nodes/library.ts";
import { file, filesIn, graph, x } from "./graphs.ts";

const referencesOf = (document) => analyze(document, standardLibrary, { references: true }).references;

const reading = (expr) =>
  file(
    {
      variables: { hp: 1, x: { type: "text", per: "entity" } },
      events: { hit: { damage: "float" } },
      scene: { zones: [{ name: "pit", min: [0, 0, 0], max: [1, 1, 1] }], props: [{ id: "door" }] },
    },
    graph({ struck: ["on", { event: "hit" }], say: ["log", { text: x(expr) }] }, "struck > say"),
  );

const meanings = (expr) =>
  referencesOf(reading(expr))
    .filter(({ path }) => path.at(-1) === "expr")
    .sort((a, b) => a.range[0] - b.range[0])
    .map(({ range, targets, type }) => [expr.slice(...range), ...targets, type].filter(Boolean).join(": "));

test("each name in an expression has its range, target and type", () => {
  expect(meanings('hp + damage + struck.damage + who.x + entity("door").position.x + inside(none, "pit")')).toEqual([
    "hp: variable 0: int",
    "damage: event 0 argument 0: float",
    "struck: graph 0 node 0",
    "damage: event 0 argument 0: float",
    "who: built in: entity",
    "x: variable 1: text",
    "entity: built in",
    '"door": prop 0',
    "position: built in: vec3",
    "x: built in: float",
    "inside: built in",
    "none: built in",
    '"pit": zone 0',
  ]);
});

test("names after a mistake, and in a half-written expression, are still found", () => {
  expect(meanings("nope(hp, gone.filter(hp => hp > damage))")).toEqual([
    "nope",
    "hp: variable 0: int",
    "gone",
    "damage: event 0 argument 0: float",
  ]);
  expect(meanings("(hp > damage &&").slice(0, 2)).toEqual(["hp: variable 0: int", "damage: event 0 argument 0: float"]);
});

test("in every example, each reference lies on its own name and means something", () => {
  for (const document of Object.values(filesIn("examples"))) {
    for (const { path, isKey, range, isQuoted, name, kind, targets } of referencesOf(document)) {
      const spelt = isKey ? path.at(-1) : valueAt(document, path).slice(...(range ?? []));
      expect(isQuoted ? spelt.slice(1, -1) : spelt).toBe(name);
      if (["node", "variable", "event", "value", "input", "output", "zone"].includes(kind))
        expect(targets).not.toEqual([]);
    }
  }
});

test.each([
  ['team == "red"', { name: "team", type: "text" }],
  ['"red" != who.team', { name: "team", type: "text", perEntity: true }],
  ["!done || hp > 0", { name: "done", type: "bool" }],
  ["lives > 0", { name: "lives", type: "float" }],
  ["hp > cap", { name: "cap", type: "int" }],
  ["distance(who, home)", { name: "home", type: "vec3" }],
  ["boss.position", { name: "boss", type: "entity" }],
  ["damge", { name: "damge", suggestion: "damage" }],
])("the problem with %s says what is missing", (expr, subject) => {
  const [problem] = check(reading(expr));
  expect(problem.subject).toMatchObject({ kind: "variable", isUndeclared: true, ...subject });
  expect(expr.slice(...problem.subject.at.range)).toBe(subject.name);
});
