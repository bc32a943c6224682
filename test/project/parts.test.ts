import { expect, test } from "vitest";
import { pathFrom, pathIn } from "../../src/document/files.ts";
import { changedParts, inPathOrder, isPartPath, joinParts, withoutFiles } from "../../src/project/parts.ts";
import { withFile } from "../../src/project/places.ts";
import { seededInts } from "../runtime/seeded.ts";

const part = (path, rest) => ({ path, document: { cuewire: 2, graphs: [], ...rest } });
const int = (name) => ({ name, type: "int" });

const PARTS = [
  part("cuewire.json", { name: "Game", variables: [int("gold")], supplied: { tags: ["hero"] } }),
  part("a.cuewire.json", {
    name: "A",
    "x-tool": 1,
    graphs: [{ name: "a" }],
    variables: [int("keys"), int("doors")],
    supplied: { tags: ["pet"], ids: ["cat"] },
    later: [{ name: "a list of a later version" }],
  }),
  part("town/b.cuewire.json", {
    "x-tool": 2,
    scene: { from: "./../maps/town.tmj", zones: [{ name: "well" }] },
    levels: [{ name: "inn", scene: { from: "inn.ldtk#Bar" } }],
  }),
];

function edited(edit) {
  const document = structuredClone(joinParts(PARTS));
  edit(document);
  return changedParts(document, PARTS);
}

test("parts join in order, each member with its file, and each from starts at the project's folder", () => {
  const document = joinParts(PARTS);
  expect(document.variables.map(({ name, $file }) => [name, $file])).toEqual([
    ["gold", "cuewire.json"],
    ["keys", "a.cuewire.json"],
    ["doors", "a.cuewire.json"],
  ]);
  expect(withoutFiles(document)).toEqual({
    cuewire: 2,
    name: "Game",
    graphs: [{ name: "a" }],
    variables: [int("gold"), int("keys"), int("doors")],
    supplied: { tags: ["hero", "pet"], ids: ["cat"] },
    later: [{ name: "a list of a later version" }],
    scene: { from: "maps/town.tmj", zones: [{ name: "well" }] },
    levels: [{ name: "inn", scene: { from: "town/inn.ldtk#Bar" } }],
  });
});

test("two parts cannot give a setting two values", () => {
  const parts = ["cs2", "cs2", "tf2"].map((messageProfile, i) => part(`${i}.cuewire.json`, { messageProfile }));
  expect(joinParts(parts.slice(0, 2)).messageProfile).toBe("cs2");
  expect(() => joinParts(parts)).toThrow("2.cuewire.json: messageProfile: error: 0.cuewire.json gives this another");
});

test("an edit changes only the part that holds it, which keeps all else as it was spelt", () => {
  expect(edited(() => {})).toEqual([]);
  expect(edited((document) => (document.variables[2].value = 3))).toEqual([
    part("a.cuewire.json", { ...PARTS[1].document, variables: [int("keys"), { ...int("doors"), value: 3 }] }),
  ]);
  expect(edited((document) => document.scene.zones.push({ name: "gate" }))).toEqual([
    part("town/b.cuewire.json", {
      ...PARTS[2].document,
      scene: { from: "./../maps/town.tmj", zones: [{ name: "well" }, { name: "gate" }] },
    }),
  ]);
});

test.each([
  ["a renamed tag", (document) => (document.supplied.tags[1] = "dog"), ["a.cuewire.json"]],
  ["a removed tag", (document) => document.supplied.tags.shift(), ["cuewire.json"]],
  ["a new declaration", (document) => document.variables.push(int("new")), ["cuewire.json"]],
  ["a new key", (document) => (document.tagUids = { a: "b" }), ["cuewire.json"]],
  ["the project's name", (document) => (document.name = "Other"), ["cuewire.json"]],
  ["a removed list", (document) => delete document.later, ["a.cuewire.json"]],
  ["a file outside", (document) => document.graphs.push({ name: "x", $file: "../x.cuewire.json" }), ["cuewire.json"]],
  ["a level file", (document) => document.graphs.push({ name: "x", $file: "maps/town.tmj" }), ["cuewire.json"]],
])("%s goes to the right part", (_, edit, paths) => {
  expect(edited(edit).map(({ path }) => path)).toEqual(paths);
});

