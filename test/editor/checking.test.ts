import { readFileSync } from "node:fs";
import fc from "fast-check";
import { applyPatches, produce } from "immer";
import { describe, expect, test } from "vitest";
import { TEXT_METHODS } from "../../src/compiler/expression/methods.ts";
import { Checker } from "../../src/editor/checking/checker.ts";
import { expressionFor, literalFor, readNumber } from "../../src/editor/editing/literals.ts";
import { changesBetween, isCosmetic } from "../../src/editor/stores/changes.ts";
import { parseDocument } from "../../src/index.ts";

const alarm = parseDocument(readFileSync("test/cases/basic/alarm.cuewire.json", "utf8"));

const COSMETIC = [
  (draft) => (draft.graphs[0].nodes[1].at = [draft.graphs[0].nodes[1].at[0] + 1, 0]),
  (draft) => (draft.graphs[0].nodes[0].note = "why"),
  (draft) => delete draft.graphs[0].nodes[0].note,
  (draft) => (draft.graphs[0].comments ??= []).push({ id: "c", text: "", at: [0, 0] }),
  (draft) => (draft.graphs[0].wires[0][2] = { via: [[1, 2]] }),
  (draft) => (draft.graphs[0].wires[0] = draft.graphs[0].wires[0].slice(0, 2)),
  (draft) => (draft.name += "!"),
];
const MEANINGFUL = [
  (draft) => draft.graphs[0].nodes.push({ id: "extra", type: "start", at: [0, 0] }),
  (draft) => (draft.graphs[0].nodes[2].fields = { seconds: 7, constructor: 1 }),
  (draft) => (draft.graphs[0].nodes[2].muted = !draft.graphs[0].nodes[2].muted),
  (draft) => draft.graphs[0].wires.reverse(),
  (draft) => (draft.events[0].args = { length: "int" }),
  (draft) => delete draft.scenarios,
];
const edited = (changes) =>
  changes.reduce((document, change) => produce(document, (draft) => void change(draft)), alarm);

test("the patches between two versions turn one into the other", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...COSMETIC, ...MEANINGFUL)), fc.nat(), (changes, split) => {
      const [before, after] = [edited(changes.slice(0, split % (changes.length + 1))), edited(changes)];
      expect(applyPatches(before, changesBetween(before, after))).toEqual(after);
    }),
    { seed: 2 },
  );
});

test("moves, notes, comments and reroute points are cosmetic, and nothing else is", () => {
  const isAllCosmetic = (change) => changesBetween(alarm, edited([change])).every(isCosmetic);
  expect(COSMETIC.map(isAllCosmetic)).not.toContain(false);
  expect(MEANINGFUL.map(isAllCosmetic)).not.toContain(true);
});

describe("in a checked file", () => {
  const checker = new Checker();
  checker.check(
    produce(alarm, (draft) => {
      draft.variables.push({ name: "team", type: "text", per: "entity" });
      draft.queries = [{ name: "windAt", args: { place: "vec3" }, returns: "float" }];
      draft.scene = { zones: [{ name: "pit", min: [0, 0, 0], max: [1, 1, 1] }], props: [{ id: "bomb" }] };
      draft.graphs[0].nodes.push(
        { id: "go", type: "start" },
        { id: "again", type: "send", fields: { event: "noise" } },
      );
      draft.graphs[0].wires.push(["go.out", "again.in"]);
    }),
  );
  const offered = (text, node = "say") =>
    checker.complete({ graph: 0, node, field: "text" }, text, text.length)?.candidates.map(({ name }) => name);

  test("completion offers what is in scope", () => {
    expect(offered("1 + ")).toEqual(
      expect.arrayContaining(["alarms", "loudness", "heard.loudness", "fuse.running", "windAt", "clamp", "who"]),
    );
    expect(offered("", "again")).not.toContain("loudness");
    expect(offered("who.").sort()).toEqual(["angles", "id", "parent", "position", "team"]);
    expect(offered("who.position.").sort()).toEqual(["length", "x", "y", "z"]);
    expect(offered("players().")).toContain("filter");
    expect(offered('inside(who, "')).toEqual(["pit"]);
    expect(offered('entity("')).toEqual(["bomb"]);
    expect(offered("bo")).toContain("bomb");
    expect(offered("`plain wor")).toBeUndefined();
    expect(offered("12")).toBeUndefined();
  });

  test("completion knows the type of whatever is before the dot, and an arrow's parameters", () => {
    expect(offered("players().map(p => p.position).filter(spot => spot.").sort()).toEqual(["length", "x", "y", "z"]);
    expect(offered("(who.team + 1).")).toEqual(["length", ...TEXT_METHODS.keys()]);
    expect(offered("players().some(other => ")).toContain("other");
    expect(offered("fuse.")).toEqual(["running", "elapsed", "remaining"]);
    expect(offered('mistake + hasTag(who, "')).toContain("player");
  });

  test("an event's uses are its senders, receivers and scenarios", () => {
    const usages = checker.usages({ graph: 0, node: "heard", field: "event" });
    expect(usages.map(({ label, verb }) => `${label} ${verb}`)).toEqual([
      "heard receives",
      "again sends",
      'the scenario "true from 0.5 up" uses',
    ]);
  });
});

test.each([
  ["1.5", "s", 1.5],
  ["2 s", "s", 2],
  ["350ms", "s", 0.35],
  ["2min", "s", 120],
  ["5m", "s", 300],
  ["3 seconds", "s", 3],
  ["96,5", undefined, 96.5],
  ["90°", "°", 90],
  ["１２", undefined, 12],
  ["hp", "s", undefined],
  ["1e999", "s", undefined],
  ["2 s", undefined, undefined],
  ["5m", undefined, undefined],
  ["12o", undefined, undefined],
  ["1,000", undefined, undefined],
])("%s in a field of unit %s is read as %s", (text, unit, value) => {
  expect(readNumber(text, unit)).toBe(value);
});

test("switching a literal to an expression and back gives the literal", () => {
  const vec3 = fc.tuple(fc.integer(), fc.integer(), fc.integer());
  const typed = (type, values) => fc.tuple(fc.constant(type), values);
  const text = fc.string({ unit: fc.constantFrom("a", "`", "\\", "$", "{", '"', "\n") });
  fc.assert(
    fc.property(
      fc.oneof(
        typed("text", text),
        typed("vec3", vec3),
        typed("vec3[]", fc.array(vec3)),
        typed("text[]", fc.array(text)),
        typed("bool", fc.boolean()),
      ),
      ([type, value]) => {
        expect(literalFor(expressionFor(value, type), { type, help: "" })).toEqual(value);
      },
    ),
    { seed: 3 },
  );
});
