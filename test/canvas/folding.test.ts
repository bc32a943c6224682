import fc from "fast-check";
import { expect, test } from "vitest";
import { deleteSelection } from "../../src/editor/canvas/actions/change.ts";
import { duplicateSelection } from "../../src/editor/canvas/actions/clipboard.ts";
import { setFolded, unfoldAround } from "../../src/editor/canvas/actions/fold.ts";
import { arrange } from "../../src/editor/canvas/geometry/arrange.ts";
import { dagreGrid } from "../../src/editor/canvas/geometry/dagre-grid.ts";
import { encloses, overlaps } from "../../src/editor/canvas/geometry/rect.ts";
import { applyLayout, planLayout } from "../../src/editor/canvas/layout/plan.ts";
import { shapeOfArrow } from "../../src/editor/canvas/model/arrows.ts";
import { buildDiagram } from "../../src/editor/canvas/model/diagram.ts";
import { withContents } from "../../src/editor/canvas/model/selection.ts";
import { currentDiagram } from "../../src/editor/canvas/state/stores.ts";
import { changesBetween, isCosmetic } from "../../src/editor/stores/changes.ts";
import { undo } from "../../src/editor/stores/document.ts";
import { selectNodes } from "../../src/editor/stores/view.ts";
import { file, nodeNow, now, open, scopeOf } from "./editing.ts";
import { layoutGraph } from "./layout-graph.ts";

const STATES = ["patrol", "suspect", "chase", "back"];
const within = (state) => ({ state });

function tidied(document) {
  layoutGraph(scopeOf(document));
  return document;
}

const guard = () =>
  tidied(
    file(
      [
        ...STATES.map((id, i) => [id, "state", i === 0 ? { initial: true } : undefined]),
        ["heard", "on", { event: "noise" }, within("patrol")],
        ["tell", "log", undefined, within("patrol")],
        ["think", "delay", { seconds: 2 }, within("suspect")],
        ["sure", "branch", { if: { expr: "seen" } }, within("suspect")],
        ["tired", "after", { seconds: 5 }, within("chase")],
        ["walk", "move", undefined, within("back")],
      ],
      [
        "heard.out tell.in",
        "tell.out suspect.enter",
        "suspect.entered think.in",
        "think.out sure.in",
        "sure.true chase.enter",
        "sure.false patrol.enter",
        "tired.out back.enter",
        "back.entered walk.in",
        "walk.out patrol.resume",
      ],
    ),
  );

test("a folded machine shows its states' names, and an arrow for each transition that says what sets it off", () => {
  open(guard());
  const before = now();
  setFolded(STATES, true);
  const { cards, wires, frames, arrows } = currentDiagram();
  expect([[...cards.keys()], wires, frames]).toEqual([STATES, [], []]);
  expect(arrows.map(({ key, labels }) => `${key} ${labels.flat().join(", ")}`)).toEqual([
    "patrol>suspect on noise",
    "suspect>chase wait 2 s, if seen",
    "suspect>patrol wait 2 s, unless seen",
    "chase>back after 5 s",
    "back>patrol move who in 1 s, → resume",
  ]);
  expect(changesBetween(before, now()).filter((patch) => !isCosmetic(patch))).toEqual([]);
  undo();
  expect(now()).toEqual(before);
});

test("four states fit a small canvas once folded, and once laid out, no label lies on a card or on another", () => {
  open(guard());
  setFolded(STATES, true);
  const { bounds, arrows, cards } = buildDiagram(scopeOf(tidied(structuredClone(now()))));
  for (const { width, height } of [currentDiagram().bounds, bounds])
    expect([width < 800, height < 620]).toEqual([true, true]);
  const rects = [...cards.values(), ...arrows.map((arrow) => shapeOfArrow(arrow).label)];
  for (const rect of rects) expect(rects.filter((other) => overlaps(rect, other))).toHaveLength(1);
});