test("a level that moves to a new part still finds its map", () => {
  expect(edited((document) => (document.levels[0].$file = "inside/deep/inn.cuewire.json"))).toEqual([
    part("inside/deep/inn.cuewire.json", { levels: [{ name: "inn", scene: { from: "../../town/inn.ldtk#Bar" } }] }),
    part("town/b.cuewire.json", { ...PARTS[2].document, levels: [] }),
  ]);
});

test("after any edits, the written parts join to the edited document", () => {
  const random = seededInts("parts");
  const files = [...PARTS.map(({ path }) => path), "new/c.cuewire.json"];
  const byName = (list = []) => list.toSorted((a, b) => a.name.localeCompare(b.name));
  let parts = PARTS;
  for (let step = 0; step < 300; step++) {
    const document = structuredClone(joinParts(parts));
    const key = ["variables", "graphs", "levels", "later"][random(4)];
    const list = (document[key] ??= []);
    const [member, $file] = [list[random(list.length)], files[random(files.length)]];
    const choice = member ? random(4) : 0;
    if (choice === 0) list.push({ name: `n${step}`, $file, ...(key === "levels" && { scene: { from: "../m.tmj" } }) });
    else if (choice === 1) list.splice(list.indexOf(member), 1);
    else Object.assign(member, choice === 2 ? { $file } : { help: `${step}` });
    const changed = changedParts(document, parts);
    expect(changed.length).toBeLessThanOrEqual(choice === 2 ? 2 : 1);
    expect(JSON.stringify(changed)).not.toContain("$file");
    const all = new Map([...parts, ...changed].map((each) => [each.path, each]));
    parts = inPathOrder(all.keys()).map((path) => all.get(path));
    const joined = joinParts(parts);
    expect({ ...joined, [key]: byName(joined[key]) }).toEqual({ ...document, [key]: byName(list) });
  }
});

test.each([
  [{ path: "variables[2].name" }, { file: "a.cuewire.json", path: "variables[1].name" }],
  [
    { graph: "a", node: "n" },
    { file: "a.cuewire.json", graph: "a", node: "n" },
  ],
  [{ path: "scene.zones[0]" }, { file: "town/b.cuewire.json", path: "scene.zones[0]" }],
  [{ path: "scene.from" }, { file: "town/b.cuewire.json", path: "scene.from" }],
  [{ path: "scene.zones[1]" }, { file: "maps/town.tmj" }],
  [{ path: "levels[0].scene.props[3]" }, { file: "town/inn.ldtk#Bar" }],
  [{}, { file: "cuewire.json" }],
])("a problem at %j is placed in its file", (place, placed) => {
  expect(withFile({ parts: PARTS, document: joinParts(PARTS) }, place)).toEqual(placed);
});

test("paths", () => {
  expect(inPathOrder(["b.cuewire.json", "a/z.cuewire.json", "cuewire.json", "B.cuewire.json"])).toEqual([
    "cuewire.json",
    "B.cuewire.json",
    "a/z.cuewire.json",
    "b.cuewire.json",
  ]);
  const others = [
    "node_modules/a.cuewire.json",
    "a/.git/a.cuewire.json",
    "/a.cuewire.json",
    "a/cuewire.json",
    "a.json",
  ];
  expect(others.filter(isPartPath)).toEqual([]);
  expect([pathIn("a/b", "..\\..\\..\\c"), pathIn("a", "C:\\maps\\x"), pathIn("/", "x"), pathIn("..", "../x")]).toEqual([
    "../c",
    "C:/maps/x",
    "/x",
    "../../x",
  ]);
  expect(pathFrom("a/b", "../c")).toBe("../../../c");
});
