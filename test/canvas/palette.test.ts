import { expect, test } from "vitest";
import { check } from "../../src/api/compile.ts";
import { addEntry } from "../../src/editor/canvas/actions/add.ts";
import { contextOf, declaringEntries } from "../../src/editor/canvas/catalogue/catalogue.ts";
import { search } from "../../src/editor/canvas/catalogue/search.ts";
import { currentDiagram } from "../../src/editor/canvas/state/stores.ts";
import { undo } from "../../src/editor/stores/document.ts";
import { entries, entry, file, nodeNow, now, open } from "./editing.ts";

const declared = {
  variables: [
    { name: "hp", type: "int", per: "entity" },
    { name: "tint", type: "color" },
  ],
  events: [{ name: "noise", args: { loudness: "float" } }],
  actions: [{ name: "explode" }],
};
const graph = (more: object) => ({ graphs: [{ name: "main", ...more }] });

test.each([
  ["an empty file", {}],
  ["a file with declarations", declared],
  ["a client graph", graph({ side: "client" })],
  ["a subgraph", graph({ subgraph: true })],
])("no node starts with an error in %s", (_, more) => {
  open(file([], [], more));
  const errors = entries().flatMap((candidate) => {
    open(file([], [], more));
    addEntry(candidate);
    return check(now()).flatMap(({ severity, message }) =>
      severity === "error" ? `${candidate.title}: ${message}` : [],
    );
  });
  expect(errors).toEqual([]);
});

test.each([
  ["wait", "Delay"],
  ["sleep", "Delay"],
  ["cooldown", "Cooldown"],
  ["if", "Branch"],
  ["hud", "HUD Text"],
  ["for each", "For Each"],
  ["on noi", "On noise"],
  ["hp set", "Set hp"],
  ["get hp", "Get hp"],
  ["increase", "Set Variable"],
  ["at most", "Counter"],
  ["per player", "Once"],
])("a search for %s finds %s first", (query, title) => {
  open(file([], [], declared));
  expect(search(entries(), query)[0].title).toBe(title);
});

test("a new node's id is its title, as an identifier", () => {
  open(file([]));
  for (const title of ["HUD Text", "HUD Text", "Switch"]) addEntry(entry(title));
  expect(now().graphs[0].nodes.map(({ id }) => id)).toEqual(["hudText", "hudText2", "switch1"]);
});

test("a per-entity variable is read from who", () => {
  open(file([], [], declared));
  addEntry(entry("Get hp"));
  expect(nodeNow("getHp").fields).toEqual({ value: { expr: "who.hp" } });
});

test("a search for a new name offers to declare it", () => {
  open(file([]));
  const [offer] = declaringEntries(contextOf(currentDiagram()), "on boom");
  addEntry(offer);
  expect(now().events).toEqual([{ name: "boom", uid: expect.any(String) }]);
  expect(nodeNow("onBoom").fields).toEqual({ event: "boom" });
});

test("a Zone makes up a zone in its own level, and none where a level file gives them", () => {
  const addZoneIn = (scene) => {
    open({ cuewire: 2, graphs: [], levels: [{ name: "cellar", scene, graphs: [{ name: "rules" }] }] });
    addEntry(entry("Zone"));
    expect(now().scene).toBeUndefined();
    const [level] = now().levels;
    return [level.graphs[0].nodes[0].fields.zone, level.scene.zones?.map(({ name }) => name)];
  };
  expect(addZoneIn({})).toEqual(["area", ["area"]]);
  expect(addZoneIn({ from: "cellar.tmj" })).toEqual(["", undefined]);
});

test("a file with no graphs gets one with its first node", () => {
  open({ cuewire: 1, graphs: [] });
  addEntry(entry("Start"));
  expect(now().graphs).toMatchObject([{ name: "main", nodes: [{ type: "start" }] }]);
});

test("a State takes in the nodes and states that it is put over, and with no place chosen covers none", () => {
  const nodes = [
    ["a", "start"],
    ["inner", "state", undefined, { at: [320, 0], size: [700, 200] }],
    ["member", "log", undefined, { at: [700, 60], state: "inner" }],
    ["below", "log", undefined, { at: [800, 220] }],
    ["far", "log", undefined, { at: [2000, 0] }],
  ];
  const states = () => now().graphs[0].nodes.map(({ state }) => state);
  open(file(nodes));
  addEntry(entry("State"), { at: [-40, 0], exact: true });
  expect(states()).toEqual(["state", "state", "inner", "state", undefined, undefined]);
  undo();
  expect(now()).toEqual(file(nodes));
  addEntry(entry("State"), { at: [-300, 0] });
  expect(states()).toEqual([undefined, undefined, "inner", undefined, undefined, undefined]);
});

test("adding to a State that is wrongly inside itself comes to an end", () => {
  open(file([["loop", "state", undefined, { state: "loop", size: [640, 320] }]]));
  addEntry(entry("Log"), { at: [500, 200], exact: true });
  expect(nodeNow("log").state).toBe("loop");
});
