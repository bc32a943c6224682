import fc from "fast-check";
import { expect, test } from "vitest";
import { encloses, grown, holds, overlaps } from "../../src/editor/canvas/geometry/rect.ts";
import { buildDiagram } from "../../src/editor/canvas/model/diagram.ts";
import { routeOf, samplesOf } from "../../src/editor/canvas/model/route.ts";
import { file, scopeOf } from "./editing.ts";
import { layoutGraph } from "./layout-graph.ts";

function laidOut(document) {
  layoutGraph(scopeOf(document));
  return buildDiagram(scopeOf(document));
}

test("a chain is level, and branches are stacked in the order of their ports and turns", () => {
  const { cards } = laidOut(
    file(
      [
        ["no", "log"],
        ["second", "log"],
        ["constructor", "start"],
        ["test", "branch"],
        ["first", "log"],
      ],
      ["test.false no.in", "test.true first.in", "test.true second.in", "constructor.out test.in"],
    ),
  );
  expect(["constructor", "test", "first"].map((id) => [cards.get(id)!.x, cards.get(id)!.y])).toEqual([
    [0, 0],
    [320, 0],
    [640, 0],
  ]);
  expect(cards.get("second")!.y).toBeLessThan(cards.get("no")!.y);
});

test("a frame keeps its nodes, and takes in no others", () => {
  const document = file(
    [
      ["a", "start"],
      ["b", "log"],
      ["c", "log"],
    ],
    ["a.out c.in", "c.out b.in"],
  );
  document.graphs[0].comments = [{ id: "a", text: "Two", at: [-20, -60], size: [620, 300] }];
  const { cards, frames } = laidOut(document);
  expect([...cards.values()].map((card) => encloses(frames[0], card))).toEqual([true, true, false]);
});

test("no cards overlap, and a state's frame holds its members and no others", () => {
  const node = fc.tuple(fc.constantFrom("log", "gate", "state", "delay"), fc.nat(20));
  fc.assert(
    fc.property(
      fc.array(node, { minLength: 1, maxLength: 20 }),
      fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 25 }),
      (nodes, links) => {
        const document = file(
          nodes.map(([type, state], i) => [
            `n${i}`,
            type,
            undefined,
            state < i && nodes[state][0] === "state" ? { state: `n${state}` } : {},
          ]),
          links.map(([from, to]) => `n${from % nodes.length}.out n${to % nodes.length}.in`),
        );
        const { cards, frames } = laidOut(document);
        const isIn = (id: string | undefined, state: string): boolean =>
          id !== undefined && (id === state || isIn(cards.get(id)!.node.state, state));
        for (const card of cards.values()) {
          expect([...cards.values()].filter((other) => overlaps(card, other))).toHaveLength(1);
          for (const frame of frames) expect(overlaps(frame, card)).toBe(isIn(card.id, frame.id));
        }
      },
    ),
    { seed: 8, numRuns: 150 },
  );
});

test("a chain of 10,000 nodes is laid out", () => {
  const nodes = Array.from({ length: 10_000 }, (_, i) => [`n${i}`, "log", undefined, { at: [0, 0] }]);
  const { cards } = laidOut(
    file(
      nodes,
      nodes.slice(1).map((_, i) => `n${i}.out n${i + 1}.in`),
    ),
  );
  expect(new Set([...cards.values()].map(({ x, y }) => `${x} ${y}`)).size).toBe(10_000);
});

test("wires that skip a node or lead back are bent round the cards", () => {
  const { cards, wires } = laidOut(
    file(
      [
        ["s", "start"],
        ["a", "delay"],
        ["b", "gate"],
        ["c", "delay"],
      ],
      ["s.out a.in", "a.out b.in", "b.out c.in", "s.out c.in", "c.out a.in", "a.cancelled c.cancel"],
    ),
  );
  const points = wires.flatMap((wire) => samplesOf(routeOf(wire)).flat());
  expect(points.filter((point) => [...cards.values()].some((card) => holds(grown(card, -1), point)))).toEqual([]);
});
