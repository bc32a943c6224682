import { expect, test } from "vitest";
import { parseDocument } from "../../src/document/parse.ts";
import { printDocument } from "../../src/document/print.ts";
import { standardLibrary as library } from "../../src/nodes/library.ts";
import { compareDocuments } from "../../src/refactor/compare/diff.ts";
import { mergeDocuments } from "../../src/refactor/merge/merge.ts";
import { settleConflicts } from "../../src/refactor/merge/settle.ts";
import { seededInts } from "../runtime/seeded.ts";
import { BASES, edited, errorsIn, factsOf, reverted, RUNS } from "./random-edits.ts";

const FIRST = Number(process.env.CUEWIRE_SEED ?? 0);
const seeds = Array.from({ length: RUNS }, (_, i) => [FIRST + i, BASES[(FIRST + i) % BASES.length]] as const);
const merge = async (base, mine, theirs) => (await mergeDocuments({ base, mine, theirs }, library)).document;
const TIME = RUNS * 1000;

/** The changes from `base` to `side` that `result` lacks. */
function lost(base, side, result) {
  const [was, wanted, got] = [base, side, result].map(factsOf);
  return [...new Set([...was.keys(), ...wanted.keys()])].flatMap((key) => {
    const [goal, actual] = [wanted.get(key), got.get(key)];
    if (was.get(key) === goal || goal === actual) return [];
    // Two wires have an order only while both are there.
    if (key.startsWith("order") && (!goal || !actual)) return [];
    // A thing whose name the other side took has a number after it.
    if (key.startsWith("name") && goal && actual?.replace(/\d+$/, "") === goal.replace(/\d+$/, "")) return [];
    return `${key}: ${actual}, and not ${goal}`;
  });
}

test(
  "a merge loses no change unless it reports a conflict, and settling for a side gives all of that side's",
  { timeout: TIME },
  async () => {
    let conflicted = 0;
    for (const [seed, base] of seeds) {
      const sides = { mine: edited(base, "a", seed), theirs: edited(base, "b", seed) };
      const given = JSON.stringify([base, sides]);
      const text = printDocument(await merge(base, sides.mine, sides.theirs));
      const merged = parseDocument(text);
      const { conflicts } = merged;
      const other = await merge(base, sides.theirs, sides.mine);
      expect(JSON.stringify([base, sides])).toBe(given);
      expect.soft(other.conflicts?.length, `seed ${seed}`).toBe(conflicts?.length);
      if (conflicts) conflicted++;
      else expect.soft(printDocument(other), `seed ${seed}`).toBe(text);
      for (const choice of ["mine", "theirs"] as const) {
        const result = conflicts ? settleConflicts(merged, conflicts, choice, library) : merged;
        expect.soft(lost(base, sides[choice], result), `seed ${seed}, ${choice}`).toEqual([]);
        expect.soft(errorsIn(result), `seed ${seed}, ${choice}`).toEqual([]);
      }
    }
    expect(conflicted / RUNS).toBeGreaterThan(0.05);
    expect(conflicted / RUNS).toBeLessThan(0.5);
  },
);

test("edits to different things never conflict", { timeout: TIME }, async () => {
  for (const [seed, base] of seeds) {
    const isMine = (mark) => seededInts(`${seed} ${mark}`)(2) === 0;
    const [mine, theirs] = [edited(base, "a", seed, isMine), edited(base, "b", seed, (mark) => !isMine(mark))];
    const merged = await merge(base, mine, theirs);
    // Rarely, two such edits together cut a node off from a value. That is a conflict by design.
    const isBroken = errorsIn({ ...merged, conflicts: undefined }).some(({ code }) => code === "missing-value");
    expect.soft(merged.conflicts !== undefined, `seed ${seed}`).toBe(isBroken);
    expect.soft([...lost(base, mine, merged), ...lost(base, theirs, merged)], `seed ${seed}`).toEqual([]);
  }
});

test(
  "merging with no change, or with the same change, gives the other side byte for byte",
  { timeout: TIME },
  async () => {
    for (const [seed, base] of seeds) {
      const side = edited(base, "a", seed);
      for (const [mine, theirs] of [
        [side, base],
        [base, side],
        [side, side],
      ])
        expect
          .soft(printDocument(await merge(base, mine, structuredClone(theirs))), `seed ${seed}`)
          .toBe(printDocument(side));
    }
  },
);

test("reverting the changes of a diff one by one, in any order, leads back", { timeout: TIME }, () => {
  for (const [seed, base] of seeds) {
    const below = seededInts(`revert ${seed}`);
    let document = edited(base, "a", seed);
    let changes = compareDocuments(base, document, library).changes;
    for (let left = changes.length * 3 + 30; changes.length > 0 && left > 0; left--) {
      document = reverted(document, changes[below(changes.length)]);
      changes = compareDocuments(base, document, library).changes;
    }
    expect.soft(factsOf(document), `seed ${seed}`).toEqual(factsOf(base));
  }
});
