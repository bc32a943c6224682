import fc from "fast-check";
import { expect, test } from "vitest";
import { check } from "../../src/api/compile.ts";
import { parseDocument } from "../../src/document/parse.ts";
import { printDocument } from "../../src/document/print.ts";
import { duplicateSelection, pasteText, selectedFragment } from "../../src/editor/canvas/actions/clipboard.ts";
import { undo } from "../../src/editor/stores/document.ts";
import { selectNodes } from "../../src/editor/stores/view.ts";
import { file, lastNotice, nodeNow, now, open, wiresNow } from "./editing.ts";

const source = file(
  [
    ["heard", "on", { event: "noise" }],
    ["hurt", "set", { variable: "hp", value: { expr: 'inside(who, "pit") ? hp - heard.loudness * who.armour : hp' } }],
    ["boom", "do", { action: "explode" }],
    ["use", "subgraph", { graph: "count" }],
    ["left", "log", { text: { expr: "unused" } }],
  ],
  ["heard.out boom.in", "heard.out hurt.in", "hurt.out use.enter", "hurt.out left.in"],
  {
    variables: [
      { name: "hp", type: "float", value: 100 },
      { name: "armour", type: "float", per: "entity" },
      { name: "total", type: "int" },
      { name: "unused", type: "int" },
    ],
    events: [{ name: "noise", args: { loudness: "float" } }, { name: "other" }],
    actions: [{ name: "explode" }],
    scene: { zones: [{ name: "pit", min: [0, 0, 0], max: [1, 1, 1] }] },
  },
);
source.graphs.push({
  name: "count",
  subgraph: true,
  nodes: [
    { id: "enter", type: "input" },
    { id: "add", type: "set", fields: { variable: "total", value: { expr: "total + 1" } } },
  ],
  wires: [["enter.out", "add.in"]],
});

function copied() {
  open(source);
  selectNodes(["heard", "hurt", "boom", "use"]);
  return printDocument(selectedFragment()!);
}

const names = (items) => items.map(({ name }) => name);

test("a paste into another file brings what the nodes need, and nothing else", () => {
  const text = copied();
  open(file([]));
  pasteText(text);
  expect(check(now())).toEqual([]);
  expect(wiresNow()).toEqual(["heard.out boom.in", "heard.out hurt.in", "hurt.out use.enter"]);
  expect(names(now().variables)).toEqual(["hp", "armour", "total"]);
  expect(names(now().events)).toEqual(["noise"]);
  expect(names(now().graphs)).toEqual(["main", "count"]);
  undo();
  expect(now()).toEqual(file([]));
});

test("a duplicate gets new ids, which its wires and expressions use, and shares the subgraph", () => {
  copied();
  duplicateSelection();
  expect(wiresNow().slice(4)).toEqual(["heard2.out boom2.in", "heard2.out hurt2.in", "hurt2.out use2.enter"]);
  expect(nodeNow("hurt2").fields.value.expr).toContain("hp - heard2.loudness * who.armour");
  expect(nodeNow("hurt")).toEqual(source.graphs[0].nodes[1]);
  expect(now().graphs).toHaveLength(2);
  expect(check(now())).toEqual(check(source));
});

test("a type clash is reported, and a different subgraph of the same name is kept apart", () => {
  const text = copied();
  const target = file([], [], { variables: [{ name: "hp", type: "text" }] });
  target.graphs.push({ name: "count", subgraph: true });
  open(target);
  pasteText(text);
  expect(lastNotice()).toMatch(/"hp" is text here, but float in what was pasted/);
  expect(now().variables[0]).toEqual({ name: "hp", type: "text" });
  expect(names(now().graphs)).toEqual(["main", "count", "count2"]);
  expect(nodeNow("use").fields.graph).toBe("count2");
});

test("a paste into a client graph declares on the client", () => {
  open(source);
  selectNodes(["heard"]);
  const text = printDocument(selectedFragment()!);
  open({ cuewire: 2, graphs: [{ name: "hud", side: "client" }] });
  pasteText(text);
  expect(now().events).toMatchObject([{ name: "noise", args: { loudness: "float" }, side: "client" }]);
});

test.each([
  ["hello", /holds no Cuewire nodes/],
  ['{ "cuewire": 2, "graphs": [{ "name": "a", "nodes": [{ "id"', /ends too soon/],
  ['{ "cuewire": 9, "graphs": [] }', /format 9/],
  ['{ "cuewire": 2, "graphs": [] }', /no nodes/],
])("%s is refused", (text, reason) => {
  open(source);
  pasteText(text);
  expect(lastNotice()).toMatch(reason);
  expect(now()).toEqual(source);
});

