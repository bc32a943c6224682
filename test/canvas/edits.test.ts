import { describe, expect, test } from "vitest";
import { check } from "../../src/api/compile.ts";
import { parseDocument } from "../../src/document/parse.ts";
import { printDocument } from "../../src/document/print.ts";
import { addEntry } from "../../src/editor/canvas/actions/add.ts";
import { align, distribute } from "../../src/editor/canvas/actions/arrange.ts";
import { changeTurn, deleteSelection, dissolveSelection } from "../../src/editor/canvas/actions/change.ts";
import { shiftSelection } from "../../src/editor/canvas/layout/shift.ts";
import { withContents } from "../../src/editor/canvas/model/selection.ts";
import { currentDiagram } from "../../src/editor/canvas/state/stores.ts";
import { wireUp } from "../../src/editor/canvas/wiring/connect.ts";
import { refusal } from "../../src/editor/canvas/wiring/rules.ts";
import { editGraph } from "../../src/editor/editing/edit-graph.ts";
import { undo } from "../../src/editor/stores/document.ts";
import { selectNodes } from "../../src/editor/stores/view.ts";
import { setField } from "../../src/refactor/edits/fields.ts";
import { addRow, removeRow } from "../../src/refactor/edits/rows.ts";
import { end, entry, file, nodeNow, now, open, wiresNow } from "./editing.ts";

const log = (id: string, more?: object) => [id, "log", { text: id }, more];
const events = [
  { name: "hit", args: { damage: "float", where: "vec3" } },
  { name: "heal", args: { where: "vec3" } },
];

function move(ids: string[], shift: [number, number], comments: string[] = []) {
  const diagram = currentDiagram();
  const moving = withContents(diagram, { nodes: new Set(ids), comments: new Set(comments) });
  editGraph("Move", ({ graph }) => shiftSelection(graph, diagram, moving, shift));
}

describe("rows and fields", () => {
  test("removing the middle of three wired rows leaves the others attached, and one undo restores all", () => {
    const rows = [{ id: "a" }, { id: "b" }, { id: "c" }];
    const original = file(
      [["p", "pick", undefined, { rows }], log("x"), log("y"), log("z")],
      ["p.a x.in", "p.b y.in", "p.c z.in"],
    );
    open(original);
    editGraph("Remove", (scope) => removeRow(scope, "p", "b"));
    expect(wiresNow()).toEqual(["p.a x.in", "p.c z.in"]);
    expect(nodeNow("p").rows).toEqual([{ id: "a" }, { id: "c" }]);
    undo();
    expect(now()).toEqual(original);
  });

  test.each(["Switch", "Pick", "Join", "Timeline", "Meter", "Formula"])("a new row of a %s has no error", (title) => {
    open(file([]));
    addEntry(entry(title));
    for (let i = 0; i < 30; i++)
      editGraph("Add", (scope) => addRow(scope, title.toLowerCase().replace("switch", "switch1")));
    expect(now().graphs[0].nodes[0].rows.length).toBeGreaterThanOrEqual(30);
    expect(check(now()).filter(({ severity }) => severity === "error")).toEqual([]);
  });

  test("choosing another event keeps only the arguments that it takes", () => {
    const rows = [
      { id: "damage", value: 1 },
      { id: "where", value: [1, 2, 3] },
    ];
    open(
      file(
        [
          ["o", "on", { event: "hit" }],
          ["s", "send", { event: "hit" }, { rows }],
        ],
        ["o.out s.in", "o.damage s.damage"],
        { events },
      ),
    );
    editGraph("Set", (scope) => setField(scope, "s", "event", "hea"));
    expect(nodeNow("s").rows).toEqual(rows);
    editGraph("Set", (scope) => setField(scope, "s", "event", "heal"));
    expect(nodeNow("s").rows).toEqual([rows[1]]);
    expect(wiresNow()).toEqual(["o.out s.in"]);
  });

  test("wires follow the name of a Let as it is typed", () => {
    open(file([["l", "let", { name: "a", value: 1 }], log("x")], ["l.out x.in", "l.a x.text"]));
    for (const name of ["", "o", "ou", "out", "outer"]) editGraph("Set", (scope) => setField(scope, "l", "name", name));
    expect(wiresNow()).toEqual(["l.out x.in", "l.outer x.text"]);
  });
});

