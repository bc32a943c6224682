/** Editing inside levels, and checking only some of them. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check } from "../../src/api/compile.ts";
import { locateProject, openProject } from "../../src/build/project-files.ts";
import { guessColumns } from "../../src/document/csv.ts";
import { graphNamed, graphsOf, listedIn, nameIds } from "../../src/document/name-ids.ts";
import { printDocument } from "../../src/document/print.ts";
import { collapseSelection } from "../../src/editor/canvas/actions/change.ts";
import { duplicateSelection, pasteText, selectedFragment } from "../../src/editor/canvas/actions/clipboard.ts";
import { Checker } from "../../src/editor/checking/checker.ts";
import { isNamedOnlyHere, joinProblems } from "../../src/editor/checking/narrow-check.ts";
import { nameOptions } from "../../src/editor/fields/name-options.ts";
import { readGraphFiles } from "../../src/editor/files/read.ts";
import { newTaggedProp } from "../../src/editor/preview/scene/tagged-prop.ts";
import { fixesFor } from "../../src/editor/problems/fixes.ts";
import { rowsOf } from "../../src/editor/sidebar/project-rows.ts";
import { edit } from "../../src/editor/stores/document.ts";
import { selectNodes, showGraph } from "../../src/editor/stores/view.ts";
import { standardLibrary } from "../../src/nodes/library.ts";
import { narrowedTo } from "../../src/project/narrow.ts";
import { now, open } from "../canvas/editing.ts";
import { graph, say, x } from "../runtime/graphs.ts";

const room = (name, nodes, rest = {}) => ({
  name,
  scene: { props: [{ id: `${name}Door`, tags: [`${name}Thing`] }] },
  graphs: [graph({ go: ["start"], ...nodes }, ["go", ...Object.keys(nodes)].join(" > "))],
  ...rest,
});
const GAME = {
  cuewire: 2,
  events: [{ name: "ring" }],
  graphs: [{ ...graph({ go: ["start"], tell: ["send", { event: "ring" }] }, "go > tell"), name: "story" }],
  levels: [
    room(
      "cellar",
      {
        count: ["set", { variable: "rats", value: x("rats + 1") }],
        leave: ["level", { level: "yard", at: "yardDoor" }],
      },
      { variables: [{ name: "rats", type: "int" }] },
    ),
    room("yard", { heard: ["waitFor", { event: "ring" }], tell: say("rung") }),
  ],
};
const errorsIn = (document) => check(document).filter(({ severity }) => severity === "error");
const problemsOf = (document) => new Checker().check(document).diagnostics;

function choose(graphName, ...nodes) {
  showGraph(graphNamed(now(), graphName));
  selectNodes(nodes);
}

describe("in a level", () => {
  test("nodes are duplicated and collapsed with nothing added to the game", () => {
    open(GAME);
    choose("cellar/main", "count");
    duplicateSelection();
    choose("cellar/main", "count");
    collapseSelection();
    expect(now().levels[0].graphs.map(({ name }) => name)).toEqual(["main", "part"]);
    expect({ ...now(), levels: [] }).toEqual({ ...GAME, levels: [] });
    expect([now().levels[0].variables.length, errorsIn(now())]).toEqual([1, []]);
  });

  test("a paste into another level brings the variable there, and into the game does not take its name", () => {
    open(GAME);
    choose("cellar/main", "count");
    const text = printDocument(selectedFragment());
    choose("yard/main");
    pasteText(text);
    expect([now().levels[1].variables, errorsIn(now())]).toMatchObject([[{ name: "rats", type: "int" }], []]);
    choose("story");
    pasteText(text);
    expect(now().variables).toBeUndefined();
    expect(errorsIn(now())[0]).toMatchObject({
      graph: "story",
      message: expect.stringContaining("belongs to the level"),
    });
  });

  test("a missing variable can be made for the level or the game, and the fix goes to the right graph of that name", () => {
    open(GAME);
    edit("Break", (draft) => (draft.levels[1].graphs[0].nodes[2].fields.text = x("`${bells}`")));
    const fixes = fixesFor(errorsIn(now())[0], now(), standardLibrary);
    expect(fixes.map(({ title }) => title.replace('Create variable "bells" ', ""))).toEqual([
      "in this level",
      "for the whole game",
    ]);
    edit("Fix", (draft) => fixes[0].apply(draft));
    expect([now().levels[1].variables, errorsIn(now())]).toMatchObject([[{ name: "bells" }], []]);
  });

  test("the lists offer its own tags, and the props of the level that a node goes to", () => {
    open(GAME);
    const names = (kind, graphName, node?) =>
      nameOptions(kind, graphNamed(now(), graphName), node).map(({ name }) => name);
    expect(names("tag", "yard/main")).toEqual(["player", "yardThing"]);
    expect(names("tag", "story")).toEqual(["player", "cellarThing", "yardThing"]);
    expect(names("arrival", "cellar/main", "leave")).toEqual(["yardDoor"]);
  });
});

test("the tree opens one level, or whatever a filter finds", () => {
  const names = (level, filter) => rowsOf(GAME, [], level, filter).flatMap((row) => row.item?.name ?? []);
  expect(names(1, "")).toEqual(["cellar", "yard", "main", "story", "ring"]);
  expect(names(1, "RAT")).toEqual(["cellar", "rats"]);
});

describe("a game that is narrowed to one level", async () => {
  const { bundle } = await openProject(locateProject("hosts/phaser/game"));
  const twoLevels = JSON.parse(readFileSync("test/cases/games/two-levels.cuewire.json", "utf8"));
  const only = (document, name) => narrowedTo(document, (level) => level.name === name);

  test("compiles, keeps every index, and shows no problem that the whole does not have", () => {
    for (const game of [GAME, bundle, twoLevels]) {
      for (const { name } of game.levels) {
        const [narrow, checker] = [only(game, name), new Checker()];
        const { diagnostics } = checker.check(narrow);
        expect(checker.emit().server.source).not.toBe("");
        for (const kind of ["graph", "variable"])
          expect(listedIn(narrow, kind).map(({ path }) => path)).toEqual(listedIn(game, kind).map(({ path }) => path));
        const whole = problemsOf(game);
        expect(new Set(joinProblems(game, new Set([name]), diagnostics, whole))).toEqual(new Set(whole));
      }
    }
  });

  test("shows its own mistakes at once, and another level's as the whole check found them", () => {
    const broken = structuredClone(GAME);
    const [, cellar, yard] = graphsOf(broken);
    yard.nodes[2].fields.text = x("nothing");
    const whole = problemsOf(broken);
    cellar.nodes[1].fields.value = x("rats +");
    const narrow = problemsOf(only(broken, "cellar"));
    expect(narrow.map(({ code }) => code)).toContain("unhandled-event");
    expect(joinProblems(broken, new Set(["cellar"]), narrow, whole)).toMatchObject([
      { level: "cellar", node: "count" },
      { level: "yard", node: "tell" },
    ]);
  });

  test("plans the same rename as the whole, for each name that it may plan", () => {
    const ids = [
      ...listedIn(bundle, "variable").map((_, i) => nameIds.declaration("variable", i)),
      ...graphsOf(bundle).flatMap((_, i) => [nameIds.declaration("graph", i), nameIds.node(i, 0)]),
    ];
    const local = ids.filter((id) => isNamedOnlyHere(bundle, new Set(["crypt"]), id));
    expect(local.length).toBeGreaterThan(4);
    const [narrow, whole] = [new Checker(), new Checker()];
    narrow.check(only(bundle, "crypt"));
    whole.check(bundle);
    for (const id of local)
      expect(narrow.planRename(id, undefined, "fresh")).toEqual(whole.planRename(id, undefined, "fresh"));
  });
});

test("a dropped folder is joined as its project, without one that lies inside it", async () => {
  const given = (path, rest) => ({ path, file: new Blob([JSON.stringify({ cuewire: 2, graphs: [], ...rest })]) });
  const { document } = await readGraphFiles([
    given("game/levels/yard.cuewire.json", { levels: [{ name: "yard", scene: { from: "../maps/yard.tmj" } }] }),
    given("game/old/cuewire.json", { name: "Old", events: [{ name: "gone" }] }),
    given("game/cuewire.json", { name: "Keep" }),
  ]);
  expect(document).toEqual({
    cuewire: 2,
    name: "Keep",
    graphs: [],
    levels: [{ name: "yard", scene: { from: "maps/yard.tmj" } }],
  });
});

test("a spreadsheet's columns are guessed from its headings and cells", () => {
  const sheet = "Waves\nid;Hit points;speed;boss;note;2nd;empty\nbat;3;1,5;yes;7 or so;x;\nrat;10;2;no;3;y;\n";
  expect(guessColumns(new TextEncoder().encode(sheet))).toEqual({
    hitPoints: "int",
    speed: "float",
    boss: "bool",
    note: "text",
    empty: "text",
  });
});

test.each([
  ["z-up", [500, 40, 36], [628, 40, 36], [32, 32, 72]],
  ["y-down", [500, 40, 0], [564, 40, 0], [16, 16, 0]],
  ["y-up", [5, 0.9, 4], [5, 0.9, 7.2], [0.8, 1.8, 0.8]],
])("in %s, a new behaviour's prop is the size of a player, in front of the level's start", (space, start, at, size) => {
  const near = (vector) => vector.map((part) => expect.closeTo(part, 1));
  expect(newTaggedProp({ space, spawns: [{ position: start }] }, "door")).toMatchObject({
    id: "door1",
    values: { position: near(at) },
    size: near(size),
  });
});
