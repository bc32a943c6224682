import { expect, test } from "vitest";
import { compile } from "../../src/api/compile.ts";
import { withExpectations } from "../../src/debug/replay/to-scenario.ts";
import { addEntry } from "../../src/editor/canvas/actions/add.ts";
import { search } from "../../src/editor/canvas/catalogue/search.ts";
import { standardLibrary as library } from "../../src/nodes/library.ts";
import { setField } from "../../src/refactor/edits/fields.ts";
import { addTableRow, pasteCells, removeColumn, retypeColumn } from "../../src/refactor/edits/tables.ts";
import * as editing from "../canvas/editing.ts";
import { errorsIn, graph, play, say, x } from "../runtime/graphs.ts";
import { DATA, game, VARIABLES } from "./game.ts";

function rowsAfter(edit) {
  const document = game({});
  edit(document);
  expect(errorsIn(document)).toEqual([]);
  return document.tables[0].rows.map((row) =>
    Object.keys(row)
      .flatMap((key) => (key === "uid" ? [] : String(row[key])))
      .join(" "),
  );
}

const pasting = (text, row, column) => (document) => pasteCells(document, 0, text, { row, column });
const [BATS, OGRE, RATS] = rowsAfter(() => {});

test.each([
  [
    "a block fills cells and adds rows",
    pasting("7\t1,5\n8\t2,125\n", 2, 2),
    [BATS, OGRE, "rats wary 7 1.5", "row4 8 2.125 calm"],
  ],
  ["an empty cell empties", pasting("\n9", 0, 3), ["bats wary 3 ogre,bats", "ogre calm 1 9", RATS]],
  ["rows with ids find their own", pasting("imp\tcalm\nrats\tcalm", 0, 0), [BATS, OGRE, "rats calm 3", "imp calm"]],
  [
    "headings say where cells go, and add columns",
    pasting('Then\tid\tBattle cry\n\t\t\nimp, rats\timp\t"Ha" he said\n', 1, 3),
    [BATS, OGRE, RATS, 'imp imp,rats "Ha" he said calm'],
  ],
  ["a new row can be used at once", (document) => addTableRow(document, 0, 1), [BATS, "row4 calm", OGRE, RATS]],
  [
    "a column takes its cells with it",
    (document) => removeColumn(document.tables[0], "gap"),
    ["bats wary 3 ogre,bats", "ogre calm 1", RATS],
  ],
  ["cells follow their column's type", (document) => retypeColumn(document, 0, "count", "text"), [BATS, OGRE, RATS]],
])("%s", (_name, edit, rows) => {
  expect(rowsAfter(edit)).toEqual(rows);
});

test.each([
  [pasting("1\t2\t3", 0, 3), "more cells than columns"],
  [pasting("a\tcalm\na\twary", 0, 0), 'Two pasted rows have the id "a".'],
  [pasting("a\tcalm\n\twary", 0, 0), "Pasted row 2 has no id."],
  [pasting("3\nmany", 0, 2), 'Row "ogre": Its count must be a whole number, not "many".'],
])("a paste that does not fit is refused: %#", (edit, reason) => {
  expect(() => edit(game({}))).toThrow(reason);
});

test.each([
  ["add to", {}, "score", "1"],
  ["add to list", {}, "items.length", "1"],
  ["remove from list", { variables: [{ name: "queue", ...VARIABLES.queue }], ...DATA }, "queue", "[rats]"],
  ["for each row", DATA, "item", "bats ogre rats"],
  ["roll on table", {}, "loot.includes(rolled)", "true"],
])("a search for %s gives a node that works", (query, declared, shown, expected) => {
  editing.open(editing.file([], [], declared));
  const [found] = search(editing.entries(), query);
  expect(found.title.toLowerCase()).toBe(query);
  addEntry(found);
  const [{ id, type, fields }] = editing.now().graphs[0].nodes;
  const main = graph(
    { s: ["start"], [id]: [type, fields], l: say(`\${${shown}}`) },
    `s > ${id}${type === "forEach" ? ".each" : ""} > l`,
  );
  expect(
    play({ ...editing.now(), graphs: [main] }, 0.1)
      .map((line) => line.slice(2))
      .join(" "),
  ).toBe(expected);
});

test.each([
  ["score + 1", "who.hp + 1"],
  ["score2 + score", "score2 + score"],
])("choosing another variable for a Set of %s leaves %s", (before, after) => {
  const variables = { score: 0, score2: 0, hp: { type: "int", per: "entity" } };
  const document = game({ variables }, graph({ add: ["set", { variable: "score", value: x(before) }] }));
  setField({ document, graph: document.graphs[0], library }, "add", "variable", "hp");
  expect(document.graphs[0].nodes[0].fields.value).toEqual(x(after));
});

test("in a behaviour, Add To reads the copy's own variable", () => {
  const graphs = [{ name: "guard", for: "guard", variables: [{ name: "patience", type: "float" }] }];
  editing.open(editing.file([], [], { graphs }));
  addEntry(editing.entry("Add to patience"));
  expect(editing.now().graphs[0].nodes[0].fields).toEqual({ variable: "patience", value: x("patience + 1") });
});

test("a recorded test expects a row by its id", () => {
  const actions = [{ name: "send", args: { id: "waves", rest: "waves[]" } }];
  const document = game(
    { actions },
    graph({ s: ["start"], act: ["do", { action: "send" }, { rest: { value: x("queue") } }] }, "s > act"),
  );
  const [{ args }] = withExpectations(compile(document), { name: "t", until: 1 }).expect;
  expect(args).toEqual({ id: "bats", rest: ["rats", "bats"] });
});
