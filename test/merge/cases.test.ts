import { describe, expect, test } from "vitest";
import { check } from "../../src/api/compile.ts";
import { printDocument } from "../../src/document/print.ts";
import { standardLibrary as library } from "../../src/nodes/library.ts";
import { mergeProjects } from "../../src/project/merge.ts";
import { changeText, compareDocuments } from "../../src/refactor/compare/diff.ts";
import { mergeMarked } from "../../src/refactor/merge/markers.ts";
import { mergeDocuments } from "../../src/refactor/merge/merge.ts";
import { settleConflicts } from "../../src/refactor/merge/settle.ts";
import { adding, guardGame, nodeIn } from "./repository.ts";

function game(...changes) {
  const document = { ...guardGame(), scene: { walls: [{ min: [0, 0, 0], max: [1, 1, 1] }] } };
  adding("tell", "log", { text: { expr: "`${gold}`" } })(document);
  for (const change of changes) change(document);
  return document;
}

const merge = async (mine, theirs, base = () => {}) =>
  (await mergeDocuments({ base: game(base), mine: game(base, mine), theirs: game(base, theirs) }, library)).document;
const settled = (document, choice) => settleConflicts(document, document.conflicts, choice, library);
const timeout = (seconds) => (document) => (nodeIn(document, "chase").fields.timeout = seconds);
const reverseWires = ({ graphs: [graph] }) => graph.wires.reverse();
const fromSpot = ({ graphs: [graph] }) => graph.wires.flatMap(([from, to]) => (from === "spot.out" ? to : []));
const renameGold = (name) => (document) => {
  Object.assign(document.variables[0], { name, uid: "gold" });
  nodeIn(document, "tell").fields.text.expr = `\`\${${name}}\``;
};

test.each([
  [() => {}, []],
  [timeout({ expr: "gold" }), ["guard: chase now gives up after gold s, was 3 s"]],
  [(document) => (nodeIn(document, "spot").at = [9, 9]), ["guard: moved spot"]],
  [({ graphs: [graph] }) => (graph.nodes.pop(), graph.wires.pop()), ["guard: removed tell (log `${gold}`)"]],
  [reverseWires, ["guard: spot now fires tell, chase, was chase, tell"]],
  [renameGold("coins"), ["renamed the variable gold to coins"]],
  [(document) => (document.scene.walls[0].max[0] = 5), ["a wall now has max (5, 1, 1), was (1, 1, 1)"]],
  [(document) => (document.queries = [{ name: "wet", returns: "bool" }]), ['added the query wet (returns "bool")']],
  [(document) => (document.name = "Door"), ['the file is now called "Door"']],
  [(document) => (nodeIn(document, "rest").muted = true), ["guard: rest is now muted"]],
])("a change is put in words (%#)", (change, sentences) => {
  expect(compareDocuments(game(), game(change), library).changes.map(changeText)).toEqual(sentences);
});

test("the wire that one side joined across a node goes again if the node is kept", async () => {
  const takeOutChase = ({ graphs: [graph] }) => {
    graph.nodes = graph.nodes.filter(({ id }) => id !== "chase");
    graph.wires = [["spot.out", "rest.in"], ...graph.wires.filter((wire) => !wire.join().includes("chase"))];
  };
  const wiresOf = ({ graphs: [graph] }) => graph.wires.map(String).sort();
  for (const [mine, theirs] of [
    [timeout(5), takeOutChase],
    [takeOutChase, timeout(5)],
  ]) {
    const merged = await merge(mine, theirs);
    expect(wiresOf(settled(merged, "mine"))).toEqual(wiresOf(game(mine)));
    expect(wiresOf(settled(merged, "theirs"))).toEqual(wiresOf(game(theirs)));
  }
});

