import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { graphFileSchema } from "../../src/build/json-schema.ts";
import { standardLibrary } from "../../src/nodes/library.ts";
import { chain } from "../cli/graphs.ts";
import { GRAPH_FILES } from "../cli/programs.ts";

const published = JSON.parse(JSON.stringify(graphFileSchema(standardLibrary)));
const validate = new Ajv2020({ strictTuples: false, strictTypes: false }).compile(published);
const accepts = (node: { type: string; fields?: object; rows?: object[] }) => validate(chain([{ id: "a", ...node }]));

test("accepts every example and case", () => {
  const refused = GRAPH_FILES.filter((file) => !validate(JSON.parse(readFileSync(file, "utf8"))));
  expect(refused).toEqual([]);
});

test("accepts every node as the palette adds it, and with its defaults spelt out", () => {
  for (const { type, fields = {}, starter, presets = [] } of standardLibrary.values()) {
    const defaults = Object.entries(fields).filter(([, spec]) => spec.default !== undefined && !spec.derived);
    const spelt = { fields: Object.fromEntries(defaults.map(([name, spec]) => [name, spec.default])) };
    for (const content of [starter, spelt, ...presets]) expect(accepts({ ...content, type }), type).toBe(true);
  }
});

test("lets a game's own node through", () => {
  expect(accepts({ type: "openDoor", fields: { speed: 2 } })).toBe(true);
});

test.each([
  ["a misspelt field", { type: "delay", fields: { secnods: 1 } }],
  ["text for a number", { type: "delay", fields: { seconds: "2" } }],
  ["a number out of range", { type: "delay", fields: { seconds: -1 } }],
  ["a choice that is not offered", { type: "delay", fields: { again: "sometimes" } }],
  ["an expression where only a literal goes", { type: "every", fields: { seconds: { expr: "2" } } }],
  ["rows on a node that has none", { type: "log", rows: [{ id: "a" }] }],
  ["a misspelt field of a row", { type: "pick", rows: [{ id: "a", wieght: 1 }] }],
])("refuses %s", (_, node) => {
  expect(accepts(node)).toBe(false);
});