test("damaged text is refused, or gives a file that saves, loads and undoes", () => {
  const text = copied();
  const tokens = text.match(/"(?:[^"\\]|\\.)*"|[^"]/g)!;
  const values = tokens.flatMap((token, index) => (/^["\d]/.test(token) ? index : []));
  const junk = [
    '"__proto__"',
    '"constructor"',
    '""',
    '"heard"',
    '"state"',
    '"a.b.c"',
    "null",
    "1e999",
    "-1e308",
    "[]",
    "{}",
    '{"expr":1}',
    "",
    '"expr"',
  ];
  const damage = fc.tuple(
    fc.oneof(fc.constantFrom(...values), fc.nat(tokens.length - 1)),
    fc.constantFrom(...junk, ...tokens.filter((token) => token.length > 2)),
  );
  let accepted = 0;
  fc.assert(
    fc.property(fc.array(damage, { minLength: 1, maxLength: 3 }), (damages) => {
      const damaged = [...tokens];
      for (const [index, token] of damages) damaged[index] = token;
      open(source);
      const before = now();
      pasteText(damaged.join(""));
      if (now() === before) {
        expect(lastNotice()).toBeTruthy();
        return;
      }
      accepted++;
      expect(parseDocument(printDocument(now()))).toEqual(now());
      undo();
      expect(printDocument(now())).toBe(printDocument(source));
    }),
    { seed: 6, numRuns: 1500 },
  );
  expect(accepted).toBeGreaterThan(100);
});

test("nodes pasted from the ends of the number line still save", () => {
  open(file([]));
  pasteText(
    JSON.stringify(
      file([
        ["a", "log", undefined, { at: [-1.7e308, 0] }],
        ["b", "log", undefined, { at: [1.7e308, 0] }],
      ]),
    ),
  );
  expect(parseDocument(printDocument(now())).graphs[0].nodes).toHaveLength(2);
});

function copyOfNodes(document, ids: string[]) {
  open(document);
  selectNodes(ids);
  return printDocument(selectedFragment()!);
}

const logging = (expr: string) => ["say", "log", { text: { expr } }];

test("a read of a node that was not copied is reported where another node answers it", () => {
  const text = copyOfNodes(file([["delay", "delay", { seconds: 9 }], logging("delay.remaining")]), ["say"]);
  pasteText(text);
  expect(lastNotice()).toBeUndefined();
  open(file([["delay", "delay", { seconds: 3 }]]));
  pasteText(text);
  expect(lastNotice()).toMatch(/"delay" was not copied, so delay.remaining now reads/);
});

test("a new id does not capture a read of a node that was not copied", () => {
  const nodes = [["delay", "delay"], ["delay2", "delay"], logging("delay.remaining + delay2.remaining")];
  const text = copyOfNodes(file(nodes), ["delay", "say"]);
  open(file([["delay", "delay"]]));
  pasteText(text);
  expect(nodeNow("say").fields.text.expr).toBe("delay3.remaining + delay2.remaining");
});

const zoneTo = (x: number) => ({ scene: { zones: [{ name: "pit", min: [0, 0, 0], max: [x, 1, 1] }] } });
const hpOf = (value?: number) => ({ variables: [{ name: "hp", type: "int", value }] });
const packed = (n: string) => ({ messages: [{ name: "Ammo", args: { n: "int" }, bits: { n } }] });

test.each([
  [zoneTo(1), zoneTo(2), /"pit" is from .* to \(1, 1, 1\) here, but from .* to \(2, 1, 1\)/],
  [hpOf(), hpOf(100), /"hp" starts as 0 here, but starts as 100/],
  [{ events: [{ name: "buy" }] }, { events: [{ name: "buy", open: true }] }, /closed to players here, but open/],
  [packed("byte"), packed("short"), /n: byte.* here, but .*n: short/],
  [hpOf(), hpOf(0), /^$/],
  [zoneTo(1), zoneTo(1), /^$/],
])("%j and a pasted %j give the notice %s", (here, there, notice) => {
  open(file([], [], here));
  pasteText(JSON.stringify(file([["go", "start"]], [], there)));
  expect(lastNotice() ?? "").toMatch(notice);
  expect(now()).toMatchObject(here);
});

test("pasting a whole file says what it left out", () => {
  const whole = file([["go", "start"]], [], { scenarios: [{ name: "s", until: 1 }] });
  whole.graphs.push({ name: "hud" }, { name: "part", subgraph: true });
  open(file([]));
  pasteText(JSON.stringify(whole));
  expect(lastNotice()).toMatch(/Only the graph "main" was pasted, without the graph "hud", the scenarios\./);
});

test("a playback event is brought whatever its case", () => {
  const events = [{ name: "shot", side: "client", args: { n: "int" } }];
  const text = copyOfNodes(file([["play", "playEvent", { event: "Shot" }]], [], { events }), ["play"]);
  expect(parseDocument(text).events).toEqual(events);
});

test.each([
  ["fuse.remaining +", "fuse2.remaining +"],
  ["fuse.remaining + other.(", "fuse2.remaining + other.("],
])("a duplicate of the half-written %s follows its node", (expr, expected) => {
  copyOfNodes(file([["fuse", "delay"], logging(expr)]), ["fuse", "say"]);
  duplicateSelection();
  expect(nodeNow("say2").fields.text.expr).toBe(expected);
});
