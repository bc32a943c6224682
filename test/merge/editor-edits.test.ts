/** Any of the editor's edits, with collapsing, pasting, rows and states, whether or not the result checks. */
import { expect, test } from "vitest";
import { check } from "../../src/api/compile.ts";
import { parseDocument } from "../../src/document/parse.ts";
import { printDocument } from "../../src/document/print.ts";
import { standardLibrary as library } from "../../src/nodes/library.ts";
import { changeText, compareDocuments } from "../../src/refactor/compare/diff.ts";
import { mergeDocuments } from "../../src/refactor/merge/merge.ts";
import { settleConflicts } from "../../src/refactor/merge/settle.ts";
import { now, open } from "../canvas/editing.ts";
import { editAtRandom } from "../canvas/random-edits.ts";
import { seededInts } from "../runtime/seeded.ts";
import { BASES, reverted, RUNS } from "./random-edits.ts";

const FIRST = Number(process.env.CUEWIRE_SEED ?? 0);
const bases = BASES.filter(({ graphs }) => graphs[0]?.nodes.length > 4).map((base) =>
  JSON.parse(JSON.stringify(base, (key, value) => (key === "x-mark" ? undefined : value))),
);
const merge = async (base, mine, theirs) => (await mergeDocuments({ base, mine, theirs }, library)).document;
const changes = (before, after) =>
  compareDocuments(before, after, library).changes.filter(({ aspect }) => aspect !== "layout");
const loose = (document) =>
  check(document)
    .filter(({ code }) => ["dangling-wire", "unknown-state", "repeated-wire"].includes(code))
    .map(({ message }) => message);

function edited(base, name: string) {
  const below = seededInts(name);
  open(base);
  for (let left = 1 + below(8); left > 0; left--) editAtRandom(Array.from({ length: 8 }, () => below(9999)));
  return now();
}

test("the editor's edits merge whole, settle either way, and revert", { timeout: RUNS * 2000 }, async () => {
  for (let seed = FIRST; seed < FIRST + RUNS; seed++) {
    const base = bases[seed % bases.length];
    const [mine, theirs] = [edited(base, `mine ${seed}`), edited(base, `theirs ${seed}`)];
    const at = `seed ${seed}`;
    expect.soft(printDocument(await merge(base, base, mine)), at).toBe(printDocument(mine));
    const merged = parseDocument(printDocument(await merge(base, mine, theirs)));
    const { conflicts = [] } = merged;
    if (conflicts.length === 0) expect.soft(loose(merged), at).toEqual([]);
    if (conflicts.length === 0)
      expect.soft(printDocument(await merge(base, theirs, mine)), at).toBe(printDocument(merged));
    for (const choice of conflicts.length > 0 ? (["mine", "theirs"] as const) : []) {
      expect.soft(loose(settleConflicts(merged, conflicts, choice, library)), `${at}, ${choice}`).toEqual([]);
    }
    let back = mine;
    for (let left = 100, listed; left > 0 && (listed = changes(base, back)).length > 0; left--)
      back = reverted(back, listed[left % listed.length]);
    expect.soft(changes(base, back).map(changeText), at).toEqual([]);
  }
});
