import { describe, expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { testScenario } from "../../src/sandbox/expectations.ts";
import { file, filesIn, graph } from "./graphs.ts";

const RUNS = [{ fps: 7 }, { fps: 60 }, { fps: 144 }, { restoreEvery: 0.7 }, { poll: true, trace: true, fps: 7 }];

const files = [
  "test/cases/basic",
  "test/cases/full",
  "test/cases/reported",
  "test/cases/games",
  "examples",
  "docs/graphs",
].flatMap((folder) => Object.entries(filesIn(folder)).map(([name, document]) => [`${folder}/${name}`, document]));

describe.each(files)("%s", (_path, document) => {
  test.each(RUNS)("passes its scenarios with %o", (options) => {
    expect(document.scenarios?.length).toBeGreaterThan(0);
    const program = compile(document, options);
    for (const scenario of document.scenarios) {
      expect(testScenario(program, scenario, { ...options, onTrace() {} }), scenario.name).toBeUndefined();
    }
  });
});

test("a kind of output that a scenario does not name counts only if the scenario is exact", () => {
  const program = compile(
    file({ actions: [{ name: "killAll" }] }, graph({ s: ["start"], kill: ["do", { action: "killAll" }] }, "s > kill")),
  );
  expect(testScenario(program, { name: "quiet", until: 1 })).toBeUndefined();
  expect(testScenario(program, { name: "quiet", until: 1, exact: true })).toMatchObject({
    actual: { name: "killAll" },
  });
});
