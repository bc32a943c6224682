import fc from "fast-check";
import { produce } from "immer";
import { expect, test } from "vitest";
import { parseDocument } from "../../src/document/parse.ts";
import { printDocument } from "../../src/document/print.ts";
import { edit } from "../../src/editor/stores/document.ts";
import { lastNotice, now, open } from "../canvas/editing.ts";
import { filesIn } from "../runtime/graphs.ts";

const pathsIn = (value, path = []) =>
  typeof value === "object" && value !== null
    ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
    : [];

function readsBack(document) {
  try {
    expect(parseDocument(printDocument(document))).toEqual(document);
    return true;
  } catch {
    return false;
  }
}

test("an edit is made if the file would read back as it is, and is otherwise refused with a notice", () => {
  const original = filesIn("examples").flashbang;
  const tooDeep = JSON.parse("[".repeat(70) + "]".repeat(70));
  const values = [
    NaN,
    Infinity,
    null,
    -1,
    3,
    1e21,
    "",
    "12o",
    true,
    [],
    [1, 2],
    [1, NaN, 3],
    [1, 2, 3],
    {},
    tooDeep,
    undefined,
  ];
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.constantFrom(...pathsIn(original)), fc.constantFrom(...values), (path, value) => {
      const change = (draft) => {
        const holder = path.slice(0, -1).reduce((parent, key) => parent[key], draft);
        if (value !== undefined) holder[path.at(-1)] = value;
        else if (Array.isArray(holder)) holder.splice(Number(path.at(-1)), 1);
        else delete holder[path.at(-1)];
      };
      const wanted = produce(original, change);
      const isAllowed = readsBack(wanted);
      open(original);
      edit("Change", change);
      expect(now()).toEqual(isAllowed ? wanted : original);
      expect(lastNotice() === undefined).toBe(isAllowed);
      outcomes.add(isAllowed);
    }),
    { seed: 1, numRuns: 600 },
  );
  expect(outcomes.size).toBe(2);
});