describe("order", () => {
  test("a new order of wires is kept beside the other side's new wire", async () => {
    expect(fromSpot(await merge(reverseWires, adding("more", "log", {})))).toEqual(["tell.in", "chase.in", "more.in"]);
  });

  test("two orders that cannot both hold are a conflict", async () => {
    const swap =
      (i) =>
      ({ graphs: [{ wires }] }) => {
        const places = wires.flatMap(([from], at) => (from === "spot.out" ? at : []));
        [wires[places[i]], wires[places[i + 1]]] = [wires[places[i + 1]], wires[places[i]]];
      };
    const merged = await merge(swap(0), swap(1), adding("more", "log", {}));
    expect(fromSpot(settled(merged, "mine"))).toEqual(["tell.in", "chase.in", "more.in"]);
    expect(fromSpot(settled(merged, "theirs"))).toEqual(["chase.in", "more.in", "tell.in"]);
  });

  test("a new order of sources is a change of meaning, and is kept", async () => {
    const source =
      (id) =>
      ({ graphs: [graph] }) =>
        graph.nodes.push({ id, type: "on", fields: { event: "seen" } });
    const first = ({ graphs: [{ nodes }] }) => nodes.unshift(nodes.pop());
    const { changes } = compareDocuments(game(source("also")), game(source("also"), first), library);
    expect(changes.map(({ aspect }) => aspect)).toEqual(["meaning"]);
    const { nodes } = (await merge(source("last"), first, source("also"))).graphs[0];
    expect(nodes.flatMap(({ id, type }) => (type === "on" ? id : []))).toEqual(["also", "spot", "last"]);
  });
});

test("unknown nodes and keys survive, and are merged key by key", async () => {
  const base = (document) => {
    adding("bell", "ringBell", { pitch: 1, length: 1 })(document);
    document.studio = JSON.parse('{ "__proto__": 1, "a": 1 }');
  };
  const merged = await merge(
    (document) => [(nodeIn(document, "bell").fields.pitch = 2), (document.studio.a = 2)],
    (document) => [(nodeIn(document, "bell").fields.length = 3), (document.studio.b = [4])],
    base,
  );
  expect([merged.conflicts, nodeIn(merged, "bell").fields]).toEqual([undefined, { pitch: 2, length: 3 }]);
  expect(Object.entries(merged.studio)).toEqual([
    ["__proto__", 1],
    ["a", 2],
    ["b", [4]],
  ]);
});

test("a rename reaches an unknown node's expressions, and is a conflict if its text may be the name", async () => {
  const withBell = (times) => merge(renameGold("coins"), adding("bell", "ringBell", { times }));
  expect(nodeIn(await withBell({ expr: "gold" }), "bell").fields.times.expr).toBe("coins");
  const { conflicts } = await withBell("gold");
  expect(conflicts).toMatchObject([{ node: "bell", text: expect.stringContaining('"gold" is now "coins"') }]);
});

test("two new names for one thing are a conflict, and either reaches every use", async () => {
  const merged = await merge(renameGold("coins"), renameGold("money"));
  expect(settled(merged, "mine")).toEqual(game(renameGold("coins")));
  expect(settled(merged, "theirs")).toEqual(game(renameGold("money")));
});

test("two new nodes with one id are told apart in the expressions that read them", async () => {
  const side = (n) => (document) => {
    document.graphs[0].nodes.push({ id: "sum", type: "formula", fields: { value: n } });
    adding(`say${n}`, "log", { text: { expr: "`${sum.value}`" } })(document);
  };
  const merged = await merge(side(1), side(2));
  const read = (n) => nodeIn(merged, /\w+/.exec(nodeIn(merged, `say${n}`).fields.text.expr)[0]).fields.value;
  expect([read(1), read(2)]).toEqual([1, 2]);
});

test("two new things are two, though one has since been renamed from the other's name", async () => {
  const score =
    (value, more = {}) =>
    (document) =>
      document.variables.push({ name: "score", type: "int", value, ...more });
  const { variables, conflicts } = await merge(score(1), score(2, { name: "points", uid: "score" }));
  const values = Object.fromEntries(variables.slice(1).map(({ name, value }) => [name, value]));
  expect([conflicts, values]).toEqual([undefined, { score: 1, points: 2 }]);
});