describe("wires", () => {
  const formula = (id: string) => [id, "formula", { value: { expr: "a" } }, { rows: [{ id: "a" }] }];
  const sample = file(
    [["o", "on", { event: "hit" }], ["d", "delay"], ["each", "forEach"], formula("f"), formula("g")],
    ["f.value g.a"],
    { events },
  );

  test.each([
    ["o.out", "d.in", undefined],
    ["d.out", "d.in", undefined],
    ["o.damage", "d.seconds", undefined],
    ["o.out", "d.seconds", /is a signal, and "seconds" takes a value/],
    ["o.damage", "d.cancel", /is a value, and "cancel" takes a signal/],
    ["o.where", "d.seconds", /a vec3, which cannot become a float/],
    ["o.damage", "each.list", /not a list/],
    ["g.value", "f.a", /circle/],
    ["f.value", "f.a", /gives itself/],
  ])("%s to %s", (from, to, reason) => {
    open(sample);
    expect(refusal(currentDiagram(), end(from, "output"), end(to, "input"))).toEqual(
      reason && expect.stringMatching(reason),
    );
  });

  test("a second data wire replaces the first, and a repeated signal wire is not added", () => {
    open(sample);
    for (const [from, to] of [
      ["o.out", "d.in"],
      ["o.damage", "d.seconds"],
      ["o.out", "d.in"],
      ["g.value", "d.seconds"],
    ])
      wireUp(end(from, "output"), end(to, "input"));
    expect(wiresNow()).toEqual(["f.value g.a", "o.out d.in", "g.value d.seconds"]);
  });

  const fan = file(
    [["s", "start"], log("a"), log("b"), log("c")],
    ["s.out a.in", "s.out b.in", "a.out c.in", "s.out c.in"],
  );
  const turns = () => Object.fromEntries(currentDiagram().wires.map(({ key, turn }) => [key, turn]));

  test("wires from one output are numbered, and the order survives a move and a reload", () => {
    open(fan);
    changeTurn(currentDiagram().wires[3], -1);
    move(["a"], [0, 900]);
    const expected = { "s.out>a.in": 1, "s.out>c.in": 2, "s.out>b.in": 3, "a.out>c.in": undefined };
    expect(turns()).toEqual(expected);
    open(parseDocument(printDocument(now())));
    expect(turns()).toEqual(expected);
  });

  test("a node inserted on a wire keeps its turn and makes room, and one undo takes it all back", () => {
    open(fan);
    addEntry(entry("Delay"), { at: [200, 22], wire: currentDiagram().wires[0] });
    expect(wiresNow()).toEqual(["s.out delay.in", "s.out b.in", "a.out c.in", "s.out c.in", "delay.out a.in"]);
    expect(["delay", "a"].map((id) => nodeNow(id).at)).toEqual([
      [320, 0],
      [640, 0],
    ]);
    undo();
    expect(now()).toEqual(fan);
  });

  test("delete and reconnect goes through a run of nodes, in order", () => {
    open(
      file(
        [["s", "start"], ...["a", "b", "x", "y", "z"].map((id) => log(id))],
        ["s.out a.in", "s.out z.in", "a.out b.in", "a.out y.in", "b.out x.in", "b.out a.in"],
      ),
    );
    selectNodes(["a", "b"]);
    dissolveSelection();
    expect(wiresNow()).toEqual(["s.out x.in", "s.out y.in", "s.out z.in"]);
  });
});

describe("places", () => {
  const states = file([
    ["outer", "state", undefined, { at: [0, 0], size: [2000, 1000] }],
    ["inner", "state", undefined, { at: [400, 200], size: [800, 400], state: "outer" }],
    log("a", { at: [3000, 0] }),
  ]);

  test("a node joins the innermost state that it is dropped in, travels with it, and can leave", () => {
    open(states);
    move(["a"], [-2200, 300]);
    expect(nodeNow("a").state).toBe("inner");
    move(["outer"], [100, 0]);
    expect(nodeNow("a")).toMatchObject({ at: [900, 300], state: "inner" });
    move(["a"], [0, 2000]);
    expect(nodeNow("a")).not.toHaveProperty("state");
  });

  test("the members of a deleted state pass to the state around it", () => {
    open(states);
    move(["a"], [-2200, 300]);
    selectNodes(["inner"]);
    deleteSelection();
    expect(nodeNow("a").state).toBe("outer");
  });

  test("a frame carries the nodes in it, and the bends of their wires", () => {
    const framed = file([log("a"), log("b"), log("c")]);
    framed.graphs[0].wires = [["a.out", "b.in", { via: [[280, 90]], colour: "kept" }]];
    framed.graphs[0].comments = [{ id: "f", text: "Two", at: [-20, -60], size: [620, 240] }];
    open(framed);
    move([], [0, 400], ["f"]);
    expect(now().graphs[0].nodes.map(({ at }) => at[1])).toEqual([400, 400, 0]);
    expect(now().graphs[0].wires[0][2]).toEqual({ via: [[280, 490]], colour: "kept" });
  });

  test("align and space evenly", () => {
    open(file([log("a"), log("b", { at: [300, 70] }), log("c", { at: [1000, -40] })]));
    selectNodes(["a", "b", "c"]);
    align("top");
    distribute();
    expect(now().graphs[0].nodes.map(({ at }) => at)).toEqual([
      [0, -40],
      [500, -40],
      [1000, -40],
    ]);
  });

  test("an unknown node draws with its wires, and keeps its settings through a move", () => {
    const odd = { rows: [{ id: "r", x: 1 }], custom: { deep: [1] } };
    open(file([["s", "start"], ["u", "teleporter", { to: "home" }, odd], log("a")], ["s.out u.go", "u.arrived a.in"]));
    expect(currentDiagram().wires).toHaveLength(2);
    move(["u"], [20, 20]);
    expect(parseDocument(printDocument(now())).graphs[0].nodes![1]).toEqual({
      id: "u",
      type: "teleporter",
      at: [340, 20],
      fields: { to: "home" },
      ...odd,
    });
  });

  test("nodes with no place get one, which stays when another is moved", () => {
    open(file([["s", "start", undefined, { at: undefined }], log("a", { at: undefined }), log("b")], ["s.out a.in"]));
    const { x, y } = currentDiagram().cards.get("a")!;
    expect(y).toBeGreaterThan(currentDiagram().cards.get("b")!.height);
    move(["s"], [0, 500]);
    expect(currentDiagram().cards.get("a")).toMatchObject({ x, y });
    expect(nodeNow("a").at).toBeUndefined();
  });

  test("an edit to one node leaves the other cards and wires as they were", () => {
    open(file([log("a"), log("b"), log("c")], ["a.out b.in", "b.out c.in"]));
    const before = currentDiagram();
    editGraph("Set", (scope) => setField(scope, "c", "text", "new"));
    expect(currentDiagram().cards.get("b")).toBe(before.cards.get("b"));
    expect(currentDiagram().wires[0]).toBe(before.wires[0]);
    expect(currentDiagram().cards.get("c")!.layout.summary).toContain("new");
  });
});
