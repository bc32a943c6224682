import { expect, test } from "vitest";
import cuewire from "../../src/adapters/vite/index.ts";

test.each([
  [{ node: "nodes.ts" }, 'called "node". Choose from: nodes, types, editor.'],
  [{ nodes: ["nodes.ts"] }, 'The option "nodes" of "cuewire" must be of the type string'],
  [{ editor: "false" }, 'The option "editor" of "cuewire" must be of the type boolean'],
  ["nodes.ts", "must be an object"],
])("the Vite plug-in refuses the options %j", (options, cause) => {
  expect(() => cuewire(options as never)).toThrow(cause);
});
