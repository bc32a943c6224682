import { expect, test } from "vitest";
import { compile, parseDocument } from "../../src/index.ts";
import { standardLibrary } from "../../src/nodes/library.ts";
import { applyRenaming, planRename } from "../../src/refactor/names/rename.ts";
import { runScenario } from "../../src/sandbox/scenario.ts";
import { file, graph, say } from "../runtime/graphs.ts";

const lever = (event, more = {}) =>
  file(
    {
      events: { [event]: {} },
      scene: { props: [{ id: "lever", tags: ["lever"], values: { position: [40, 0, 64] }, size: [8, 32, 32] }] },
      scenarios: [
        {
          name: "pull",
          until: 2,
          inputs: [
            { at: 0, add: "A", tags: ["player"], values: { position: [0, 0, 36] } },
            { at: 1, press: event, of: "A" },
          ],
        },
      ],
      ...more,
    },
    graph({ used: ["on", { event, for: "lever" }], tell: say("pulled ${self}") }, "used > tell"),
  );

function logOf(document) {
  const lines = [];
  runScenario(compile(document), document.scenarios[0], {
    onOutput: (output) => output.kind === "log" && lines.push(output.text),
  });
  return lines;
}

test("a format 1 file's use key aims, and it and the other keys outlast a rename of its event", () => {
  const document = parseDocument(JSON.stringify({ ...lever("use"), cuewire: 1 }));
  expect(logOf(document)).toEqual(["pulled lever"]);
  applyRenaming(document, planRename(document, standardLibrary, "event 0", "pull"));
  expect(document.keys).toEqual([
    { key: "Click", event: "fire", release: "release" },
    { key: "Space", event: "fire", release: "release" },
    { key: "E", event: "pull", aims: true },
  ]);
  expect(logOf(document)).toEqual(["pulled lever"]);
});

test("only a key that aims gives its event a target", () => {
  expect(logOf(lever("kick", { keys: [{ key: "F", event: "kick", aims: true }] }))).toEqual(["pulled lever"]);
  expect(logOf(lever("use", { keys: [{ key: "E", event: "use" }] }))).toEqual([]);
});
