import { expect, test } from "vitest";
import { locateProject, openProject } from "../../src/build/project-files.ts";
import { parseDocument } from "../../src/document/parse.ts";
import { printDocument } from "../../src/document/print.ts";
import { amongParts, withoutContents } from "../../src/editor/changes/other-file.ts";
import { standardLibrary } from "../../src/nodes/library.ts";
import { changeText, compareDocuments } from "../../src/refactor/compare/diff.ts";

const { document, parts, resolved, bundle } = await openProject(locateProject("hosts/phaser/game"));
const copyOf = (file) => parseDocument(printDocument(file));
const keepIn = ({ levels }) => levels.find(({ name }) => name === "keep");

function changesSince(name, other) {
  const baseline = withoutContents(amongParts(name, other, parts), document, resolved.document);
  return compareDocuments(baseline, document, standardLibrary).changes.map(changeText);
}

test("compared with an export, what the level files hold is no change", () => {
  const exported = copyOf(bundle);
  expect(changesSince("keep.cuewire.json", exported)).toEqual([]);
  keepIn(exported).scene.zones.unshift({ name: "pit", min: [0, 0, 0], max: [8, 8, 0] });
  expect(changesSince("game.cuewire.json", exported)).toEqual([expect.stringMatching(/^keep: removed the zone pit/)]);
});

test("compared with an export, a spreadsheet's rows are no change", () => {
  const withTable = (more) => ({ cuewire: 2, graphs: [], tables: [{ name: "foes", columns: { hp: "int" }, ...more }] });
  const [open, filled] = [withTable({ from: "foes.csv" }), withTable({ rows: [{ id: "bat", hp: 3 }] })];
  expect(withoutContents(filled, open, filled)).toEqual(open);
});

test("another version of one part is compared with that part alone", () => {
  const part = copyOf(parts.find(({ path }) => path === "levels/keep.cuewire.json").document);
  keepIn(part).graphs[0].nodes.find(({ id }) => id === "dim").fields.seconds = 9;
  expect(changesSince("keep.cuewire.json", part)).toEqual([expect.stringMatching(/^keep.keep: dim now .*, was 9 s$/)]);
});
