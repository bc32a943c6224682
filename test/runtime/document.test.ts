import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { check, parseDocument, printDocument } from "../../src/index.ts";

const text = printDocument(parseDocument(readFileSync("test/cases/basic/alarm.cuewire.json", "utf8")));
const lineOf = (part) => text.slice(0, text.indexOf(part)).split("\n").length;

test.each(readdirSync("examples").filter((name) => name.endsWith(".cuewire.json")))(
  "%s is canonical, and has no warnings",
  (name) => {
    const saved = readFileSync(`examples/${name}`, "utf8");
    expect(printDocument(parseDocument(saved))).toBe(saved);
    expect(check(saved)).toEqual([]);
  },
);

test("each node, wire and input has a line of its own, with its keys in a fixed order", () => {
  const shuffled = {
    graphs: [
      {
        wires: [["a.out", "b.in"]],
        nodes: [{ fields: { seconds: 2 }, type: "after", at: [0, 8], id: "a" }],
        name: "main",
      },
    ],
    cuewire: 2,
  };
  expect(
    printDocument(shuffled)
      .split("\n")
      .map((line) => line.trim()),
  ).toEqual([
    ...["{", '"cuewire": 2,', '"graphs": [', "{", '"name": "main",', '"nodes": ['],
    '{ "id": "a", "type": "after", "at": [0, 8], "fields": { "seconds": 2 } }',
    ...["],", '"wires": [', '["a.out", "b.in"]', "]", "}", "]", "}", ""],
  ]);
});

test("unknown nodes and keys survive loading and saving", () => {
  const json = `{"cuewire":2,"__proto__":{"a":[1]},"tool":{"x":null},"graphs":[{"name":"g","extra":[[]],"nodes":[{"id":"n","type":"theirs","fields":{"deep":{"a":{"b":1}}},"pin":true}],"wires":[["n.x","n.y"]]}]}`;
  expect(JSON.parse(printDocument(parseDocument(json)))).toEqual(JSON.parse(json));
});

test.each([
  ["a byte-order mark", `\uFEFF${text}`],
  ["Windows line ends", text.replaceAll("\n", "\r\n")],
  ["no white space", JSON.stringify(JSON.parse(text))],
])("%s changes nothing", (_name, variant) => {
  expect(parseDocument(variant)).toEqual(parseDocument(text));
});

test("text that looks like a key is no repeated key", () => {
  expect(parseDocument('{"cuewire":2,"name":"\\"name\\": \\":","graphs":[]}').name).toBe('"name": ":');
});

test.each([
  ["a trailing comma", text.replace('"value": 0 }', '"value": 0, }'), lineOf('"value": 0'), /trailing comma/],
  ["a comment", text.replace('"events"', '// ours\n"events"'), lineOf('"events"'), /comments/],
  [
    "a repeated key",
    text.replace('"seconds": 2', '"seconds": 2, "seconds": 3'),
    lineOf('"seconds"'),
    /"seconds" is given twice/,
  ],
  ["a conflict marker", text.replace('  "events"', '<<<<<<< HEAD\n  "events"'), lineOf('"events"'), /git conflict/],
  ["a missing comma", text.replace('"type": "int",', '"type": "int"'), lineOf('"type": "int"'), /comma is missing/],
  ["a cut", text.slice(0, text.indexOf("branch")), lineOf("branch"), /ends too soon/],
  [
    "a number that would be rounded",
    text.replace('"seconds": 2', '"seconds": 76561198012345679'),
    lineOf('"seconds"'),
    /too large/,
  ],
  ["nothing", " ", 1, /empty/],
  ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le").toString(), 1, /UTF-8/],
  ["deep nesting", "[".repeat(100_000) + "]".repeat(100_000), 1, /nests more than/],
])("%s is refused with its line and cause", (_name, variant, line, cause) => {
  expect(check(variant)).toMatchObject([{ line, message: expect.stringMatching(cause) }]);
});

test.each([
  ['{"nodes":5}', { code: "not-cuewire" }],
  ["null", { code: "not-cuewire" }],
  ['{"cuewire":3,"graphs":7}', { code: "newer-format" }],
  ['{"cuewire":2}', { path: "graphs", message: "This is missing." }],
  ['{"cuewire":"1","graphs":[]}', { path: "cuewire", message: 'This must be 1 or 2, not "1".' }],
  ['{"cuewire":2,"graphs":[{"name":null}]}', { message: "This must be text, not null." }],
  [
    '{"cuewire":2,"graphs":[{"name":"g","nodes":[{"id":"n","type":"log","at":"here"}]}]}',
    { graph: "g", node: "n", path: "graphs[0].nodes[0].at" },
  ],
  ['{"cuewire":2,"graphs":[{"name":"g","wires":["a.out"]}]}', { fix: expect.stringContaining("A wire is") }],
])("%s is refused for its shape", (json, expected) => {
  expect(check(json)).toMatchObject([expected]);
});
