import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { check } from "../../src/api/compile.ts";
import { parseDocument } from "../../src/document/parse.ts";
import { printDocument } from "../../src/document/print.ts";
import { buildDiagram } from "../../src/editor/canvas/model/diagram.ts";
import { currentDiagram } from "../../src/editor/canvas/state/stores.ts";
import { redo, undo, useDocument } from "../../src/editor/stores/document.ts";
import { now, open } from "./editing.ts";
import { editAtRandom } from "./random-edits.ts";

const outline = ({ cards, wires }: ReturnType<typeof buildDiagram>) => ({
  cards: [...cards.values()].map(({ id, x, y, layout }) => [id, x, y, layout.height, layout.summary, layout.ports]),
  wires: wires.map(({ key, index, turn, from, to, via }) => [
    key,
    index,
    turn,
    from.card.x,
    from.port.y,
    to.card.y,
    to.port.y,
    via,
  ]),
});

test("200 random edits are one undo step each, and every version survives save and load", () => {
  const original = parseDocument(readFileSync("test/cases/basic/alarm.cuewire.json", "utf8"));
  const step = fc.array(fc.noBias(fc.nat(9999)), { minLength: 8, maxLength: 8 });
  fc.assert(
    fc.property(fc.array(step, { minLength: 200, maxLength: 200 }), (steps) => {
      open(original);
      const versions = [printDocument(now())];
      for (const numbers of steps) {
        const before = now();
        editAtRandom(numbers);
        if (now() === before) continue;
        versions.push(printDocument(now()));
        expect(useDocument.getState().past).toHaveLength(versions.length - 1);
        expect(parseDocument(versions.at(-1)!)).toEqual(now());
        expect(outline(currentDiagram())).toEqual(outline(buildDiagram(currentDiagram())));
        expect(check(now()).filter(({ code }) => code === "dangling-wire" || code === "unknown-state")).toEqual([]);
      }
      expect(versions.length).toBeGreaterThan(50);
      for (const version of versions.toReversed().slice(1)) {
        undo();
        expect(printDocument(now())).toBe(version);
      }
      expect(now()).toStrictEqual(original);
      for (const _ of versions) redo();
      expect(printDocument(now())).toBe(versions.at(-1));
    }),
    { seed: 7, numRuns: 5, endOnFailure: true },
  );
}, 60_000);