test("both keeps two nodes, or two texts", async () => {
  const twice = settled(await merge(timeout(4), timeout(5)), "both");
  expect([nodeIn(twice, "chase").fields.timeout, nodeIn(twice, "chase2").fields.timeout]).toEqual([4, 5]);
  expect(fromSpot(twice)).toEqual(["chase.in", "chase2.in", "tell.in"]);
  const note = (text) => (document) => (nodeIn(document, "rest").note = text);
  expect(nodeIn(settled(await merge(note("a"), note("b")), "both"), "rest").note).toBe("a\nb");
});

test("a conflict that two branches have settled two ways is a conflict again", async () => {
  const base = await merge(timeout(4), timeout(5));
  const [mine, theirs] = [settled(base, "mine"), settled(base, "theirs")];
  expect((await mergeDocuments({ base, mine, theirs }, library)).document.conflicts).toHaveLength(1);
  expect((await mergeDocuments({ base, mine: base, theirs }, library)).document).toEqual(theirs);
});

test("a stored edit that would spoil the file is refused", async () => {
  const merged = await merge(timeout(4), timeout(5));
  Object.assign(merged.conflicts[0].theirs.edits[0], { keys: ["at"], value: "there" });
  expect(() => settled(merged, "theirs")).toThrow(/must be a list/);
});

test("what only describes a part is merged too, and a clash in it is told", async () => {
  const project = (own) => [
    { path: "cuewire.json", document: game() },
    { path: "a.cuewire.json", document: { cuewire: 2, graphs: [], ...own } },
  ];
  const versions = {
    base: project({}),
    mine: project({ name: "A" }),
    theirs: project({ name: "B", description: "D" }),
  };
  const { document } = (await mergeProjects(versions, undefined, library)).parts[1];
  expect(document).toMatchObject({ name: "A", description: "D" });
  expect(check(document)[0].message).toContain('Theirs: it is now "B"');
});

describe("markers alone", () => {
  const linesOf = (document) => printDocument(document).split("\n");
  /** One hunk, from the first line that differs to the last. */
  function marked(mine, theirs, base?) {
    const sides = [mine, base, theirs].filter(Boolean).map(linesOf);
    const start = sides[0].findIndex((line, i) => sides.some((side) => side[i] !== line));
    const end = sides[0].toReversed().findIndex((line, i) => sides.some((side) => side.at(-1 - i) !== line));
    const [a, ...rest] = sides.map((side) => side.slice(start, -end));
    const middle = base ? ["||||||| base", ...rest[0]] : [];
    const hunk = ["<<<<<<< HEAD", ...a, ...middle, "=======", ...rest.at(-1), ">>>>>>> other"];
    return [...sides[0].slice(0, start), ...hunk, ...sides[0].slice(-end)].join("\r\n");
  }
  const [mine, theirs] = [1, 2].map((seconds) => game(adding("delay", "delay", { seconds })));

  test("with the base in them give the whole merge", async () => {
    const { document } = await mergeDocuments({ base: game(), mine, theirs }, library);
    expect((await mergeMarked(marked(mine, theirs, game()), library)).document).toEqual(document);
  });

  test("without it throw nothing away", async () => {
    const { document, notes } = await mergeMarked(marked(mine, theirs), library);
    const { nodes } = settled(document, "both").graphs[0];
    expect(nodes.flatMap(({ fields }) => fields.seconds ?? [])).toEqual([1, 2]);
    expect(notes[0]).toMatch(/do not say what the file was/);
  });

  test("that are out of order are refused at their line", async () => {
    const text = marked(mine, theirs).replace("=======\r\n", "");
    const line = text.split("\n").findIndex((each) => each.startsWith(">")) + 1;
    await expect(mergeMarked(text, library)).rejects.toMatchObject({ diagnostics: [{ line }] });
  });
});