test("what is in a folded state, comments too, is hidden, copied and deleted with it, and comes back in its frame", () => {
  const document = guard();
  const { x, y } = buildDiagram(scopeOf(document)).cards.get("think");
  document.graphs[0].comments = [{ id: "why", text: "Hm", at: [x, y + 100] }];
  open(document);
  setFolded(STATES, true);
  expect(currentDiagram().frames).toEqual([]);
  selectNodes(["suspect"]);
  duplicateSelection();
  expect([nodeNow("think2").state, nodeNow("suspect2").foldedComments, currentDiagram().cards.size]).toEqual([
    "suspect2",
    ["why2"],
    5,
  ]);
  deleteSelection();
  expect([now().graphs[0].nodes.length, now().graphs[0].comments.length]).toEqual([10, 1]);
  unfoldAround("think");
  const [frame, note] = currentDiagram().frames;
  expect([frame.id, note.id, encloses(frame, note)]).toEqual(["suspect", "why", true]);
});

const randomFile = fc
  .tuple(
    fc.array(fc.tuple(fc.constantFrom("log", "gate", "state", "state", "delay"), fc.nat(12)), {
      minLength: 3,
      maxLength: 20,
    }),
    fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 25 }),
  )
  .map(([nodes, links]) => {
    const end = (n, ifState, otherwise) =>
      `n${n % nodes.length}.${nodes[n % nodes.length][0] === "state" ? ifState : otherwise}`;
    return file(
      nodes.map(([type, state], i) => [
        `n${i}`,
        type,
        undefined,
        state < i && nodes[state][0] === "state" ? within(`n${state}`) : {},
      ]),
      [...new Set(links.map(([from, to]) => `${end(from, "entered", "out")} ${end(to, "enter", "in")}`))],
    );
  });

function expectEachInItsOwnStates({ cards, frames }) {
  const isIn = (id, state) => id !== undefined && (id === state || isIn(cards.get(id).node.state, state));
  for (const card of cards.values())
    for (const frame of frames.filter(({ kind }) => kind === "state"))
      expect(overlaps(frame, card), `${card.id} and ${frame.id}`).toBe(isIn(card.id, frame.id));
}

test("however states are folded, unfolded and laid out, no card covers another or lies in a state that it is not in", () => {
  fc.assert(
    fc.property(randomFile, fc.array(fc.nat(), { minLength: 4, maxLength: 12 }), (document, steps) => {
      open(tidied(structuredClone(document)));
      for (const step of steps) {
        const states = [...currentDiagram().cards.values()].filter(({ node }) => node.type === "state");
        const state = states[step % states.length];
        if (step % 5 === 4) open(tidied(structuredClone(now())));
        else if (state) setFolded([state.id], !state.layout.folded);
        const cards = [...currentDiagram().cards.values()];
        for (const card of cards) expect(cards.filter((other) => overlaps(card, other))).toHaveLength(1);
        expectEachInItsOwnStates(currentDiagram());
      }
    }),
    { seed: 3, numRuns: 150 },
  );
});

test("nor after laying out a part of a graph, or one with a frame across its states", () => {
  fc.assert(
    fc.property(
      randomFile,
      fc.array(fc.nat(20), { minLength: 2, maxLength: 8 }),
      fc.boolean(),
      (given, chosen, isWhole) => {
        const document = structuredClone(given);
        const [graph] = document.graphs;
        if (isWhole) graph.comments = [{ id: "across", text: "", at: [chosen[0] * 320 - 10, -10], size: [900, 280] }];
        const diagram = buildDiagram(scopeOf(isWhole ? document : tidied(document)));
        const plan = planLayout(
          diagram,
          withContents(diagram, { nodes: new Set(chosen.map((n) => `n${n}`)), comments: new Set() }),
        );
        if (isWhole) layoutGraph(scopeOf(document));
        else applyLayout(scopeOf(document), diagram, plan, arrange(plan.boxes, plan.links, dagreGrid));
        expectEachInItsOwnStates(buildDiagram(scopeOf(document)));
      },
    ),
    { seed: 4, numRuns: 300 },
  );
});
